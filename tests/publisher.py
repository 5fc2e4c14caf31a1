"""A publisher on loopback, which serves a folder and can be told to misbehave."""

import json
import shutil
import threading
from collections import defaultdict
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from core.data.publishers import FIGSHARE


class Quiet(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def reply(self, status, body=b"", headers=(), sent=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[:sent])


@contextmanager
def running(handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class _Files(Quiet):
    def do_GET(self):
        # The real repository has moved, so every request is redirected.
        if self.path.startswith("/old/"):
            return self.reply(301, headers={"Location": self.path.removeprefix("/old")})
        name, server = self.path[1:], self.server
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        server.asked.append((name, start))
        fault = server.faults[name].pop(0) if server.faults[name] else None
        path = server.files.get(name, server.folder / name)
        if fault in (404, 503) or not path.is_file():
            return self.reply(fault or 404)
        if fault == 429:
            return self.reply(429, headers={"Retry-After": 1})
        if fault == "html":
            return self.reply(200, b"<html>Please sign in to the hotel's network</html>")
        content = path.read_bytes()
        if start >= len(content):
            return self.reply(416)
        start *= fault != "no ranges"
        sent = (len(content) - start) // 2 if fault == "cut" else None
        return self.reply(206 if start else 200, content[start:], sent=sent)


@contextmanager
def publishing(statsbomb, wyscout=None):
    """`faults` lists what goes wrong with each next request for a file. `asked` is the record."""
    with (
        running(_Files) as server,
        TemporaryDirectory() as scratch,
        pytest.MonkeyPatch.context() as patch,
    ):
        server.folder, server.faults, server.asked = statsbomb, defaultdict(list), []
        server.files = _figshare(wyscout, Path(scratch)) if wyscout else {}
        for provider in ("STATSBOMB", "WYSCOUT"):
            patch.setenv(f"TOUCHLINE_{provider}_URL", f"{server.url}/old")
        patch.setenv("no_proxy", "127.0.0.1")
        yield server


def _figshare(folder, scratch):
    for kind in ("events", "matches"):
        with ZipFile(scratch / f"{kind}.zip", "w", ZIP_DEFLATED, compresslevel=1) as zipped:
            for league in ("Germany", "Spain"):
                first = min(folder.glob(f"{kind}_*.json"), key=lambda p: league not in p.name)
                zipped.write(first, f"{kind}_{league}.json")
    for name in ("teams.json", "players.json"):
        shutil.copy(folder / name, scratch)
    return {str(number): scratch / name for name, number in FIGSHARE.items()}


def match_ids(folder):
    index = json.loads(next(folder.glob("matches/*/*.json")).read_text())
    return [match["match_id"] for match in index]


def zipped(folder, path, prefix="", keep=lambda name: True):
    """As a Mac makes it, with a resource fork for each file."""
    with ZipFile(path, "w") as archive:
        for file in folder.rglob("*.json"):
            name = Path(prefix, file.relative_to(folder))
            if keep(name.as_posix()):
                archive.write(file, name)
                archive.writestr(f"__MACOSX/{name.parent}/._{name.name}", b"\0\5\x16\7")
        archive.writestr(f"{prefix}/.DS_Store".lstrip("/"), b"\0")
    return path
