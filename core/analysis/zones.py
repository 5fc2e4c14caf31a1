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


def zone_table(totals: pd.DataFrame, scheme: Scheme, by: Whose = "team") -> pd.DataFrame:
    """A row for every group and zone, with `difference` from the league's mean and a `verdict`.

    By `opponent`, it is what each team concedes, in the attackers' direction.
    """
    matches = intervals.per_match(totals.assign(number=scheme.number(totals)), "number", by)
    parts = {}
    for number, zone in matches.groupby(level=0):
        groups = intervals.means(zone.droplevel(0), "dv")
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
    return _judged(table.fillna({"actions": 0}).astype({"actions": int}))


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
        """The zones that are clearly worse than the comparison, worst first."""
        weak = self.zones[self.zones["verdict"] == (ABOVE if self.conceded else BELOW)]
        return weak.sort_values("difference", ascending=not self.conceded)

    @property
    def finding(self) -> str:
        if (self.zones["verdict"] == THIN).all():
            return f"{self.subject}: too few actions to judge any zone"
        if self.weak.empty:
            return f"{self.subject}: no zone is clearly worse than {self.against}"
        zone = self.weak["zone"].iloc[0]
        if self.conceded:
            return f"{self.subject}: opponents choose best from their {zone}"
        return f"{self.subject}: furthest behind {self.against} in {zone}"

    @property
    def sample(self) -> str:
        whose = "Opponents' mean DV" if self.conceded else "Mean DV"
        actions = self.zones["actions"].sum()
        return f"{whose} less that of {self.against} · {self.scope} · {actions:,} actions"


def zone_map(
    table: pd.DataFrame, by: Whose, key: object, subject: str, scope: str, rival: str | None = None
) -> ZoneMap:
    """One group's map from a `zone_table`, against the league or else against a rival team."""
    zones = table[table[by] == key]
    if rival is not None:
        zones = versus(zones, table[table[by] == rival])
    against = rival or "the average"
    return ZoneMap(zones, colour_limit(table), subject, against, scope, conceded=by == "opponent")
