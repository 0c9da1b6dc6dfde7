"""Setting up a one-off battle, and the briefing before it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from attrs import evolve

from engine.frontier import arranging, recruiting
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.kit import Entry
from engine.frontier.definitions.sheets import Posse
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.decisions import RefusedError
from engine.kernel.dice import Stream, key_from_seed
from engine.kernel.rulebook import Options
from saves.games.session import fresh_seed
from tui.frontier import cards
from tui.frontier.almanac import setting_card
from tui.frontier.briefing import Briefing
from tui.frontier.force_picker import ForcePicker
from tui.menus.launch import start_battle
from tui.toolkit.list_page import ListPage
from tui.toolkit.menu import Item, cycled
from tui.toolkit.shell import Shell, Size
from tui.toolkit.text import Line, line
from tui.toolkit.text_input import ask_seed

_ROLL = "roll for it"
_REPS = (*range(0, arranging.MOST_REP + 1, 10), None)
_TURNS: Mapping[int | None, str] = {-1: "easier", 0: "as written", 1: "harder", None: _ROLL}
_KNOBS = {
    "rep": ("Hostiles", "Draw the Hostiles as if Rep were 10 lower or higher."),
    "rounds": ("Time", "One Round more in each Stage, or one fewer."),
    "groups": ("Groups", "One Hostile Group fewer, or one more from the worst lands."),
}


class BattleSetupPage(ListPage):
    title = "Set up a battle"
    width = 40

    def __init__(self, shell: Shell, content: Content) -> None:
        super().__init__(shell)
        self._content = content
        self._chosen: dict[str, str | None] = {"adventure": None, "setting": None}
        self._rep: int | None = 0
        self._turns: dict[str, int | None] = dict.fromkeys(_KNOBS, 0)
        self._seed: int | None = None
        self._players = 1
        self._posses: list[Posse | None] = [None] * arranging.MOST_PLAYERS
        """None is the ready Posse, promoted as far as the Coin goes."""
        self._picker = ForcePicker(self, content)

    def items(self) -> Sequence[Item]:
        content, rep = self._content, self._rep
        seed = _ROLL if self._seed is None else str(self._seed)
        posses = (self._posse(seat, rep or 0) for seat in range(self._players))
        riders = [row for posse in posses for row in ((), *cards.posse(content, posse))]
        return [
            Item("Ride out", self._brief, about=["Read the briefing, and go.", *riders]),
            Item("The job"),
            self._entry_item("adventure", content.adventure),
            self._entry_item("setting", content.setting),
            Item(
                "Rep",
                adjust=self._change_rep,
                value=_ROLL if rep is None else str(rep),
                about=list(self._about_rep()),
            ),
            Item(
                "Seed",
                self._ask_seed,
                value=seed,
                about=["The same seed and choices give the same battle."],
            ),
            Item("Difficulty"),
            *(
                Item(
                    label,
                    adjust=partial(self._turn, knob),
                    value=_TURNS[self._turns[knob]],
                    about=[about],
                )
                for knob, (label, about) in _KNOBS.items()
            ),
            Item("Who rides"),
            Item(
                "Players",
                adjust=self._change_players,
                value=str(self._players),
                about=["Two players share the keyboard, with a Posse each."],
            ),
            *map(self._posse_item, range(self._players)),
            *self._picker.tidying(),
        ]

    def card(self, room: Size) -> Sequence[Line]:
        if self.chooser.current.label == "Setting" and (name := self._chosen["setting"]):
            return list(
                setting_card(self._content, self._content.setting[name], self.shell.styles, room)
            )
        return super().card(room)

    def _entry_item(self, kind: str, entries: Mapping[str, Entry]) -> Item:
        name = self._chosen[kind]

        def change(step: int) -> None:
            self._chosen[kind] = cycled([None, *entries], name, step)

        about: Sequence[Line] = [line(f"The seed picks one of {len(entries)}.")]
        if name and kind == "adventure":
            about = list(cards.adventure(self._content, self._content.adventure[name]))
        return Item(
            kind.title(), adjust=change, value=entries[name].name if name else _ROLL, about=about
        )

    def _about_rep(self) -> Iterator[str]:
        yield "Rep sets where the Hostiles come from, and gives Coin for better Deputies."
        if self._rep is not None:
            yield ""
            yield "Hostiles: " + ", ".join(land.title() for land in arranging.categories(self._rep))
            yield f"Coin: {recruiting.action_points(self._rep)}"

    def _change_rep(self, step: int) -> None:
        self._rep = cycled(_REPS, self._rep, step)

    def _turn(self, knob: str, step: int) -> None:
        self._turns[knob] = cycled(list(_TURNS), self._turns[knob], step)

    def _change_players(self, step: int) -> None:
        self._players = cycled(range(1, arranging.MOST_PLAYERS + 1), self._players, step)

    def _ask_seed(self) -> None:
        ask_seed(self.shell, self._seed, partial(setattr, self, "_seed"))

    def _posse(self, seat: int, rep: int) -> Posse:
        return self._posses[seat] or arranging.ready_posse(self._content, seat, rep)

    def _posse_item(self, seat: int) -> Item:
        label = f"Posse {seat + 1}" if self._players > 1 else "Posse"
        use = partial(self._posses.__setitem__, seat)
        return self._picker.item(label, seat, self._posses[seat], self._rep or 0, use)

    def _options(self) -> Options:
        seed = fresh_seed() if self._seed is None else self._seed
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
