"""Who played, under which name, and for how long."""

from operator import attrgetter

import pandas as pd

from core.data.statsbomb.layout import Event, Squad
from core.data.vocabulary import SHOOT_OUT


def player_table(squads: list[Squad], events: list[Event]) -> pd.DataFrame:
    """One row per player. Events name anyone whom the line-ups lack."""
    players = {
        event.player.id: (event.player.name, event.player.name, event.team.id)
        for event in events
        if event.player
    } | {
        player.player_id: (
            player.player_nickname or player.player_name,
            player.player_name,
            squad.team_id,
        )
        for squad in squads
        for player in squad.lineup
    }
    minutes = _minutes(events)
    return pd.DataFrame(
        [(number, *player, minutes.get(number, 0.0)) for number, player in players.items()],
        columns=["player_id", "player", "full_name", "team_id", "minutes"],
    )


def _minutes(events: list[Event]) -> dict[int, float]:
    """Minutes on the pitch, added time included."""
    events = [event for event in events if event.period < SHOOT_OUT]
    # In order of the clock, so that each period's last event is the one that stays.
    last = {event.period: event for event in sorted(events, key=attrgetter("timestamp"))}
    lengths = {period: last[period].seconds for period in sorted(last)}

    def elapsed(event: Event) -> float:
        return event.seconds + sum(n for period, n in lengths.items() if period < event.period)

    came_on: dict[int, float] = {}
    went_off: dict[int, float] = {}
    for event in events:
        if event.tactics and event.type.name == "Starting XI":
            came_on |= {starter.player.id: 0.0 for starter in event.tactics.lineup}
        if event.substitution and event.substitution.replacement:
            came_on[event.substitution.replacement.id] = elapsed(event)
        offence = event.foul_committed or event.bad_behaviour
        sent_off = offence and offence.card and offence.card.name in ("Red Card", "Second Yellow")
        if event.player and (event.substitution or sent_off):
            went_off.setdefault(event.player.id, elapsed(event))
    end = sum(lengths.values())
    return {number: (went_off.get(number, end) - on) / 60 for number, on in came_on.items()}
