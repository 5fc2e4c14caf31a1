"""Weights in football words. Nothing is said that an interval does not support."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.analysis.strategy.results import Strategies
from core.girl.vocabulary import ABSENT, CONSTANT, FEATURES, FEW_MATCHES, THIN


@dataclass(frozen=True)
class Words:
    """A feature's name, and when it is low and high."""

    label: str
    low: str
    high: str

    def when(self, sign: float) -> str:
        return self.high if sign > 0 else self.low


WORDS = {
    "own_rank": Words("Own position", "when lower in the table", "when higher in the table"),
    "opponent_rank": Words("Opponent's position", "against lower teams", "against top teams"),
    "home": Words("Venue", "away from home", "at home"),
    "goal_difference": Words("Score", "when behind", "when ahead"),
    "time_remaining": Words("Clock", "late in the match", "early in the match"),
    "player_intention": Words("Market value", "through cheaper players", "through dearer players"),
}
STAND_IN = Words("Player (stand-in)", "through defensive players", "through attacking players")
STAND_IN_NOTE = (
    "No market values were given, so the player feature is a stand-in: how attack-minded the last "
    "player on the ball is in his other matches."
)
MEANING = {
    "default": "A weight is how much the odds of attacking change with the feature: 0.1 is about "
    "10% for a standard deviation. Attacking means more shots, and fewer interceptions, tackles "
    "and clearances.",
    "paper": "These are the paper's weights: their sizes add up to 1, they have no intervals, and "
    "they change with the random seed. They are here for reference, not for planning a match.",
}
AS_MOST = ", as most teams do"
NOTES = {
    FEW_MATCHES: "Cannot be estimated from so few matches",
    CONSTANT: "Cannot be estimated: it never changed",
    THIN: "Little to go on, so mostly the league's figure",
}


def words(results: Strategies) -> dict[str, Words]:
    """By feature."""
    return WORDS | ({"player_intention": STAND_IN} if results.stand_in else {})


def labels(results: Strategies) -> dict[str, str]:
    return {feature: said.label for feature, said in words(results).items()}


def quality_note(results: Strategies) -> str:
    """How well the cloned policies foresee endings, beside always guessing the usual."""
    what = {"offensive": "whether a possession ends in a shot", "defensive": "how the ball is won"}
    lines = [
        f"{what[row.policy]} {row.accuracy:.0%} of the time (always guessing the commonest gives "
        f"{row.base_accuracy:.0%}; AUC {row.auc:.2f}, log loss {row.log_loss:.2f} against "
        f"{row.base_log_loss:.2f})"
        for row in results.quality.itertuples()
    ]
    if not lines:
        return "There are too few matches to test the networks behind these weights."
    return (
        "On the last 30% of matches, which they were not trained on, the networks behind these "
        f"weights tell {', and '.join(lines)}."
    )


def lean(low: float, high: float) -> int:
    """The side of zero that an interval lies on, or 0."""
    return int(low > 0) - int(high < 0)


def team_rows(results: Strategies, team: str) -> pd.DataFrame:
    """A team's weights by feature, with a `sentence` that may be empty, and any `caveat`.

    `stands_out` marks a supported difference from the league.
    """
    rows, said = results.of(team), words(results)
    sentences, stands_out = [], []
    for feature, row in rows.iterrows():
        usable = not (row["note"] or results.published)
        apart = usable and lean(row["deviation_low"], row["deviation_high"])
        own = usable and lean(row["low"], row["high"])
        if apart and own == -apart:
            sentences.append(f"Attacks more {said[feature].when(own)}, but less so than most teams")
        elif apart:
            sentences.append(f"Attacks more {said[feature].when(apart)} than most teams do")
        elif own:
            common = own == lean(row["league_low"], row["league_high"])
            sentences.append(f"Attacks more {said[feature].when(own)}{AS_MOST * common}")
        else:
            sentences.append("")
        stands_out.append(bool(apart))
    caveats = [_caveat(feature, note) for feature, note in rows["note"].items()]
    return rows.assign(sentence=sentences, caveat=caveats, stands_out=stands_out)


def weight_rows(results: Strategies, teams: Iterable[str]) -> pd.DataFrame:
    """These teams' weights for a file, with what a reader needs to know of each."""
    rows = pd.concat([team_rows(results, team).reset_index() for team in teams], ignore_index=True)
    stand_in = (rows["feature"] == "player_intention") & results.stand_in
    note = (rows["caveat"] + np.where(stand_in, f". {STAND_IN_NOTE}", "")).str.lstrip(". ")
    numbers = rows.select_dtypes("number").columns
    return rows[["team", "feature", *numbers, "sentence"]].assign(note=note, method=results.method)


def differences(results: Strategies, team: str, rival: str) -> pd.Series:
    """By feature, a sentence where the two teams' difference is supported, and otherwise ""."""
    sentences = pd.Series("", FEATURES)
    if results.published:
        return sentences
    ours, theirs = results.of(team), results.of(rival)
    gap = ours["deviation"] - theirs["deviation"]
    margin = np.hypot(*(rows["deviation_high"] - rows["deviation"] for rows in (ours, theirs)))
    for feature in gap.index[(gap.abs() > margin) & (ours["note"] + theirs["note"] == "")]:
        when = words(results)[feature].when(gap[feature])
        sentences[feature] = f"{team} attack more {when} than {rival} do"
    return sentences


def captions(results: Strategies, team: str, rival: str | None = None) -> pd.Series:
    """By feature, the line that goes with its bars."""
    rows = team_rows(results, team)
    if rival is None:
        lines, otherwise = rows["sentence"] + rows["caveat"], "No clear lean"
    else:
        theirs = team_rows(results, rival)["caveat"]
        named = (rows["caveat"] + f" ({team})").where(rows["caveat"] != "", theirs + f" ({rival})")
        caveats = named.where(rows["caveat"] != theirs, theirs)
        lines, otherwise = differences(results, team, rival) + caveats, "No clear difference"
    return lines.replace("", "" if results.published else otherwise)


def finding(results: Strategies, team: str, rival: str | None = None) -> str:
    """The one thing to say about a team, or about two."""
    rows, said = team_rows(results, team), words(results)
    if rows["weight"].isna().all():
        return f"{team} played too few matches to say what they play for"
    if results.published:
        return f"{' and '.join(filter(None, (team, rival)))}, by the paper's method"
    if rival is not None:
        if results.of(rival)["weight"].isna().all():
            return finding(results, rival)
        found = filter(None, differences(results, team, rival))
        return next(found, f"{team} and {rival} cannot be told apart in when they attack")
    if rows["stands_out"].any():
        feature = rows.loc[rows["stands_out"], "deviation"].abs().idxmax()
        return f"{team} attack{rows['sentence'][feature].removeprefix('Attacks')}"
    # That attackers attack is no news, so the player comes last.
    supported = rows[rows["sentence"] != ""]
    sizes = supported["weight"].abs().where(supported.index != "player_intention", 0)
    leading = sizes.nlargest(2).index
    whens = [said[feature].when(rows["weight"][feature]) for feature in leading]
    if not whens:
        return f"{team} show no clear lean in when they attack"
    common = supported.loc[leading, "sentence"].str.endswith(AS_MOST).all()
    return f"{team} attack more {' and '.join(whens)}{AS_MOST * bool(common)}"


def _caveat(feature: str, note: str) -> str:
    if note != ABSENT:
        return NOTES.get(note, "")
    lacking = {"home": "a tournament has no home side", "player_intention": "no player is known"}
    return f"Cannot be estimated: {lacking.get(feature, 'there is no league table')}"
