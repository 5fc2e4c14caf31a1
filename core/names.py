"""Names that are safe in a path, a URL and a command."""

import re
import unicodedata


def slug(text: str) -> str:
    """Lower case with hyphens: "Süper Lig 2023/24" gives "super-lig-2023-24"."""
    plain = unicodedata.normalize("NFKD", text.replace("'", "")).encode("ascii", "ignore")
    return "-".join(re.findall(r"[a-z0-9]+", plain.decode().lower()))


def season_title(competition: str, season: str) -> str:
    """A season as fans say it: "FIFA World Cup" and "2022" give "World Cup 2022"."""
    competition = re.sub(r"^(FIFA|UEFA|1\.) ", "", competition)
    return f"{competition} {re.sub(r'^(\d{4})/\d\d(\d\d)$', r'\1/\2', season)}"
