"""Starting the dashboard, for this machine only."""

import os
import socket
from pathlib import Path

from core.errors import TouchlineError
from core.figures import theme

LOOPBACK = "127.0.0.1"
OPTIONS = {
    "server.address": LOOPBACK,
    "server.allowedHosts": [LOOPBACK, "localhost"],
    "server.showEmailPrompt": False,
    "server.fileWatcherType": "none",
    "server.maxUploadSize": 5,
    "browser.gatherUsageStats": False,
    "global.developmentMode": False,
    "runner.magicEnabled": False,
    # A full collection after each rerun would take longer than valuing the board.
    "runner.postScriptGC": False,
    "client.toolbarMode": "minimal",
    "client.showErrorLinks": False,
    "theme.base": "light",
    "theme.primaryColor": theme.ACCENT,
    "theme.textColor": theme.INK,
    "theme.backgroundColor": theme.PAPER,
    "theme.secondaryBackgroundColor": theme.PANEL,
    "theme.borderColor": theme.RULE,
    "theme.baseFontSize": 15,
    "theme.headingFontSizes": ["1.7rem", "1.3rem", "1.1rem"],
}


def serve(port: int | None, *, browser: bool, script: Path | None = None) -> None:
    """Run the app until interrupted. Without a port, Streamlit takes the first free one."""
    from streamlit.web import bootstrap

    if port is not None:
        _require_free(port)
    # A board is too small to share between threads, and each visitor has a thread of his own.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    options = OPTIONS | {"server.port": port, "server.headless": not browser}
    bootstrap.load_config_options(options)
    bootstrap.run(str(script or Path(__file__).with_name("app.py")), False, [], options)


def _require_free(port: int) -> None:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError as error:
        raise TouchlineError(f"Port {port}: {os.strerror(error.errno or 0)}") from error
