"""Browsers and the native demo in one match."""

import os
import re
import unittest

from party import PartyTest
from rig import firefox
from selenium.webdriver import Keys

MARKUP = "<img src=x>"

PAD = """
window.pad = { axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({ pressed: false })) };
navigator.getGamepads = () => [null, pad];
"""

# Worse than any browser: a hidden page's timers do not fire at all.
NO_HIDDEN_TIMERS = """
for (const name of ['setTimeout', 'setInterval']) {
  const schedule = window[name];
  window[name] = (act, ...rest) => schedule(() => document.hidden || act(), ...rest);
}
document.addEventListener('visibilitychange', () => (window.wasHidden ||= document.hidden));
"""


def frame_of(demo):
    return int(re.findall(r"frame (\d+) ", demo.output)[-1])


class Matches(PartyTest):
    def test_it_opens_into_a_match_against_bots_and_draws_it(self):
        tab = self.browser(self.site)
        tab.expect("#scores .role", "^you\nbot\nbot\nbot$")
        tab.expect("#connection", "Offline")
        deck, sky = "Math.min(r, g, b) > 200", "b > 200 && r < 160"
        red, green = "r > 2 * Math.max(g, b)", "g > 2 * r && g > 1.3 * b"
        self.until(lambda: min(tab.count_pixels(deck, sky, red, green)) > 20)

    def test_the_demo_hosts_and_a_browser_plays(self):
        self.keep_one_host()
        options = ("--start-at", 2, "--last-frame", 600, "--record", self.recording)
        demo, link = self.host_natively(*options, "--name", MARKUP)
        guest = self.join(self.browser(), link)
        guest.expect("#scores .name", MARKUP)
        while "Ended" not in demo.output and demo.process.poll() is None:
            guest.keys().key_down("d").pause(0.3).key_up("d").perform()
        self.check_endings(demo, guest)
        self.assertIn("127,0", self.recorded_inputs(demo, guest, 1))
        self.assertEqual(guest.run("return document.images.length"), 0)

    def test_a_browser_hosts_and_plays_with_keys_a_controller_and_touch(self):
        self.keep_one_host()
        host = self.browser()
        with host.altered(PAD):
            host.open(self.page)
        host.expect("#scores .role", "^you\nbot\nbot\nbot$")
        demo = self.join_natively(self.invite(host), "--record", self.recording)
        host.expect("#scores .role", "^you\nplayer\n")
        host.expect("#connection", "Hosting 1 guest")
        self.use_keys(host)
        self.use_controller(host)
        self.use_touch(host)
        self.end_match(host, demo)

        inputs = self.recorded_inputs(demo, host, 0)
        for expected in ("90,-90 jump", "-127,0 dash", "0,127 jump"):
            self.assertIn(expected, inputs)

    def use_keys(self, browser):
        browser.keys().key_down("d").key_down(Keys.UP).send_keys(" ").perform()
        self.play_on(browser, 5)
        browser.keys().key_up("d").key_up(Keys.UP).perform()

    def use_controller(self, browser):
        browser.run("pad.axes = [-1, 0]; pad.buttons[2].pressed = true")
        self.play_on(browser, 5)
        browser.expect("#pad-hints", "Stick")
        browser.run("pad.axes = [0, 0]; pad.buttons[2].pressed = false")

    def use_touch(self, browser):
        def touch(kind, *points):
            fingers = [{"id": n, "x": x, "y": y} for n, (x, y) in enumerate(points)]
            browser.command("Input.dispatchTouchEvent", type=kind, touchPoints=fingers)

        def middle_of(selector):
            box = browser.find(selector).rect
            return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

        touch("touchStart", (250, 150))
        touch("touchEnd")
        browser.expect("#touch-jump", "Jump")
        x, y = middle_of("#stick")
        touch("touchStart", (x, y))
        touch("touchMove", (x, y + 60))
        self.play_on(browser, 5)
        touch("touchStart", (x, y + 60), middle_of("#touch-jump"))
        self.play_on(browser, 5)
        touch("touchEnd")

    def test_a_browser_takes_over_when_the_demo_quits_and_the_link_still_works(self):
        demo, link = self.host_natively()
        heir = self.join(self.browser(), link)
        self.await_figures(heir, "another takes over")
        guest = self.join(self.browser(), link)
        guest.expect("#connection", r"Direct, \d+ ms")
        seats = [self.seat_of(heir), self.seat_of(guest)]
        self.await_figures(guest, "another takes over")
        self.assertEqual(demo.quit(), 0)

        self.until(lambda: self.host_first(heir, guest))
        comer = self.join_natively(link)
        self.play_on(guest, 30)
        self.assertCountEqual([self.seat_of(heir), self.seat_of(guest)], seats)
        self.end_match(*self.until(lambda: self.host_first(heir, guest)), comer)

    def test_a_browser_takes_over_when_the_demo_crashes(self):
        demo, link = self.host_natively()
        heir = self.join(self.browser(), link)
        self.await_figures(heir, "another takes over")
        demo.kill()
        heir.expect("#connection", "^Hosting$")
        self.play_on(heir, 30)
        self.assertEqual(self.seat_of(heir), 1)

    def host_first(self, one, other):
        orders = ((one, other), (other, one))
        return next((pair for pair in orders if "Hosting" in pair[0].text("#connection")), None)

    def test_the_demo_takes_over_when_a_hosting_tab_is_closed(self):
        host = self.browser(self.page)
        link = self.invite(host)
        demo = self.join_natively(link)
        self.await_figures(host, "another takes over")
        host.open("about:blank")
        demo.expect("This machine is the host now")
        self.join(host, link)
        host.expect("#connection", "Direct")
        self.play_on(host, 30)
        self.await_figures(host, " 0 desyncs")

    def test_a_host_that_was_suspended_comes_back_to_its_seat_as_a_guest(self):
        host = self.browser(self.page)
        link = self.invite(host)
        demos = [self.join_natively(link) for _ in range(2)]  # one alone would have no majority
        self.await_figures(host, "another takes over")
        with host.suspended():
            self.until(lambda: any("This machine is the host now" in demo.output for demo in demos))
        host.expect("#connection", "Direct")
        self.play_on(host, 30)
        self.assertEqual(self.seat_of(host), 0)

    def test_hidden_tabs_keep_the_match_going_and_their_seats(self):
        self.keep_one_host()
        host, guest = self.browser(), self.browser()
        with host.altered(NO_HIDDEN_TIMERS), guest.altered(NO_HIDDEN_TIMERS):
            host.open(self.page)
            link = self.invite(host)
            self.join(guest, link)
        seat = self.seat_of(guest)
        demo = self.join_natively(link, "--record", self.recording)
        with host.hidden(), guest.hidden():
            start = frame_of(demo)
            for goal in range(start, start + 1001, 100):  # a host bears 900 frames of silence
                self.until(lambda goal=goal: frame_of(demo) >= goal)
        self.assertTrue(host.run("return window.wasHidden"))
        self.assertTrue(guest.run("return window.wasHidden"))
        self.assertEqual(self.seat_of(guest), seat)
        self.end_match(host, guest, demo)
        self.assertNotIn("absent", self.recorded_inputs(demo, guest, seat))


@unittest.skipUnless("GECKODRIVER" in os.environ, "./dev web --test-firefox runs it")
class Firefox(PartyTest):
    def test_it_joins_the_demo_with_chromium_and_takes_over(self):
        demo, link = self.host_natively()
        fox = self.join(firefox(), link)
        self.await_figures(fox, "another takes over")
        fox.expect("#connection", r"Direct, \d+ ms")
        self.assertEqual(demo.quit(), 0)
        fox.expect("#connection", "Hosting")

        guest = self.join(self.browser(), link)
        comer = self.join_natively(link, "--record", self.recording)
        fox.expect("#connection", "Hosting 2 guests")
        self.seat_of(guest)
        fox.keys().key_down("d").perform()
        self.play_on(fox, 120)
        self.end_match(fox, guest, comer)
        self.assertIn("127,0", self.recorded_inputs(comer, guest, self.seat_of(fox)))
