"""The attacks and the cells to suggest to a player, by the tactician's worth less its danger."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import combinations
from typing import NamedTuple

from engine.board.cells import Area, Cell, bit, cells, disc, distance, holds
from engine.board.paths import Route
from engine.board.sight import field_of_view
from engine.frontier import answers as an
from engine.frontier.decisions.repertoire import ActionPoints, Repertoire
from engine.frontier.forecast.chains import wreckings
from engine.frontier.queries import advances, arms, arrivals, attacks, intent, space
from engine.frontier.queries.sight import eye
from engine.frontier.state import Figure, FigureId, Side
from engine.frontier.tactician import weights
from engine.frontier.tactician.appraisal import Appraisal, Assault, Flaw, appraise
from engine.frontier.tactician.danger import Danger
from engine.frontier.tactician.gunplay import Gunplay
from engine.frontier.tactician.mission import Approach
from engine.frontier.tactician.prices import Prices
from engine.frontier.tactician.spots import Spots
from engine.frontier.tactician.threats import ThreatProfile
from engine.kernel.derived import lazy, memoised
from tui.frontier import chain_preview
from tui.frontier.outlook import coming_blasts
from tui.frontier.routes import Routes

_TARGETS_SOUGHT = 3
"""For how many of the nearest targets a better place to shoot from is sought unasked."""
_VANTAGES = 4
_TRIES = 12
"""How many sound shots at one target are compared, and how many cells are tried to find them."""
_RUN_UPS = 6
"""How many cells are tried, to Charge one target from."""
_ESCAPES = 4
_USEFUL_ESCAPES = 3
_THROWS = 6
_DIRECT_THROWS = 3
_LIKELY_TARGETS = 4
_SAMPLES = 2
"""How many ways a chain is tried, to see whom it catches."""
_DESTINATIONS = 8
_KEPT_ACTION = 0.3
"""What an Action Point is worth on a cell with no shot in view."""
WORTH_A_MOVE = 0.2
"""How much better an action must be for a Move to come before it."""
_GRAVE = (Flaw.FRIEND_AT_RISK, Flaw.COSTLY_CHAIN)


class Suggestion(NamedTuple):
    action: Assault
    worth: float
    """What one such attack gains."""
    value: float
    """That, with its repeats and the danger where it ends."""
    flaw: Flaw | None
    via: Cell | None = None
    """Where to move first, if anywhere."""
    is_on_scenery: bool = False
    """Whether its target is a prop that no goal wants broken."""

    @property
    def rank(self) -> tuple[bool, bool, bool, float]:
        """A sort key: the sound first, then a friend at risk, and scenery to no purpose last."""
        is_flawed = self.flaw is not None
        return is_flawed, is_flawed and self.is_on_scenery, self.flaw in _GRAVE, -self.value


def ranked(suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    return sorted(suggestions, key=lambda each: each.rank)


class Suggestions:
    """For one Pioneer. `in_turn` is False outside its own activation, where it provokes nobody."""

    def __init__(self, repertoire: Repertoire, routes: Routes, in_turn: bool) -> None:
        self._repertoire, self._routes, self._in_turn = repertoire, routes, in_turn
        battle, me = self._battle, self._me = repertoire.battle, repertoire.figure
        self._prices = Prices(battle)
        profiles = {
            hostile.sheet.entry: ThreatProfile(battle.hostile_sheet(hostile), battle.content.weapon)
            for hostile in battle.hostiles
        }
        self._danger = Danger(self._prices, profiles, me)
        self._blasts = coming_blasts(battle)

    def appraised(self, action: Assault, repertoire: Repertoire | None = None) -> Appraisal:
        """The tactician's appraisal, with the flaw of a costly chain if it has one."""
        return self._appraised(action, repertoire or self._repertoire)

    @memoised
    def _appraised(self, action: Assault, repertoire: Repertoire) -> Appraisal:
        found = appraise(self._prices, repertoire, action)
        if found.flaw is not Flaw.FRIEND_AT_RISK and self._is_costly(
            found.fragile, repertoire.figure.at
        ):
            return found._replace(flaw=Flaw.COSTLY_CHAIN)
        return found

    @memoised
    def _is_costly(self, victims: tuple[FigureId, ...], standing_at: Cell) -> bool:
        if not victims:
            return False
        battle = self._battle.supposing(self._me, standing_at)
        return bool(
            chain_preview.warning(battle, wreckings(battle, self._me.id, victims, _SAMPLES))
        )

    # Attacks

    @lazy
    def from_here(self) -> list[Suggestion]:
        """Every attack on one target and every Charge that is open, the best first."""
        repertoire = self._repertoire
        options = (*repertoire.plain_options(an.Attack), *repertoire.plain_options(an.Charge))
        return ranked(
            self._judged(repertoire, each)
            for each in options
            if isinstance(each, an.Charge) or (isinstance(each, an.Attack) and not each.second)
        )

    @lazy
    def splits(self) -> list[Suggestion]:
        """For each weapon that can split, an attack on the two likeliest targets that it has."""
        repertoire, me = self._repertoire, self._me
        found = []
        for name in (name for name, weapon in me.weapons.items() if weapon.split):
            pairs = combinations(self._likeliest, 2)
            both = (an.Attack(me.id, name, one.id, second=other.id) for one, other in pairs)
            found += [each for each in both if not repertoire.refusal(each)][:1]
        return [self._judged(repertoire, each) for each in found]

    @lazy
    def _likeliest(self) -> list[Figure]:
        return Gunplay(self._prices, self._repertoire, _LIKELY_TARGETS).targets()

    def throws(self, weapon: str) -> list[Suggestion]:
        """The best few cells for a grenade."""
        return self._throws(weapon)[:_THROWS]

    def throws_at_targets(self, weapon: str) -> list[Suggestion]:
        """The best cell for a grenade, and the best few that a likely target stands on."""
        throws, taken = self._throws(weapon), {each.at for each in self._likeliest}
        direct = [each for each in throws[1:] if each.action.at in taken]
        return [*throws[:1], *direct[:_DIRECT_THROWS]]

    @memoised
    def _throws(self, weapon: str) -> list[Suggestion]:
        """The cells on or beside something to blast, the best first."""
        battle, me, arm = self._battle, self._me, self._me.weapons[weapon]
        within = disc(me.at, arms.max_range(battle, me, arm)) & battle.board.ground
        aims = 0
        for target in self._targets:
            near = disc(target.at, min(arm.blast, 1)) & within
            aims |= near or disc(target.at, arm.blast) & within
        throws = (an.Lob(me.id, weapon, cell) for cell in cells(aims))
        return ranked(self._judged(self._repertoire, each) for each in throws)

    @property
    def standing_shot(self) -> Suggestion | None:
        """The best sound attack that needs neither a Move nor a Charge."""
        sound = (each for each in self.from_here if not each.flaw)
        return next((each for each in sound if isinstance(each.action, an.Attack)), None)

    @property
    def has_a_gun(self) -> bool:
        return any(each.shoots and each.pattern != "grenade" for each in self._me.weapons.values())

    def shot_at(self, target: FigureId) -> Suggestion | None:
        """The best shot at a target: from here, unless a Move first makes a better one."""
        here = (each for each in self.from_here if isinstance(each.action, an.Attack))
        standing = next((each for each in here if each.action.target == target), None)
        options = filter(None, (standing, self.after_moving(target)))
        return next(iter(ranked(options)), None)

    @lazy
    def shots(self) -> list[Suggestion]:
        """The best shot at each target that is in sight, or near and a Move from being so."""
        sought = dict.fromkeys(target.id for target in self._targets[:_TARGETS_SOUGHT])
        seen = {
            each.action.target: each
            for each in reversed(self.from_here)
            if isinstance(each.action, an.Attack) and each.action.target not in sought
        }
        return ranked(filter(None, (*map(self.shot_at, sought), *seen.values())))

    @lazy
    def moving_shots(self) -> list[Suggestion]:
        """The sound shots after a Move at the nearest targets, even if standing does as well."""
        shots = (self.after_moving(target.id) for target in self._targets[:_TARGETS_SOUGHT])
        return ranked(each for each in shots if each and not each.flaw)

    @lazy
    def _targets(self) -> list[Figure]:
        """The Hostiles, and the props that a goal wants broken, nearest first."""
        props = [prop for prop in self._battle.props if prop.id in self._prices.mission.to_nix]
        return sorted((*self._battle.hostiles, *props), key=lambda each: space.gap(self._me, each))

    @memoised
    def after_moving(self, target: FigureId) -> Suggestion | None:
        """The best shot after one Move, or after two if one gives none that is sound."""
        found: list[Suggestion] = []
        for moves in range(1, self._spare_moves + 1):
            shots = list(self._shots_after(moves, self._battle.figures[target]))
            sound = [each for each in shots if not each.flaw]
            if sound:
                return min(sound, key=lambda each: (self._noise(each.via), -each.value))
            found += shots
        # Nobody needs help in walking to a shot that is bad in itself.
        return next((each for each in ranked(found) if each.flaw is Flaw.PROVOKES), None)

    @property
    def _spare_moves(self) -> int:
        """How many Moves can come before an action."""
        return self._routes.moves - 1 if self._in_turn and not self._repertoire.brawling else 0

    def moves_before_acting(self, cell: Cell) -> int | None:
        """The Moves to another cell, if the trip is safe and leaves an action."""
        if cell == self._me.at or self._spare_moves < 1 or holds(self._blasts, cell):
            return None
        moves = self._routes.moves_to(bit(cell), self._spare_moves)
        return moves if moves and self._is_safe_trip(cell) else None

    def _shots_after(self, moves: int, target: Figure) -> Iterator[Suggestion]:
        battle, me = self._battle, self._me
        left = self._actions_after(moves)
        guns = {name: me.weapons[name] for name in attacks.ready_weapons(me)}
        guns = {n: g for n, g in guns.items() if g.shoots and g.pattern != "grenade"}
        guns = {name: gun for name, gun in guns.items() if gun.actions <= left}
        longest = max((gun.max_range for gun in guns.values()), default=0)
        room = self._clear(moves) & disc(target.at, longest + target.sheet.size - 1)
        if not (guns and room):
            return
        room &= field_of_view(battle.board, target.at, longest + target.sheet.size, eye(target))
        spots = sorted(self.spots.among(room), key=self._footing, reverse=True)
        nearby = sorted(cells(room), key=lambda cell: distance(cell, me.at))
        tries, sound = list(dict.fromkeys([*spots, *nearby]))[:_TRIES], 0
        for cell in filter(self._is_safe_trip, tries):
            there = self.repertoire_at(cell, moves)
            open_ = (an.Attack(me.id, name, target.id) for name in guns)
            shots = [self._judged(there, each) for each in open_ if not there.refusal(each)]
            yield from shots
            sound += any(not each.flaw for each in shots)
            if sound == _VANTAGES:
                return

    @lazy
    def charges(self) -> list[Suggestion]:
        """The sound Charges from here or, with none, those after as few Moves as will serve."""
        here = [e for e in self.from_here if isinstance(e.action, an.Charge) and not e.flaw]
        later = (ranked(self._charges_after(n)) for n in range(1, self._spare_moves + 1))
        return here or next(filter(None, later), [])

    def _charges_after(self, moves: int) -> Iterator[Suggestion]:
        me, room = self._me, list(cells(self._clear(moves)))
        blades = [name for name in attacks.ready_weapons(me) if me.weapons[name].brawls]
        for target in self._targets[:_TARGETS_SOUGHT]:
            tries = sorted(room, key=partial(distance, target.at))[:_RUN_UPS]
            for cell in filter(self._is_safe_trip, tries):
                there = self.repertoire_at(cell, moves)
                open_ = (an.Charge(me.id, name, target.id) for name in blades)
                found = (self._judged(there, each) for each in open_ if not there.refusal(each))
                if sound := [each for each in found if not each.flaw]:
                    yield from sound
                    break

    @lazy
    def run_ups(self) -> list[Cell]:
        """For each of the nearest targets, the cell one Move off that is least far from it."""
        battle, reach, me = self._battle, self._repertoire.reach, self._me
        room, found = self._clear(1) if self._routes.moves else 0, list[Cell]()
        for target in self._targets[:_TARGETS_SOUGHT]:
            beside = space.around(battle, target)
            way = advances.field(battle.board, beside, reach.gait, reach.hazards)
            if not holds(nearest := way.nearest(room | bit(me.at)), me.at):
                safe = filter(self._is_safe_trip, cells(nearest))
                found += sorted(safe, key=self._danger.at)[:1]
        return list(dict.fromkeys(found))

    @memoised
    def repertoire_at(self, cell: Cell, moves: int) -> Repertoire:
        """What the Pioneer could do after so many Moves to a cell."""
        battle = self._battle.supposing(self._me, cell)
        left = ActionPoints(self._actions_after(moves))
        return Repertoire(battle, battle.figures[self._me.id], left)

    def _actions_after(self, moves: int) -> int:
        points = self._repertoire.action_points
        return points.actions + points.free_move - moves

    def _judged(self, repertoire: Repertoire, action: Assault) -> Suggestion:
        """An attack's worth, and the harm that it spares, less the danger where it ends."""
        worth, downs, flaw, _ = self.appraised(action, repertoire)
        weapon, end = self._me.weapons[action.weapon], repertoire.figure.at
        via = end if end != self._me.at else None
        if isinstance(action, an.Charge):
            route = repertoire.reach.charge(self._battle.figures[action.target])
            assert route is not None
            end = route[-1].cell
            if self._is_perilous(route) or holds(self._blasts, end):
                flaw = flaw or Flaw.BAD_GROUND
        repeats = weapon.reload != 1 and not weapon.limit
        twice = repeats and repertoire.action_points.actions >= 2 * weapon.actions
        value = worth * (1 + weights.REPEAT_SHARE if twice else 1)
        value += downs * self._danger.threats(end).get(action.target, 0)
        scenery = self.is_scenery(action.target)
        if end == self._me.at:
            return Suggestion(action, worth, value + self._best_footing, flaw, None, scenery)
        value += self._footing(end)
        if via and self._noise(via) > self._noise(None) and value < self._footing(self._me.at):
            flaw = flaw or Flaw.PROVOKES
        return Suggestion(action, worth, value - (WORTH_A_MOVE if via else 0), flaw, via, scenery)

    def is_scenery(self, target: FigureId) -> bool:
        figure = self._battle.figures.get(target)
        is_prop = figure is not None and figure.side is Side.PROP
        return is_prop and target not in self._prices.mission.to_nix

    # Cells

    @lazy
    def destinations(self) -> list[Cell]:
        """Places to shoot from, to shelter in and on the way to each goal, the best first.

        One that provokes several Hostiles is left out, unless it reaches a goal or all others do.
        """
        routes, rings = self._routes, range(1, self._routes.moves + 1)
        if not (onward := self._onward) and not any(map(self._clear, rings)):
            return []
        values = {each.via: each.value for each in reversed(self.moving_shots) if each.via}
        spots = [cell for moves in rings for cell in self.spots.among(self._clear(moves))]
        for cell in (*onward, *spots):
            spare = next(self._actions_after(n) for n in rings if holds(routes.ring(n), cell))
            idle = self._footing(cell) + _KEPT_ACTION * spare
            values[cell] = max(values.get(cell, idle), idle)
        best = sorted(values, key=lambda cell: (self._noise(cell), -values[cell]))
        best = list(filter(self._is_safe_trip, best))
        quiet = [cell for cell in best if self._noise(cell) == self._noise(best[0])]
        retreat = min(quiet, key=self._danger.at, default=None)
        wanted = {*quiet[:_DESTINATIONS], retreat}
        wanted |= {cell for cell, arrives in onward.items() if arrives or cell in quiet}
        if self._battle.stage.orders_first:
            wanted = {retreat, *self.at_goals, *filter(self._is_no_worse, quiet[:_DESTINATIONS])}
        return [cell for cell in best if cell in wanted]

    def _is_no_worse(self, cell: Cell) -> bool:
        """Whether what a cell offers makes up for any danger that it adds."""
        shots = (each.worth for each in self.moving_shots if each.via == cell)
        return self._footing(cell) + max(shots, default=0) >= self._footing(self._me.at)

    @lazy
    def _onward(self) -> dict[Cell, bool]:
        room = sum(map(self._clear, range(1, self._routes.moves + 1)))
        return self._routes.toward_goals(room, self._noise) if room else {}

    @property
    def at_goals(self) -> list[Cell]:
        """The destinations that reach a goal."""
        return [cell for cell, arrives in self._onward.items() if arrives]

    @lazy
    def escapes(self) -> list[Cell]:
        """Where a Withdraw should end, for safety or for the goal. The safest come first."""
        repertoire = self._repertoire

        def risk(cell: Cell) -> tuple[bool, int, float, int]:
            perilous = self._is_perilous(repertoire.reach.route(cell)) or holds(self._blasts, cell)
            room = min(distance(cell, hostile.at) for hostile in self._battle.hostiles)
            return perilous, self._noise(cell), self._danger.at(cell), -room

        safest = sorted(cells(repertoire.escapes), key=risk)[:_ESCAPES]
        useful = self.spots.among(repertoire.escapes & ~(repertoire.reach.hazards | self._blasts))
        useful = sorted(useful, key=self._footing, reverse=True)[:_USEFUL_ESCAPES]
        return sorted(dict.fromkeys([*safest, *useful]), key=risk)

    @lazy
    def _approach(self) -> Approach | None:
        return self._prices.mission.approach(self._me)

    @lazy
    def spots(self) -> Spots:
        return Spots(self._battle, self._me, self._approach)

    @memoised
    def _clear(self, moves: int) -> Area:
        """The cells so many Moves off that are out of Brawls, hazards, blasts and arrivals' way."""
        reach, marked = self._repertoire.reach, arrivals.marked_area(self._battle)
        return self._routes.ring(moves) & ~(reach.contact | reach.hazards | self._blasts | marked)

    def _is_perilous(self, route: Route) -> bool:
        return any(holds(self._repertoire.reach.hazards, leg.cell) for leg in route)

    @memoised
    def _is_safe_trip(self, to: Cell) -> bool:
        if not self._repertoire.reach.hazards:
            return True
        return not any(self._is_perilous(hop.route) for hop in self._routes.hops(to) or ())

    @memoised
    def _footing(self, cell: Cell) -> float:
        """The worth of ending the activation on a cell."""
        return (self._approach.pull(cell) if self._approach else 0) - self._danger.at(cell)

    @lazy
    def _best_footing(self) -> float:
        """Whoever shoots first still has the free Move to find a better cell with."""
        can_move = self._repertoire.action_points.free_move and self._routes.moves
        spots = self.spots.among(self._clear(1)) if can_move else []
        return max(map(self._footing, (self._me.at, *spots)))

    def _noise(self, cell: Cell | None) -> int:
        """How many Hostiles beyond the first would react to a cell, or else to this one."""
        return max(0, self._provoked(cell or self._me.at) - 1)

    @memoised
    def _provoked(self, cell: Cell) -> int:
        if not self._in_turn:
            return 0
        battle = self._battle.supposing(self._me, cell)
        shot_at = battle.activation.shot_at if battle.activation else frozenset()
        return len(intent.reactions(battle, battle.figures[self._me.id], shot_at))
