"""League positions as they stood on the morning of each match."""

import numpy as np
import pandas as pd

from core.analysis.standings import LEAGUE_STAGES, is_lopsided, standings


def with_ranks(matches: pd.DataFrame, country: str) -> pd.DataFrame:
    """Add `home_rank`, `away_rank` and `neutral`, which marks a tournament's matches.

    A team has no rank before its first match, in a tournament, or when so many of the league's
    matches are missing that its table would mislead.
    """
    league = matches["stage"].isin(LEAGUE_STAGES)
    ranked = matches.assign(home_rank=np.nan, away_rank=np.nan, neutral=not league.any())
    if not league.any() or is_lopsided(matches):
        return ranked
    for date, today in matches.groupby("date"):
        played = matches[league & (matches["date"] < date)]
        if len(played):
            table = standings(played, country)["final_position"]
            for side in ("home", "away"):
                ranked.loc[today.index, f"{side}_rank"] = today[side].map(table)
    return ranked
