"""The real table: points and tie-breaks in a league, the stage reached in a cup."""

import numpy as np
import pandas as pd

LEAGUE_STAGES = ("Regular Season", "")
HEAD_TO_HEAD = ("Spain", "Italy")


def standings(matches: pd.DataFrame, country: str) -> pd.DataFrame:
    """By team, best first: `final_position`, and a `result` in words. Level teams share a place."""
    sides = _sides(matches)
    league = sides[sides["stage"].isin(LEAGUE_STAGES)]
    table = _league(league, country in HEAD_TO_HEAD) if len(league) else _cup(sides)
    keys = list(table.drop(columns="result").itertuples(index=False))
    table["final_position"] = [1 + sum(other > key for other in keys) for key in keys]
    return table.sort_values("final_position", kind="stable")[["final_position", "result"]]


def is_lopsided(matches: pd.DataFrame) -> bool:
    """Whether a league's teams have such different numbers of matches that its table misleads."""
    played = _sides(matches).query("stage in @LEAGUE_STAGES").groupby("team").size()
    return bool(len(played) and played.max() - played.min() > 3)


def _sides(matches: pd.DataFrame) -> pd.DataFrame:
    sides = pd.concat(
        matches[["stage", "date"]].assign(
            team=matches[us],
            opponent=matches[them],
            goals=matches[f"{us}_score"],
            margin=matches[f"{us}_score"] - matches[f"{them}_score"],
            penalties=matches[f"{us}_penalties"] - matches[f"{them}_penalties"],
        )
        for us, them in (("home", "away"), ("away", "home"))
    ).reset_index(drop=True)
    return sides.assign(points=3 * (sides["margin"] > 0) + (sides["margin"] == 0))


def _league(sides: pd.DataFrame, head_to_head: bool) -> pd.DataFrame:
    table = sides.groupby("team")[["points", "margin", "goals"]].sum()
    if head_to_head:
        level = sides["team"].map(table["points"])
        mutual = sides.assign(level=level)[level == sides["opponent"].map(table["points"])]
        # The rule applies once the level teams have all met home and away.
        teams = mutual["level"].map(table["points"].value_counts())
        complete = mutual.groupby("level")["team"].transform("size") >= 2 * teams * (teams - 1)
        mini = mutual[complete].groupby("team")[["points", "margin"]].sum().add_prefix("mutual_")
        table = table.join(mini).fillna(0)[["points", *mini.columns, "margin", "goals"]]
    return table.assign(result=table["points"].astype(str) + " points")


def _cup(sides: pd.DataFrame) -> pd.DataFrame:
    starts = sides.groupby("stage")["date"].min().rank(method="dense")
    last = sides.sort_values("date", kind="stable").groupby("team").last()
    final, for_third = last["stage"] == "Final", last["stage"].str.startswith("3rd")
    won = (final | for_third) & (
        np.where(last["margin"] != 0, last["margin"], last["penalties"]) > 0
    )
    cases = [
        final & won,
        final & won[final].any(),
        for_third & won,
        for_third & won[for_third].any(),
    ]
    result = np.select(
        cases, ["Winner", "Runner-up", "Third", "Fourth"], last["stage"].to_numpy(str)
    )
    return pd.DataFrame(
        {"final": final, "stage": last["stage"].map(starts), "won": won, "result": result}
    )
