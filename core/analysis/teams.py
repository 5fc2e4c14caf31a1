"""Teams' mean DV beside the real table, and beside other measures of a team."""

import numpy as np
import pandas as pd

from core.analysis.results import Results
from core.analysis.standings import standings

MEASURES = {
    "dv": "DV",
    "goal_value": "Goal value",
    "xg": "xG",
    "xg_against": "xG against",
    "xg_difference": "xG difference",
    "vaep": "VAEP",
    "obv": "OBV",
    "pass_completion": "Pass completion",
}
RESAMPLES = 2000
FEWEST_TEAMS = 5
NO_POSSESSION_VALUE = (
    "VAEP and OBV are left out: the files have no OBV, and VAEP is only fitted to the matches "
    "that a model is trained on."
)


def team_table(results: Results) -> pd.DataFrame:
    """A row for each team, by DV. xG, VAEP and OBV are per match, and absent unless all have them.

    `places` is how far above its DV rank a team finished. It is 0 within a shared place's range.
    """
    sums = results.totals.groupby("team")[["actions", "dv", "goal_value"]].sum()
    table = sums.assign(**{name: sums[name] / sums["actions"] for name in ("dv", "goal_value")})
    table["dv_rank"] = table["dv"].rank(ascending=False, method="min").astype(int)
    table = table.join(standings(results.matches, results.country), how="inner")
    first = table["final_position"]
    last = first + first.map(first.value_counts()) - 1
    table["places"] = table["dv_rank"] - table["dv_rank"].clip(first, last)

    played = results.team_matches
    by_team = played.groupby("team")
    table["xg"], table["xg_against"] = by_team["xg"].mean(), played.groupby("opponent")["xg"].mean()
    table["xg_difference"] = table["xg"] - table["xg_against"]
    for name in ("vaep", "obv"):
        if played[name].notna().all():
            table[name] = by_team[name].mean()
    table["pass_completion"] = by_team["completed"].sum() / by_team["passes"].sum()
    leading = ["team", "actions", "dv", "dv_rank", "final_position"]
    table = table.sort_values("dv_rank").reset_index().astype({"team": str})
    return table[[*leading, *table.columns.drop(leading)]]


def correlations(teams: pd.DataFrame) -> pd.DataFrame:
    """Each measure's rank correlation with finishing high, with a 95% interval over teams.

    Less xG against counts as better. With fewer than five teams the table is empty.
    """
    names = [name for name in MEASURES if name in teams and len(teams) >= FEWEST_TEAMS]
    resamples = np.random.default_rng(0).integers(len(teams), size=(RESAMPLES, len(teams)))
    samples = np.vstack([np.arange(len(teams)), resamples])

    def centred_ranks(values: pd.Series) -> np.ndarray:
        ranks = pd.DataFrame(values.to_numpy()[samples]).rank(axis=1)
        return np.asarray(ranks - (len(teams) + 1) / 2)

    finish, rows = centred_ranks(-teams["final_position"]), []
    for name in names:
        ranks = centred_ranks(-teams[name] if name == "xg_against" else teams[name])
        scale = np.sqrt((ranks**2).sum(1) * (finish**2).sum(1))
        if scale[0] > 0:
            found = (ranks * finish).sum(1)[scale > 0] / scale[scale > 0]
            rows.append((MEASURES[name], found[0], *np.quantile(found[1:], [0.025, 0.975])))
    table = pd.DataFrame(rows, columns=["measure", "correlation", "low", "high"])
    return table.sort_values("correlation", ascending=False, ignore_index=True)


def placing(teams: pd.DataFrame, team: str) -> str:
    row = teams.set_index("team").loc[team]
    return f"{team}: number {row['dv_rank']} of {len(teams)} by DV. Result: {row['result'].lower()}"


def finding(measures: pd.DataFrame) -> str:
    """What `correlations` says of DV, whether or not it flatters it."""
    if "DV" not in set(measures["measure"]):
        return "There are too few teams or results to set DV against the table"
    best, dv = measures.iloc[0], measures.set_index("measure")["correlation"]["DV"]
    if best["measure"] == "DV":
        return f"DV follows the final table more closely than any other measure here ({dv:.2f})"
    return (
        f"{best['measure']} follows the final table more closely than DV does "
        f"({best['correlation']:.2f} against {dv:.2f})"
    )
