"""What it costs a Pioneer to end its activation on a cell."""

from collections.abc import Mapping
from typing import Any

from engine.board.board import Board, remembered
from engine.board.cells import Cell, holds, span
from engine.board.sight import cover, is_blocked
from engine.board.terrain import Cover
from engine.frontier.bots import weights
from engine.frontier.bots.appraisal import Appraisal
from engine.frontier.bots.dossier import CONTACT, Attacks, Dossier
from engine.frontier.bots.effects import Cast, effects_worth
from engine.frontier.queries import blasts, space, strides
from engine.frontier.queries.intent import PROVOKING_RANGE
from engine.frontier.queries.stats import check
from engine.frontier.queries.strikes import Strike, guard
from engine.frontier.state import Figure, FigureId

_HORIZON = 20
"""Hostiles further off than this make one cell no worse than the next."""

Threats = dict[FigureId, float]
"""The harm to expect from each Hostile."""


@remembered
def exposure(board: Board[Any], origin: Cell, target: Cell) -> Cover | None:
    """The cover that a figure has from a cell, or None if it cannot be seen from there."""
    return None if is_blocked(board, origin, target) else cover(board, origin, target)


class Danger:
    """Each number here is the harm to expect, so higher is worse."""

    def __init__(self, appraisal: Appraisal, dossiers: Mapping[str, Dossier], me: Figure) -> None:
        battle = self._battle = appraisal.battle
        self._appraisal = appraisal
        self._dossiers = dossiers
        self._me = me
        self._provokes = appraisal.is_standard
        friends = [friend for friend in battle.pioneers if friend.id != me.id]
        self._hostiles = [
            (
                hostile,
                min([space.gap(hostile, friend) for friend in friends], default=_HORIZON),
                space.is_brawling(battle, hostile),
            )
            for hostile in battle.hostiles
        ]
        self._contact = space.danger_area(battle, me)
        self._threats: dict[Cell, Threats] = {}
        self._costs: dict[tuple[str, str, Cover], float] = {}

    def at(self, cell: Cell) -> float:
        return self.underfoot(cell) + sum(self.threats(cell).values())

    def underfoot(self, cell: Cell) -> float:
        """From hazardous ground, and from grenades that are waiting for Kaboom."""
        battle, me, harm = self._battle, self._me, 0.0
        if holds(strides.hazardous(battle.board, 1), cell):
            harm += self.hazard(cell)
        for grenade in battle.grenades:
            weapon = battle.weapon(grenade.thrower, grenade.weapon)
            if holds(blasts.blast_area(battle, grenade.at, weapon.blast), cell):
                shelter = cover(battle.board, grenade.at, cell, leaning=False)
                defence = guard(battle, me, weapon, None, ranged=True, cover=shelter)
                harm -= self._appraisal.strike(Strike("", "", "blast", weapon.dice, None, defence))
        return harm

    def wounds(self, amount: int) -> float:
        return -self._appraisal.wounding(self._me, amount)

    def hazard(self, cell: Cell) -> float:
        cast = Cast(self._appraisal, self._me, self._me)
        return -effects_worth(cast, self._battle.board.terrain(cell).hazard)

    def threats(self, cell: Cell) -> Threats:
        if cell not in self._threats:
            self._threats[cell] = self._threats_at(cell)
        return self._threats[cell]

    def _threats_at(self, cell: Cell) -> Threats:
        board, brawling = self._battle.board, holds(self._contact, cell)
        threats = {}
        for hostile, nearest_friend, busy in self._hostiles:
            at = hostile.at
            gap = span(at.x - cell.x, at.y - cell.y) - hostile.sheet.size // 2
            if gap > _HORIZON:
                continue
            engaged = brawling and holds(space.around(self._battle, hostile), cell)
            gap = CONTACT if engaged else max(gap, CONTACT + 1)
            shelter = "none" if engaged else exposure(board, at, cell)
            menace = self._dossiers[hostile.sheet.entry].menace(gap, shelter is not None)
            harm = weights.NEXT_TURN_SHARE * self._cost(hostile, menace.turn, shelter)
            if nearest_friend < gap:
                harm *= weights.SCREENED_SHARE
            noticed = shelter is not None and gap <= PROVOKING_RANGE and not (brawling or busy)
            if hostile.stunned:
                harm *= weights.STUNNED_SHARE
            elif self._provokes and (engaged or noticed):
                harm += weights.PROVOKING + self._cost(hostile, menace.reaction, shelter)
            threats[hostile.id] = harm
        return threats

    def _cost(self, hostile: Figure, attacks: Attacks, shelter: Cover | None) -> float:
        harm = 0.0
        for weapon, times in attacks.items():
            # Kin are taken to strike alike.
            key = (hostile.sheet.entry, weapon, shelter or "none")
            if key not in self._costs:
                self._costs[key] = self._cost_of_one(hostile, weapon, key[2])
            harm += times * self._costs[key]
        return harm

    def _cost_of_one(self, hostile: Figure, name: str, shelter: Cover) -> float:
        battle, weapon = self._battle, hostile.weapons[name]
        ranged = weapon.shoots
        shelter = shelter if ranged else "none"
        defence = guard(battle, self._me, weapon, hostile, ranged=ranged, cover=shelter)
        skill = check(battle, hostile, "aim" if ranged else "fight")
        strike = Strike(hostile.id, name, "ranged", weapon.dice, skill, defence, weapon.triggers)
        return -self._appraisal.strike(strike)
