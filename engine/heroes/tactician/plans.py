"""The best next order for one figure. Each is priced with what the rest of its actions could do."""

from collections.abc import Iterator, Sequence
from functools import partial

from engine.board.cells import disc, distance, holds
from engine.board.lines import steps
from engine.heroes import answers as say
from engine.heroes import forecasts
from engine.heroes.offers import cost
from engine.heroes.orders import Commanding
from engine.heroes.queries import (
    activation,
    blasts,
    fights,
    jobs,
    moves,
    shots,
    sight,
)
from engine.heroes.state import Battle, Figure
from engine.heroes.tactician import assignments, hand, position, prices
from engine.heroes.tactician.abilities import Abilities, Trial
from engine.heroes.tactician.prices import WOUND
from engine.heroes.tactician.stands import Stands, likes_to_fight, nearest_enemies
from engine.kernel.decisions import Answer
from engine.kernel.derived import fast_evolve
from engine.kernel.dice import Stream
from engine.skirmish.decisions import CellOffer, Offer, TargetOffer
from engine.skirmish.state import FigureId

Plan = tuple[float, Answer]

_AN_EMPTY_GUN = 0.25
_THE_JOB = 3.0
_A_SWIM = 0.3
_A_THROW = 8
"""How far a grenade flies, on average."""
_SMOKE_HOLDS = 0.5


def command(orders: Commanding, stream: Stream, trial: Trial | None = None) -> Answer:
    battle, seat = orders.battle, orders.seat
    if battle.active and battle.plans[seat] and activation.has_ace(battle, seat):
        wanted = hand.ace(battle, seat)
        if wanted and wanted != battle.plans[seat]:
            return say.Replan()
    name = hand.pick(battle, [battle.figures[each] for each in orders.figures()]).id
    return ranked(orders, name, stream, trial)[0]


def ranked(
    orders: Commanding, name: FigureId, stream: Stream, trial: Trial | None = None
) -> list[Answer]:
    """The orders that are worth a thought for one figure, best first."""
    battle = activation.supposing(orders.battle, name)
    return Planner(battle, battle.figures[name], stream, trial).ranked(orders.offers(name))


def _smoke_screen(battle: Battle, figure: Figure, name: str) -> Iterator[Plan]:
    """Smoke toward the nearest enemy, worth the fire that it stops, less its own side's."""
    for enemy in nearest_enemies(battle, figure)[:1]:
        for at in steps(figure.at, enemy.at)[:_A_THROW][-1:]:
            if not blasts.why_no_launch(battle, figure, name, at):
                cloud = (at, figure.kit.guns[name].blast)
                screened = fast_evolve(battle, smoke=(*battle.smoke, cloud))
                after, before = (position.fire_lead(b, figure.seat) for b in (screened, battle))
                yield _SMOKE_HOLDS * (after - before) - 0.05, say.Launch(figure.id, name, at)


def shots_with(battle: Battle, figure: Figure, name: str) -> Iterator[Plan]:
    """What a gun could do from where it stands, if it were ready."""
    gun = figure.kit.guns[name]
    if gun.payload == "smoke":
        yield from _smoke_screen(battle, figure, name)
        return
    for enemy in nearest_enemies(battle, figure):
        if gun.pattern != "single":
            if not (
                blasts.why_no_launch(battle, figure, name, enemy.at)
                or sight.why_unfound(figure, enemy)
            ):
                yield (
                    prices.launch(battle, figure, name, enemy.at),
                    say.Launch(figure.id, name, enemy.at),
                )
        elif not shots.why_no_shot(battle, figure, name, enemy):
            taken = shots.shot(battle, figure, name, enemy)
            near = (
                shots.under(battle, shots.splashed(battle, taken), figure.id) if gun.splash else []
            )
            worth = prices.shot(battle, taken) + prices.strays(battle, figure, name, near)
            yield worth, say.Shoot(figure.id, name, enemy.id)
            crowd = shots.under(battle, sight.template(battle.board, enemy.at, 1), figure.id)
            if (
                gun.burst != "never"
                and len(crowd) > 1
                and not shots.why_no_shot(battle, figure, name, enemy, burst=True)
            ):
                empties = gun.burst == "empties" and not figure.has("free_burst")
                worth = prices.strays(battle, figure, name, crowd) - _AN_EMPTY_GUN * empties
                yield worth, say.Burst(figure.id, name, enemy.id)


