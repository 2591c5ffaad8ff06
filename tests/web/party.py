"""The party game's page and the native demo, as the tests work them."""

import base64
import pathlib
import re
import tempfile

from rig import CALLS, RENDEZVOUS, Browser, OnlineTest

ENDING = r"Ended at frame \d+ with hash [0-9a-f]{16}"
TIMED_OUT = "does not answer|no way through"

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


def ending_of(player):
    if isinstance(player, Browser):
        return player.expect("#notice-text", ENDING)[0]
    return player.expect(ENDING)[0]


class PartyTest(OnlineTest):
    def setUp(self):
        super().setUp()
        self.page = self.site + "?simple"
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.recording = pathlib.Path(folder.name, "match.replay")

    def keep_one_host(self):
        """A host that is starved of time hands its match on, unless no successor can get a room."""
        self.rendezvous.kill()
        self.start_rendezvous("--rooms", 1)

    def demo(self, *arguments):
        return self.start("demo/retick-demo", "--headless", "--status", *arguments)

    def host_natively(self, *arguments):
        demo = self.demo("--host", "--via", RENDEZVOUS, "--page", self.page, *arguments)
        return demo, demo.expect(r"Invitation: (\S+)")[1]

    def join_natively(self, link, *arguments):
        for _ in range(CALLS):
            demo = self.demo("--join", link, *arguments)
            if demo.expect(r"(frame \d+ )|Cannot join")[1]:
                return demo
        self.fail(demo.output)

    def await_call(self, browser):
        """Until the page has a seat, or says why it has none."""
        for _ in range(CALLS):
            shown = browser.expect("#notice-title, .own .role", r"^(?!Joining|You are in).+")
            if not re.search(TIMED_OUT, shown[0]):
                return
            browser.click("#way-retry")

    def join(self, browser, link):
        browser.open(link)
        self.await_call(browser)
        return browser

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
        endings = {ending_of(player) for player in players}
        self.assertEqual(len(endings), 1, endings)

    def recorded_inputs(self, demo, browser, seat):
        self.assertEqual(demo.wait(), 0, demo.output[-2000:])
        recording = base64.b64encode(self.recording.read_bytes()).decode()
        return browser.run(LIST_INPUTS, recording, seat)
