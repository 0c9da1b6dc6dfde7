"""The decisions that are made on the board: deploying, daring, acting and mending."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from typing import Self

from engine.board.cells import Area, bit, cells, corners_within, holds
from engine.frontier import answers as an
from engine.frontier.decisions.best_attack import best_attack
from engine.frontier.decisions.repertoire import ACTIONS, ActionPoints, Repertoire
from engine.frontier.queries import space, strides
from engine.frontier.queries.stats import has_trait
from engine.frontier.state import Activation, Battle, Figure, FigureId, Status
from engine.kernel.decisions import Advice, Answer, Decision, LazyOptions, Question, Seat, Verb
from engine.kernel.derived import fast_evolve, lazy

DARING_IN_TURN = "A standing Pioneer may dare once a Round, before acting, with 1 Moxie at most."


@lru_cache(256)
def _action_verbs(figure: FigureId) -> tuple[Verb, ...]:
    return tuple(Verb(kind, figure) for kind in ACTIONS)


class Acting(Decision):
    """Choose an action for one of the Pioneers in `points_by_figure`, or end its activation.

    With `may_pass`, the whole Posse's turn can be ended instead.
    """

    def __init__(
        self,
        battle: Battle,
        seat: Seat,
        points_by_figure: Mapping[FigureId, ActionPoints],
        may_pass: bool = False,
    ) -> None:
        self.battle = battle
        self.seat = seat
        self.points_by_figure = points_by_figure
        self.may_pass = may_pass
        self._repertoires: dict[FigureId, Repertoire] = {}

    def repertoire(self, figure: FigureId) -> Repertoire:
        if figure not in self._repertoires:
            pioneer = self.battle.figures[figure]
            self._repertoires[figure] = Repertoire(
                self.battle, pioneer, self.points_by_figure[figure]
            )
        return self._repertoires[figure]

    @lazy
    def daring(self) -> "Daring | None":
        """Who may dare now, in a Stage where that is done in the Posse's turn."""
        battle = self.battle
        may_dare = battle.stage.orders_first and self.may_pass and not battle.activation
        return Daring(battle, self.seat) if may_dare else None

    def _endings(self) -> Sequence[Answer]:
        ends = [an.EndActivation(figure) for figure in self.points_by_figure]
        return [*ends, an.Pass()] if self.may_pass else ends

    @lazy
    def _ending_by_verb(self) -> Mapping[Verb, Answer]:
        return {Verb(type(end), end.figure): end for end in self._endings()}

    def verbs(self) -> Sequence[Verb]:
        verbs = list(self._ending_by_verb)
        for figure in self.points_by_figure:
            verbs += _action_verbs(figure)
        if self.daring:
            verbs += [Verb(an.Dare, figure) for figure in self.daring.figures]
        return verbs

    def options(self, verb: Verb) -> Sequence[Answer]:
        if verb.kind in ACTIONS:
            return self.repertoire(verb.figure).options(verb.kind)
        if verb.kind is an.Dare and self.daring:
            return self.daring.options(verb)
        return [self._ending_by_verb[verb]] if verb in self._ending_by_verb else []

    def refusal(self, answer: Answer) -> str | None:
        if (
            isinstance(answer, an.Action | an.EndActivation)
            and answer.figure not in self.points_by_figure
        ):
            return self.absence(answer.figure)
        if isinstance(answer, an.Action):
            return self.repertoire(answer.figure).refusal(answer)
        if isinstance(answer, an.Dare) and self.daring:
            return self.daring.refusal(answer) and DARING_IN_TURN
        if answer in self._ending_by_verb.values():
            return None
        return "A Pioneer must act now, or decline to."

    def absence(self, figure: FigureId) -> str:
        """Why a figure is not among those who can act."""
        pioneer = self.battle.figures.get(figure)
        if pioneer is None or pioneer.sheet.seat != self.seat or pioneer.is_ward:
            return "That figure is not yours to command."
        if not pioneer.on_board:
            return f"{pioneer.sheet.name} is out of the fight."
        if self.may_pass and figure in self.battle.acted:
            return f"{pioneer.sheet.name} has already acted this Round."
        active = self.battle.figures[next(iter(self.points_by_figure))]
        return f"{active.sheet.name} must finish first."


