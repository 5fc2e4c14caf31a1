"""Who is who in the club's own CSV."""

from collections import defaultdict
from dataclasses import dataclass

import pandas as pd

from core.analysis.clubfile import FACTS, ClubRow
from core.names import folded


@dataclass(frozen=True)
class Matched:
    """`facts` is by `player_id`. A name is never guessed: it is `unmatched` or `ambiguous`."""

    facts: pd.DataFrame
    unmatched: list[str]
    ambiguous: list[str]


def match_players(rows: list[ClubRow], roster: pd.DataFrame) -> Matched:
    """By known or full name, ignoring accents and case. A team settles a shared name."""
    known: dict[str, set[int]] = defaultdict(set)
    for column in ("player", "full_name"):
        for player_id, name in roster[column].items():
            known[folded(name)].add(player_id)
    claims: dict[int, set[ClubRow]] = defaultdict(set)
    unmatched: list[str] = []
    ambiguous: list[str] = []
    for row in rows:
        ids = known.get(folded(row.player), set())
        if len(ids) > 1:
            ids = {i for i in ids if folded(roster["team"][i]) == folded(row.team)} or ids
        if len(ids) == 1:
            claims[min(ids)].add(row)
        else:
            (ambiguous if ids else unmatched).append(row.player)
    ambiguous += [row.player for rivals in claims.values() if len(rivals) > 1 for row in rivals]
    sure = {
        i: [getattr(row, f) for f in FACTS] for i, (row, *rivals) in claims.items() if not rivals
    }
    facts = pd.DataFrame(list(sure.values()), list(sure), FACTS, dtype=float)
    return Matched(facts.dropna(axis=1, how="all"), unmatched, sorted(set(ambiguous)))
