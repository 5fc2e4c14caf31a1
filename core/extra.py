"""The `train` extra: whether it is installed, and the command that installs it."""

import json
import os
import shlex
import subprocess
import sys
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from core import store
from core.errors import MissingExtraError

MODULES = ("d3rlpy", "socceraction", "lightgbm")
OVERRIDES = Path(__file__).with_name("overrides.txt")
# d3rlpy needs h5py, which has no build for 3.15.
PYTHON = "3.14"


def installed() -> bool:
    return all(find_spec(module) for module in MODULES)


def require(job: str) -> None:
    """Raise a `MissingExtraError` that says how to get the extra, unless it is installed."""
    if not installed():
        raise MissingExtraError(
            f"`touchline {job}` needs the train extra, which runs on Python {PYTHON}. "
            f"This installs it, and says where the `touchline` that trains is:\n\n"
            f"{install_command()}\n\n"
            f"Both installs use {store.home()}, so this one can use the models that it trains."
        )


def install_command() -> str:
    """One line that installs the very wheel, git commit or folder that this install came from."""
    uv = [sys.executable, "-m", "uv", "tool", "install", "--force", "--python", PYTHON]
    # uv cuts a path at a space, but not a URL.
    words = [*uv, "--overrides", OVERRIDES.as_uri(), f"touchline[train] @ {_origin()}"]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _origin() -> str:
    # The project is not published, so its bare name would find nothing, or someone else's package.
    recorded = distribution("touchline").read_text("direct_url.json")
    if recorded is None:
        return "file:///PATH/TO/THE/TOUCHLINE/WHEEL"
    origin = json.loads(recorded)
    if version_control := origin.get("vcs_info"):
        return f"{version_control['vcs']}+{origin['url']}@{version_control['commit_id']}"
    return str(origin["url"])
