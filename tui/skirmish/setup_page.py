"""Setting up a one-off battle between forces."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from attrs import evolve

from engine.kernel.decisions import RefusedError
from engine.kernel.rulebook import Options
from engine.skirmish.definitions import MOST_SIDES, Entry, Force
from engine.skirmish.recruiting import NEWLY_BUILT
from tui.menus.launch import start_battle
from tui.pages.force_picker import ForcePicker, force_row
from tui.pages.setup_rows import ROLL, SeedRow, cycling_row, entry_row
from tui.skirmish.forms import Builder, Form
from tui.toolkit.list_page import ListPage
from tui.toolkit.menu import Item
from tui.toolkit.shell import Shell
from tui.toolkit.text import Part, Span, line
from tui.toolkit.text_input import TextInput

_OPPONENTS = {
    "novice": ("easy", "The novice knows what to do, but often picks the wrong place or target."),
    "tactician": ("fair", "The tactician plays to win, one move at a time, and answers at once."),
    "strategist": (
        "hard",
        "The strategist tries its moves out first, so it takes longer.",
    ),
}
"""By bot, from the easiest: how hard it is, and a line about it."""

_SAMPLES = {
    "weak": "weaker than the rest",
    "fair": "a match for the rest",
    "strong": "stronger than the rest",
}

_TO_BE_BUILT = Force(name="newly built")
"""Stands in a side's row for the force that the computer will build."""


