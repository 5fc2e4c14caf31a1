"""Mean DV in each zone, against the league's."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from core.analysis import intervals
from core.analysis.zoning import Scheme

type Whose = Literal["team", "opponent", "player_id"]

FEWEST_ACTIONS = 15
THIN, AVERAGE, ABOVE, BELOW = "too few actions", "about average", "above", "below"


def zone_table(
    totals: pd.DataFrame, scheme: Scheme, by: Whose = "team", *, adjusted: bool = False
) -> pd.DataFrame:
    """A row for every group and zone, with `difference` from the league's mean and a `verdict`.

    By `opponent`, it is what each team concedes, in the attackers' direction. With `adjusted`, `dv`
    is the mean of `dv_adjusted`.
    """
    matches = intervals.per_match(totals.assign(number=scheme.number(totals)), "number", by)
    parts = {}
    for number, zone in matches.groupby(level=0):
        groups = intervals.means(zone.droplevel(0), "dv_adjusted" if adjusted else "dv")
        share = groups["actions"] / groups["actions"].sum()
        # A group is itself part of the league that it is compared with.
        variance = groups["variance"] * (1 - 2 * share) + (share**2 * groups["variance"]).sum()
        league = (share * groups["mean"]).sum()
        parts[number] = groups.assign(difference=groups["mean"] - league, variance=variance)
    every = pd.MultiIndex.from_product(
        [scheme.zones.index, totals[by].unique()], names=["number", by]
    )
    columns = ["actions", "mean", "difference", "variance"]
    table = (pd.concat(parts) if parts else pd.DataFrame(dtype=float)).reindex(
        every, columns=columns
    )
    table = table.rename(columns={"mean": "dv"}).reset_index().join(scheme.zones, on="number")
    return _judged(table.fillna({"actions": 0}).astype({"actions": int}).assign(adjusted=adjusted))


def _judged(table: pd.DataFrame) -> pd.DataFrame:
    margin, difference = intervals.Z_95 * np.sqrt(table["variance"]), table["difference"]
    cases = [table["actions"] < FEWEST_ACTIONS, difference > margin, difference < -margin]
    verdict = np.select(cases, [THIN, ABOVE, BELOW], AVERAGE)
    return table.assign(low=difference - margin, high=difference + margin, verdict=verdict)


def colour_limit(table: pd.DataFrame) -> float:
    """The end of one colour scale for every map from this table."""
    known = table.loc[table["verdict"] != THIN, "difference"].abs()
    return max(float(known.quantile(0.95)) if len(known) else 0, 0.001)


def versus(first: pd.DataFrame, second: pd.DataFrame) -> pd.DataFrame:
    """One team's zones less another's. `actions` is the smaller sample."""
    first, second = first.set_index("number"), second.set_index("number")
    both = first.assign(
        actions=np.minimum(first["actions"], second["actions"]),
        difference=first["dv"] - second["dv"],
        variance=first["variance"] + second["variance"],
    )
    return _judged(both.reset_index())


@dataclass(frozen=True)
class ZoneMap:
    """One subject's zones, ready to draw. With `conceded`, a high DV is bad for the subject."""

    zones: pd.DataFrame
    limit: float
    subject: str
    against: str
    scope: str
    conceded: bool = False

    @property
    def goodness(self) -> pd.Series:
        """From -1 to 1 on the shared scale, and NaN where there is too little evidence."""
        scaled = (self.zones["difference"] / self.limit).clip(-1, 1) * (-1 if self.conceded else 1)
        return scaled.where(self.zones["verdict"] != THIN)

    @property
    def weak(self) -> pd.DataFrame:
        """The zones that are worse than the comparison: the clear cases, then the worst first."""
        weak = self.zones[self.goodness < 0]
        weak = weak.assign(clear=weak["verdict"] != AVERAGE, gap=weak["difference"].abs())
        return weak.sort_values(["clear", "gap"], ascending=False)

    @property
    def finding(self) -> str:
        if (self.zones["verdict"] == THIN).all():
            return f"{self.subject}: too few actions to judge any zone"
        strong = self.zones[self.zones["verdict"] == ABOVE]
        if len(strong) and not self.conceded and not self.weak["clear"].any():
            zone = strong.loc[strong["difference"].idxmax(), "zone"]
            return f"{self.subject}: furthest ahead of {self.against} in the {zone}"
        if self.weak.empty:
            return f"{self.subject}: no zone is worse than {self.against}"
        zone, clear = self.weak[["zone", "clear"]].iloc[0]
        where = f"{zone}{'' if clear else ' (it could be chance)'}"
        if self.conceded:
            return f"{self.subject}: opponents gain most in their {where}"
        return f"{self.subject}: furthest behind {self.against} in the {where}"

    @property
    def sample(self) -> str:
        measure = "adjusted DV" if self.zones["adjusted"].any() else "DV"
        whose = "Opponents' mean" if self.conceded else "Mean"
        actions = self.zones["actions"].sum()
        return f"{whose} {measure} against {self.against} · {self.scope} · {actions:,} actions"


def zone_map(
    table: pd.DataFrame, by: Whose, key: object, subject: str, scope: str, rival: str | None = None
) -> ZoneMap:
    """One group's map from a `zone_table`, against the league or else against a rival team."""
    zones = table[table[by] == key]
    if rival is not None:
        zones = versus(zones, table[table[by] == rival])
    against = rival or "the average"
    return ZoneMap(zones, colour_limit(table), subject, against, scope, conceded=by == "opponent")
