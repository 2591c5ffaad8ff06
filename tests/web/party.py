"""The party game's page and the native demo, as the tests work them."""

import base64
import pathlib
import tempfile

from rig import RENDEZVOUS, OnlineTest

ENDING = r"Ended at frame \d+ with hash [0-9a-f]{16}"

# Plays a recording in the module that spy.c is part of.
LIST_INPUTS = """
const [recording, seat] = arguments;
const retick = await (await import('/retick.js')).load('/test/spy.wasm');
const bytes = Uint8Array.from(atob(recording), (letter) => letter.charCodeAt(0));
const replay = retick.openReplay(bytes, retick.rules('spied_game'));
const inputs = new Set();
while (replay.step()) {
  inputs.add(retick.textAt(retick.call('spied_input', seat)));
}
return [...inputs];
"""


class PartyTest(OnlineTest):
    def setUp(self):
        super().setUp()
        self.page = self.site + "?simple"
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.recording = pathlib.Path(folder.name, "match.replay")

    def demo(self, *arguments):
        return self.start("demo/retick-demo", "--headless", "--status", *arguments)

    def host_natively(self, *arguments):
        demo = self.demo("--host", "--via", RENDEZVOUS, "--page", self.page, *arguments)
        return demo, demo.expect(r"Invitation: (\S+)")[1]

    def invite(self, browser):
        browser.click("#open-invite")
        link = browser.expect("#link", "http.+")[0]
        browser.click("#invite footer button:last-child")
        return link.replace(self.site, self.page)

    def seat_of(self, browser):
        browser.expect("#scores .own .role", "you")
        return browser.text("#scores .role").split().index("you")

    def await_figures(self, browser, pattern):
        """They are in the menu, and current even while it is closed."""
        return browser.expect("#figures", pattern, even_unseen=True)

    def play_on(self, browser, frames):
        def frame():
            return int(self.await_figures(browser, r"Frame (\d+)")[1])

        # The first figure may be old.
        first = frame()
        start = self.until(lambda: frame() > first and frame())
        self.until(lambda: frame() >= start + frames)

    def end_match(self, host, *others):
        """Checks that all end on one hash."""
        host.click("#open-menu")
        host.click("#end")
        self.check_endings(host, *others)

    def check_endings(self, *players):
        endings = [
            player.expect("#notice-text", ENDING) if hasattr(player, "driver") else player.expect(ENDING)
            for player in players
        ]
        self.assertEqual(len({ending[0] for ending in endings}), 1, endings)

    def recorded_inputs(self, demo, browser, seat):
        self.assertEqual(demo.wait(), 0, demo.output[-2000:])
        return browser.run(LIST_INPUTS, base64.b64encode(self.recording.read_bytes()).decode(), seat)
