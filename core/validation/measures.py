"""Each figure that validation reports: what it means, and the target that it is held to."""

from dataclasses import dataclass
from typing import Literal

OURS = "Touchline"
BASE_RATE, EVENT_TREES, FRAME_TREES = "Base rate", "Trees, events only", "Trees, 360 features"
XT, VAEP, PAPER = "xT", "VAEP", "The paper's model"
METHODS = (OURS, BASE_RATE, EVENT_TREES, FRAME_TREES, XT, VAEP, PAPER)


@dataclass(frozen=True)
class Measure:
    """`lead` is by how much the value must also exceed that of each method in `beats`."""

    label: str
    at_least: float | None = None
    at_most: float | None = None
    beats: tuple[str, ...] = ()
    lead: float = 0.0
    unit: Literal["number", "share"] = "number"

    def show(self, value: float) -> str:
        if self.unit == "share":
            return f"{value:.1%}"
        return f"{value:.0e}" if 0 < abs(value) < 0.0005 else f"{value:.3f}"

    @property
    def target(self) -> str:
        bounds = {"at least": self.at_least, "at most": self.at_most}
        shown = "{:.0%}" if self.unit == "share" else "{:g}"
        parts = [f"{side} {shown.format(n)}" for side, n in bounds.items() if n is not None]
        if self.beats:
            margin = f"{self.lead:g} " if self.lead else ""
            rivals = " and ".join(m if m in (XT, VAEP) else m.lower() for m in self.beats)
            parts.append(f"{margin}above {rivals}")
        return "; ".join(parts)

    def met(self, values: dict[str, float]) -> bool | None:
        """None when there is no target, or a figure that it needs is missing."""
        if not self.target or any(method not in values for method in (OURS, *self.beats)):
            return None
        ours = values[OURS]
        return (
            (self.at_least is None or ours >= self.at_least)
            and (self.at_most is None or ours <= self.at_most)
            and all(ours > values[method] + self.lead for method in self.beats)
        )


def _share(label: str, at_least: float | None = None, at_most: float | None = None) -> Measure:
    return Measure(label, at_least, at_most, unit="share")


NUMBERS = {"dv": "DV", "keep": "the chance of keeping it", "goal_value": "goal value"}
OTHER_TYPES = {
    "carry": "carries",
    "take_on": "take-ons",
    "shot": "shots",
    "clearance": "clearances",
}

SECTIONS: dict[str, dict[str, Measure]] = {
    "Does it know which passes get lost?": {
        "keep_auc": Measure("Chance of keeping it: AUC on passes", at_least=0.92),
        "keep_auc_lead": Measure("The same, against trees", beats=(FRAME_TREES,), lead=0.01),
        "keep_auc_alike": Measure("With completed passes' targets inferred as often", 0.92),
        "keep_auc_recorded": Measure("Only passes whose target was recorded"),
        "keep_brier": Measure("Brier score on passes"),
        "dv_auc": Measure("DV: AUC on passes", at_least=0.85),
        "dv_auc_one_fold": Measure("DV: AUC on the first fold's passes", beats=(PAPER,)),
    },
    "Do its chances come true?": {
        "calibration_pass": Measure("Calibration error on passes", at_most=0.015),
        "calibration_snapped": Measure("On passes snapped to the teammate", at_most=0.015),
        **{
            f"calibration_{kind}": Measure(f"On {name}", at_most=0.04)
            for kind, name in OTHER_TYPES.items()
        },
    },
    "Does goal value foresee chances?": {
        "net_xg": Measure("Correlation with the net xG that follows", beats=(XT, EVENT_TREES)),
        "net_xg_without_shots": Measure("The same, without shots", beats=(XT, EVENT_TREES)),
        "shot_xg": Measure("On shots, correlation with the provider's xG", at_least=0.85),
    },
    "Does it answer as a coach would?": {
        **{
            f"{place}_lowers_{number}": _share(f"An opponent added {where} lowers {name}", share)
            for place, where, share in (
                ("lane", "in the lane", 0.97),
                ("receiver", "on the receiver", 0.99),
            )
            for number, name in NUMBERS.items()
        },
        "lane_keep_drop": _share("Mean fall in that chance, opponent in the lane"),
        "receiver_keep_drop": _share("Mean fall in that chance, opponent on the receiver"),
        "midfield_shot_wins": _share("A shot from midfield beats the best pass", at_most=0.01),
        "midfield_clearance_wins": _share("A clearance from midfield does", at_most=0.01),
        "good_shot_wins": _share("A shot with xG above 0.25 beats every pass", 0.95),
        "mirroring_change": Measure("Largest change from mirroring", at_most=0.0001),
        "reordering_change": Measure("Largest change from reordering players", at_most=0.0001),
    },
    "Does it know what players really try?": {
        "real_familiar": _share("Real actions are familiar", 0.95),
        "own_half_shot_unfamiliar": _share("Shots from the own half are not", 0.95),
        "long_carry_unfamiliar": _share("50 m carries are not", 0.95),
        "pass_to_nobody_unfamiliar": _share("Passes with no teammate within 20 m are not", 0.95),
    },
    "Can a scout trust its rankings?": {
        "halves_adjusted": Measure("Players' adjusted DV, odd against even matches", 0.45),
        "halves_raw": Measure("Their raw DV, which mostly measures role"),
        "datasets_adjusted": Measure("Adjusted DV, one competition against the other"),
        "seeds": Measure("Players' ranks under two training seeds", at_least=0.85),
        "planted": Measure("Simulated league: ranks against the planted quality", 0.8),
        "planted_untrained": Measure("The same, without training on that league"),
    },
}
MEASURES = {key: measure for section in SECTIONS.values() for key, measure in section.items()}
