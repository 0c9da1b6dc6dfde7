"""Setting up a one-off battle, and the briefing before it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from attrs import evolve

from engine.frontier import arranging, recruiting
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.sheets import Posse
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.decisions import RefusedError
from engine.kernel.dice import Stream, key_from_seed
from engine.kernel.rulebook import Options
from tui.frontier import cards
from tui.frontier.almanac import setting_card
from tui.frontier.briefing import Briefing
from tui.frontier.builder import Builder
from tui.menus.launch import start_battle
from tui.pages.force_picker import ForcePicker, force_row
from tui.pages.setup_rows import ROLL, N, SeedRow, cycling_row, entry_row
from tui.toolkit.list_page import ListPage
from tui.toolkit.menu import Item, Menu
from tui.toolkit.shell import Shell, Size
from tui.toolkit.text import Line

_REPS = (*range(0, arranging.MOST_REP + 1, 10), None)
_TURNS: Mapping[int | None, str] = {-1: "easier", 0: "as written", 1: "harder", None: ROLL}
_KNOBS = {
    "rep": ("Hostiles", "Draw the Hostiles as if Rep were 10 lower or higher."),
    "rounds": ("Time", "One Round more in each Stage, or one fewer."),
    "groups": ("Groups", "One Hostile Group fewer, or one more from the worst lands."),
}


class PossePicker(ForcePicker[Posse]):
    def __init__(self, page: Menu, content: Content) -> None:
        super().__init__(page, RULEBOOK.id, Posse)
        self._content = content

    def item(
        self,
        label: str,
        seat: int,
        chosen: Posse | None,
        rep: int,
        use: Callable[[Posse | None], None],
    ) -> Item:
        """A seat's row. None stands for its ready Posse, promoted as far as the Coin goes."""
        shell, content = self._shell, self._content
        posse = chosen or arranging.ready_posse(content, seat, rep)
        return force_row(
            label,
            [*content.posse.values(), *self.favourites(content)],
            chosen,
            use,
            shown=posse.name if chosen else f"Ready: {posse.name}",
            about=cards.posse(content, posse),
            build=lambda: shell.open(Builder(shell, content, posse, rep, use, self.keep)),
        )


class BattleSetupPage(ListPage):
    title = "Set up a battle"

    def __init__(self, shell: Shell, content: Content) -> None:
        super().__init__(shell)
        self._content = content
        self._chosen: dict[str, str | None] = {"adventure": None, "setting": None}
        self._rep: int | None = 0
        self._turns: dict[str, int | None] = dict.fromkeys(_KNOBS, 0)
        self._seed = SeedRow(shell)
        self._players = 1
        self._posses: list[Posse | None] = [None] * arranging.MOST_PLAYERS
        """None is the ready Posse, promoted as far as the Coin goes."""
        self._picker = PossePicker(self, content)

    def items(self) -> Sequence[Item]:
        content, rep = self._content, self._rep
        posses = (self._posse(seat, rep or 0) for seat in range(self._players))
        riders = [row for posse in posses for row in ((), *cards.posse(content, posse))]
        return [
            Item("Ride out", self._brief, about=["Read the briefing, and go.", *riders]),
            Item("The job"),
            self._entry_row("adventure", content.adventure, partial(cards.adventure, content)),
            # A Setting's card depends on the room that it has, so `card` makes it.
            self._entry_row("setting", content.setting, lambda _: ()),
            cycling_row("Rep", _REPS, rep, partial(setattr, self, "_rep"), self._about_rep()),
            self._seed.item("The same seed and choices give the same battle."),
            Item("Difficulty"),
            *map(self._knob_row, _KNOBS),
            Item("Who rides"),
            cycling_row(
                "Players",
                range(1, arranging.MOST_PLAYERS + 1),
                self._players,
                partial(setattr, self, "_players"),
                ["Two players share the keyboard, with a Posse each."],
            ),
            *map(self._posse_item, range(self._players)),
            *self._picker.forget_rows(),
        ]

    def card(self, room: Size) -> Sequence[Line]:
        if self.chooser.current.label == "Setting" and (name := self._chosen["setting"]):
            return list(
                setting_card(self._content, self._content.setting[name], self.shell.styles, room)
            )
        return super().card(room)

    def _entry_row(
        self, kind: str, entries: Mapping[str, N], card: Callable[[N], Iterable[Line]]
    ) -> Item:
        use = partial(self._chosen.__setitem__, kind)
        return entry_row(kind.title(), entries, self._chosen[kind], use, card)

    def _knob_row(self, knob: str) -> Item:
        (label, about), turn = _KNOBS[knob], self._turns[knob]
        use = partial(self._turns.__setitem__, knob)
        return cycling_row(label, list(_TURNS), turn, use, [about], _TURNS[turn])

    def _about_rep(self) -> Iterator[str]:
        yield "Rep sets where the Hostiles come from, and gives Coin for better Deputies."
        if self._rep is not None:
            yield ""
            yield "Hostiles: " + ", ".join(land.title() for land in arranging.categories(self._rep))
            yield f"Coin: {recruiting.action_points(self._rep)}"

    def _posse(self, seat: int, rep: int) -> Posse:
        return self._posses[seat] or arranging.ready_posse(self._content, seat, rep)

    def _posse_item(self, seat: int) -> Item:
        label = f"Posse {seat + 1}" if self._players > 1 else "Posse"
        use = partial(self._posses.__setitem__, seat)
        return self._picker.item(label, seat, self._posses[seat], self._rep or 0, use)

    def _options(self) -> Options:
        seed = self._seed.pick()
        stream = Stream(key_from_seed(seed), "setup/rolled")
        rep = 10 * stream.below(len(_REPS) - 1) if self._rep is None else self._rep
        turns = {
            k: stream.between(-1, 1) if turn is None else turn for k, turn in self._turns.items()
        }
        options = Options(
            seed, self._chosen["adventure"], self._chosen["setting"], rep, self._players
        )
        return evolve(
            options,
            harder=tuple(knob for knob, turn in turns.items() if turn > 0),
            easier=tuple(knob for knob, turn in turns.items() if turn < 0),
            forces=tuple(self._posse(seat, rep) for seat in range(self._players)),
        )

    def _brief(self) -> None:
        try:
            options = self._options()
            setup = RULEBOOK.arrange(self._content, options)
        except RefusedError as refusal:
            self.notice = str(refusal)
            return
        ride = partial(start_battle, self.shell, RULEBOOK, options)
        self.shell.open(Briefing(self.shell, self._content, setup, ride))
