#!/usr/bin/env python3
"""usage: window.py DEMO [TEST...]

Plays the demo as a user would, in a virtual display of its own. Every step waits for a line that
the demo prints, never for a time, so a slow machine only makes it take longer."""

import os
import queue
import re
import shutil
import signal
import struct
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from pathlib import Path

SKIPPED = 77
PATIENCE = 90  # seconds, for any one step
WIDTH, HEIGHT = 320, 180
SMALL_WINDOW = ("--width", WIDTH, "--height", HEIGHT, "--simple")
ENDING = r"Ended at frame (\d+) with hash (\w{16})"
LOOPBACK = ("--bind", "127.0.0.1:0")
ONLY_LOOPBACK = ("--bind", "127.0.0.1")  # for WebRTC


def xdotool(*arguments):
    subprocess.run(["xdotool", *arguments], check=True, timeout=PATIENCE)


class Demo:
    """A running demo, and what it prints."""

    program = None

    def __init__(self, arguments, environment):
        self.process = subprocess.Popen(
            [self.program, *map(str, SMALL_WINDOW + arguments)],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={**os.environ, **environment},
            text=True,
        )
        self.lines = queue.Queue()
        self.reader = threading.Thread(target=self.read)
        self.reader.start()

    def read(self):
        with self.process.stdout as output:
            for line in output:
                self.lines.put(line)
        self.lines.put(None)

    def expect(self, pattern, condition=lambda match: True):
        deadline = time.monotonic() + PATIENCE
        passed = []
        while time.monotonic() < deadline:
            try:
                line = self.lines.get(timeout=1)
            except queue.Empty:
                continue
            if line is None:
                break
            if (match := re.search(pattern, line)) and condition(match):
                return match
            passed.append(line)
        raise AssertionError(f"no line fits {pattern!r}; the last were:\n{''.join(passed[-8:])}")

    def expect_ball(self, name, condition):
        """Waits until the ball's x, y and z meet the condition, and returns them."""
        pattern = rf"fighting.* {name}=(\S+),(\S+),(\S+)"
        match = self.expect(pattern, lambda match: condition(*map(float, match.groups())))
        return tuple(map(float, match.groups()))

    def latest_frame(self):
        while not self.lines.empty():
            self.lines.get()
        return int(self.expect(r"^frame (\d+)")[1])

    def window(self, *command):
        mine = ("--all", "--onlyvisible", "--pid", str(self.process.pid), "--name", "Retick")
        xdotool("search", "--sync", *mine, *command)

    def focus(self):
        self.window("windowfocus", "--sync")

    def exit_status(self):
        return self.process.wait(PATIENCE)

    def stop(self):
        self.process.kill()
        self.process.wait()
        self.reader.join()


