"""The starter, as Vite has built it from the package's tarball."""

import signal
import time

from rig import CALLS, OnlineTest
from selenium.webdriver import Keys

RED = "r > 1.8 * Math.max(g, b)"
BLUE = "b > 3 * r && g > 2 * r"
STALL_SECONDS = 5

# The page does not show when its host has named it as the successor, which comes with these keys.
NOTE_KEYS = """
const { createDataChannel } = RTCPeerConnection.prototype;
RTCPeerConnection.prototype.createDataChannel = function (...rest) {
  const channel = createDataChannel.apply(this, rest);
  channel.addEventListener('message', ({ data }) => (window.isHeir ||= /^heir /.test(data)));
  return channel;
};
"""


class Starter(OnlineTest):
    def join(self, link):
        guest = self.browser()
        for _ in range(CALLS):
            guest.errors()
            with guest.altered(NOTE_KEYS):
                guest.open(link)
            if guest.expect("#status", "^(?!Connecting|Falls: $).+")[0].startswith("Falls"):
                break
        return guest

    def test_a_friend_joins_rolls_off_the_table_and_takes_over(self):
        host = self.browser(self.site + "test/starter/")
        host.expect("#status", "Falls: tomato 0$")
        guest = self.join(host.find("#invitation").get_attribute("href"))
        guest.expect("#status", "Falls: tomato 0, dodgerblue 0$")
        self.until(lambda: guest.run("return window.isHeir"))
        self.until(lambda: min(guest.count_pixels(RED, BLUE)) > 20)

        guest.keys().key_down(Keys.DOWN).perform()
        host.expect("#status", "dodgerblue [1-9]")

        # With the rendezvous stalled, the guest needs over 10 s to be sure that the host has gone.
        self.rendezvous.process.send_signal(signal.SIGSTOP)
        host.open("about:blank")
        time.sleep(STALL_SECONDS)
        self.rendezvous.process.send_signal(signal.SIGCONT)
        guest.expect("#status", r"^Falls: dodgerblue \d+$")

    def test_a_bad_link_is_explained(self):
        guest = self.browser(self.site + "test/starter/#r1.abc")
        guest.expect("#status", "invitation")
        self.assertEqual(len(guest.errors()), 1)
