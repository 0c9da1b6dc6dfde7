"""Every order that a figure might be given, with whatever bars it."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from engine.board.cells import Area, Cell, area_of, holds
from engine.heroes import answers as say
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
    vaults,
)
from engine.heroes.state import Battle, Figure
from engine.kernel.decisions import Answer
from engine.skirmish.decisions import CellOffer, Offer, TargetOffer
from engine.skirmish.ground import why_no_room
from engine.skirmish.state import FigureId

_ENGAGED = "It is locked in Close Combat."
OUT_OF_REACH = "That is not within reach."


def cost(figure: Figure, answer: Answer) -> int:
    """The actions that an order takes."""
    match answer:
        case say.Hold() | say.KeepTwo():
            return 0
        case say.Rest():
            return 2
        case say.Reload():
            return max(1, min(2 + figure.kit.total("reload"), 3))
        case say.Use():
            return figure.kit.abilities[answer.ability].actions
        case say.Work(_, what) | say.Attend(_, what) | say.Assist(_, what):
            return jobs.ACTIONS.get(what, 1)
    return 1


def why_no_fight(
    battle: Battle, figure: Figure, ways: Callable[[], moves.Ways], target: Figure
) -> str | None:
    if not battle.opposed(figure, target):
        return "That is a friend."
    if fights.is_engaged(battle, figure):
        return None if target in fights.foes(battle, figure) else "It must fight whoever holds it."
    if "buried" in target.marks:
        return sight.why_unfound(figure, target)
    if fights.in_reach(battle, figure, target):
        return sight.why_unfound(figure, target)
    if rooted := moves.why_rooted(battle, figure):
        return rooted
    if fights.approach(battle, figure, target, ways()) is None:
        return f"It cannot get to grips in a move of {moves.stride(battle, figure)}."
    return None


class Offers:
    """All that one figure might be told, in a battle where the card has already gone to it."""

    def __init__(self, battle: Battle, figure: Figure) -> None:
        self.battle, self.figure = battle, figure
        self.ways = cache(partial(moves.ways, battle, figure))
        self.engaged = fights.is_engaged(battle, figure)
        self.why_no_fight = partial(why_no_fight, battle, figure, self.ways)
        self.duty, self.reason = self._duty()

    def _duty(self) -> tuple[type[Answer] | None, str]:
        """The only kind of order that it may be given, if there is just one, and why."""
        figure, fresh = self.figure, "recovered" not in self.figure.used_this_turn
        if figure.helpless:
            return say.Recover if fresh else say.Hold, "It is Helpless."
        if self.engaged and "fought" not in figure.used_this_turn and figure.actions:
            return say.Fight, "It is in Close Combat, and must fight first."
        if figure.prone:
            rolls = fresh and figure.actions and not self.engaged
            return say.Recover if rolls else say.Hold, "It is down, and must first get up."
        if (
            figure.has("must_charge")
            and moves.may_engage(figure)
            and figure.actions
            and not all(map(self.why_no_fight, self.battle.enemies(figure.seat)))
        ):
            return say.Fight, "It must charge."
        return None, ""

    def bar(self, answer: Answer, *reasons: str | bool | None) -> str | None:
        if self.duty and not isinstance(answer, self.duty):
            return self.reason
        if (needed := cost(self.figure, answer)) > self.figure.actions:
            return f"That takes {needed} actions." if needed > 1 else "It has no action left."
        return next((each for each in reasons if isinstance(each, str) and each), None)

    def plain(self, answer: Answer, *reasons: str | bool | None) -> Offer:
        return Offer(answer, self.bar(answer, *reasons))

    def __iter__(self) -> Iterator[Offer]:
        battle, figure = self.battle, self.figure
        yield from self._moves()
        yield from self._shots()
        spent = not (self.engaged or moves.may_engage(figure)) or "fought" in figure.used_this_turn
        fight = say.Fight(figure.id)
        barred = self.bar(fight, spent and "It can start no more Close Combats this turn.")
        yield TargetOffer(fight, battle, self.why_no_fight, barred)
        yield from self._recoveries()
        yield from self._uses()
        yield from self._jobs()
        yield self.plain(say.Hold(figure.id))
        yield from self._twos()

    def _twos(self) -> Iterator[Offer]:
        """Even a figure that must fight or get up first can keep its Two for what follows."""
        figure = self.figure
        kinds: dict[say.TwoFor, object] = {
            "shoot": figure.kit.guns,
            "close": True,
            "recovery": figure.shock or figure.prone or figure.helpless,
        }
        open_ = [kind for kind, fits in kinds.items() if fits and checks.has_two_dice(figure, kind)]
        if len(open_) > 1 and figure.actions and self.duty is not say.Hold:
            yield from (Offer(say.KeepTwo(figure.id, kind)) for kind in open_)

    def _moves(self) -> Iterator[Offer]:
        battle, figure = self.battle, self.figure
        held = _ENGAGED if self.engaged else moves.why_rooted(battle, figure)
        walk, creep = say.Move(figure.id), say.Creep(figure.id)
        far = partial(self._why_far, moves.stride(battle, figure))
        yield CellOffer(walk, lambda: self.ways().area, far, self.bar(walk, held))
        seen = not moves.can_creep(battle, figure)
        barred = self.bar(
            creep,
            held,
            "mounted" in figure.marks and "Nobody creeps on a mount.",
            seen and f"An enemy is within {moves.CREEPING_RANGE}.",
        )
        far = partial(self._why_far, moves.stride(battle, figure, creeping=True))
        yield CellOffer(creep, lambda: moves.ways(battle, figure, True).area, far, barred)
        jump = say.Jump(figure.id)
        yield CellOffer(
            jump,
            lambda: area_of(vaults.jumps(battle, figure)),
            lambda _: "A jump needs a straight run-up as long as itself, and room to land.",
            self.bar(jump, held),
        )
        if area := vaults.climbs(battle, figure):
            yield self._at(say.Climb(figure.id), area, held)

    def _why_far(self, cells: int, cell: Cell) -> str:
        battle = self.battle
        if no_room := why_no_room(battle, cell):
            return no_room
        if not moves.may_engage(self.figure) and holds(moves.contact(battle, self.figure), cell):
            return "It can start no more Close Combats this turn."
        straight = "straight " if battle.scenario.straight_moves else ""
        most = moves.towable(battle, self.figure, cells)
        return f"It cannot get there in a {straight}move of {most}."

    def _at(self, answer: Answer, area: Area, *reasons: str | bool | None) -> Offer:
        return CellOffer(answer, lambda: area, lambda _: OUT_OF_REACH, self.bar(answer, *reasons))

    def _shots(self) -> Iterator[Offer]:
        battle, figure = self.battle, self.figure
        serving = moves.is_serving(battle, figure) and "It has its hands full with the team."
        busy = _ENGAGED if self.engaged else serving
        for name, gun in figure.kit.guns.items():
            barred = self.bar(say.Shoot(figure.id, name), busy, shots.why_silent(figure, name))
            if gun.pattern != "single":
                refusal = partial(blasts.why_no_launch, battle, figure, name)
                area = partial(blasts.marks, battle, figure, name)
                yield CellOffer(say.Launch(figure.id, name), area, _surely(refusal), barred)
                continue
            why_not = partial(shots.why_no_shot, battle, figure, name)
            yield TargetOffer(say.Shoot(figure.id, name), battle, why_not, barred)
            if gun.burst != "never":
                why_not = partial(why_not, burst=True)
                yield TargetOffer(say.Burst(figure.id, name), battle, why_not, barred)
        if figure.kit.guns:
            late = figure.taken > 0 and "That must be its first action."
            silent = not shots.ready(figure) and "It has no gun ready."
            yield self.plain(say.Aim(figure.id), busy, late, silent)
            yield self.plain(say.Watch(figure.id), busy, late, silent)
        for name in activation.reloadable(figure):
            yield self.plain(say.Reload(figure.id, name), self.engaged and _ENGAGED)
        for name in () if figure.has("guns_ready") else figure.kit.carried:
            if name != figure.in_hand:
                yield self.plain(say.Draw(figure.id, name))

    def _recoveries(self) -> Iterator[Offer]:
        figure = self.figure
        held = self.engaged and not figure.helpless and _ENGAGED
        if "cornered" in figure.used_this_turn and not figure.helpless:
            held = held or "It began its go in Close Combat."
        if figure.shock or figure.prone or figure.helpless:
            tried = "recovered" in figure.used_this_turn and "It gets one try a turn."
            yield self.plain(say.Recover(figure.id), held, tried)
        if figure.shock:
            yield self.plain(say.Rest(figure.id), held)

    def _uses(self) -> Iterator[Offer]:
        battle, figure = self.battle, self.figure
        for name, ability in figure.kit.triggered("used"):
            use, spent = (
                say.Use(figure.id, name),
                not uses.has_uses(figure, name) and "It is used up.",
            )
            if ability.target in ("none", "cell"):
                spent = spent or (
                    uses.does_nothing(battle, figure, ability, None)
                    and "That would do nothing now."
                )
            if ability.target == "none":
                yield self.plain(use, spent)
            elif ability.target == "cell":
                area = partial(uses.cells_for, battle, figure, name)
                refusal = _surely(partial(uses.why_not_at, battle, figure, name))
                yield CellOffer(use, area, refusal, self.bar(use, spent))
            else:
                why_not = partial(uses.why_not_on, battle, figure, name)
                yield TargetOffer(use, battle, why_not, self.bar(use, spent))

    def _jobs(self) -> Iterator[Offer]:
        battle, figure, held = self.battle, self.figure, self.engaged and _ENGAGED
        for job, area in jobs.work(battle, figure):
            yield self._at(say.Work(figure.id, job), area, held)
        for chore, barred in jobs.chores(battle, figure):
            yield self.plain(say.Attend(figure.id, chore), held, barred)
        favours = list(jobs.favours(battle, figure))
        for favour in dict.fromkeys(each for each, _ in favours):
            assist = say.Assist(figure.id, favour)
            why_not = partial(_among, [other.id for each, other in favours if each == favour])
            yield TargetOffer(assist, battle, why_not, self.bar(assist, held))


def _surely(why_not: Callable[[Cell], str | None]) -> Callable[[Cell], str]:
    return lambda cell: why_not(cell) or OUT_OF_REACH


def _among(allowed: Sequence[FigureId], figure: Figure) -> str | None:
    return None if figure.id in allowed else "That cannot be done for that figure."
