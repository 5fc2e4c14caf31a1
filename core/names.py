"""Names that are safe in a path, a URL and a command."""

import re
import unicodedata

# Letters that Unicode does not split into a plain letter and an accent.
UNACCENTED = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "þ": "th"}
)


def folded(text: str) -> str:
    """For comparing names: no accents, case or punctuation."""
    split = unicodedata.normalize("NFKD", text.casefold().translate(UNACCENTED))
    plain = "".join(c for c in split if not unicodedata.combining(c) and c not in "'\u2019")
    return " ".join(re.findall(r"[^\W_]+", plain))


def slug(text: str) -> str:
    """Lower case with hyphens: "Süper Lig 2023/24" gives "super-lig-2023-24"."""
    return "-".join(re.findall(r"[a-z0-9]+", folded(text)))


def season_title(competition: str, season: str) -> str:
    """A season as fans say it: "FIFA World Cup" and "2022" give "World Cup 2022"."""
    competition = re.sub(r"^(FIFA|UEFA|1\.) ", "", competition)
    return f"{competition} {re.sub(r'^(\d{4})/\d\d(\d\d)$', r'\1/\2', season)}"
