"""SPADL, VAEP's ingredients and xT. The only module that imports socceraction.

Its last release predates today's pandas and pandera, so we call the parts that still work.
"""

import contextlib
import io
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import pandera
import pandera.pandas

from core import pitch
from core.data.actions import SHOTS, MatchActions, action_table
from core.data.fixtures import MatchFiles
from core.data.statsbomb.layout import Event
from core.data.vocabulary import SHOOT_OUT
from core.errors import DataError
from core.jsonfile import read_json
from core.limits import MATCH_FILE_BYTES
from core.pitch import Array


@contextlib.contextmanager
def _quietly() -> Iterator[None]:
    """Its deprecation warnings and its printing are of no use to our users."""
    with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(io.StringIO()):
        yield


pandera.SchemaModel = pandera.pandas.DataFrameModel  # type: ignore[attr-defined]
with _quietly():
    from socceraction import spadl, xthreat
    from socceraction.spadl import statsbomb
    from socceraction.vaep import features, formula, labels

# VAEP's default features. Trees need no one-hot columns, so the categories stay as codes.
FEATURES = (
    *(features.actiontype, features.result, features.bodypart, features.time),
    *(features.startlocation, features.endlocation, features.startpolar, features.endpolar),
    *(features.movement, features.team, features.time_delta, features.space_delta),
    features.goalscore,
)
ACTIONS_IN_STATE = 3


@_quietly()
def statsbomb_actions(files: MatchFiles) -> pd.DataFrame:
    """A match in SPADL, with names. As in socceraction, the home team plays left to right."""
    events = pd.DataFrame(
        {
            "game_id": files.fixture.match_id,
            "event_id": event["id"],
            "period_id": event["period"],
            "timestamp": pd.Timedelta(event["timestamp"]),
            "team_id": event["team"]["id"],
            "player_id": (event.get("player") or {}).get("id", 0),
            "type_name": event["type"]["name"],
            "location": event["location"][:2],
            "extra": {key: value for key, value in event.items() if value is not None},
        }
        for event in read_json(files.events, list[dict[str, Any]], MATCH_FILE_BYTES)
        if event.get("location") and event["period"] < SHOOT_OUT
    )
    actions = statsbomb.convert_to_actions(
        events, files.fixture.home_id, files.xy_fidelity, files.shot_fidelity
    )
    named: pd.DataFrame = spadl.add_names(actions)
    return named


def read_actions(files: MatchFiles) -> MatchActions:
    """Read and check a StatsBomb match, and turn its actions into our coordinates."""
    fixture, events = files.fixture, read_json(files.events, list[Event], MATCH_FILE_BYTES)
    if not any(event.pass_ and event.location for event in events):
        raise DataError(f"{files.events}: holds no passes")
    try:
        table = statsbomb_actions(files).dropna(subset="original_event_id")
    except (KeyError, TypeError, ValueError, IndexError) as error:
        raise DataError(f"{files.events}: not in the provider's format ({error!r})") from error
    away = (table["team_id"] != fixture.home_id).to_numpy()[:, None]
    places = (table[[f"{end}_x", f"{end}_y"]].to_numpy(float) for end in ("start", "end"))
    start, end = (np.where(away, pitch.turn(points), points) for points in places)
    scores = table["type_name"].isin(SHOTS) & (table["result_name"] == "success")
    columns = {
        "event_id": table["original_event_id"].to_numpy(),
        "period": table["period_id"].to_numpy(int),
        "seconds": table["time_seconds"].to_numpy(float),
        "team_id": table["team_id"].to_numpy(int),
        "player_id": table["player_id"].to_numpy(int),
        "type": table["type_id"].to_numpy(int),
        "result": table["result_id"].to_numpy(int),
        "body_part": table["bodypart_id"].to_numpy(int),
        **{"x": start[:, 0], "y": start[:, 1], "end_x": end[:, 0], "end_y": end[:, 1]},
        "goal": np.where(table["result_name"] == "owngoal", -1, scores),
    }
    converted = [
        event.team.id
        for event in events
        if event.period == SHOOT_OUT and event.shot and event.shot.outcome
        if event.shot.outcome.name == "Goal"
    ]
    penalties = converted.count(fixture.home_id), converted.count(fixture.away_id)
    return MatchActions(action_table(columns, fixture, files.events), penalties)


@_quietly()
def vaep_examples(actions: pd.DataFrame, home_id: int) -> tuple[Array, Array]:
    """VAEP's features for each action, and whether its team soon scores and soon concedes."""
    row = np.arange(len(actions))
    period_start = row - actions.groupby("period_id").cumcount().to_numpy()
    states = [
        actions.iloc[np.maximum(row - back, period_start)].reset_index(drop=True)
        for back in range(ACTIONS_IN_STATE)
    ]
    states = features.play_left_to_right(states, home_id)
    table = pd.concat([feature(states) for feature in FEATURES], axis=1)
    codes = {name: column.cat.codes for name, column in table.select_dtypes("category").items()}
    outcomes = pd.concat([labels.scores(actions), labels.concedes(actions)], axis=1)
    return table.assign(**codes).to_numpy(np.float32), outcomes.to_numpy(bool)


@_quietly()
def vaep_values(actions: pd.DataFrame, scores: Array, concedes: Array) -> Array:
    """Each action's VAEP, from the chances of scoring and conceding after it."""
    values = formula.value(actions, pd.Series(scores), pd.Series(concedes))
    return np.asarray(values["vaep_value"])


@_quietly()
def threat_grid(matches: list[tuple[pd.DataFrame, int]]) -> Array:
    """xT for (12, 16) cells, indexed [y, x], from each match's actions and home team."""
    actions = pd.concat([spadl.play_left_to_right(*match) for match in matches], ignore_index=True)
    return np.asarray(xthreat.ExpectedThreat().fit(actions).xT)[::-1]
