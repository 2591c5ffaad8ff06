"""What the tests of online play are made of: the site, native programs and browsers.

Nothing here is timed. Each wait is for something that must happen, however slow the machine."""

import atexit
import contextlib
import functools
import http.server
import os
import pathlib
import re
import shutil
import subprocess
import threading
import time
import unittest

from selenium import webdriver
from selenium.webdriver.common.by import By

ROOT = pathlib.Path(__file__).resolve().parents[2]
SITE = ROOT / "build-web"
RENDEZVOUS = "ws://127.0.0.1:28418"  # where `retick rendezvous` listens by default
MADE_UP_FILES = {"/rendezvous.txt": RENDEZVOUS, "/favicon.ico": ""}
PATIENCE_SECONDS = 90
CALLS = 4  # each has 8 s, which an overloaded machine may overrun; a player would try again
SMALL_WINDOW = (500, 400)  # drawing in software is slow

CHROMIUM_FLAGS = (
    *("--headless", "--no-first-run", "--disable-quic", "--disable-sync", "--mute-audio"),
    *("--disable-background-networking", "--disable-component-update"),
    *("--use-angle=swiftshader", "--enable-unsafe-swiftshader"),  # WebGL without a GPU
    "--disable-renderer-backgrounding",  # here it could lower a tab's priority, and never raise it
    "--no-sandbox",  # in its namespace a test is root
)
# The driver would spare a hidden tab what a player's suffers.
CHROMIUM_THROTTLES = [
    "disable-background-timer-throttling",
    "disable-backgrounding-occluded-windows",
]

# Drawing in software would take all the processor time that a match needs. So a page gets four
# frames a second, and they reach the driver only while a test looks at them.
THRIFTY_DRAWING = """
const requestFrame = requestAnimationFrame;
window.requestAnimationFrame = (draw) => setTimeout(() => requestFrame(draw), 250);
for (const name of ['clear', 'drawArrays', 'drawElements', 'drawElementsInstanced']) {
  const draw = WebGL2RenderingContext.prototype[name];
  WebGL2RenderingContext.prototype[name] = function (...rest) {
    if (window.onDrawn) {
      draw.apply(this, rest);
      queueMicrotask(() => window.onDrawn?.(this.canvas));
    }
  };
}
"""

COUNT_PIXELS = """
const { data } = await new Promise((resolve) => {
  window.onDrawn = (canvas) => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    window.onDrawn = undefined;
    copy.drawImage(canvas, 0, 0);
    resolve(copy.getImageData(0, 0, canvas.width, canvas.height));
  };
});
return arguments[0].map((condition) => {
  const holds = new Function('r', 'g', 'b', `return ${condition}`);
  return data.filter((r, i) => i % 4 === 0 && holds(r, data[i + 1], data[i + 2])).length;
});
"""


# The server answers each of these requests only once its gate is open. The second is synchronous,
# and so stops the page. The first lets the driver finish, which would wait for a stopped page.
GATES = {"/suspend": threading.Semaphore(0), "/resume": threading.Semaphore(0)}
SUSPEND = """
fetch('/suspend', { method: 'POST' }).then(() => {
  const request = new XMLHttpRequest();
  request.open('POST', '/resume', false);
  request.send();
});
"""


