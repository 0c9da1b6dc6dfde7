"""The uses of a Pioneer's abilities to suggest, from where it stands or after a Move."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from engine.board.cells import Cell, disc, holds
from engine.frontier import answers as an
from engine.frontier.decisions.repertoire import Repertoire
from engine.frontier.queries.interactions import Interaction
from engine.frontier.tactician import shoving, weights
from engine.frontier.tactician.effects import Cast
from engine.frontier.tactician.forking import ability_worth, scarcity
from engine.frontier.tactician.prices import Prices
from engine.kernel.derived import lazy, memoised
from tui.frontier import chain_preview
from tui.frontier.suggestions import WORTH_A_MOVE, Suggestions

_VANTAGES = 8
"""How many cells to push from are tried."""
_AIMS = 10
"""How many of the cells that an ability can be aimed at are offered."""


class UseRank(NamedTuple):
    """A sort key: the best first, then the risky, and scenery to no purpose last."""

    is_idle: bool = False
    is_risky: bool = False
    cost: float = 0


class Use(NamedTuple):
    interaction: Interaction
    action: an.Interact
    worth: float
    is_risky: bool
    """Whether its preview has a warning."""
    is_on_scenery: bool
    via: Cell | None = None
    """Where to move first, if anywhere."""

    @property
    def is_sound(self) -> bool:
        return self.worth > 0 and not self.is_risky

    @property
    def rank(self) -> UseRank:
        return UseRank(self.is_on_scenery and not self.is_sound, self.is_risky, -self.worth)


def _ranked(uses: Iterable[Use]) -> list[Use]:
    return sorted(uses, key=lambda each: each.rank)


class Tools:
    def __init__(self, repertoire: Repertoire, suggestions: Suggestions) -> None:
        self._repertoire, self._suggestions = repertoire, suggestions
        self._prices = Prices(repertoire.battle)

    @lazy
    def from_here(self) -> list[Use]:
        """Every use that is open, but only the likeliest of those on a cell. The best first."""
        repertoire = self._repertoire
        uses = shoving.worth_trying(repertoire.battle, repertoire.interactions)
        return _ranked(self._judged(repertoire, uses))

    @memoised
    def aims(self, ability: str) -> list[Use]:
        """An ability's uses, the best first. For one on a cell, all beside a Hostile are tried."""
        known = [use for use in self.from_here if use.action.ability == ability]
        tried = {use.interaction.at for use in known}
        beside = 0
        for hostile in self._repertoire.battle.hostiles:
            beside |= disc(hostile.at, hostile.sheet.size)
        more = [
            use
            for use in self._repertoire.interactions
            if use.held.id == ability and use.at and use.at not in tried and holds(beside, use.at)
        ]
        return _ranked([*known, *self._judged(self._repertoire, more)])[:_AIMS] if more else known

    @lazy
    def after_moving(self) -> list[Use]:
        """The sound pushes that a Move makes better: one for each tool and target, best first."""
        best: dict[an.Interact, Use] = {}
        pushes, here = list(self._pushes()), self._repertoire
        actions = {use.action for use in pushes}
        rivals = (use for use in here.interactions if not use.at and use.by(here.figure) in actions)
        for use in _ranked([*self._judged(here, rivals), *pushes] if pushes else ()):
            best.setdefault(use.action, use)
        return [use for use in best.values() if use.via and use.is_sound]

    def _pushes(self) -> Iterator[Use]:
        suggestions = self._suggestions
        cells = dict.fromkeys(suggestions.spots.leverage)
        trips = (
            (cell, moves) for cell in cells if (moves := suggestions.moves_before_acting(cell))
        )
        for cell, moves in islice(trips, _VANTAGES):
            there = suggestions.repertoire_at(cell, moves)
            spent = self._repertoire.action_points.actions - there.action_points.actions
            toll = WORTH_A_MOVE + spent * weights.ACTION
            pushes = (
                each
                for each in there.interactions
                if each.at is None and shoving.is_positional(each.held.ability)
            )
            for use in self._judged(there, pushes):
                yield use._replace(worth=use.worth - toll, via=cell)

    def _judged(self, repertoire: Repertoire, uses: Iterable[Interaction]) -> Iterator[Use]:
        for use in uses:
            if not repertoire.refusal(action := use.by(repertoire.figure)):
                yield self._tried(repertoire, use, action)

    def _tried(self, repertoire: Repertoire, use: Interaction, action: an.Interact) -> Use:
        battle, me = repertoire.battle, repertoire.figure
        worth, ways = shoving.tried(self._prices, battle, me, use)
        if shoving.is_positional(use.held.ability):
            worth -= scarcity(use.held)
        else:
            worth = ability_worth(Cast(self._prices, me, use.target), use.held, action, battle)
        is_risky = bool(chain_preview.warning(battle, ways, payer=me.id))
        return Use(use, action, worth, is_risky, self._suggestions.is_scenery(action.target))
