"""The builder of a force. A rulebook's `Form` lists its rows, from the few kinds here."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from attrs import evolve, frozen

from engine.kernel.marks import name_fault
from engine.skirmish.definitions import Force
from engine.skirmish.rulebook import Skirmish
from tui.pages.almanac import Chapter
from tui.toolkit.list_page import ListPage
from tui.toolkit.menu import Item, cycled
from tui.toolkit.shell import Shell
from tui.toolkit.text import Line, Part, Span, line
from tui.toolkit.text_input import TextInput

F = TypeVar("F", bound=Force)
T = TypeVar("T")

Rows = Callable[[], Iterable[Item]]
_MOST_FAULTS_SHOWN = 3


class Option(NamedTuple):
    """Something that can be picked, and the text shown beside it."""

    name: Part
    about: Sequence[Part] = ()
    value: Part = ""
    """Beside it in a list, such as its price."""


def or_none(options: Mapping[str, Option]) -> Mapping[str | None, Option]:
    return dict([(None, Option("none")), *options.items()])


class Form(ABC, Generic[F]):
    rulebook: Skirmish[Any]
    noun: str
    """What a force is called."""
    currency: str
    """What a size is counted in, such as "points"."""
    optional_rules: Mapping[str, Option] = {}
    chapters: Sequence[Chapter] = ()
    """Its catalogues, for the almanac. One with no card shows each entry's text."""

    @abstractmethod
    def card(self, content: Any, force: F) -> Iterable[Line]: ...

    @abstractmethod
    def rows(self, content: Any, draft: "Draft[F]") -> Iterable[Item]:
        """The builder's rows between the force's name and Done."""


@frozen
class Draft(Generic[T]):
    """A force that is being changed, or any part of one."""

    get: Callable[[], T]
    set: Callable[[T], None]
    page: ListPage

    @property
    def value(self) -> T:
        return self.get()

    def change(self, **changes: Any) -> None:
        whole: Any = self.value
        self.set(evolve(whole, **changes))

    def part(self, field: str) -> "Draft[Any]":
        return Draft(
            lambda: getattr(self.value, field), lambda new: self.change(**{field: new}), self.page
        )

    def at(self: "Draft[Any]", place: int) -> "Draft[Any]":
        """The draft of one member of this tuple."""

        def put(new: object) -> None:
            self.set((*self.value[:place], new, *self.value[place + 1 :]))

        return Draft(lambda: self.value[place], put, self.page)

    def open(self, title: str, rows: Rows, start: int = 0) -> None:
        self.page.shell.open(_Sheet(self.page, title, rows, start))

    def back(self) -> None:
        """Close the page on top."""
        self.page.shell.close(self.page.shell.pages[-1])


def naming(label: str, draft: Draft[str], about: Sequence[Part] = ()) -> Item:
    def accept(typed: str) -> str | None:
        if not (fault := name_fault(typed)):
            draft.set(typed)
        return fault

    shell = draft.page.shell
    ask = partial(TextInput, shell, label, accept, draft.value)
    return Item(label, lambda: shell.open(ask()), value=draft.value, about=about)


def picking(
    draft: Draft[Any],
    title: str,
    options: Mapping[T, Option],
    pick: Callable[[T], None],
    start: int = 0,
) -> None:
    """Open a list, which closes when one is picked."""

    def choose(key: T) -> None:
        draft.back()
        pick(key)

    rows = [
        Item(o.name, partial(choose, k), value=o.value, about=o.about) for k, o in options.items()
    ]
    draft.open(title, lambda: rows or [Item("There is none", draft.back)], start)


def one_of(label: Part, draft: Draft[T], options: Mapping[T, Option]) -> Item:
    """A row for choosing one option. Left and Right cycle through them, and Enter lists them."""
    keys, current = list(options), options.get(draft.value, Option(str(draft.value or "none")))
    start = keys.index(draft.value) if draft.value in options else 0
    title = label if isinstance(label, str) else "Choose"
    return Item(
        label,
        lambda: picking(draft, title, options, draft.set, start),
        (lambda step: draft.set(cycled(keys, draft.value, step))) if keys else None,
        current.name,
        current.about,
    )


