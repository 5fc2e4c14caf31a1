"""Starting the dashboard: for this machine only, unless it is shared on purpose."""

import os
import socket
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware

from core import limits, store
from core.errors import TouchlineError
from core.figures import theme
from dashboard import access, warming
from dashboard.board import route
from dashboard.guard import SameSiteOnly

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
APP = Path(__file__).with_name("app.py")
OPTIONS = {
    "server.headless": True,
    # A tablet that sleeps through training still has its board afterwards.
    "server.disconnectedSessionTTL": 12 * 3600,
    "logger.hideWelcomeMessage": True,
    "logger.level": "warning",
    "server.showEmailPrompt": False,
    "server.fileWatcherType": "none",
    "browser.gatherUsageStats": False,
    "global.developmentMode": False,
    "runner.magicEnabled": False,
    # A full collection after each rerun would take longer than valuing the board.
    "runner.postScriptGC": False,
    "client.toolbarMode": "minimal",
    "client.showErrorLinks": False,
    # A table's own CSV would lack the terms, and what Excel needs. Our buttons have both.
    "client.disableDataExport": True,
    "theme.base": "light",
    "theme.primaryColor": theme.ACCENT,
    "theme.textColor": theme.INK,
    "theme.backgroundColor": theme.PAPER,
    "theme.secondaryBackgroundColor": theme.PANEL,
    "theme.borderColor": theme.RULE,
    "theme.baseFontSize": 15,
    "theme.headingFontSizes": ["1.7rem", "1.3rem", "1.1rem"],
}


def serve(
    port: int | None,
    *,
    browser: bool,
    allow: access.Access = access.current,
    script: Path = APP,
) -> None:
    """Run the app until interrupted. Without a port, it takes the first free one from 8501."""
    access.current = allow
    if allow.read_only:
        os.environ[store.READ_ONLY] = "1"
    # A board is too small to share between threads, and each visitor has a thread of his own.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    address = EVERYWHERE if allow.share else LOOPBACK
    port = _free_port(address, [port] if port else range(8501, 8601))
    hosts = [(allow.share or LOOPBACK).lower(), LOOPBACK, "localhost"]
    url = f"http://{hosts[0]}:{port}"

    @asynccontextmanager
    async def announce(_: st.App) -> AsyncIterator[None]:
        print(f"Touchline is at {url}. Ctrl+C stops it.", flush=True)
        if browser:
            threading.Timer(0.2, webbrowser.open, [url]).start()
        if script == APP:
            threading.Thread(target=warming.warm_up, daemon=True).start()
        yield

    app = st.App(
        script,
        secrets={"auth": allow.sign_in.auth} if allow.sign_in else None,
        lifespan=announce,
        routes=[route.ROUTE],
        middleware=[Middleware(TrustedHostMiddleware, hosts), Middleware(SameSiteOnly)],
    )
    # Streamlit would otherwise put the launcher's folder first on the import path.
    sys.argv = [str(script)]
    particular = {
        "server.address": address,
        "server.port": port,
        "server.maxUploadSize": 1 if allow.read_only else limits.ZIP_BYTES // 10**6,
        "client.showErrorDetails": "none" if allow.share else "full",
    }
    app.run(config=OPTIONS | particular)


def _free_port(address: str, ports: Sequence[int]) -> int:
    for port in ports:
        try:
            socket.create_server((address, port)).close()
        except OSError as error:
            cause = os.strerror(error.errno or 0)
        else:
            return port
    raise TouchlineError(f"Port {ports[0]}: {cause}")
