"""Building a force for the computer, and telling whether two forces are alike."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, product
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from attrs import evolve

from engine.kernel.decisions import RefusedError
from engine.kernel.dice import Stream
from engine.kernel.marks import name_fault
from engine.kernel.walking import references
from engine.skirmish.definitions import Force

if TYPE_CHECKING:
    from engine.skirmish.rulebook import Skirmish

NEWLY_BUILT = "newly-built"
"""Asks for a force that the computer builds. No entry can have it as its id."""

_CHANGES = 120
_NEARLY_ALL = 0.85
"""The share of the points down to which a force may go while it is being changed."""
_REFITS_ONE_IN = 4


class _Named(Protocol):
    @property
    def name(self) -> str: ...


F = TypeVar("F", bound=Force)
N = TypeVar("N", bound=_Named)
T = TypeVar("T")


def mirrors(force: Force, others: Iterable[Force]) -> bool:
    """Whether any of the others has its name, or is made of the same entries under any names."""
    own = _make_up(force)
    return any(each.name == force.name or _make_up(each) == own for each in others)


def _make_up(force: Force) -> Counter[tuple[str, str]]:
    return Counter((kind, name) for _, kind, name in references(force))


def replaced(held: tuple[T, ...], place: int, new: T) -> tuple[T, ...]:
    return (*held[:place], new, *held[place + 1 :])


class Recruiter(ABC, Generic[F]):
    """Builds a force by many small changes, and keeps each that leaves it legal and dear enough.

    Most recruits are members of ready forces, since their authors gave them kit that goes
    together. A few are refitted from the whole catalogue, which brings in any pack's entries.
    """

    def __init__(
        self,
        rulebook: "Skirmish[Any]",
        content: Any,
        size: int,
        others: Sequence[F],
        stream: Stream,
    ) -> None:
        self._rulebook = rulebook
        self.size = size
        self.content = content
        self.others = others
        self.stream = stream
        self.ready: list[F] = list(getattr(content, rulebook.force_kind).values())

    def beginnings(self) -> Iterable[F]:
        """The forces that it might start from. Those that are not legal are passed over."""
        return self.ready

    @abstractmethod
    def changed(self, force: F) -> F:
        """The force with one random change, which need not be legal."""

    def refits(self) -> bool:
        """Roll for whether a recruit gets something from the catalogue."""
        return not self.stream.below(_REFITS_ONE_IN)

    def stranger(self, recruits: Sequence[N], present: Iterable[_Named]) -> N:
        """One of the recruits, with a name that nobody present has if there is such a one."""
        taken = {each.name for each in present}
        return self.stream.choice([each for each in recruits if each.name not in taken] or recruits)

    def build(self) -> F:
        name = self._name()
        for beginning in self.stream.shuffled(list(filter(self._is_legal, self.beginnings()))):
            renamed = evolve(beginning, name=name, text="", sample=None, size=self.size)
            force = self._worked_on(renamed)
            if not mirrors(force, self.others):
                return force
        kind = self._rulebook.force_kind
        raise RefusedError(f"No new {kind} of size {self.size} can be built from these packs.")

    def _is_legal(self, force: F) -> bool:
        return not any(self._rulebook.faults(self.content, force, self.size))

    def _worked_on(self, force: F) -> F:
        """It wanders for half of the changes, and then takes only those that spend no less."""
        spent = self._rulebook.cost(self.content, force)
        for step in range(_CHANGES):
            least = min(spent, self.size * _NEARLY_ALL) if step < _CHANGES // 2 else spent
            changed = self.changed(force)
            cost = self._rulebook.cost(self.content, changed)
            if least <= cost <= self.size and self._is_legal(changed):
                force, spent = changed, cost
        return force

    def _name(self) -> str:
        """The start of one ready force's name and the last word of another's, or else a number."""
        parted = [each.name.rsplit(" ", 1) for each in self.ready if " " in each.name]
        mixed = sorted({f"{first[0]} {last[1]}" for first, last in product(parted, parted)})
        numbered = (f"Company {number}" for number in count(1))
        names: Iterator[str] = chain(self.stream.shuffled(mixed), numbered)
        taken = {each.name for each in (*self.ready, *self.others)}
        return next(name for name in names if name not in taken and not name_fault(name))