def some_of(label: str, draft: Draft[tuple[T, ...]], options: Mapping[T, Option]) -> Item:
    """A row for choosing several options.

    Enter opens a checklist. Too many is a fault like any other, which the page explains.
    """

    def toggle(key: T) -> None:
        held = draft.value
        draft.set(tuple(each for each in held if each != key) if key in held else (*held, key))

    def rows() -> Iterator[Item]:
        for key, option in known.items():
            name = line("[x] " if key in draft.value else "[ ] ", option.name)
            yield Item(name, partial(toggle, key), value=option.value, about=option.about)
        yield Item("Done", draft.back)

    known = {**options, **{key: Option(str(key)) for key in draft.value if key not in options}}
    chosen = [known[key] for key in draft.value]
    value = chosen[0].name if len(chosen) == 1 else str(len(chosen) or "none")
    about = [part for each in chosen for part in (*(each.about or [each.name]), "")]
    return Item(label, partial(draft.open, label, rows), value=value, about=about)


def members(
    draft: Draft[tuple[T, ...]],
    describe: Callable[[T], Option],
    rows: Callable[[Draft[T]], Iterable[Item]],
    most: int,
) -> Iterator[Item]:
    """A row for each member, which opens its own `rows`, with a way to copy or remove it."""

    def finish(new: tuple[T, ...]) -> None:
        draft.back()
        draft.set(new)

    def own_rows(place: int) -> Iterator[Item]:
        held = draft.value
        about = describe(held[place]).about
        yield from rows(draft.at(place))
        yield Item("")
        doubled = (*held[: place + 1], *held[place:])
        yield Item(
            "Add another like it", partial(finish, doubled), about=about, refusal=_full(held, most)
        )
        yield Item("Remove it", partial(finish, held[:place] + held[place + 1 :]), about=about)
        yield Item("Done", draft.back, about=about)

    for place, member in enumerate(draft.value):
        name, about, value = describe(member)
        edit = partial(draft.open, f"Number {place + 1}", partial(own_rows, place))
        yield Item(name, edit, value=value, about=about)


def adding(label: str, draft: Draft[tuple[T, ...]], options: Mapping[T, Option], most: int) -> Item:
    def add(new: T) -> None:
        draft.set((*draft.value, new))

    refusal = _full(draft.value, most)
    return Item(label, partial(picking, draft, label, options, add), refusal=refusal)


def _full(held: Sequence[object], most: int) -> str | None:
    return f"{most} at most" if len(held) >= most else None


class Builder(ListPage):
    """The page on which a force is built.

    `use` takes the finished force. `keep` stores it as a favourite, and says how that went.
    """

    def __init__(
        self,
        shell: Shell,
        form: Form[Any],
        content: Any,
        force: Force,
        size: int,
        use: Callable[[Any], None],
        keep: Callable[[Any], str],
    ) -> None:
        super().__init__(shell)
        self.title = form.noun
        self.force = evolve(force, size=size)
        self._form = form
        self._content = content
        self._use = use
        self._keep = keep

    def close(self) -> None:
        """Close, and keep the work. An illegal force is refused when the battle begins."""
        super().close()
        self._use(self.force)

    def status(self) -> Sequence[Line]:
        rulebook, force = self._form.rulebook, self.force
        faults = list(rulebook.faults(self._content, force, force.size))[:_MOST_FAULTS_SHOWN]
        spent = f"{rulebook.cost(self._content, force)} of {force.size} {self._form.currency}"
        return [*(line(Span(each, "bad")) for each in faults), line(Span(spent, "moxie"))]

    def hints(self) -> Sequence[tuple[str, str]]:
        return [*super().hints()[:-1], ("Esc", "done")]

    def items(self) -> Sequence[Item]:
        draft = Draft(lambda: self.force, self._change, self)
        whole = list(self._form.card(self._content, self.force))
        return [
            naming("Name", draft.part("name"), whole),
            *(
                evolve(row, about=row.about or whole)
                for row in self._form.rows(self._content, draft)
            ),
            Item(""),
            Item("Keep as a favourite", self._keep_it, about=whole),
            Item("Done", self.close, about=whole),
        ]

    def _change(self, force: Force) -> None:
        """Replace the force. Any change drops its description, which may no longer be true."""
        self.force = force if force == self.force else evolve(force, text="", sample=None)

    def _keep_it(self) -> None:
        self.notice = self._keep(self.force)


class _Sheet(ListPage):
    """A page inside the builder, which goes on showing how the whole force stands."""

    def __init__(self, builder: ListPage, title: str, rows: Rows, start: int) -> None:
        super().__init__(builder.shell, start)
        self.title = title
        self._builder = builder
        self._rows = rows

    def items(self) -> Sequence[Item]:
        return list(self._rows())

    def status(self) -> Sequence[Line]:
        return self._builder.status()
