"""A season's possessions as the choices that policies are cloned from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from core import pitch
from core.girl import context, intention
from core.girl.states import states
from core.girl.vocabulary import FEATURES, OPENINGS, OTHER, SHOT
from core.pitch import Array

HELD_OUT = 0.3
DISCOUNT = 0.99
INTENTION = FEATURES.index("player_intention")
START_COLUMNS = len(OPENINGS) + len(pitch.THIRDS) - 1


@dataclass(frozen=True, eq=False)
class Examples:
    """A possession is a choice for both teams.

    So an array that starts with (2, possessions) holds the team on the ball, whose policy is the
    offensive one, and then the team without it.

    Attributes
    ----------
    matches
        In the order played, by match id, with `core.analysis.ranks`' columns.
    values
        Market values by player id. Without them, player intention is the stand-in.
    """

    actions: pd.DataFrame
    possessions: pd.DataFrame
    matches: pd.DataFrame
    values: pd.Series | None = None

    @cached_property
    def teams(self) -> pd.Series:
        """Names by id, for teams that have possessions. A team's number is its place in here."""
        played = self.matches.loc[self.possessions["match_id"].unique()]
        sides = (played.set_index(f"{side}_id")[side] for side in ("home", "away"))
        return pd.concat(sides).groupby(level=0).last()

    @cached_property
    def match(self) -> Array:
        """Each possession's match, numbered from 0 in the order played."""
        return np.asarray(pd.factorize(self.possessions["match_id"])[0])

    @cached_property
    def at_home(self) -> Array:
        """(2, possessions)"""
        home = self.possessions["team_id"] == self._of_match("home_id")
        return np.stack([home, ~home])

    @cached_property
    def team(self) -> Array:
        """(2, possessions): teams' numbers."""
        ids = np.where(self.at_home, self._of_match("home_id"), self._of_match("away_id"))
        return np.asarray(np.searchsorted(self.teams.index, ids))

    @cached_property
    def choice(self) -> Array:
        """(2, possessions): indices into each policy's `CHOICES`."""
        ending = self.possessions["ending"].cat.codes.to_numpy(int)
        return np.stack([ending == SHOT, np.where(ending == OTHER, 0, ending)])

    @cached_property
    def faced(self) -> Array:
        """(2, possessions): whether the team had a choice. After a shot the defence has none."""
        answered = self.possessions["answered"].to_numpy()
        return np.stack([np.ones_like(answered), answered])

    @cached_property
    def training(self) -> Array:
        """Whether each possession is from before the last 30% of matches."""
        return np.asarray(self.match < max(round((self.match.max() + 1) * (1 - HELD_OUT)), 1))

    @cached_property
    def tested(self) -> Array:
        """(2, possessions): the held-out choices. A snatched shot's brevity would give it away."""
        return np.asarray(self.faced & ~self.training & ~self.possessions["snatched"].to_numpy())

    @cached_property
    def states(self) -> Array:
        return states(self.actions, self.possessions, self.matches["home_id"])

    @cached_property
    def start(self) -> Array:
        """How each possession began, as indicators: in which way, and beyond the first third."""
        opening = np.eye(len(OPENINGS))[self.possessions["opening"].cat.codes]
        return np.hstack([opening, np.eye(len(pitch.THIRDS))[self.possessions["third"], 1:]])

    @cached_property
    def raw_features(self) -> Array:
        """(2, possessions, 6) in their own units, and NaN where unknown."""
        return self._at_choice(self._context)

    @cached_property
    def features(self) -> Array:
        """(2, possessions, 6), standardised over the league."""
        return self._standardised(self.raw_features)

    @cached_property
    def unleaked_features(self) -> Array:
        """`features`, with a stand-in for intention that has not seen the held-out matches."""
        if self.values is not None:
            return self.features
        trained_on = self.possessions.loc[self.training, "match_id"].unique()
        known = self.actions["match_id"].isin(trained_on).to_numpy()
        tendency = intention.attacking_tendency(self.actions, known)
        return self._standardised(
            self._at_choice(context.context(self.actions, self.matches, tendency))
        )

    def along_possessions(self) -> tuple[Array, Array]:
        """The paper's features: summed over each possession with its discount, and at its end.

        Both are (2, possessions, 6). It gives no units, so each is scaled to at most 1 in size.
        """
        first, last = (self.possessions[end].to_numpy() for end in ("first", "last"))
        lengths = last - first + 1
        offsets = lengths.cumsum() - lengths
        step = np.arange(lengths.sum()) - np.repeat(offsets, lengths)
        side = np.repeat(self.at_home, lengths, axis=1).astype(int)
        steps = self._context[side, np.repeat(first, lengths) + step]
        steps = context.filled(steps, np.repeat(self.team, lengths, axis=1))
        largest = np.abs(steps).max((0, 1))
        steps = steps / np.where(largest > 0, largest, 1)
        sums = np.add.reduceat(steps * DISCOUNT ** step[:, None], offsets, axis=1)
        return sums, steps[:, offsets + lengths - 1]

    @cached_property
    def _context(self) -> Array:
        if self.values is None:
            players = intention.attacking_tendency(self.actions, np.ones(len(self.actions), bool))
        else:
            players = intention.market_value(self.actions, self.values)
        return context.context(self.actions, self.matches, players)

    def _at_choice(self, by_action: Array) -> Array:
        """The score and clock as the possession began, and the last player before its ending."""
        side = self.at_home.astype(int)
        features: Array = by_action[side, self.possessions["first"].to_numpy()]
        features[..., INTENTION] = by_action[side, self.possessions["last"].to_numpy(), INTENTION]
        return features

    def _standardised(self, features: Array) -> Array:
        return context.standardised(context.filled(features, self.team))

    def _of_match(self, column: str) -> pd.Series:
        return self.possessions["match_id"].map(self.matches[column])