class DemoTest(unittest.TestCase):
    display = None

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def start(self, *arguments, **environment):
        demo = Demo(arguments, {"XDG_DATA_HOME": str(self.folder), **environment})
        self.addCleanup(demo.stop)
        return demo

    def host(self, *arguments):
        host = self.start("--host", *LOOPBACK, *arguments)
        return host, host.expect(r"Invitation: (\S+)")[1]

    def hold(self, key):
        xdotool("keydown", key)
        self.addCleanup(xdotool, "keyup", key)

    def assert_refused(self, message, *arguments, **environment):
        demo = self.start(*arguments, **environment)
        demo.expect(message)
        self.assertEqual(demo.exit_status(), 2)

    def test_keys_move_the_player(self):
        demo = self.start("--bots", 0, "--status", "--once")
        x, y, _ = demo.expect_ball("Red", lambda *_: True)
        demo.focus()
        xdotool("key", "space")
        demo.expect_ball("Red", lambda now_x, now_y, _: now_y > y + 1 and abs(now_x - x) < 0.1)
        self.hold("d")
        demo.expect_ball("Red", lambda now_x, *_: now_x > x + 1)
        xdotool("key", "Escape")
        self.assertEqual(demo.exit_status(), 0)

    def test_udp_players_a_spectator_and_the_replays_end_on_one_hash(self):
        replays = [self.folder / "host.replay", self.folder / "guest.replay"]
        host, invitation = self.host(
            "--once", "--autopilot", "--start-at", 2, "--last-frame", 300, "--record", replays[0]
        )
        spectator = self.start("--headless", "--spectate", invitation, "--status")
        spectator.expect("^frame")
        guest = self.start("--join", invitation, "--once", "--autopilot", "--record", replays[1])

        ending = host.expect(ENDING).groups()
        self.assertEqual(ending[0], "300")
        for demo in guest, spectator:
            self.assertEqual(demo.expect(ENDING).groups(), ending)
        for demo in host, guest, spectator:
            self.assertEqual(demo.exit_status(), 0)
        for replay in replays:
            viewer = self.start("--headless", "--replay", replay)
            self.assertEqual(viewer.expect(ENDING).groups(), ending)
            self.assertEqual(viewer.exit_status(), 0)

    def test_the_menu_changes_to_football_where_keys_drive_the_car(self):
        demo = self.start("--gallery", self.folder / "missing.scene", "--bots", 0, "--status")
        demo.expect("Cannot open the scene")
        demo.focus()
        xdotool("key", "g")
        demo.expect("The game is now football")
        xdotool("key", "Return")
        z = float(demo.expect(r"playing Azure=\S+,\S+,(\S+)")[1])
        self.hold("w")
        demo.expect(r"playing Azure=\S+,\S+,(\S+)", lambda match: float(match[1]) > z + 3)

    def test_guests_and_replays_find_out_that_the_game_is_football(self):
        replay = self.folder / "guest.replay"
        host, invitation = self.host(
            "--headless", "--game", "football", "--start-at", 2, "--last-frame", 240
        )
        guest = self.start("--headless", "--join", invitation, "--record", replay)
        ending = host.expect(ENDING).groups()
        self.assertEqual(guest.expect(ENDING).groups(), ending)
        self.assertEqual(guest.exit_status(), 0)
        self.assertEqual(self.start("--headless", "--replay", replay).expect(ENDING).groups(), ending)

    def test_headless_football_has_goals_and_a_result(self):
        demo = self.start("--headless", "--game", "football")
        demo.expect(r"^\d:\d\d  Blue \d+  Orange \d+")
        demo.expect(r"^(Blue|Orange) wins the match|^The match is a draw")
        self.assertEqual(demo.exit_status(), 0)

    def test_a_match_outlasts_a_stuck_or_hidden_window_and_its_host(self):
        host, invitation = self.host("--start-at", 2, "--status", "--once")
        guest = self.start("--headless", "--join", invitation, "--status")
        guest.expect(r"^frame [1-9]")

        def assert_goes_on():
            frame = guest.latest_frame()
            guest.expect(r"^frame (\d+)", lambda match: int(match[1]) > frame + 60)

        # A stopped display blocks the window's thread, as dragging does on Windows.
        self.display.send_signal(signal.SIGSTOP)
        try:
            assert_goes_on()
        finally:
            self.display.send_signal(signal.SIGCONT)
        host.window("windowunmap")
        assert_goes_on()

        host.process.terminate()
        guest.expect("This machine is the host now")
        port_and_key = guest.expect(r"Invitation: \S+:(\d+/\S+)")[1]
        assert_goes_on()
        self.start("--headless", "--join", f"127.0.0.1:{port_and_key}", "--status").expect("^frame")

    def test_a_match_in_state_mode_ends_with_its_host(self):
        host, invitation = self.host("--headless", "--start-at", 2, "--state-mode")
        guest = self.start("--headless", "--join", invitation, "--status")
        guest.expect(r"^frame [1-9]")
        host.process.terminate()
        guest.expect("The match is over: .*host")
        self.assertEqual(guest.exit_status(), 2)

    def serve_rendezvous(self):
        if not os.environ.get("RETICK_RENDEZVOUS"):
            self.skipTest("this was built without WebRTC or the rendezvous")
        command = [os.environ["RETICK_RENDEZVOUS"], "rendezvous", "--port", "0"]
        server = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        self.addCleanup(server.kill)
        return server, server.stdout.readline().strip()

    def test_a_link_is_copied_and_pasted_and_outlives_its_host(self):
        _, url = self.serve_rendezvous()
        via = ("--via", url, "--page", "https://game.example/")
        host = self.start(*via, *ONLY_LOOPBACK, "--start-at", 2, "--last-frame", 900, "--once")
        link = host.expect(r"Invitation: (https://game\.example/#\S+)")[1]
        host.focus()
        xdotool("key", "c")
        host.expect("The invitation is copied")

        guest = self.start("--join", *ONLY_LOOPBACK, "--status", "--once", "--autopilot")
        guest.focus()
        xdotool("key", "ctrl+v")
        guest.expect("An invitation is pasted")
        xdotool("key", "Return")
        guest.expect("The path is direct")
        guest.expect(r"^frame [1-9]\d")
        host.process.terminate()
        guest.expect("This machine is the host now")
        self.assertEqual(guest.expect(r"Invitation: (\S+)")[1], link)
        latecomer = self.start("--headless", "--join", link, *ONLY_LOOPBACK)
        self.assertEqual(latecomer.expect(ENDING).groups(), guest.expect(ENDING).groups())
        for demo in host, guest, latecomer:
            self.assertEqual(demo.exit_status(), 0)

    def test_a_link_to_football_is_found_out_too(self):
        _, url = self.serve_rendezvous()
        options = ("--headless", *ONLY_LOOPBACK)
        match = ("--game", "football", "--start-at", 2, "--last-frame", 9)
        host = self.start(*options, "--via", url, *match)
        guest = self.start(*options, "--join", host.expect(r"Invitation: (\S+)")[1])
        self.assertEqual(guest.expect(ENDING).groups(), host.expect(ENDING).groups())

    def test_bad_links_get_plain_messages(self):
        server, url = self.serve_rendezvous()
        options = ("--headless", *ONLY_LOOPBACK)
        host = self.start(*options, "--via", url, "--start-at", 4)
        link = host.expect(r"Invitation: (\S+)")[1]
        host.stop()
        self.assert_refused("Cannot join: the end .* is missing", *options, "--join", link[:-9])
        self.assert_refused("Cannot join: .* mistyped", *options, "--join", link[1:])
        self.assert_refused("Cannot join: .* expired", *options, "--join", link)
        self.assert_refused("Cannot host .* starts with ws://", *options, "--via", "nowhere")
        server.kill()
        server.wait()
        self.assert_refused("Cannot host .* cannot be reached", *options, "--via", url)

    def test_the_lab_finds_and_repairs_a_corrupted_client(self):
        demo = self.start("--lab", "--delay", 50, "--status", "--once")
        demo.expect(r"^frame [1-9]\d")
        demo.focus()
        xdotool("key", "x")
        demo.expect("Desync found at frame")
        demo.expect("Repaired at frame")

    def test_a_fault_leads_back_to_the_menu(self):
        demo = self.start("--gallery", self.folder / "missing.scene", "--status")
        demo.expect("Cannot open the scene.*missing.scene")
        demo.focus()
        xdotool("key", "Return")
        demo.expect(r"^frame \d+ waiting Red")

    def test_bad_addresses_and_keys_get_plain_messages(self):
        _, invitation = self.host("--headless", "--start-at", 4)
        other_host, other_invitation = self.host("--headless", "--start-at", 4)
        address, key = invitation.split("/")
        other_key = other_invitation.split("/")[1]
        other_host.stop()
        join = ("--headless", "--join")
        self.assert_refused("Cannot join.*key", *join, address, "--key", other_key)
        self.assert_refused("Cannot join.*key", *join, address, "--key", key[:-3])
        self.assert_refused("Cannot join.*address", *join, "127.0.0.1:99999", "--key", key)
        self.assert_refused("Cannot host.*in use", "--headless", "--host", "--bind", address)

    def test_bad_files_and_options_get_plain_messages(self):
        scene = self.folder / "typo.scene"
        scene.write_text("sphere radius=1 mas=2\n")
        self.assert_refused("typo.scene:1: .*'mass'", "--headless", "--gallery", scene)
        self.assert_refused("not a Retick replay", "--headless", "--replay", scene)
        self.assert_refused("Cannot record", "--headless", "--record", self.folder / "no" / "x")
        self.assert_refused("unknown option '--hots'", "--hots")
        self.assert_refused("--game takes party or football", "--game", "chess")
        self.assert_refused("--bots takes a whole number from 0 to 4", "--bots", "many")

    def test_a_level_is_imported_without_writing_a_file(self):
        level = self.folder / "floor.obj"
        level.write_text("v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\nf 1 1 2\n")
        before = set(self.folder.rglob("*"))
        demo = self.start("--headless", "--gallery", level, "--frames", 2)
        if "no importer" in demo.expect("dropped triangles that have no area: 1|no importer")[0]:
            self.skipTest("the demo was built without the importer")
        self.assertEqual(demo.exit_status(), 0)
        self.assertEqual(set(self.folder.rglob("*")), before)
        level.write_text("v 0 0 nan\n")
        self.assert_refused("floor.obj: line 1: .*NaN", "--headless", "--gallery", level)

    def test_a_recording_that_fails_is_told_at_once_and_the_match_goes_on(self):
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        demo = self.start("--bots", 0, "--status", "--once", "--record", pipe)
        with pipe.open("rb") as reader:
            demo.expect_ball("Red", lambda *_: True)
            self.assertTrue(reader.read(1))
        demo.expect("Not recording: cannot write .*pipe: Broken pipe")
        demo.expect_ball("Red", lambda *_: True)

    def test_no_display_and_old_opengl_get_plain_messages(self):
        self.assert_refused("no display.*--headless", "--once", DISPLAY="", SDL_VIDEODRIVER="x11")
        self.assert_refused("needs OpenGL 3.3", "--once", MESA_GL_VERSION_OVERRIDE="2.1")

    def test_headless_needs_no_video_and_names_a_winner(self):
        demo = self.start("--headless", DISPLAY="", SDL_VIDEODRIVER="none")
        demo.expect(r"^(Red|Blue|Yellow|Green) wins the match")
        self.assertEqual(demo.exit_status(), 0)

    def test_pile10k_takes_a_handful_of_draw_calls_and_a_screenshot(self):
        image = self.folder / "pile.png"
        demo = self.start("--gallery", "pile10k", "--benchmark", "--frames", 1, "--screenshot", image)
        self.assertLessEqual(int(demo.expect(r"Draw calls: at most (\d+)")[1]), 8)
        self.assertEqual(demo.exit_status(), 0)
        data = image.read_bytes()
        self.assertEqual(struct.unpack(">II", data[16:24]), (WIDTH, HEIGHT))
        self.assertGreater(len(data), 10000, "a blank picture would compress to less")


def main():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        print("These tests need Xvfb and xdotool")
        return SKIPPED
    Demo.program = os.path.abspath(sys.argv.pop(1))
    screen = f"{2 * WIDTH}x{2 * HEIGHT}x24"
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as display:
        try:
            DemoTest.display = display
            os.environ["DISPLAY"] = ":" + display.stdout.readline().strip()
            os.environ.update(SDL_VIDEODRIVER="x11", SDL_AUDIODRIVER="none")
            return 0 if unittest.main(exit=False, verbosity=2).result.wasSuccessful() else 1
        finally:
            display.terminate()


if __name__ == "__main__":
    sys.exit(main())
