"""Setting up a one-off battle between forces."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from attrs import evolve

from engine.kernel.decisions import RefusedError
from engine.kernel.rulebook import Options
from engine.skirmish.definitions import MOST_SIDES, Force
from saves.games.session import fresh_seed
from tui.menus.launch import start_battle
from tui.skirmish.force_picker import ROLL, ForcePicker
from tui.skirmish.forms import Form
from tui.toolkit.list_page import ListPage
from tui.toolkit.menu import Item, cycled
from tui.toolkit.shell import Shell
from tui.toolkit.text import Span, line
from tui.toolkit.text_input import ask_seed

_BOTS = {"tactician": "It plays to win.", "random": "It does anything that is legal."}


class BattleSetupPage(ListPage):
    title = "Set up a battle"

    def __init__(self, shell: Shell, form: Form[Any], content: Any) -> None:
        super().__init__(shell)
        self._form = form
        self._content = content
        self._options = Options(0, size=form.rulebook.sizes[0], sides=2, against="tactician")
        self._seed: int | None = None
        self._forces: list[Force | None] = [None] * MOST_SIDES
        self._picker = ForcePicker(self, form, content)
        self._change()

    def _sides(self) -> Sequence[int]:
        """How many the chosen scenario can have, or else any scenario."""
        scenarios, chosen = self._content.scenario, self._options.scenario
        fought = [scenarios[chosen]] if chosen else scenarios.values()
        return sorted({n for each in fought for n in range(each.sides, each.most_sides + 1)}) or [2]

    def _change(self, **changes: Any) -> None:
        self._options = options = evolve(self._options, **changes)
        sides = min(self._sides(), key=lambda count: abs(count - (options.sides or 0)))
        self._options = evolve(options, sides=sides, players=min(options.players, sides))
        if "size" in changes:
            self._forces = [force and self._resized(force) for force in self._forces]

    def _resized(self, force: Force) -> Force | None:
        """A ready force is given up with its size, but the player's own work is not."""
        ready = getattr(self._content, self._form.rulebook.force_kind).values()
        return None if force.size and force in ready else force

    def _turning(self, field: str, label: str, values: Sequence[Any], **shown: Any) -> Item:
        now = getattr(self._options, field)
        shown.setdefault("value", str(now))
        return Item(
            label, adjust=lambda by: self._change(**{field: cycled(values, now, by)}), **shown
        )

    def _entry_item(self, kind: str) -> Item:
        entries = getattr(self._content, kind)
        entry = entries.get(getattr(self._options, kind))
        about = [line(f"The seed picks one of {len(entries)}.")]
        about = [line(Span(entry.name, "title")), line(entry.text)] if entry else about
        value = entry.name if entry else ROLL
        return self._turning(kind, kind.title(), [None, *entries], value=value, about=about)

    def items(self) -> Sequence[Item]:
        seed = ROLL if self._seed is None else str(self._seed)
        return [
            Item("Fight", self._fight, about=["Begin the battle."]),
            Item("The battle"),
            self._entry_item("scenario"),
            self._entry_item("setting"),
            *self._size_items(),
            Item(
                "Seed", self._ask_seed, value=seed, about=["The same seed gives the same battle."]
            ),
            *self._optional_items(),
            Item("Who fights"),
            *self._side_items(),
            *self._picker.tidying(),
        ]

    def _size_items(self) -> Iterator[Item]:
        if len(sizes := self._form.rulebook.sizes) > 1:
            about = [f"What each side may spend on its {self._form.noun}."]
            yield self._turning("size", self._form.currency.title(), sizes, about=about)

    def _optional_items(self) -> Iterator[Item]:
        chosen = set(self._options.optional)

        def toggle(rule: str, _: int) -> None:
            self._change(optional=tuple(sorted(chosen ^ {rule})))

        for rule, (name, about, _) in self._form.optional_rules.items():
            value = "on" if rule in chosen else "off"
            yield Item(name, adjust=partial(toggle, rule), value=value, about=about)

    def _side_items(self) -> Iterator[Item]:
        options = self._options
        sides, size = options.sides or 2, options.size or 0
        if len(self._sides()) > 1:
            yield self._turning("sides", "Sides", self._sides())
        about = [
            "People share the keyboard or, on a server, join by a code. The computer has the rest."
        ]
        yield self._turning("players", "People", range(1, sides + 1), about=about)
        if options.players < sides:
            yield self._turning(
                "against", "Computer", list(_BOTS), about=[_BOTS[options.against or ""]]
            )
        for seat in range(sides):
            label = (
                f"Player {seat + 1}"
                if seat < options.players
                else f"Rival {seat - options.players + 1}"
            )
            use = partial(self._forces.__setitem__, seat)
            yield self._picker.item(label, self._forces[seat], size, use)

    def _ask_seed(self) -> None:
        ask_seed(self.shell, self._seed, partial(setattr, self, "_seed"))

    def _fight(self) -> None:
        seed = fresh_seed() if self._seed is None else self._seed
        options = evolve(
            self._options, seed=seed, forces=tuple(self._forces[: self._options.sides])
        )
        try:
            self._form.rulebook.arrange(self._content, options)
        except RefusedError as refusal:
            self.notice = str(refusal)
        else:
            self.close()
            start_battle(self.shell, self._form.rulebook, options)
