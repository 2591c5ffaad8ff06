"""The starter, as Vite has built it from the package's tarball."""

from rig import CALLS, OnlineTest
from selenium.webdriver import Keys

RED = "r > 1.8 * Math.max(g, b)"
BLUE = "b > 3 * r && g > 2 * r"


class Starter(OnlineTest):
    def join(self, link):
        guest = self.browser()
        for _ in range(CALLS):
            guest.errors()
            guest.open(link)
            if guest.expect("#status", "^(?!Connecting).+")[0].startswith("Falls"):
                break
        return guest

    def test_a_friend_joins_and_rolls_off_the_table(self):
        host = self.browser(self.site + "test/starter/")
        host.expect("#status", "Falls: tomato 0$")
        guest = self.join(host.find("#invitation").get_attribute("href"))
        guest.expect("#status", "Falls: tomato 0, dodgerblue 0$")
        self.until(lambda: min(guest.count_pixels(RED, BLUE)) > 20)

        guest.keys().key_down(Keys.DOWN).perform()
        host.expect("#status", "dodgerblue [1-9]")

    def test_a_bad_link_is_explained(self):
        guest = self.browser(self.site + "test/starter/#r1.abc")
        guest.expect("#status", "invitation")
        self.assertEqual(len(guest.errors()), 1)
