"""The orders for a figure, best first: act and then move, move and then act, or just move."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import itemgetter
from typing import Any

from engine.board.cells import Area, Cell, bit, cells, distance, first, holds
from engine.board.paths import Flood
from engine.kernel.decisions import NOBODY, Answer
from engine.kernel.derived import fast_evolve
from engine.kernel.dice import Stream
from engine.salvage import answers as say
from engine.salvage import forecasts
from engine.salvage.definitions import effects as fx
from engine.salvage.offers import Choices, why_no_handling
from engine.salvage.orders import Commanding, Preparing
from engine.salvage.queries import (
    abilities,
    attacks,
    moves,
    sight,
    sites,
    stats,
    turns,
)
from engine.salvage.state import Battle, Figure, Held, Phase
from engine.salvage.tactician import powers, prices
from engine.salvage.tactician.assignments import Assignment
from engine.salvage.tactician.fire import Fire
from engine.salvage.tactician.powers import Plan, Trial
from engine.salvage.tactician.styles import Style
from engine.skirmish.decisions import CellOffer, Done, TargetOffer

_PLACES_WEIGHED = 9
_OFFICER_WEIGHS = 8
_WORTH_DOING = 0.15
_LATER = 0.85
"""What is planned for after a move may be forestalled."""


def prepare(decision: Preparing, trial: Trial) -> Answer:
    battle = decision.battle
    offers = (offer for name in decision.figures() for offer in decision.offers(name))
    plans = [plan for offer in offers for plan in powers.plans(battle, offer, trial)]
    return max([(0.0, Done()), *plans], key=itemgetter(0))[1]


def command(decision: Commanding, stream: Stream, trial: Trial, style: Style) -> Sequence[Plan]:
    battle = decision.battle
    ready = [battle.figures[name] for name in decision.figures()]
    if battle.group == "moving":
        ready = [each for each in ready if not each.turn.begun] or ready
    elif _should_gang_up(decision, ready):
        return [(0, say.Group())]
    # Whoever is nearest the enemy goes first, and so makes room for the rest.
    figure = min(
        ready, key=lambda each: (not each.active, _place_in_line(battle, each), _gap(battle, each))
    )
    return _Planner(decision, figure, stream, trial, style).ranked()


def _place_in_line(battle: Battle, figure: Figure) -> int:
    """An officer leads, unless it has a power that is best used on those who have acted."""
    known = (battle.content.power[name] for name in figure.powers)
    waits = any(isinstance(each, fx.Exhaust) for power in known for each in power.effects)
    return 1 if waits else -figure.is_officer


def _gap(battle: Battle, figure: Figure) -> int:
    return min((distance(figure.at, each.at) for each in battle.enemies(figure.seat)), default=0)


def _should_gang_up(decision: Commanding, ready: Sequence[Figure]) -> bool:
    battle = decision.battle
    if battle.phase is Phase.SOLDIER or decision.refusal(say.Group()):
        return False
    keen = [
        each
        for each in ready
        if each.id not in battle.carried and _gap(battle, each) in range(2, each.stats["move"])
    ]
    fit = all(turns.actions(each) > 1 and not sight.foes(battle, each) for each in ready)
    return fit and any(
        sum(distance(each.at, foe.at) < each.stats["move"] for each in keen) > 1
        for foe in battle.enemies(decision.seat)
    )


class _Planner:
    def __init__(
        self, decision: Commanding, figure: Figure, stream: Stream, trial: Trial, style: Style
    ) -> None:
        self.battle = decision.battle
        self.choices: Choices = decision.choices(figure.id)
        self.figure = self.choices.figure
        self.offers = [each for each in decision.offers(figure.id) if not each.barred]
        self.assignment = Assignment(self.battle, self.figure, style)
        self._fire: Callable[[Figure], float] = (
            Fire(self.battle, self.figure).drawn_by
            if style.counts_fire
            else partial(
                prices.danger, self.battle, enemies=prices.threats(self.battle, self.figure)
            )
        )
        self.stream, self.trial, self.style = stream, trial, style
        self._places: dict[Cell, float] = {}

    def ranked(self) -> Sequence[Plan]:
        figure, kinds = self.figure, {type(each.answer): each for each in self.offers}
        way_out = self.choices.way_out if say.Leave in kinds and self.assignment.leaving else None
        if way_out and not self.choices.burns(way_out):
            return [(0, say.Leave(figure.id))]
        here = self._place(figure.at)
        plans: list[Plan] = [(here + 0.01, say.Hold(figure.id))]
        stride = 0.0
        if say.PowerMove in kinds:
            area = self._safe(moves.power_moving(self.battle, figure)) & ~self._contact
            step = max(self._sample(area), key=self._place, default=None)
            stride = max(0, self._place(step) - here) if step else 0
            if step and stride and figure.turn.power_move == "due":
                return [(0, say.PowerMove(figure.id, step))]
        walks = list(self._walks()) if say.Move in kinds else []
        for gain, deed in self._deeds():
            if gain <= _WORTH_DOING:
                continue
            # It can still move afterwards, if it has the actions.
            sustained = isinstance(deed, say.Shoot) and deed.mode == "sustained"
            spare = turns.left(figure) > 1 and not sustained
            stays = isinstance(deed, say.Unlock | say.PickUp)
            later = [
                self._place(a.at) for _, a, count in walks if spare and count == 1 and not stays
            ]
            # A power comes with a Power Move, so it need not slow its user down.
            strides = (
                isinstance(deed, say.UsePower) and self.battle.content.power[deed.power].power_move
            )
            plans.append((gain + max([here, *later]) + (stride if strides else 0), deed))
        return sorted([*plans, *(each[:2] for each in walks)], key=itemgetter(0), reverse=True)

    @property
    def _contact(self) -> Area:
        return moves.contact(self.battle, self.figure)

    def _place(self, cell: Cell) -> float:
        if cell not in self._places:
            there = fast_evolve(self.figure, at=cell)
            self._places[cell] = prices.of_place(
                self.battle, there, self.assignment, self._fire(there), self.style
            )
        return self._places[cell]

    def _wary(self, ways: Flood) -> Flood:
        return ways.avoiding(sites.hazards(self.battle, self.figure) & ~bit(self.figure.at))

    def _safe(self, ways: Flood) -> Area:
        return moves.ends(self.battle, self._wary(ways))

    def _sample(self, area: Area) -> list[Cell]:
        """The cells that are furthest on, those of them that have cover, and a few at random."""
        found: list[Cell] = []
        for part, count in ((area, 2), (area & sight.shelter(self.battle.board), 2)):
            for _ in range(2):
                best = self.assignment.field.nearest(part) if part else 0
                found += list(cells(best))[:count]
                part &= ~best
        rest = list(cells(area & sight.shelter(self.battle.board) or area))
        # An officer looks harder for somewhere safe.
        more = _OFFICER_WEIGHS * self.figure.is_officer + self.style.more_places
        found += [self.stream.choice(rest) for _ in range(3 + more if rest else 0)]
        return list(dict.fromkeys(found))[: _PLACES_WEIGHED + more]

    def _walks(self) -> Iterator[tuple[float, Any, int]]:
        """The walks to consider, each with the move actions that it takes."""
        battle, figure, ways, name = self.battle, self.figure, self.choices.ways, self.figure.id
        safe, contact = self._safe(ways), self._contact
        short = safe & self._wary(ways).within(moves.budget(battle, figure, 1))
        acts = turns.left(figure) > 1 and turns.can_act(figure)
        for cell in self._sample(short & ~contact):
            yield self._place(cell) + acts * _LATER * self._deed_at(cell), say.Move(name, cell), 1
        keen = acts and not self.assignment.leaving
        for cell in self._charges(short & contact) if keen else ():
            yield self._place(cell) + self._deed_at(cell), say.Move(name, cell), 1
        most = None if figure.is_officer else 5 + self.style.more_places
        for cell in self._sample(safe & ~short & ~contact)[:most]:
            yield self._place(cell) - 0.05, say.Move(name, cell), 2
        if lava := sites.lava(battle, figure):
            for cell in self.choices.jumps:
                if not holds(lava, cell):
                    yield self._place(cell), say.Jump(name, cell), 2
        elif (
            risky := sites.brink(battle, figure)
            & moves.ends(battle, ways)
            & self.assignment.field.nearest(ways.area)
        ):
            yield self._place(first(risky)), say.Move(name, first(risky)), 2
        if stats.is_slowed(battle, figure) and any(
            isinstance(o.answer, say.Run) for o in self.offers
        ):
            for cell in self._sample(self._safe(moves.running(battle, figure)))[:2]:
                yield self._place(cell) - 0.1, say.Run(name, cell), 2

    def _charges(self, area: Area) -> list[Cell]:
        foes = sorted(self.battle.enemies(self.figure.seat), key=lambda each: each.health)
        ways = (
            self.choices.ways.cheapest(area & sight.touching(self.battle.board, f.at)) for f in foes
        )
        return list(dict.fromkeys(filter(None, ways)))[:3] if area else []

    def _deed_at(self, cell: Cell) -> float:
        """The best that it could do with an action after moving there."""
        battle, there = self.battle, forecasts.arrived(self.battle, self.figure, cell)
        if holds(self._contact, cell):
            after = battle.with_figure(there)
            fights = (attacks.fight(after, there, foe) for foe in sight.foes(after, there))
            # In combat it cannot be shot at freely, and the foe cannot shoot or walk off with loot.
            pinned = (1 + 2 * (foe.id in battle.carried) for foe in sight.foes(after, there))
            return max((prices.of_attack(after, there.seat, f) for f in fights), default=0) + max(
                pinned, default=0
            )
        best = 0.0
        for token in battle.loose.values() if there.id not in battle.carried else ():
            beside = token.at == cell or holds(sight.touching(battle.board, cell), token.at)
            if beside and not why_no_handling(battle, there, token.at):
                chance = stats.chance(stats.unlocking(battle, there, token.kind, token.lock))
                best = max(
                    best, prices.UNLOCKING * float(chance) if token.lock else prices.PICKING_UP
                )
        best = max(best, powers.of_flames(battle, there))
        for held in attacks.weapons(there, "gun", "flame"):
            if attacks.why_unusable(there, held):
                continue
            if attacks.weapon_of(held).shape == "flame":
                best = max(best, prices.best_flame(battle, there, held)[0])
                continue
            marks = abilities.marks_for(battle, there, held)
            marks.sort(key=lambda each: (each.id not in battle.carried, each.health))
            best = max(
                [best, *(self._shot(there, each, held) for each in marks[: self.style.marks])]
            )
        return best

    def _shot(self, shooter: Figure, target: Figure, gun: Held, mode: str = "") -> float:
        worth = prices.of_shot(self.battle, shooter, target, gun, mode)
        if target.id in self.battle.carried:
            return worth * self.style.focus
        return worth / self.style.focus if target.seat == NOBODY or target.wounded else worth

    def _deeds(self) -> Iterator[Plan]:
        battle, figure = self.battle, self.figure
        for offer in self.offers:
            match answer := offer.answer:
                case say.Shoot() if isinstance(offer, TargetOffer):
                    gun, twice = (
                        forecasts.held(battle, answer.weapon),
                        answer.mode in ("split", "sustained"),
                    )
                    for name in offer.targets:
                        shot = self._shot(figure, battle.figures[name], gun, answer.mode)
                        yield (
                            shot * (1.8 if twice else 1) - (answer.mode == "hotshift"),
                            offer.on(name),
                        )
                case say.Fight() if isinstance(offer, TargetOffer):
                    for name in offer.targets:
                        fight = attacks.fight(battle, figure, battle.figures[name], answer.rider)
                        # There is no other way out of a combat.
                        yield (
                            prices.of_attack(battle, figure.seat, fight) + 2 + 3 * answer.rider,
                            offer.on(name),
                        )
                case say.Lob(smoke=False) if isinstance(offer, CellOffer):
                    gun = forecasts.held(battle, answer.weapon)
                    gain, at = prices.best_blast(battle, figure, gun)
                    if holds(offer.area, at):
                        aim = stats.chance(attacks.aiming(battle, figure, gun, at))
                        yield gain * float(aim), offer.at(at)
                case say.Lob() if isinstance(offer, CellOffer):
                    if screen := powers.screen_for(battle, figure, offer.area):
                        yield 0.6 * screen[0], offer.at(screen[1])
                case say.Spray() if isinstance(offer, CellOffer):
                    gain, at = prices.best_flame(
                        battle, figure, forecasts.held(battle, answer.weapon)
                    )
                    if holds(offer.area, at):
                        yield gain, offer.at(at)
                case say.Clear():
                    yield 1.5, answer
                case say.Unlock(token=number):
                    token = battle.loot[number]
                    chance = stats.chance(stats.unlocking(battle, figure, token.kind, token.lock))
                    yield prices.UNLOCKING * float(chance) + 1, answer
                case say.PickUp():
                    yield prices.PICKING_UP, answer
                case say.Work() if isinstance(offer, CellOffer):
                    yield self._lever(answer.lever), offer.at(first(offer.area))
                case say.UsePower() | say.UseGear():
                    yield from powers.plans(battle, offer, self.trial)

    def _lever(self, name: str) -> float:
        battle, done = (
            self.battle,
            {deed.what for deed in self.battle.deeds if deed.seat == self.figure.seat},
        )
        for effect in battle.scenario.levers[name].effects:
            if isinstance(effect, fx.Reshape) and battle.content.terrain[effect.terrain].opens_to:
                return 9.0 if self.assignment.shut_in else 1.0
            if isinstance(effect, fx.Earn) and effect.reward not in done:
                return 2.0
        return 0
