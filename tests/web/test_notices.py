"""What the party game's page says when it cannot play, and the ways on that it offers."""

from party import PartyTest
from rig import RENDEZVOUS

NO_WEBGL = "HTMLCanvasElement.prototype.getContext = () => null;"
NO_SIMD = "WebAssembly.validate = () => false;"
NO_WEBRTC = "delete window.RTCPeerConnection;"
NEWER_PAGE = """
const { send } = WebSocket.prototype;
WebSocket.prototype.send = function (text) {
  send.call(this, text.replace('"version":1', '"version":99'));
};
"""


class Notices(PartyTest):
    def setUp(self):
        super().setUp()
        self.tab = self.browser()

    def open_altered(self, script, url):
        with self.tab.altered(script):
            self.tab.open(url)

    def expect_notice(self, title, *ways):
        self.tab.expect("#notice-title", title)
        self.assertEqual(self.tab.text("#notice button").split("\n"), list(ways))

    def expect_bots(self):
        self.tab.expect("#scores .role", "^you\nbot\nbot\nbot$")
        self.assertEqual(self.tab.text("dialog"), "")

    def test_without_webgl_or_simd_it_says_what_is_missing(self):
        for script, words in ((NO_WEBGL, "WebGL 2"), (NO_SIMD, "SIMD.*Firefox 89")):
            self.open_altered(script, self.page)
            self.tab.expect("#notice-text", words)
            self.expect_notice("cannot", "Reload the page")
        self.tab.click("#way-reload")
        self.expect_bots()

    def test_without_webrtc_or_a_rendezvous_there_are_still_the_bots(self):
        self.open_altered(NO_WEBRTC, self.page)
        self.expect_bots()
        self.tab.click("#open-invite")
        self.tab.expect("#invite-text", "needs WebRTC")

        self.rendezvous.kill()
        self.tab.open(self.page)
        self.tab.click("#open-invite")
        self.tab.expect("#invite-text", "The server does not answer")
        self.start_rendezvous()
        self.tab.click("#invite-again")
        self.tab.expect("#link", "#r1")

    def test_asking_twice_for_a_link_is_no_failure(self):
        self.tab.open(self.page)
        self.expect_bots()
        self.tab.run("""const text = document.querySelector('#invite-text');
            window.said = [];
            const observer = new MutationObserver(() => said.push(text.textContent));
            observer.observe(text, { childList: true });
            [1, 2].forEach(() => document.querySelector('#open-invite').click());""")
        self.tab.expect("#link", "#r1")
        self.assertNotIn("only one match", self.tab.run("return said.join()"))

    def test_a_bad_link_can_be_pasted_again(self):
        _, link = self.host_natively()
        self.tab.open(link[:-20])
        self.expect_notice("cut short", "Join", "Play against bots")
        self.tab.find("#pasted").send_keys(link.replace("#r1.", "#r1.x"), "\n")
        self.expect_notice("has a mistake", "Join", "Play against bots")
        self.tab.find("#pasted").send_keys(f"Join me: {link}\n")
        self.await_call(self.tab)
        self.assertEqual(self.seat_of(self.tab), 1)

    def test_a_full_match_and_then_one_that_is_over(self):
        demo, link = self.host_natively("--players", 4)
        self.join(self.tab, link)
        self.expect_notice("The match is full", "Try again", "Play against bots")
        demo.quit()
        self.tab.click("#way-retry")
        self.expect_notice("Nobody hosts this match", "Join", "Try again", "Play against bots")
        self.tab.click("#way-bots")
        self.expect_bots()

    def test_another_game_or_version(self):
        demo = self.demo("--host", "--via", RENDEZVOUS, "--game", "football")
        self.tab.open(self.page)
        self.tab.click("#open-menu")
        self.tab.click("#open-join")
        self.tab.find("#pasted").send_keys(demo.expect(r"Invitation: (\S+)")[1], "\n")
        self.await_call(self.tab)
        self.expect_notice("another game", "Reload the page", "Play against bots")

        _, link = self.host_natively()
        self.tab.open(link.replace("#r1.", "#r2."))
        self.expect_notice("another version", "Reload the page", "Play against bots")
        self.open_altered(NEWER_PAGE, link)
        self.expect_notice("another version", "Reload the page", "Play against bots")

    def test_a_lost_host_that_nobody_can_follow(self):
        demo, link = self.host_natively("--state-mode")
        self.join(self.tab, link)
        self.assertEqual(self.seat_of(self.tab), 1)
        demo.kill()
        self.expect_notice("The host is gone", "Try again", "Play against bots")
        self.tab.click("#way-bots")
        self.expect_bots()
