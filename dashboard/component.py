"""Our Streamlit components, each made from the .html, .css and .js files in its folder."""

from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from core.figures import theme

HERE = Path(__file__).parent
COLOURS = (
    "ink",
    "muted",
    "rule",
    "panel",
    "accent",
    "grass",
    "lines",
    "unseen",
    "own",
    "opponent",
    "greyed",
)


def component(name: str) -> Any:
    """The mounting command. The scripts are joined into one module, with `elements.js` first."""
    return st.components.v2.component(f"touchline_{name}", **_sources(name))


@cache
def _sources(name: str) -> dict[str, Any]:
    def joined(pattern: str) -> str:
        paths = [*HERE.glob(f"elements{pattern}"), *sorted((HERE / name).glob(f"*{pattern}"))]
        return "\n".join(path.read_text(encoding="utf-8") for path in paths)

    colours = "".join(f"--{colour}: {getattr(theme, colour.upper())};" for colour in COLOURS)
    return {
        "html": joined(".html"),
        "css": f":host {{{colours}}}\n{joined('.css')}",
        "js": joined(".js"),
    }
