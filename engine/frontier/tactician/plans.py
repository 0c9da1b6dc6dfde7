"""A Pioneer's best mix of moves and deeds for the rest of its activation.

A plan is a walk with deeds before it or after it. Only its first action is taken, and the rest
is planned afresh once the dice have fallen.
"""

from collections.abc import Iterator, Mapping
from operator import attrgetter
from typing import NamedTuple

from engine.board.cells import Cell, holds
from engine.frontier import answers as an
from engine.frontier.decisions.repertoire import ActionPoints, Repertoire
from engine.frontier.tactician import weights
from engine.frontier.tactician.danger import Danger, Threats
from engine.frontier.tactician.deeds import deeds_of
from engine.frontier.tactician.gunplay import Deed
from engine.frontier.tactician.prices import Prices
from engine.frontier.tactician.spots import Spots
from engine.frontier.tactician.styles import QUICK, Style
from engine.frontier.tactician.threats import ThreatProfile
from engine.frontier.tactician.walks import Walk, Walks
from engine.kernel.derived import lazy


class Plan(NamedTuple):
    """What a Pioneer means to do. With no opening, the plan is to do nothing more."""

    worth: float
    opening: an.Action | None


class Planner:
    def __init__(
        self,
        prices: Prices,
        threat_profiles: Mapping[str, ThreatProfile],
        repertoire: Repertoire,
        style: Style = QUICK,
    ) -> None:
        self._prices = prices
        self._style = style
        self._threat_profiles = threat_profiles
        self._repertoire = repertoire
        self._battle = repertoire.battle
        self._me = me = repertoire.figure
        self._action_points = repertoire.action_points
        self._approach = prices.mission.approach(me)
        self._danger = Danger(prices, threat_profiles, me)
        self._footings: dict[Cell, float] = {}

    def best(self) -> Plan:
        if way_out := self._way_out():
            return Plan(weights.ESCAPE, way_out)
        return max(self._plans(), key=attrgetter("worth"))

    def idling(self) -> float:
        """The worth of doing nothing."""
        return self._footing(self._me.at)

    def ranked(self) -> list[Plan]:
        """Every plan that it weighs, the best first."""
        return sorted(self._plans(), key=attrgetter("worth"), reverse=True)

    def _way_out(self) -> an.Leave | None:
        approach, repertoire = self._approach, self._repertoire
        if not (approach and approach.leaves) or repertoire.hindrance(an.Leave):
            return None
        by = repertoire.reach.widest.cheapest(repertoire.reach.edges & approach.area)
        return an.Leave(self._me.id, by) if by else None

    def _plans(self) -> Iterator[Plan]:
        spots = Spots(self._battle, self._me, self._approach)
        lengths = list(Walks(self._repertoire, spots, self._danger).by_length())
        deeds_here = deeds_of(self._prices, self._repertoire, self._style.targets_here)
        # A Charge ends in a Brawl, so no walk can follow it.
        standing_deeds = [deed for deed in deeds_here if not deed.ends_at]
        for walks in ([Walk(self._me.at)], *lengths):
            for walk in walks:
                worth = self._walking(walk)
                yield Plan(worth, walk.first_move)
                before = self._doing(standing_deeds if walk.moves else deeds_here, walk)
                if before.opening:
                    yield Plan(worth + before.worth + weights.STRIKE_FIRST, before.opening)
        for walks in lengths:
            in_time = [walk for walk in walks if self._actions_left(walk) > 0]
            in_time.sort(key=self._promise, reverse=True)
            pushing = [
                walk for walk in in_time[self._style.vantages :] if walk.to in spots.leverage
            ]
            for walk in (*in_time[: self._style.vantages], *pushing):
                after = self._doing(self._deeds_after(walk), walk)
                yield Plan(self._walking(walk) + after.worth, walk.first_move)

    def _promise(self, walk: Walk) -> tuple[bool, float]:
        """A walk that gets to the assignment always earns a look, however dangerous."""
        return bool(self._approach and holds(self._approach.area, walk.to)), self._walking(walk)

    def _deeds_after(self, walk: Walk) -> list[Deed]:
        there = self._me.moved_to(walk.to)
        action_points = ActionPoints(self._actions_left(walk))
        repertoire = Repertoire(self._battle.with_figure(there), there, action_points)
        return deeds_of(self._prices, repertoire, self._style.targets_elsewhere)

    def _doing(self, deeds: list[Deed], walk: Walk) -> Plan:
        """The best use of the Action Points that a walk leaves over."""
        actions = self._actions_left(walk)
        gains = [(self._gain(deed, walk.to), deed) for deed in deeds if deed.cost <= actions]
        best, opening = max(gains, key=lambda pair: pair[0], default=(0, None))
        if opening is None or best <= 0:
            return Plan(0, None)
        left = actions - opening.cost
        sequels = [
            gain
            for gain, deed in gains
            if deed.cost <= left and not deed.ends_at and not _is_rival(deed, opening)
        ]
        if opening.repeats and opening.cost <= left:
            sequels.append(weights.REPEAT_SHARE * (opening.worth if opening.ends_at else best))
        return Plan(best + max([0, *sequels]), opening.action)

    def _gain(self, deed: Deed, cell: Cell) -> float:
        """A deed's own worth, and the harm that it spares a Pioneer who will end on a cell."""
        end = deed.ends_at or cell
        threat = self._danger.threats(end).get(deed.target, 0)
        if self._style.minds_friends and deed.downs:
            threat = max(threat, self._threats_to_friends.get(deed.target, 0))
        spared = deed.downs * threat
        return deed.worth + spared + self._footing(end) - self._footing(cell)

    @lazy
    def _threats_to_friends(self) -> Threats:
        """The most harm that each Hostile may do to any of the others, where they stand."""
        worst: Threats = {}
        for friend in self._battle.pioneers:
            if friend.id != self._me.id:
                threats = Danger(self._prices, self._threat_profiles, friend).threats(friend.at)
                worst |= {each: max(harm, worst.get(each, 0)) for each, harm in threats.items()}
        return worst

    def _escapes(self, walk: Walk) -> bool:
        """Whether one more move is left, and would leave the board before anyone can react."""
        approach, action_points = self._approach, self._action_points
        spare = 0 < walk.moves < action_points.actions + action_points.free_move
        return bool(spare and approach and approach.leaves and holds(approach.area, walk.to))

    def _actions_left(self, walk: Walk) -> int:
        return self._action_points.actions - walk.cost - self._escapes(walk)

    def _walking(self, walk: Walk) -> float:
        if self._escapes(walk):
            return weights.ESCAPE - walk.toll - weights.ACTION * walk.moves
        return self._footing(walk.to) - walk.toll

    def _footing(self, cell: Cell) -> float:
        """The worth of ending the activation on a cell."""
        if cell not in self._footings:
            pull = self._approach.pull(cell) if self._approach else 0
            self._footings[cell] = pull - self._danger.at(cell)
        return self._footings[cell]


def _is_rival(one: Deed, other: Deed) -> bool:
    """Whether two deeds are ways to do the same thing, so that their worths do not add up."""
    return type(one.action) is type(other.action) and one.target == other.target
