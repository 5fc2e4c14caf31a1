"""Users' and providers' text in Streamlit's labels, which are read as Markdown."""

import re


def plain(text: str) -> str:
    """Escaped, so that it shows as typed and makes no link, image or formula."""
    # Streamlit finds addresses and :shortcodes: after escapes are undone; a word joiner stops that.
    joined = re.sub(r"(?<=[:@])(?=\D)|(?<=www)(?=\.)", "\u2060", text)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", joined)
