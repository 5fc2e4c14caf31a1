"""socceraction's conversion of Wyscout's events, which ours is held to."""

import warnings

import pandas as pd

from core.data.spadl import spadl


def socceraction_actions(events, home_id):
    """In our coordinates, and without the carries that it infers."""
    from socceraction.data.wyscout.loader import _convert_events
    from socceraction.spadl.wyscout import convert_to_actions

    with warnings.catch_warnings(action="ignore"):
        actions = convert_to_actions(_convert_events(pd.DataFrame(events)), home_id)
        named = spadl.add_names(spadl.play_left_to_right(actions, home_id))
    names = {"original_event_id": "event_id", "type_name": "type", "result_name": "result"}
    names |= {"bodypart_name": "body_part", "start_x": "x", "start_y": "y"}
    return named.rename(columns=names).dropna(subset="event_id").astype({"event_id": int})
