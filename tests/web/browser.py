"""usage: browser.py SITE NATIVE_RETICK [UNITTEST ARGUMENTS]

Tests the wrapper and the page in headless Chromium, against the native command. The page's picture
is left in SITE/screenshot.png."""
import contextlib
import functools
import http.server
import json
import os
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import unittest

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

SITE = pathlib.Path(sys.argv.pop(1))
RETICK = sys.argv.pop(1)
ROOT = pathlib.Path(__file__).resolve().parents[2]
SCENES = ROOT / "scenes"
PATIENCE_SECONDS = 90
SMALL_WINDOW = (500, 400)  # drawing in software is slow
LARGE_WINDOW = (1280, 820)

CHROMIUM_FLAGS = (
    *("--headless", "--no-first-run", "--disable-quic", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    *("--use-angle=swiftshader", "--enable-unsafe-swiftshader"),  # WebGL without a GPU
    *(("--no-sandbox",) if os.geteuid() == 0 else ()),
)

# What the scripts of the wrapper's tests start with.
PRELUDE = """
const { load } = await import('./retick.js');
const { LateMatch } = await import('./page/late-match.js');
const retick = await load();
const play = (match, frame, lag) => {
  const late = Object.assign(new LateMatch(retick, match, []), { lag });
  while (match.frames.confirmed < frame) {
    late.tick(null);
  }
  return match;
};
const bytesOf = (files) => Object.fromEntries(
  Object.entries(files).map(([path, bytes]) => [path, Uint8Array.from(bytes)]));
const refusal = (call) => {
  try {
    call();
  } catch (error) {
    return `${error.name}: ${error.message}`;
  }
};
"""


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serve(folder):
    handler = functools.partial(QuietHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def open_chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    options.ignore_local_proxy_environment_variables()
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    for flag in CHROMIUM_FLAGS:
        options.add_argument(flag)
    driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
    driver.set_script_timeout(PATIENCE_SECONDS)
    return driver


def native_hash(scene, frames, *options):
    command = [RETICK, "run", SCENES / f"{scene}.scene", "--json", "--frames", str(frames)]
    return json.loads(subprocess.check_output([*command, *options]))["hash"]


def scene_text(scene):
    return (SCENES / f"{scene}.scene").read_text()


class Wrapper(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        browser.get(address + "retick.js")  # shown as text: any quiet page of the site will do

    def evaluate(self, script, **values):
        """What a script returns, given the values under their names."""
        function = f"async ({{ {', '.join(values)} }}) => {{ {PRELUDE} {script} }}"
        return browser.execute_script(f"return ({function})(arguments[0]);", values)

    def test_late_inputs_end_on_the_native_hash(self):
        for scene, contents in json.loads((SITE / "scenes.json").read_text()).items():
            with self.subTest(scene):
                digest, rollbacks = self.evaluate(
                    """const options = { files: bytesOf(files) };
                    const match = play(retick.createMatch(text, options), 600, 8);
                    return [match.hash(600), match.stats.rollbacks];""",
                    text=scene_text(scene),
                    files=contents["files"],
                )
                self.assertEqual(digest, native_hash(scene, 600))
                self.assertGreater(rollbacks, 20)

    def test_prompt_inputs_cause_no_rollback(self):
        result = self.evaluate(
            """const match = play(retick.createMatch(text), 100, 0);
            return [match.hash(), match.stats.rollbacks];""",
            text=scene_text("party"),
        )
        self.assertEqual(result, [native_hash("party", 100), 0])

    def test_a_match_goes_from_native_to_the_browser_and_back(self):
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "checkpoint")
            native_hash("party", 100, "--save", path)
            saved = self.evaluate(
                """const match = retick.createMatch(text);
                match.restore(Uint8Array.from(bytes));
                return Array.from(play(match, 200, 5).save());""",
                text=scene_text("party"),
                bytes=list(path.read_bytes()),
            )
            path.write_bytes(bytes(saved))
            self.assertEqual(native_hash("party", 100, "--load", path), native_hash("party", 300))

    def test_the_picture_shows_each_shape_where_it_is(self):
        capsule, box = self.evaluate(
            """const shapes = play(retick.createMatch(text), 60, 0).picture();
            return shapes.sort((a, b) => Number(a.body - b.body)).map((shape) => [
              shape.kind, shape.type, shape.sensor, shape.radius, [...shape.halfExtents],
              [...shape.position]]);""",
            text="world gravity=0,-10,0\n"
            "capsule radius=0.5 half_height=2 pos=1,0,3\n"
            "body type=static pos=9,0,0\nshape box half=1,2,3 pos=0,4,0 sensor=on\n",
        )
        self.assertEqual(box, ["box", "static", True, 0, [1, 2, 3], [9, 4, 0]])
        self.assertEqual(capsule[:5], ["capsule", "dynamic", False, 0.5, [0, 2, 0]])
        for found, expected in zip(capsule[5], (1, -5, 3)):  # a fall of one second
            self.assertAlmostEqual(found, expected, delta=0.1)

    def test_the_picture_gives_cylinders_and_the_triangles_of_baked_shapes(self):
        cylinder, corners, scale, shared = self.evaluate(
            """const shapes = retick.createMatch(text).picture();
            const [drum, hull, twin] = shapes.sort((a, b) => Number(a.body - b.body));
            return [[drum.kind, drum.radius, [...drum.halfExtents], drum.triangles],
              [...hull.triangles], [...twin.scale], hull.triangles === twin.triangles];""",
            text="cylinder radius=0.5 half_height=2\n"
            "hull points=0,0,0,1,0,0,0,1,0,0,0,1 pos=5,0,0\n"
            "hull points=0,0,0,1,0,0,0,1,0,0,0,1 pos=9,0,0 scale=1,2,3\n",
        )
        self.assertEqual(cylinder, ["cylinder", 0, [0.5, 2, 0.5], None])
        self.assertEqual(sorted(corners), [0] * 27 + [1] * 9)
        self.assertEqual((scale, shared), ([1, 2, 3], True))

    def test_the_example_in_the_manual_rolls_back_once(self):
        (example,) = re.findall(r"```js\n(.*?)```", (ROOT / "docs/browser.md").read_text(), re.S)
        lines = self.evaluate(
            """const lines = [];
            console.log = (...values) => lines.push(values);
            const source = example.replace('./retick.js', location.href);
            await import(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
            return lines;""",
            example=example,
        )
        self.assertEqual([line[0] for line in lines], [1, "box", "sphere"])
        self.assertGreater(lines[2][1], 1)

    def test_bad_input_is_refused_and_changes_nothing(self):
        refusals = {
            "retick.createMatch('sphere raduis=1', { name: 'a.scene' })": "a.scene:1: .*'radius'",
            "retick.createMatch(text, { depth: 1e6 })": "RetickError: .",
            "retick.createMatch('mesh file=a.baked')": "RetickError: .*a.baked",
            "retick.createMatch('mesh file=a', { files: { a: Uint8Array.of(1) } })": "RetickError",
            "retick.createMatch(text, { files: { a: 'text' } })": "TypeError: a must",
            "retick.createMatch()": "TypeError",
            "match.setInput(10, 0, { x: 128, z: 0 })": "RangeError: x must",
            "match.setInput(10, 0, { x: 0.5, z: 0 })": "RangeError: x must",
            "match.setInput(10, 4, { x: 1, z: 0 })": "RetickError: .*(seat|player)",
            "match.setInput(9, 0, { x: 1, z: 0 })": "RetickError: .*confirmed",
            "match.confirm(-1)": "RangeError: frame must",
            "match.hash(11)": "RetickError: .*history",
            "match.save(11)": "RetickError: .*history",
            "match.restore(match.save().slice(0, 99))": "RetickError: .",
            "gone.advance()": "RetickError: .*destroyed",
        }
        messages, digest = self.evaluate(
            """const match = play(retick.createMatch(text), 10, 0);
            const gone = retick.createMatch(text);
            gone.destroy();
            gone.destroy();
            const messages = calls.map((call) => refusal(() => eval(call)));
            return [messages, play(match, 20, 3).hash()];""",
            text=scene_text("party"),
            calls=list(refusals),
        )
        for (call, pattern), message in zip(refusals.items(), messages):
            self.assertRegex(message or "", pattern, call)
        self.assertEqual(digest, native_hash("party", 20))


class Page(unittest.TestCase):
    def setUp(self):
        browser.get_log("browser")
        browser.set_window_size(*SMALL_WINDOW)
        browser.get(address + "hashes.html")
        self.wait_for("#hashes tr")

    def tearDown(self):
        self.assertEqual(self.find("#problem").text, "")
        log = [entry["message"] for entry in browser.get_log("browser")]
        self.assertEqual([line for line in log if "Performance" not in line], [])
        browser.get("about:blank")

    def find(self, selector):
        return browser.find_element(By.CSS_SELECTOR, selector)

    def wait_for(self, selector):
        return WebDriverWait(browser, PATIENCE_SECONDS).until(lambda _: self.find(selector))

    def count_colours(self):
        """How many pixels of the next picture are of each of the colours that the scene has."""
        return browser.execute_script(
            """await new Promise(requestAnimationFrame);
            const stage = document.getElementById('stage');
            const copy = new OffscreenCanvas(stage.width, stage.height).getContext('2d');
            copy.drawImage(stage, 0, 0);
            const { data } = copy.getImageData(0, 0, stage.width, stage.height);
            const counts = { floor: 0, red: 0, green: 0, blue: 0 };
            for (let i = 0; i < data.length; i += 4) {
              const [r, g, b] = data.subarray(i, i + 3);
              counts.floor += Math.min(r, g, b) > 200;
              counts.red += r > 1.8 * Math.max(g, b);
              counts.green += g > 1.3 * Math.max(r, b);
              counts.blue += b > 2 * r && b > 1.3 * g;
            }
            return counts;"""
        )

    def test_it_draws_the_scene_and_shows_the_native_hash(self):
        verdict = self.wait_for("#verdict.same, #verdict.different, #problem:not([hidden])")
        self.assertEqual(verdict.text, "The same bits as native")
        self.assertEqual(self.find("[data-frame='600'] .here").text, native_hash("party", 600))
        self.assertGreater(int(self.find("#rollbacks").text), 20)
        browser.set_window_size(*LARGE_WINDOW)
        browser.save_screenshot(str(SITE / "screenshot.png"))
        self.assertGreater(self.count_colours()["floor"], 50_000)
        for colour in ("red", "green", "blue"):  # a ball may be behind the crates for a while
            WebDriverWait(browser, PATIENCE_SECONDS).until(
                lambda _: self.count_colours()[colour] > 20, f"no {colour} ball is drawn"
            )

    def test_steering_ends_the_comparison_until_another_scene_starts(self):
        webdriver.ActionChains(browser).key_down("d").perform()
        self.wait_for("#verdict.steered")
        webdriver.ActionChains(browser).key_up("d").perform()
        Select(self.find("#scene")).select_by_visible_text("ragdoll")
        row = self.wait_for("#verdict.waiting") and self.wait_for("tr.same .here")
        self.assertEqual(row.text, native_hash("ragdoll", 120))


with serve(SITE) as address, open_chromium() as browser:
    unittest.main(verbosity=2)
