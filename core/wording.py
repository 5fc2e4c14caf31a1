"""Football words for the names in our tables, and one sentence for each number."""

import re

# The minute at which each period starts on the match clock.
PERIOD_STARTS = {1: 0, 2: 45, 3: 90, 4: 105}
PERIODS = {
    1: "First half",
    2: "Second half",
    3: "Extra time, first half",
    4: "Extra time, second half",
}
EXPLAINED = {
    "dv": "Decision Value: from -1, the ball is surely lost, upwards. It rewards keeping the ball "
    "and working towards a shot, and only compares actions of one type.",
    "percentile": "How many in a hundred real actions of this type have a lower DV.",
    "dv_scaled": "DV on the paper's scale, from 0 to 1.",
    "keep": "The chance that the team still has the ball afterwards.",
    "goal_value": "Expected goals for, less expected goals against, in what follows. "
    "It compares any two actions.",
    "familiar": "Whether players really try such an action in such a spot.",
    "rating": "Adjusted DV, pulled towards average by how little we have seen of the player.",
    "interval": "One end of the rating's 95% interval, which allows for good and bad matches.",
    "places": "How many places above its DV rank the team finished.",
    "xg": "Expected goals per match.",
    "possession_value": "The value that the team's actions added per match, in goals.",
    "dv_adjusted": "DV above or below that of other players' actions of the same type, zone, "
    "position and pressure, allowing for the opponent.",
}


def spoken(word: str) -> str:
    """As it is written in a sentence: take-on, free kick."""
    hyphenated = ("take_on", "throw_in", "kick_off", "centre_back", "full_back")
    return word.replace("_", "-" if word in hyphenated else " ")


def plural(word: str) -> str:
    irregular = {"pass": "passes", "carry": "carries", "match": "matches"}
    return irregular.get(word, f"{spoken(word)}s")


def counted(number: int, noun: str) -> str:
    """1 match, 1,200 actions."""
    return f"{number:,} {noun if number == 1 else plural(noun)}"


def clock(period: int, seconds: float) -> str:
    """The match clock: "63:05", or "45+2:10" in added time."""
    start = PERIOD_STARTS.get(period, 120)
    length = 45 if period <= 2 else 15
    minutes, rest = divmod(int(seconds), 60)
    if minutes >= length:
        return f"{start + length}+{minutes - length}:{rest:02}"
    return f"{start + minutes:02}:{rest:02}"


def parse_clock(text: str) -> tuple[int, float] | None:
    """The period and its seconds for "63", "63:05", "63.05", "63'" or "45+2:10"."""
    typed = re.fullmatch(
        r"(\d{1,3})'?(?:\+(\d{1,2})'?)?(?:[:.,]([0-5]?\d))?", re.sub(r"\s", "", text)
    )
    if not typed:
        return None
    minute, added, seconds = (int(number or 0) for number in typed.groups())
    # With added time, "45" names the half that ends there and not the one that starts.
    reached = minute - (typed[2] is not None)
    period = max((p for p, start in PERIOD_STARTS.items() if start <= reached), default=1)
    return period, (minute + added - PERIOD_STARTS[period]) * 60 + seconds


def parse_video_time(text: str) -> float | None:
    """Seconds for "47:30" or "1:02:15". A bare number is refused, as it could be minutes."""
    typed = re.fullmatch(r"(?:(\d{1,2}):)?(\d{1,3}):([0-5]\d(?:[.,]\d+)?)|0", text.strip())
    if not typed:
        return None
    hours, minutes, seconds = (float(part.replace(",", ".")) for part in typed.groups("0"))
    return (hours * 60 + minutes) * 60 + seconds