class Interrupting(Acting, Question):
    """Spend Overwatch on one action in the middle of a Hostile's activation, or hold it."""

    declined = an.Pass()

    def __init__(self, battle: Battle, watcher: Figure, hostile: FigureId, in_sight: bool) -> None:
        # The odds on offer must count the abilities that hold only on Overwatch.
        activation = Activation(watcher.id, "overwatch", watcher.overwatch, free_move=False)
        battle = fast_evolve(battle, activations=(*battle.activations, activation))
        super().__init__(battle, watcher.sheet.seat, {watcher.id: ActionPoints(watcher.overwatch)})
        self.watcher = watcher.id
        self.hostile = hostile
        self.in_sight = in_sight

    @property
    def topic(self) -> str:
        return "overwatch" if self.in_sight else "unseen"

    def _endings(self) -> Sequence[Answer]:
        return [an.Pass(), an.LetGo()]

    def advice(self, threshold: Fraction) -> Advice:
        """The attack on the Hostile likeliest to wound it, of those that put no friend at risk."""
        repertoire, hostile = self.repertoire(self.watcher), self.battle.figures[self.hostile]
        pounces = has_trait(self.battle, repertoire.figure, "pounces", hostile)
        best = best_attack(repertoire, hostile, may_charge=pounces)
        return Advice(best.action, best.wound) if best else Advice(self.declined, Fraction())


class Choosing(Decision):
    """Pick one of a seat's figures for something, or pass."""

    kind: type[Answer]
    rule: str
    """What can be done, for refusing anything else."""

    def __init__(self, battle: Battle, seat: Seat) -> None:
        self.battle = battle
        self.seat = seat
        self.figures = {figure.id: figure for figure in battle.posse(seat) if self._fits(figure)}

    @classmethod
    def next_in(cls, battle: Battle) -> Self | None:
        """The decision of the first seat that has not passed and has someone to pick."""
        decisions = (cls(battle, seat) for seat in battle.seats if seat not in battle.passed)
        return next((decision for decision in decisions if decision.figures), None)

    @abstractmethod
    def _fits(self, figure: Figure) -> bool: ...

    @abstractmethod
    def _options_for(self, figure: Figure) -> Sequence[Answer]: ...

    def verbs(self) -> Sequence[Verb]:
        return [Verb(an.Pass), *(Verb(self.kind, figure) for figure in self.figures)]

    def options(self, verb: Verb) -> Sequence[Answer]:
        return self._options_for(self.figures[verb.figure]) if verb.figure else [an.Pass()]

    def refusal(self, answer: Answer) -> str | None:
        if answer == an.Pass():
            return None
        figure = self.figures.get(answer.figure)
        return None if figure and answer in self._options_for(figure) else self.rule


class Deploying(Choosing):
    """Move Pioneers about the camp before the Hostiles arrive. An ally found elsewhere stays."""

    kind = an.Deploy
    rule = "Until the Posse rides out, its figures can only be placed in the camp."

    @lazy
    def room(self) -> Area:
        battle = self.battle
        return battle.stage.camp.area & battle.board.ground & ~space.occupied(battle)

    def room_for(self, figure: Figure) -> Area:
        """Where one figure may be put, which for a large one is less than `room`."""
        if (size := figure.sheet.size) == 1:
            return self.room
        free = corners_within(self.room | figure.area, size) & ~bit(figure.at)
        return free & strides.standable(self.battle.board, size)

    def _fits(self, figure: Figure) -> bool:
        afield = figure.sheet.part == "ally" and not figure.area & self.battle.stage.camp.area
        return figure.on_board and not afield

    def _options_for(self, figure: Figure) -> Sequence[Answer]:
        return LazyOptions(partial(an.Deploy, figure.id), list(cells(self.room_for(figure))))

    def refusal(self, answer: Answer) -> str | None:
        if isinstance(answer, an.Deploy) and answer.figure in self.figures:
            room = self.room_for(self.figures[answer.figure])
            return None if holds(room, answer.at) else "Deploy on a free cell of the camp."
        return super().refusal(answer)


class Daring(Choosing):
    """Try a Pioneer's Grit for an Audacious Action."""

    kind = an.Dare
    rule = "Before initiative a standing Pioneer can only dare, once, with 1 Moxie at most."

    def _fits(self, figure: Figure) -> bool:
        too_late = figure.id in self.battle.dared or figure.id in self.battle.acted
        return figure.standing and not figure.is_familiar and not too_late

    def _options_for(self, figure: Figure) -> Sequence[Answer]:
        return [an.Dare(figure.id, moxie) for moxie in range(min(figure.moxie, 1) + 1)]


class Mending(Choosing):
    """Spend FRAK on Wounds between Stages. A familiar that has fallen stays fallen."""

    kind = an.Mend
    rule = "Between Stages, FRAK can only mend the Wounds of those who ride on."

    def _fits(self, figure: Figure) -> bool:
        fallen = figure.status is Status.NIXED and not figure.is_familiar
        present = fallen or figure.status in (Status.DEPLOYED, Status.WAITING)
        return present and figure.wounds > 0 and self.battle.frak[self.seat] > 0

    def _options_for(self, figure: Figure) -> Sequence[Answer]:
        return [an.Mend(figure.id)]
