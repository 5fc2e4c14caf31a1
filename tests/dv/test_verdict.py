import numpy as np

from core.dv.verdict import ActionValue, judge, letter


def action(
    label, keep, if_kept, if_lost=-0.01, *, kind="pass", xg=0.0, familiar=True, offside=False
):
    worth = xg + keep * if_kept + (1 - keep) * if_lost
    return ActionValue(
        kind, 0, keep, worth, familiar, offside, 50, 0.5, xg, if_kept, if_lost, label
    )


def verdict(*actions, spread=0.0):
    by_fold = np.array([[each.goal_value for each in actions]] * 2)
    by_fold[:, 0] += [spread, -spread]
    return judge(list(actions), by_fold, "model", "")


def test_the_reason_is_the_largest_part_of_the_gap():
    safe, risky = action("A", 0.95, 0.02), action("B", 0.5, 0.022)
    assert verdict(risky, safe).reason == (
        "Pass A is best: it is safer than pass B, keeping the ball 95% of the time against 50%."
    )
    assert "Pass C is best: it is more dangerous" in verdict(safe, action("C", 0.7, 0.1)).reason
    assert "costs less" in verdict(action("D", 0.5, 0.022, 0), risky).reason
    assert "30% chance of a goal" in verdict(safe, action("E", 0.3, 0, kind="shot", xg=0.3)).reason


def test_a_gap_within_the_folds_spread_is_too_close_to_call():
    pair = action("A", 0.9, 0.021), action("B", 0.9, 0.02)
    assert not verdict(*pair, spread=0.0005).too_close
    assert verdict(*pair, spread=0.001).reason == "Too close to call between pass A and pass B."


def test_unfamiliar_and_offside_actions_are_never_best():
    tempting = action("A", 0.9, 0.5, familiar=False), action("B", 0.9, 0.4, offside=True)
    result = verdict(*tempting, action("C", 0.9, 0.01))
    assert (result.best, result.ranking) == (2, [2, 0, 1])
    assert verdict(*tempting).best is None


def test_letters_do_not_run_out():
    assert [letter(number) for number in (0, 25, 26, 53)] == ["A", "Z", "A2", "B3"]