class BattleSetupPage(ListPage):
    title = "Set up a battle"

    def __init__(self, shell: Shell, form: Form[Any], content: Any) -> None:
        super().__init__(shell)
        self._form = form
        self._content = content
        self._options = Options(0, size=form.rulebook.sizes[0], sides=2, against="tactician")
        self._sides_wanted = 2
        """Kept apart, so that stepping past a scenario for four does not leave four."""
        self._seed = SeedRow(shell)
        self._forces: list[Force | None] = [None] * MOST_SIDES
        self._picker = ForcePicker[Force](self, form.rulebook.id, form.rulebook.force_type)
        self._change()

    def _sides(self) -> Sequence[int]:
        """The numbers of sides that the chosen scenario allows, or else that any allows."""
        scenarios, chosen = self._content.scenario, self._options.scenario
        fought = [scenarios[chosen]] if chosen else scenarios.values()
        return sorted({n for each in fought for n in range(each.sides, each.most_sides + 1)}) or [2]

    def _parts(self) -> Mapping[str, Entry]:
        if (chosen := self._options.scenario) is None:
            return {}
        return self._form.rulebook.parts(self._content.scenario[chosen], self._options.sides or 2)

    def _change(self, **changes: Any) -> None:
        size = self._options.size or 0
        self._options = options = evolve(self._options, **changes)
        self._sides_wanted = changes.get("sides", max(self._sides_wanted, options.players))
        sides = min(self._sides(), key=lambda count: abs(count - self._sides_wanted))
        self._options = evolve(options, sides=sides, players=min(options.players, sides))
        if options.part not in self._parts():
            self._options = evolve(self._options, part=None)
        if "size" in changes:
            self._forces = [force and self._resized(force, size) for force in self._forces]

    def _resized(self, force: Force, old_size: int) -> Force | None:
        """A ready force follows the size if it can, and the player's own work is always kept."""
        ready = partial(self._form.rulebook.ready, self._content)
        names = [name for name, each in ready(old_size).items() if each == force]
        return ready(self._options.size or 0).get(names[0]) if names else force

    def _option_row(
        self, option: str, label: str, values: Sequence[Any], about: Sequence[str] = ()
    ) -> Item:
        now = getattr(self._options, option)
        return cycling_row(label, values, now, lambda new: self._change(**{option: new}), about)

    def _entry_item(self, kind: str) -> Item:
        return entry_row(
            kind.title(),
            getattr(self._content, kind),
            getattr(self._options, kind),
            lambda name: self._change(**{kind: name}),
            lambda entry: [Span(entry.name, "title"), entry.text],
        )

    def items(self) -> Sequence[Item]:
        return [
            Item("Fight", self._fight, about=["Begin the battle."]),
            Item("The battle"),
            self._entry_item("scenario"),
            *self._part_items(),
            self._entry_item("setting"),
            *self._size_items(),
            self._seed.item("The same seed gives the same battle."),
            *self._optional_items(),
            Item("Who fights"),
            *self._side_items(),
            *self._picker.forget_rows(),
        ]

    def _part_items(self) -> Iterator[Item]:
        if parts := self._parts():
            chosen = self._options.part or next(iter(parts))
            part = parts[chosen]
            label = "Your part" if self._options.players == 1 else "Player 1's part"
            about: list[Part] = [Span(part.name, "title"), part.text]
            yield cycling_row(
                label, list(parts), chosen, lambda new: self._change(part=new), about, part.name
            )

    def _size_items(self) -> Iterator[Item]:
        rulebook, label = self._form.rulebook, self._form.currency.title()
        about = [f"What each side may spend on its {self._form.noun}."]
        if rulebook.largest_size:
            about += ["", f"Enter takes any number from 1 to {rulebook.largest_size}."]
            row = self._option_row("size", label, rulebook.sizes, about=about)
            ask = partial(TextInput, self.shell, label, self._accept_size)
            yield evolve(row, choose=lambda: self.shell.open(ask()))
        elif len(rulebook.sizes) > 1:
            yield self._option_row("size", label, rulebook.sizes, about=about)

    def _accept_size(self, typed: str) -> str | None:
        size = int(typed) if typed.isascii() and typed.isdigit() else 0
        if not (refusal := self._form.rulebook.size_refusal(size)):
            self._change(size=size)
        return refusal

    def _optional_items(self) -> Iterator[Item]:
        chosen = set(self._options.optional)

        def toggle(rule: str, _: int) -> None:
            self._change(optional=tuple(sorted(chosen ^ {rule})))

        for rule, (name, about, _) in self._form.optional_rules.items():
            value = "on" if rule in chosen else "off"
            yield Item(name, adjust=partial(toggle, rule), value=value, about=about)

    def _side_items(self) -> Iterator[Item]:
        options = self._options
        sides = options.sides or 2
        if len(self._sides()) > 1:
            yield self._option_row("sides", "Sides", self._sides())
        about = [
            "People share the keyboard or, on a server, join by a code. The computer has the rest."
        ]
        yield self._option_row("players", "People", range(1, sides + 1), about=about)
        if options.players < sides:
            yield self._opponent_item()
        for seat in range(sides):
            label = (
                f"Player {seat + 1}"
                if seat < options.players
                else f"Rival {seat - options.players + 1}"
            )
            yield self._force_item(label, seat)

    def _opponent_item(self) -> Item:
        bots = [name for name in _OPPONENTS if name in self._form.rulebook.bots()]
        chosen = self._options.against or ""
        level, about = _OPPONENTS[chosen]
        return cycling_row(
            "Computer", bots, chosen, lambda new: self._change(against=new), [about], level
        )

    def _force_item(self, label: str, seat: int) -> Item:
        """A side's row. None stands for whichever ready force the seed picks."""
        form, content, size = self._form, self._content, self._options.size or 0
        chosen, use = self._forces[seat], partial(self._forces.__setitem__, seat)
        ready = list(form.rulebook.ready(content, size).values())
        offered = [*ready, *(f for f in self._picker.favourites(content) if f.size in (0, size))]
        shown, about = ROLL, [line(f"The seed picks one of {len(ready)}, unlike the other sides'.")]
        start = next(iter(offered), None)
        if seat >= self._options.players:
            offered.insert(0, _TO_BE_BUILT)
        if chosen is _TO_BE_BUILT:
            shown = chosen.name
            about = [line(f"The computer builds its own {form.noun}, unlike the other sides'.")]
        elif chosen:
            start = chosen
            shown = chosen.name if chosen in ready else f"Yours: {chosen.name}"
            faults = form.rulebook.faults(content, chosen, size)
            about = [*(line(Span(each, "bad")) for each in faults), *form.card(content, chosen)]
            if chosen.sample:
                # It goes first, since the end of a long name is cut off.
                shown = f"{chosen.sample}: {chosen.name}"
                label_line = f"The book's own sample, as printed. It is {_SAMPLES[chosen.sample]}."
                about.insert(0, line(Span(label_line, "warning")))

        def open_builder(force: Force) -> None:
            self.shell.open(Builder(self.shell, form, content, force, size, use, self._picker.keep))

        build = partial(open_builder, start) if start else None
        return force_row(label, offered, chosen, use, shown=shown, about=about, build=build)

    def _asked_forces(self) -> tuple[Force | str | None, ...]:
        chosen = self._forces[: self._options.sides]
        return tuple(NEWLY_BUILT if each is _TO_BE_BUILT else each for each in chosen)

    def _fight(self) -> None:
        seed = self._seed.pick()
        options = evolve(self._options, seed=seed, forces=self._asked_forces())
        try:
            self._form.rulebook.arrange(self._content, options)
        except RefusedError as refusal:
            self.notice = str(refusal)
        else:
            self.close()
            start_battle(self.shell, self._form.rulebook, options)