def wait_until(look, describe):
    """Gives the first thing that `look` finds."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        if time.monotonic() > deadline:
            raise AssertionError(describe())
        time.sleep(0.2)
    return found


class Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path not in MADE_UP_FILES:
            super().do_GET()
            return
        self.send_response(200)
        self.end_headers()
        self.wfile.write(MADE_UP_FILES[self.path].encode())

    def do_POST(self):
        GATES[self.path].acquire()
        self.send_response(204)
        self.end_headers()

    def translate_path(self, path):
        return str(ROOT / path[1:]) if path.startswith("/tests/") else super().translate_path(path)

    def log_message(self, *_):
        pass


@functools.cache
def site_address():
    handler = functools.partial(Handler, directory=SITE)
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/"


class Program:
    """A native program, and what it has printed."""

    def __init__(self, path, *arguments):
        command = [ROOT / "build" / path, *map(str, arguments)]
        self.output = ""
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        with self.process.stdout as lines:
            for line in lines:
                self.output += line

    def expect(self, pattern):
        return wait_until(
            lambda: re.search(pattern, self.output),
            lambda: f"{self.process.args} has not printed {pattern}:\n{self.output[-2000:]}",
        )

    def wait(self):
        return self.process.wait(PATIENCE_SECONDS)

    def quit(self):
        self.process.terminate()
        return self.wait()

    def kill(self):
        self.process.kill()
        self.process.wait()


class Browser:
    def __init__(self, driver):
        self.driver = driver
        driver.set_script_timeout(PATIENCE_SECONDS)
        driver.set_window_size(*SMALL_WINDOW)
        atexit.register(driver.quit)

    def open(self, url):
        self.driver.get("about:blank")  # or a change of fragment would load nothing
        self.driver.get(url)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def text(self, selector, even_unseen=False):
        """Of all that match and can be seen, one a line. A field's text is its value."""
        return self.run(
            """return [...document.querySelectorAll(arguments[0])]
              .filter((found) => arguments[1] || found.checkVisibility())
              .map((found) => found.matches('input') ? found.value : found.textContent)
              .join('\\n')""",
            selector,
            even_unseen,
        )

    def expect(self, selector, pattern, even_unseen=False):
        return wait_until(
            lambda: re.search(pattern, self.text(selector, even_unseen)),
            lambda: f"{selector} does not show {pattern}:\n{self.find('body').text}",
        )

    def click(self, selector):
        self.expect(selector, ".")
        self.find(selector).click()

    def count_pixels(self, *conditions):
        """How many of the next picture's meet each condition on r, g and b."""
        return self.run(COUNT_PIXELS, conditions)

    def keys(self):
        return webdriver.ActionChains(self.driver)

    def command(self, name, **parameters):
        """Of Chromium's DevTools protocol."""
        return self.driver.execute_cdp_cmd(name, parameters)

    @contextlib.contextmanager
    def altered(self, script):
        """Has a script run first in every page, to stand in for another kind of machine."""
        added = self.command("Page.addScriptToEvaluateOnNewDocument", source=script)
        try:
            yield
        finally:
            self.command("Page.removeScriptToEvaluateOnNewDocument", **added)

    @contextlib.contextmanager
    def hidden(self):
        """Puts another tab in front."""
        own = self.driver.current_window_handle
        self.driver.switch_to.new_window("tab")
        try:
            yield
        finally:
            self.driver.close()
            self.driver.switch_to.window(own)

    @contextlib.contextmanager
    def suspended(self):
        """No script of the page runs meanwhile."""
        self.run(SUSPEND)
        GATES["/suspend"].release()
        try:
            yield
        finally:
            GATES["/resume"].release()

    def errors(self):
        """What the console has shown since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser")]


@functools.cache
def chromium(_number):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    options.ignore_local_proxy_environment_variables()
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    options.add_experimental_option("excludeSwitches", CHROMIUM_THROTTLES)
    for flag in CHROMIUM_FLAGS:
        options.add_argument(flag)
    service = webdriver.chrome.service.Service(shutil.which("chromedriver"))
    browser = Browser(webdriver.Chrome(service=service, options=options))
    browser.command("Page.addScriptToEvaluateOnNewDocument", source=f"{{{THRIFTY_DRAWING}}}")
    return browser


@functools.cache
def firefox():
    """Without a display it has no WebGL."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "unix"]  # that leaves one in the namespace
    display = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    atexit.register(display.terminate)
    os.environ["DISPLAY"] = ":" + display.stdout.readline().strip()
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.ignore_local_proxy_environment_variables()
    options.set_preference("layout.frame_rate", 2)
    options.set_preference("webgl.force-enabled", True)
    service = webdriver.firefox.service.Service(os.environ["GECKODRIVER"], log_path=os.devnull)
    return Browser(webdriver.Firefox(service=service, options=options))


class OnlineTest(unittest.TestCase):
    """Each test has a new rendezvous. Browsers are slow to start, so tests share them."""

    def setUp(self):
        self.site = site_address()
        self.browser_count = 0
        self.start_rendezvous()

    def until(self, look):
        return wait_until(look, lambda: "what it waits for has not happened")

    def start(self, path, *arguments):
        program = Program(path, *arguments)
        self.addCleanup(program.kill)
        return program

    def start_rendezvous(self, *options):
        self.rendezvous = self.start("tools/retick", "rendezvous", *options)
        self.rendezvous.expect(RENDEZVOUS)

    def browser(self, url=None):
        """A Chromium that this test has not used yet."""
        browser = chromium(self.browser_count)
        self.browser_count += 1
        self.addCleanup(self.put_away, browser)
        if url:
            browser.open(url)
        return browser

    def put_away(self, browser):
        browser.driver.get("about:blank")
        self.assertEqual([line for line in browser.errors() if "WebSocket" not in line], [])
