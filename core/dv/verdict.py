"""A valued board: each action's numbers, their order, and why the best is best."""

from string import ascii_uppercase

import msgspec
import numpy as np

from core.data.vocabulary import ActionType
from core.dv.board import Action
from core.pitch import Array
from core.wording import spoken

PLAYED = "Played"


class ActionValue(msgspec.Struct, frozen=True):
    """One action's numbers. `core.wording.EXPLAINED` and docs/reference.md say what each means."""

    type: ActionType
    dv: float
    keep: float
    goal_value: float
    familiar: bool
    offside: bool
    percentile: float
    dv_scaled: float
    xg: float
    if_kept: float
    if_lost: float
    label: str

    @property
    def recommendable(self) -> bool:
        return self.familiar and not self.offside

    @property
    def name(self) -> str:
        kind = spoken(self.type)
        return f"the {kind} that was played" if self.label == PLAYED else f"{kind} {self.label}"

    @property
    def remark(self) -> str:
        return "offside" if self.offside else "" if self.familiar else "rarely tried"


class Verdict(msgspec.Struct, frozen=True):
    """A board's result.

    Attributes
    ----------
    actions
        In the order given.
    ranking
        Their indices by goal value, best first. Unfamiliar and offside actions come last.
    best
        The index of the action to recommend, if there is one.
    too_close
        Whether the folds disagree about the top two by more than the gap between them.
    """

    actions: list[ActionValue]
    ranking: list[int]
    best: int | None
    too_close: bool
    reason: str
    model: str
    notice: str


def letter(number: int) -> str:
    """A, B, ... Z, A2, B2, ..."""
    lap, place = divmod(number, len(ascii_uppercase))
    return ascii_uppercase[place] + (str(lap + 1) if lap else "")


def labels(actions: list[Action]) -> list[str]:
    drawn = np.cumsum([not action.played for action in actions])
    return [PLAYED if a.played else letter(n - 1) for a, n in zip(actions, drawn, strict=True)]


def too_close(gap: Array | float, gap_by_fold: Array) -> Array:
    """Whether a gap in goal value is smaller than its spread between the folds."""
    close: Array = np.abs(gap) < gap_by_fold.std(axis=0, ddof=1)
    return close


def judge(actions: list[ActionValue], by_fold: Array, model: str, notice: str) -> Verdict:
    """Rank a board's actions. `by_fold` is their goal values, as (folds, actions)."""
    ranking = sorted(
        range(len(actions)), key=lambda i: (not actions[i].recommendable, -actions[i].goal_value)
    )
    options = [index for index in ranking if actions[index].recommendable]
    close = False
    if len(options) > 1:
        first, second = options[:2]
        gap = actions[first].goal_value - actions[second].goal_value
        close = gap == 0 or bool(too_close(gap, by_fold[:, first] - by_fold[:, second]))
        reason = _comparison(actions[first], actions[second], close=close)
    elif options and len(actions) > 1:
        reason = (
            f"{actions[options[0]].name} is the only option here that is onside and really tried."
        )
    elif options:
        reason = _description(actions[0])
    elif actions:
        reason = "nothing here can be recommended: it is offside, or players rarely try it."
    else:
        reason = ""
    best = options[0] if options else None
    return Verdict(actions, ranking, best, close, reason[:1].upper() + reason[1:], model, notice)


def _description(action: ActionValue) -> str:
    if action.type == "shot":
        return f"{action.name} scores {action.xg:.0%} of the time."
    return f"{action.name} keeps the ball {action.keep:.0%} of the time."


def _comparison(best: ActionValue, rival: ActionValue, *, close: bool) -> str:
    if close:
        return f"too close to call between {best.name} and {rival.name}."
    lead = f"{best.name} is best"
    if best.type == "shot":
        return f"{lead}: its {best.xg:.0%} chance of a goal is worth more than {rival.name}."
    if rival.type == "shot":
        return f"{lead}: what it sets up is worth more than a {rival.xg:.0%} shot."
    # The gap in goal value splits into these three parts, and the largest is the reason.
    keep, swing = (best.keep + rival.keep) / 2, (_swing(best) + _swing(rival)) / 2
    parts = {
        f"it is safer than {rival.name}, keeping the ball {best.keep:.0%} of the time "
        f"against {rival.keep:.0%}": (best.keep - rival.keep) * swing * (best.keep > rival.keep),
        f"it is more dangerous than {rival.name} if it comes off, {best.if_kept:+.3f} goals "
        f"against {rival.if_kept:+.3f}": keep * (best.if_kept - rival.if_kept),
        f"it costs less than {rival.name} if the ball is lost, {best.if_lost:+.3f} goals "
        f"against {rival.if_lost:+.3f}": (1 - keep) * (best.if_lost - rival.if_lost),
    }
    return f"{lead}: {max(parts, key=parts.__getitem__)}."


def _swing(action: ActionValue) -> float:
    return action.if_kept - action.if_lost
