"""What a skirmish asks of a side: orders on the board, or a choice from a short list.

An order names its `figure`. One that is aimed has a cell `at` or a figure as its `target`, and an
`Offer` holds it with that left blank. The screen makes a command of each offer.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any, ClassVar

from attrs import evolve, fields, frozen

from engine.board.cells import Area, Cell, cells, holds
from engine.kernel.decisions import Advice, Answer, Decision, LazyOptions, Menu, Seat, Verb
from engine.kernel.derived import lazy
from engine.skirmish.state import NOWHERE, Battle, FigureId


class SkirmishAnswer(Answer):
    """A rulebook's own family starts with a copy of these `variants`."""

    __slots__ = ()

    variants: ClassVar[dict[str, Any]] = {}


@frozen
class Place(SkirmishAnswer):
    """While deploying, put a figure somewhere else."""

    secret = True

    figure: FigureId
    at: Cell = NOWHERE


@frozen
class Done(SkirmishAnswer):
    """Give no more orders in this decision's phase or activation."""


@frozen
class Decline(SkirmishAnswer):
    """Let a chance go by."""


@frozen
class Accept(SkirmishAnswer):
    """Take a chance that is offered."""


def _aimed(answer: Any, **aim: object) -> Answer:
    aimed: Answer = evolve(answer, **aim)
    return aimed


class Offer:
    """An order that needs no aim. If it is `barred`, that is the reason."""

    def __init__(self, answer: Answer, barred: str | None = None) -> None:
        self.answer = answer
        self.barred = barred

    def options(self) -> Sequence[Answer]:
        return () if self.barred else (self.answer,)

    def covers(self, answer: Answer) -> bool:
        return answer == self.answer

    def refusal(self, answer: Any) -> str | None:
        """Why an answer that this offer covers is illegal, or None if it is legal."""
        return self.barred


class CellOffer(Offer):
    """An order that is aimed at a cell of `area`. `why_not` explains any other."""

    def __init__(
        self,
        answer: Answer,
        area: Callable[[], Area],
        why_not: Callable[[Cell], str],
        barred: str | None = None,
    ) -> None:
        super().__init__(answer, barred)
        self._area = area
        self._why_not = why_not

    @lazy
    def area(self) -> Area:
        return 0 if self.barred else self._area()

    def at(self, cell: Cell) -> Answer:
        return _aimed(self.answer, at=cell)

    def options(self) -> Sequence[Answer]:
        return LazyOptions(self.at, list(cells(self.area)))

    def covers(self, answer: Answer) -> bool:
        return type(answer) is type(self.answer) and _aimed(answer, at=NOWHERE) == self.answer

    def refusal(self, answer: Any) -> str | None:
        return self.barred or (None if holds(self.area, answer.at) else self._why_not(answer.at))


class TargetOffer(Offer):
    """An order that is aimed at any figure on the board against which `why_not` has nothing."""

    def __init__(
        self,
        answer: Answer,
        battle: Battle[Any],
        why_not: Callable[[Any], str | None],
        barred: str | None = None,
    ) -> None:
        super().__init__(answer, barred)
        self._battle = battle
        self._why_not = why_not

    @lazy
    def targets(self) -> Sequence[FigureId]:
        present = () if self.barred else self._battle.present
        return [each.id for each in present if not self._why_not(each)]

    def on(self, target: FigureId) -> Answer:
        return _aimed(self.answer, target=target)

    def options(self) -> Sequence[Answer]:
        return [self.on(target) for target in self.targets]

    def covers(self, answer: Answer) -> bool:
        return type(answer) is type(self.answer) and _aimed(answer, target="") == self.answer

    def refusal(self, answer: Any) -> str | None:
        target = self._battle.figures.get(answer.target)
        if self.barred or not (target and target.on_board):
            return self.barred or "There is nobody there."
        return self._why_not(target)


@frozen(slots=False, kw_only=True)
class Orders(Decision):
    """A decision that is made on the board. `battle` is as its seat sees it."""

    battle: Battle[Any]
    seat: Seat

    out_of_turn: ClassVar[bool] = False

    @abstractmethod
    def figures(self) -> Sequence[FigureId]:
        """The figures that can be given an order. There is always at least one."""

    @abstractmethod
    def offers_to(self, figure: FigureId) -> Iterable[Offer]:
        """All that one of the `figures` might be told, the barred too. It must be cheap."""

    def offers_to_all(self) -> Iterable[Offer]:
        """The offers that name no figure, such as being done."""
        return ()

    def why_idle(self, figure: FigureId) -> str:
        """Why a figure is not one of the `figures`."""
        return "That figure cannot be given an order just now."

    @lazy
    def _offers(self) -> dict[FigureId, Sequence[Offer]]:
        return {}

    def offers(self, figure: FigureId) -> Sequence[Offer]:
        """The offers to a figure or, given no figure, `offers_to_all`."""
        if figure not in self._offers:
            self._offers[figure] = list(self.offers_to(figure) if figure else self.offers_to_all())
        return self._offers[figure]

    def verbs(self) -> Sequence[Verb]:
        verbs = (
            Verb(type(offer.answer), figure)
            for figure in (*self.figures(), "")
            for offer in self.offers(figure)
            if not offer.barred
        )
        return list(dict.fromkeys(verbs))

    def options(self, verb: Verb) -> Sequence[Answer]:
        offers = (each for each in self.offers(verb.figure) if type(each.answer) is verb.kind)
        found = [each.options() for each in offers]
        return found[0] if len(found) == 1 else [answer for each in found for answer in each]

    def refusal(self, answer: Answer) -> str | None:
        figure = answer.figure
        if figure and figure not in self.figures():
            return self.why_idle(figure) if figure in self.battle.figures else "No such figure."
        offer = next((each for each in self.offers(figure) if each.covers(answer)), None)
        return offer.refusal(answer) if offer else "That cannot be done just now."

    def __getstate__(self) -> dict[str, Any]:
        """Pickle only the fields, since the cached offers hold functions."""
        return {each.name: getattr(self, each.name) for each in fields(type(self))}


@frozen(slots=False, kw_only=True)
class Directing(Orders):
    """A rule that is under way wants a cell of `area` for one figure."""

    figure: FigureId
    area: Area
    optional: bool = False
    out_of_turn: ClassVar[bool] = True

    def figures(self) -> Sequence[FigureId]:
        return [self.figure]

    def offers_to_all(self) -> Iterable[Offer]:
        return [Offer(Decline())] if self.optional else []


@frozen
class Choice(Menu):
    """A decision that is put as a list. The first of the `listed` is the one that spends nothing.

    If the rulebook has a standing order for the `subject`, that may answer it, by the `gains`.
    """

    battle: Battle[Any]
    seat: Seat
    subject: str
    listed: tuple[Answer, ...] = (Decline(), Accept())
    gains: tuple[Fraction, ...] = ()
    """For each answer after the first, the chance that it adds of things going well."""
    figure: FigureId = ""
    """The figure that the choice is about."""
    target: FigureId = ""

    @property
    def topic(self) -> str:
        return self.subject

    def choices(self) -> Sequence[Answer]:
        return self.listed

    def advice(self, threshold: Fraction) -> Advice:
        ranked = [Advice(*each) for each in zip(self.listed[1:], self.gains, strict=False)]
        best = max(ranked, key=lambda each: each.gain, default=Advice(self.declined, Fraction(0)))
        return next((each for each in ranked if each.gain >= threshold), best)