def best_shot(battle: Battle, figure: Figure, guns: Sequence[str]) -> tuple[float, Answer | None]:
    found = [plan for name in guns for plan in shots_with(battle, figure, name) if plan[0] > 0]
    return max(found, key=lambda plan: plan[0]) if found else (0.0, None)


class Planner:
    """`battle` is as it would be once the card has gone to the figure."""

    def __init__(
        self, battle: Battle, figure: Figure, stream: Stream, trial: Trial | None = None
    ) -> None:
        self.battle, self.figure, self.stream = battle, figure, stream
        self.stands = Stands(battle, figure)
        self.shot, self.attack = best_shot(battle, figure, shots.ready(figure))
        self.abilities = Abilities(self.stands, self.shot, stream, trial)
        self.step = 0.0
        """What its best move gains, as its last action."""

    def best(self, offers: Sequence[Offer]) -> Answer:
        return self.ranked(offers)[0]

    def ranked(self, offers: Sequence[Offer]) -> list[Answer]:
        open_ = [each for each in offers if not each.barred]
        plans = [plan for offer in open_ for plan in self._moves(offer)]
        for offer in open_:
            for worth, answer in self._others(offer):
                left = self.figure.actions - cost(self.figure, answer)
                plans.append((worth + self._rest(answer, left), answer))
        if not plans:
            return [next(answer for offer in open_ for answer in offer.options())]
        return [answer for _, answer in sorted(plans, key=lambda plan: -plan[0])]

    def _rest(self, answer: Answer, left: int) -> float:
        """What the actions after this one could gain."""
        if left < 1 or isinstance(answer, say.Hold | say.Watch | say.Aim | say.Draw):
            return 0
        return (left - 1) * self.shot + max(self.shot, self.step)

    def _moves(self, offer: Offer) -> Iterator[Plan]:
        battle, figure, kind = self.battle, self.figure, type(offer.answer)
        if not isinstance(offer, CellOffer) or kind not in (say.Move, say.Climb):
            return
        left, pace = figure.actions - 1, moves.pace(battle, figure)
        area = dry = offer.area & ~moves.contact(battle, figure)
        if kind is say.Move and moves.deep_water(battle, figure) & disc(figure.at, pace):
            dry &= moves.ways(battle, figure).dry
        patients = self.abilities.beside_the_wounded() & dry
        sample = partial(self.stands.sample, stream=self.stream)
        for cell in (*sample(dry), *sample(area & ~dry, count=2), *sample(patients, count=2)):
            shot, worth = self.stands.weigh(cell)
            worth -= _A_SWIM * (1 + figure.kit.total("armour")) * (not holds(dry, cell))
            self.step = max(self.step, worth - self.stands.here)
            onward = min(pace, self.stands.to_go(cell, bool(shot)))
            later = max(
                shot * bool(shots.ready(figure)), 0.9 * self.stands.assignment.pull * onward
            )
            if left and likes_to_fight(figure) and moves.gap(battle, figure, cell) <= pace:
                later = max(later, 0.2)
            if left and holds(patients, cell):
                later = max(later, 0.6 * WOUND)
            yield worth - self.stands.here + left * later - 0.01, offer.at(cell)

    def _others(self, offer: Offer) -> Iterator[Plan]:
        battle, figure, answer = self.battle, self.figure, offer.answer
        match answer:
            case say.Hold():
                yield 0, answer
            case say.Shoot() | say.Burst() | say.Launch() if self.attack and offer.covers(
                self.attack
            ):
                yield self.shot, self.attack
            case say.Aim() if self.attack and figure.actions > 1:
                aimed = battle.changed(figure.id, marks=figure.marks | {"aiming"})
                worth = best_shot(aimed, aimed.figures[figure.id], shots.ready(figure))[0]
                # One shot is also half the risk of running out.
                yield worth + 0.03 + (figure.actions - 2) * self.shot, answer
            case say.Watch() if moves.gap(battle, figure, figure.at) <= 24:
                yield 0.06 * any(not each.card for each in nearest_enemies(battle, figure)), answer
            case say.Fight() if isinstance(offer, TargetOffer):
                yield from self._fights(offer)
            case say.Reload():
                spare = max((figure.kit.guns[name].long for name in shots.ready(figure)), default=0)
                if figure.kit.guns[answer.gun].long > spare:
                    yield 0.2 if spare else 0.45, answer
            case say.Draw():
                yield from self._draw(answer)
            case say.Recover():
                odds = forecasts.of_recovery(battle, figure).chances
                gain = self.stands.shaken() + WOUND * (not figure.stands_guard)
                passes, lost = float(odds["pass"]), float(odds.get("lost", 0))
                wasted = (1 - passes) * self._rest(answer, figure.actions - 1)
                yield passes * gain - lost * prices.worth(battle, figure) - wasted, answer
            case say.Rest():
                yield self.stands.shaken() / figure.shock, answer
            case say.Use():
                yield from self.abilities.plans(offer, answer.ability)
            case say.Work() | say.Attend() | say.Assist():
                yield from ((self._job(each), each) for each in offer.options())

    def _fights(self, offer: TargetOffer) -> Iterator[Plan]:
        battle, figure = self.battle, self.figure
        reach = moves.stride(battle, figure) + fights.reach(figure)
        for enemy in nearest_enemies(battle, figure):
            if distance(enemy.at, figure.at) <= reach and not offer.refusal(offer.on(enemy.id)):
                route = fights.charge(battle, figure, enemy)
                there = battle.changed(figure.id, at=route.path[-1]) if route else battle
                worth = prices.fight(there, there.figures[figure.id], enemy)
                moved = self.stands.gain(route.path[-1]) if route else 0
                # Unless it wins, it is left with nothing to do.
                stuck = 0.5 * self._rest(offer.answer, figure.actions - 1)
                yield worth + 0.7 * moved - stuck, offer.on(enemy.id)

    def _draw(self, answer: say.Draw) -> Iterator[Plan]:
        battle = self.battle.changed(self.figure.id, in_hand=answer.gun)
        figure = battle.figures[self.figure.id]
        if answer.gun in shots.ready(figure) or answer.gun == figure.team_gun:
            worth = best_shot(battle, figure, [answer.gun])[0]
            held = figure.kit.guns.get(self.figure.in_hand)
            spent = not held or self.figure.in_hand not in [
                *shots.ready(self.figure),
                *figure.empty,
            ]
            spent = spent and self.figure.in_hand != figure.team_gun
            spent |= figure.empty.get(self.figure.in_hand, 0) > 2
            longer = held and figure.kit.guns[answer.gun].long > held.long and not self.shot
            yield worth * (figure.actions - 1) + 0.3 * spent + 0.15 * bool(longer) - 0.05, answer

    def _job(self, answer: Answer) -> float:
        battle, figure = self.battle, self.figure
        heavy = figure.team_gun
        match answer:
            case say.Work(job="take" | "search"):
                near = jobs.tokens_for(battle, figure, answer.job)
                sorts = {each.sort for each in near if jobs.where(battle, each) == answer.at}
                return _THE_JOB if sorts & assignments.wanted(battle, figure.seat) else -1
            case say.Attend(chore="arm") | say.Assist(favour="trade"):
                return 2 * _THE_JOB
            case say.Attend(chore="set_up"):
                return (
                    3 * best_shot(battle, figure, [heavy])[0] * (self.stands.assignment.pull < 0.07)
                )
            case say.Attend(chore="pack_up") if not self.shot and moves.is_helped(battle, figure):
                return 0.02 * (battle.round - 2)
            case say.Attend(chore="abandon") if not (self.shot or moves.helper(battle, figure)):
                return 0.1
            case say.Assist(favour="free"):
                return WOUND
            case say.Assist(favour="serve") if battle.carried_by(answer.target):
                return 0.5
            case say.Work(job="mount"):
                return 0.1
        return -1
