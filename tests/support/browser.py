"""The app in a real server and a real browser, driven as a user would drive it."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qsl, urljoin, urlsplit

from playwright.sync_api import expect

PATIENCE_MS = 120_000  # the first run after installing compiles the kernels
expect.set_options(timeout=PATIENCE_MS)


def chromium_path():
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("MNDVIZ_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    return playwright.chromium.launch(executable_path=chromium_path(), args=["--disable-gpu", *quiet])


@contextmanager
def served(*scenarios, command=("mndviz", "serve", "--port", "{port}"), log=None, environment=None):
    """Yield the address and the process of a server on a free port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    arguments = [sys.executable, "-m", *(part.format(port=port) for part in command), *map(str, scenarios)]
    options = {"cwd": Path(__file__).parents[2], "env": os.environ | (environment or {})}
    with subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=log, **options) as server:
        try:
            while not _is_listening(port):
                assert server.poll() is None, "the server stopped"
                time.sleep(0.05)
            yield f"http://localhost:{port}", server
        finally:
            server.kill()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class App:
    """One tab. `faults` collects script errors and requests that leave this machine, which are blocked."""

    def __init__(self, browser, url, **options):
        self.context = browser.new_context(viewport={"width": 1366, "height": 768}, **options)
        self.page, self.faults, self.messages_sent = self.context.new_page(), [], 0
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.route(lambda url: urlsplit(url).hostname not in ("localhost", "127.0.0.1"), self._block)
        self.page.on("pageerror", lambda error: self.faults.append(error.stack or str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        self.page.on("websocket", lambda socket: socket.on("framesent", self._count_message))
        self.page.goto(url)
        expect(self.page.locator(".headline")).to_be_visible()
        self.settle()

    def _block(self, route):
        self.faults.append(f"outside request: {route.request.url}")
        route.abort()

    def _count_message(self, _):
        self.messages_sent += 1

    def settle(self):
        """Wait until results are up to date."""
        self.page.wait_for_timeout(200)
        for _ in range(2):  # a server that is busy with the last gesture answers these only after it
            self.page.request.get(urljoin(self.page.url, "/static/extensions/panel/css/loading.css"))
            self.page.wait_for_timeout(75)
        expect(self.page.locator(".stale span")).to_have_count(0)
        self.page.wait_for_timeout(200)

    def open(self, page, view=None):
        self.page.get_by_role("tab", name=page, exact=True).click()
        if view:
            self.click(view)
        self.settle()

    def click(self, label):
        self.page.get_by_role("button", name=label, exact=True).click()

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=re.compile(f"^{label}")).click()
        self.page.get_by_role("option", name=option, exact=True).click()
        self.settle()

    def slider(self, name):
        return self.page.get_by_role("slider", name=name, exact=True)

    def slide(self, name, value):
        """Move a slider and let go."""
        self.slider(name).fill(str(value))

    def figures(self):
        """The headline's values, without the run time."""
        return self.page.locator(".headline .value").all_inner_texts()[:-1]

    def until_figures_change(self, action):
        before = self.figures()
        action()
        self.until(lambda: self.figures() != before)
        self.settle()

    def until(self, condition):
        for _ in range(PATIENCE_MS // 50):
            if condition():
                return
            self.page.wait_for_timeout(50)
        raise AssertionError("the page never got there")

    def model(self, name, expression):
        """Evaluate JavaScript on the Bokeh model `m` that has this name."""
        return self.page.evaluate(f"name => (m => {expression})(Bokeh.documents[0].get_model_by_name(name))", name)

    def seek(self, frame):
        self.model("timeline", f"{{ m.value = {frame} }}")
        self.page.wait_for_timeout(200)

    def link(self):
        """The values in the address bar."""
        self.page.wait_for_timeout(300)
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).query))

    def on_plots(self, expression):
        """Evaluate JavaScript on the view `v` of each plot on screen."""
        return self.page.evaluate(f"[...Bokeh.index.query(v => v.model.type == 'Figure')].map(v => {expression})")

    def pictures(self):
        """A checksum of each raster on screen."""
        total = "[...image].reduce((sum, value, at) => sum + at * (value || 0), 0)"
        return self.on_plots(f"v.model.renderers.flatMap(r => r.data_source.data.image ?? []).map(image => {total})")

    def rows_drawn(self):
        return sum(sum(rows) for rows in self.on_plots("v.model.renderers.map(r => r.data_source.get_length() ?? 0)"))

    def on_screen(self, x, y):
        """Where a point of the first plot is."""
        corner = "v.el.getBoundingClientRect()"
        return self.on_plots(f"[{corner}.x + v.frame.x_scale.compute({x}), {corner}.y + v.frame.y_scale.compute({y})]")[
            0
        ]

    def drag(self, start, end):
        self.page.mouse.move(*self.on_screen(*start))
        self.page.mouse.down()
        self.page.wait_for_timeout(500)  # people hesitate, and Bokeh by itself would then take this for a long press
        self.page.mouse.move(*self.on_screen(*end), steps=8)
        self.page.mouse.up()
