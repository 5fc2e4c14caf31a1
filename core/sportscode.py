"""A list of moments as Sportscode XML, for the club's video tool."""

import io
from collections.abc import Mapping
from datetime import timedelta

import pandas as pd
from kloppy.domain import Code, CodeDataset, DatasetFlag, Metadata, Orientation, Period, Provider
from kloppy.infra.serializers.code.sportscode import SportsCodeOutputs, SportsCodeSerializer

from core.wording import clock, spoken

# Seconds of video before and after the decision.
LEAD_IN, FOLLOW_THROUGH = 6, 6


def sportscode_xml(
    moments: pd.DataFrame, code: str, offsets: Mapping[int, float], terms: str
) -> bytes:
    """One clip for each decision of one match.

    `offsets` gives the second of the video at which each period kicks off.
    """
    video = Period(id=1, start_timestamp=timedelta(0), end_timestamp=timedelta(hours=4))
    in_order = moments.sort_values(["period", "seconds"]).to_dict("records")
    codes = []
    for number, moment in enumerate(in_order, 1):
        second = round(offsets[moment["period"]] + moment["seconds"], 2)
        labels = {
            "Player": moment["player"],
            "Team": moment["team"],
            "Action": spoken(moment["type"]),
            "Clock": clock(moment["period"], moment["seconds"]),
            "Terms": terms,
        } | ({"Goal value gained": f"{moment['gain']:+.3f}"} if "gain" in moment else {})
        codes.append(
            Code(
                period=video,
                code_id=str(number),
                code=_printable(code),
                timestamp=timedelta(seconds=max(second - LEAD_IN, 0)),
                end_timestamp=timedelta(seconds=second + FOLLOW_THROUGH),
                labels={group: _printable(text) for group, text in labels.items()},
                ball_state=None,
                ball_owning_team=None,
                statistics=[],
            )
        )
    metadata = Metadata(
        teams=[],
        periods=[video],
        pitch_dimensions=None,
        coordinate_system=None,
        orientation=Orientation.NOT_SET,
        flags=DatasetFlag(0),
        provider=Provider.OTHER,
    )
    file = io.BytesIO()
    SportsCodeSerializer().serialize(CodeDataset(codes, metadata), SportsCodeOutputs(file))
    return file.getvalue()


def _printable(text: str) -> str:
    """XML has no way to hold control characters."""
    return "".join(character if character.isprintable() else " " for character in text)
