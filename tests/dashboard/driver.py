"""Running the dashboard, and using it in Chromium as a person would."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

CHROMIUM = os.environ.get("TOUCHLINE_CHROMIUM") or shutil.which("chromium")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
TOUCHLINE = (sys.executable, "-m", "core")
LAPTOP = {"width": 1366, "height": 768}
expect.set_options(timeout=30_000)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(home, command=TOUCHLINE, cwd=None, port=None):
    """The address of a dashboard on this workspace."""
    port = port or free_port()
    arguments = [*command, "--port", str(port), "--no-browser"]
    environment = os.environ | {"TOUCHLINE_HOME": str(home)}
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    with subprocess.Popen(arguments, env=environment, cwd=cwd, **quiet) as server:
        try:
            for _ in range(1200):
                with socket.socket() as knock:
                    if knock.connect_ex(("127.0.0.1", port)) == 0 or server.poll() is not None:
                        break
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def choose(page, label, text):
    menu = page.get_by_role("combobox", name=label)
    menu.click()
    menu.fill(text)
    page.get_by_role("option", name=text).first.click()


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).filter(visible=True).first.click()


def download(page, name):
    with page.expect_download() as started:
        page.get_by_test_id("stDownloadButton").get_by_role("button", name=name).last.click()
    return Path(started.value.path()).read_bytes()


class BoardPage:
    def __init__(self, page, url=None):
        self.page = page
        self.rows = page.locator(".board tbody tr")
        if url:
            page.goto(url)
        self.wait()

    def wait(self):
        expect(self.page.locator(".board")).to_have_attribute("data-state", "valued")

    def pixel(self, point):
        box = self.page.locator(".pitch").bounding_box()
        scale = box["width"] / 111
        return box["x"] + (point[0] + 3) * scale, box["y"] + (71 - point[1]) * scale

    def drag(self, start, end, *, release=True):
        mouse = self.page.mouse
        mouse.move(*self.pixel(start))
        mouse.down()
        mouse.move(*self.pixel(end), steps=3)
        if release:
            mouse.up()

    def tap(self, point):
        self.page.mouse.click(*self.pixel(point))

    def press(self, name):
        self.page.locator(".board").get_by_role("button", name=name, exact=True).click()

    def shown(self):
        """Each label's DV, keep and goal value, as the table has them."""
        self.wait()
        return {
            row.get_attribute("data-label"): [
                row.locator(cell).inner_text().replace("\N{MINUS SIGN}", "-")
                for cell in (".dv", ".keep", ".goal-value")
            ]
            for row in self.rows.all()
        }

    def exported(self):
        self.wait()
        return json.loads(download(self.page, "JSON"))
