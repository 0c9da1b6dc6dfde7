"""The best next order for one figure. Each is priced with what the rest of its actions could do."""

from collections.abc import Iterator, Sequence
from functools import partial

from engine.board.cells import Cell, bit, disc, distance, holds
from engine.heroes import answers as say
from engine.heroes import forecasts
from engine.heroes.definitions import effects as fx
from engine.heroes.offers import cost
from engine.heroes.orders import Commanding
from engine.heroes.queries import (
    activation,
    blasts,
    checks,
    fights,
    jobs,
    moves,
    shots,
    sight,
    uses,
)
from engine.heroes.state import Battle, Figure
from engine.heroes.tactician import assignments, hand, prices
from engine.heroes.tactician.prices import SHOCK, WOUND
from engine.heroes.tactician.stands import Stands, likes_to_fight
from engine.kernel.decisions import Answer
from engine.kernel.dice import Stream
from engine.skirmish.decisions import CellOffer, Offer, TargetOffer

Plan = tuple[float, Answer]

_TARGETS_WEIGHED = 5
_AN_EMPTY_GUN = 0.25
_THE_JOB = 3.0
_A_SWIM = 0.3


def command(orders: Commanding, stream: Stream) -> Answer:
    battle, seat = orders.battle, orders.seat
    if battle.active and battle.plans[seat] and activation.has_ace(battle, seat):
        wanted = hand.ace(battle, seat)
        if wanted and wanted != battle.plans[seat]:
            return say.Replan()
    name = hand.pick(battle, [battle.figures[each] for each in orders.figures()]).id
    battle = activation.supposing(battle, name)
    return Planner(battle, battle.figures[name], stream).best(orders.offers(name))


def nearest_enemies(battle: Battle, figure: Figure) -> list[Figure]:
    enemies = sorted(battle.enemies(figure.seat), key=lambda each: distance(each.at, figure.at))
    return enemies[:_TARGETS_WEIGHED]


def shots_with(battle: Battle, figure: Figure, name: str) -> Iterator[Plan]:
    """What a gun could do from where it stands, if it were ready."""
    gun = figure.kit.guns[name]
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

    def __init__(self, battle: Battle, figure: Figure, stream: Stream) -> None:
        self.battle, self.figure, self.stream = battle, figure, stream
        self.stands = Stands(battle, figure)
        self.here = self.stands.weigh(figure.at)[1]
        self.shot, self.attack = best_shot(battle, figure, shots.ready(figure))
        self.step = 0.0
        """What its best move gains, as its last action."""

    def best(self, offers: Sequence[Offer]) -> Answer:
        open_ = [each for each in offers if not each.barred]
        plans = [plan for offer in open_ for plan in self._moves(offer)]
        for offer in open_:
            for worth, answer in self._others(offer):
                left = self.figure.actions - cost(self.figure, answer)
                plans.append((worth + self._rest(answer, left), answer))
        if not plans:
            return next(answer for offer in open_ for answer in offer.options())
        return max(plans, key=lambda plan: plan[0])[1]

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
        sample = partial(self.stands.sample, stream=self.stream)
        for cell in (*sample(dry), *sample(area & ~dry, count=2)):
            shot, worth = self.stands.weigh(cell)
            worth -= _A_SWIM * (1 + figure.kit.total("armour")) * (not holds(dry, cell))
            self.step = max(self.step, worth - self.here)
            onward = min(pace, self.stands.to_go(cell, bool(shot)))
            later = max(
                shot * bool(shots.ready(figure)), 0.9 * self.stands.assignment.pull * onward
            )
            if left and likes_to_fight(figure) and moves.gap(battle, figure, cell) <= pace:
                later = max(later, 0.2)
            yield worth - self.here + left * later - 0.01, offer.at(cell)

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
                gain = self._shaken() + WOUND * (not figure.stands_guard)
                passes, lost = float(odds["pass"]), float(odds.get("lost", 0))
                wasted = (1 - passes) * self._rest(answer, figure.actions - 1)
                yield passes * gain - lost * prices.worth(battle, figure) - wasted, answer
            case say.Rest():
                yield self._shaken() / figure.shock, answer
            case say.Use():
                yield from self._uses(offer, answer)
            case say.Work() | say.Attend() | say.Assist():
                yield from ((self._job(each), each) for each in offer.options())

    def _shaken(self) -> float:
        """What being rid of its Shock is worth."""
        counted = -sum(each.by for each in checks.hindrance(self.figure) if each.rule == "shock")
        return (0.2 + self.stands.assignment.pull * 3) * counted

    def _fights(self, offer: TargetOffer) -> Iterator[Plan]:
        battle, figure = self.battle, self.figure
        reach = moves.stride(battle, figure) + fights.reach(figure)
        for enemy in nearest_enemies(battle, figure):
            if distance(enemy.at, figure.at) <= reach and not offer.refusal(offer.on(enemy.id)):
                route = fights.charge(battle, figure, enemy)
                there = battle.changed(figure.id, at=route.path[-1]) if route else battle
                worth = prices.fight(there, there.figures[figure.id], enemy)
                moved = self.stands.weigh(route.path[-1])[1] - self.here if route else 0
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

    def _uses(self, offer: Offer, use: say.Use) -> Iterator[Plan]:
        battle, figure = self.battle, self.figure
        ability = figure.kit.abilities[use.ability]
        sure = float(uses.reliability(battle, figure, use.ability, ability))
        options: Sequence[Answer] = ()
        if isinstance(offer, CellOffer):
            aimed = (offer.at(each.at) for each in nearest_enemies(battle, figure))
            options = [
                e
                for e in aimed
                if not uses.why_not_at(battle, figure, use.ability, e.at or figure.at)
            ]
        else:
            options = offer.options()
        for answer in options:
            assert isinstance(answer, say.Use)
            target = battle.figures.get(answer.target)
            worth = sum(self._effect(each, target, answer.at) for each in ability.effects)
            yield sure * worth - 0.02, answer

    def _effect(self, effect: fx.Effect, target: Figure | None, at: Cell) -> float:
        battle, figure = self.battle, self.figure
        whom = target if effect.to == "target" and target else figure

        def tally(area: int) -> float:
            covered = shots.under(battle, area, figure.id)
            return sum(1 if battle.opposed(figure, each) else -1 for each in covered)

        match effect:
            case fx.Heal():
                return max(WOUND * bool(whom.wounds), SHOCK * whom.shock * effect.or_calms)
            case fx.Calm():
                return self._shaken() if whom is figure else 0.2 * whom.shock
            case fx.Rally():
                return 0.5 * self._shaken() - 0.1
            case fx.Shock() if effect.to == "all_near":
                return SHOCK * tally(sight.template(battle.board, figure.at, min(effect.within, 4)))
            case fx.Spray():
                return 0.2 * tally(sight.template(battle.board, figure.at, 1))
            case fx.Repel():
                return 0.12 * tally(sight.template(battle.board, at, 1) | bit(at))
            case fx.Grab() if figure.actions > 1:
                return 0.08
            case fx.Daunt() if not whom.helpless:
                return 0.2 * prices.worth(battle, whom)
            case fx.Summon() if moves.gap(battle, figure, figure.at) <= 24:
                return 1.0
            case fx.Dash():
                # It is free, so it goes last unless it opens up a shot.
                return 0.03 if figure.actions < 1 or not self.shot else -1
            case fx.ShiftShape() if moves.gap(battle, figure, figure.at) <= moves.WALK:
                return 0.1
            case fx.Hide() | fx.Shield() if figure.actions == 1:
                return 0.07
        return 0
