"""What it costs a Pioneer to end its activation on a cell."""

from collections.abc import Mapping
from typing import Any

from engine.board.board import Board, remembered
from engine.board.cells import Cell, holds, span
from engine.board.sight import cover, is_blocked
from engine.board.terrain import Cover
from engine.frontier.definitions.effects import Effect, Explode, Shell
from engine.frontier.queries import arms, blasts, space, strides
from engine.frontier.queries.intent import PROVOKING_RANGE
from engine.frontier.queries.stats import check, has_trait, may_have
from engine.frontier.queries.strikes import Strike, guard
from engine.frontier.state import Battle, Figure, FigureId
from engine.frontier.tactician import weights
from engine.frontier.tactician.auras import influences
from engine.frontier.tactician.effects import Cast, effects_worth
from engine.frontier.tactician.prices import Prices
from engine.frontier.tactician.threats import CONTACT, Attacks, ThreatProfile

_HORIZON = 20
"""Hostiles further off than this make one cell no worse than the next."""

Threats = dict[FigureId, float]
"""The harm to expect from each Hostile."""


@remembered
def exposure(board: Board[Any], origin: Cell, target: Cell) -> Cover | None:
    """The cover that a figure has from a cell, or None if it cannot be seen from there."""
    return None if is_blocked(board, origin, target) else cover(board, origin, target)


def _order_on_show(battle: Battle, hostile: Figure) -> int | None:
    """The face of the Order that a Group has yet to follow in this Round, if there is one."""
    group = hostile.sheet.entry
    return None if group in battle.had_turn else battle.initiative.get(group)


class Danger:
    """Each number here is the harm to expect, so higher is worse."""

    def __init__(
        self, prices: Prices, threat_profiles: Mapping[str, ThreatProfile], me: Figure
    ) -> None:
        battle = self._battle = prices.battle
        self._prices = prices
        self._threat_profiles = threat_profiles
        self._me = me
        self._is_besieged = bool(me.carrying) or me.id in prices.precious
        self._dazed = {h.id for h in battle.hostiles if has_trait(battle, h, "dazed")}
        self._provokes = prices.is_standard
        friends = [friend for friend in battle.pioneers if friend.id != me.id]
        self._hostiles = [
            (
                hostile,
                min([space.gap(hostile, friend) for friend in friends], default=_HORIZON),
                space.is_brawling(battle, hostile),
                None if hostile.id in self._dazed else _order_on_show(battle, hostile),
            )
            for hostile in battle.hostiles
        ]
        self._contact = space.danger_area(battle, me)
        self._threats: dict[Cell, Threats] = {}
        self._costs: dict[tuple[str, str, str | Effect, Cover], float] = {}
        self._influences = [each for each in influences(prices, me) if each[1]]
        self._stealthy = may_have(battle, me, "hidden") or may_have(battle, me, "unnoticed")
        self._suppressed = {h.id for h in battle.hostiles if has_trait(battle, h, "suppressed", me)}

    def at(self, cell: Cell) -> float:
        return self.underfoot(cell) + sum(self.threats(cell).values())

    def underfoot(self, cell: Cell) -> float:
        """From hazardous ground, auras, and grenades that are waiting for Kaboom."""
        battle = self._battle
        harm = -sum([worth for area, worth in self._influences if holds(area, cell)], 0.0)
        if holds(strides.hazardous(battle.board, 1), cell):
            harm += self.hazard(cell)
        for grenade in battle.grenades:
            weapon = arms.explosive(battle, grenade)
            if holds(blasts.area_under(battle, grenade), cell):
                shelter = cover(battle.board, grenade.at, cell, leaning=False)
                shelter = "none" if grenade.cells else shelter
                share = 1 if grenade.due <= battle.round else weights.SHELL_SHARE
                harm -= share * self._prices.blasting(self._me, weapon, shelter)
        return harm

    def wounds(self, amount: int) -> float:
        return -self._prices.wounding(self._me, amount)

    def hazard(self, cell: Cell) -> float:
        cast = Cast(self._prices, self._me, self._me, underfoot=True)
        return -effects_worth(cast, self._battle.board.terrain(cell).hazard)

    def threats(self, cell: Cell) -> Threats:
        if cell not in self._threats:
            self._threats[cell] = self._threats_at(cell)
        return self._threats[cell]

    def _threats_at(self, cell: Cell) -> Threats:
        board, brawling = self._battle.board, holds(self._contact, cell)
        there = self._me.moved_to(cell) if self._stealthy else None
        threats = {}
        for hostile, nearest_friend, busy, face in self._hostiles:
            at = hostile.at
            gap = span(at.x - cell.x, at.y - cell.y) - hostile.sheet.size // 2
            if gap > _HORIZON:
                continue
            engaged = brawling and holds(space.around(self._battle, hostile), cell)
            gap = CONTACT if engaged else max(gap, CONTACT + 1)
            shelter = "none" if engaged else exposure(board, at, cell)
            hidden = there and not engaged and has_trait(self._battle, there, "hidden", hostile)
            seen = shelter is not None and not hidden
            menace = self._threat_profiles[hostile.sheet.entry].menace(gap, seen, face)
            share = weights.NEXT_ROUND_SHARE if face is None else weights.NEXT_TURN_SHARE
            harm = share * self._cost(hostile, menace.turn, shelter)
            if hostile.id in self._prices.besiegers and not (engaged or self._is_besieged):
                harm *= weights.DIVERTED_SHARE
            elif nearest_friend < gap:
                harm *= weights.SCREENED_SHARE
            noticed = shelter is not None and gap <= PROVOKING_RANGE and not (brawling or busy)
            if noticed and there:
                noticed = not has_trait(self._battle, there, "unnoticed", hostile)
            if hostile.id in self._dazed:
                harm *= weights.STUNNED_SHARE
            if hostile.stunned:
                harm *= weights.STUNNED_SHARE
            elif self._provokes and (engaged or noticed) and hostile.id not in self._suppressed:
                harm += weights.PROVOKING + self._cost(hostile, menace.reaction, shelter)
            threats[hostile.id] = harm
        return threats

    def _cost(self, hostile: Figure, attacks: Attacks, shelter: Cover | None) -> float:
        harm = 0.0
        for means, times in attacks.items():
            # Kin are taken to strike alike.
            key = (hostile.sheet.entry, hostile.sheet.part, means, shelter or "none")
            if (cost := self._costs.get(key)) is None:
                cost = self._costs[key] = (
                    self._cost_of_one(hostile, means, key[3])
                    if isinstance(means, str)
                    else self._cost_of_effect(hostile, means)
                )
            harm += times * cost
        return harm

    def _cost_of_effect(self, hostile: Figure, effect: Effect) -> float:
        if not isinstance(effect, Explode | Shell):
            return -effects_worth(Cast(self._prices, hostile, self._me), [effect])
        share = weights.SHELL_SHARE if isinstance(effect, Shell) else 1
        weapon = self._battle.weapon(hostile.id, effect.weapon)
        return -share * self._prices.blasting(self._me, weapon)

    def _cost_of_one(self, hostile: Figure, name: str, shelter: Cover) -> float:
        battle, weapon = self._battle, hostile.weapons[name]
        ranged = weapon.shoots
        battle = battle.during(weapon, "ranged" if ranged else "brawl")
        shelter = shelter if ranged else "none"
        defence = guard(battle, self._me, weapon, hostile, ranged=ranged, cover=shelter)
        skill = check(battle, hostile, "aim" if ranged else "fight")
        strike = Strike(hostile.id, name, "ranged", weapon.dice, skill, defence, weapon.triggers)
        return -self._prices.strike(strike)
