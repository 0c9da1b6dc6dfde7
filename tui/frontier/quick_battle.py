"""Setting up a one-off battle, and the briefing before it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from attrs import evolve

from content.files import BadFileError
from content.packs import dangling
from engine.frontier import arranging, recruiting
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.kit import Entry
from engine.frontier.definitions.sheets import Posse
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.decisions import RefusedError
from engine.kernel.dice import Stream, key_from_seed
from engine.kernel.rulebook import Options
from saves import favourites
from tui.battle.opening import fresh_seed, start_battle
from tui.frontier import cards
from tui.frontier.almanac import setting_card
from tui.frontier.briefing import Briefing
from tui.frontier.builder import Builder
from tui.pages.browser import Browser
from tui.pages.entry import Entry as TextEntry
from tui.pages.menu import Item, Pick, cycled
from tui.shell import Shell, Size
from tui.text import Line, line

_ROLL = "roll for it"
_REPS = (*range(0, arranging.MOST_REP + 1, 10), None)
_TURNS: Mapping[int | None, str] = {-1: "easier", 0: "as written", 1: "harder", None: _ROLL}
_KNOBS = {
    "rep": ("Hostiles", "Draw the Hostiles as if Rep were 10 lower or higher."),
    "rounds": ("Time", "One Round more in each Stage, or one fewer."),
    "groups": ("Groups", "One Hostile Group fewer, or one more from the worst lands."),
}
_LARGEST_SEED = 2**63 - 1


class QuickBattle(Browser):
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
        self._file = shell.home.favourites / f"{RULEBOOK.id}.toml"
        self._favourites: list[Posse] | None = None
        try:
            self._favourites = favourites.load(self._file, Posse)
        except BadFileError as error:
            self.notice = str(error)

    def items(self) -> Sequence[Item]:
        content, rep = self._content, self._rep
        seed = _ROLL if self._seed is None else str(self._seed)
        return [
            Item("Ride out", self._brief, about=["Read the briefing, and go."]),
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
            *([Item("Forget a favourite", self._ask_which_to_forget)] if self._favourites else []),
        ]

    def card(self, room: Size) -> Sequence[Line]:
        if self.chooser.current.label == "Setting" and (name := self._chosen["setting"]):
            return list(
                setting_card(self._content, self._content.setting[name], self.shell.look, room)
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
            yield f"Coin: {recruiting.purse(self._rep)}"

    def _change_rep(self, step: int) -> None:
        self._rep = cycled(_REPS, self._rep, step)

    def _turn(self, knob: str, step: int) -> None:
        self._turns[knob] = cycled(list(_TURNS), self._turns[knob], step)

    def _change_players(self, step: int) -> None:
        self._players = cycled(range(1, arranging.MOST_PLAYERS + 1), self._players, step)

    def _ask_seed(self) -> None:
        def accept(typed: str) -> str | None:
            if typed and not (typed.isascii() and typed.isdigit() and int(typed) <= _LARGEST_SEED):
                return "A seed is a whole number of up to 18 digits."
            self._seed = int(typed) if typed else None
            return None

        typed = "" if self._seed is None else str(self._seed)
        self.shell.open(TextEntry(self.shell, "A seed, or nothing to roll for it", accept, typed))

    # Posses

    def _posse(self, seat: int, rep: int) -> Posse:
        return self._posses[seat] or arranging.ready_posse(self._content, seat, rep)

    def _posse_item(self, seat: int) -> Item:
        content, posse = self._content, self._posse(seat, self._rep or 0)
        # A favourite that was made with a mod waits until the mod is loaded again.
        usable = [each for each in self._favourites or () if not any(dangling(each, content))]
        options = list(dict.fromkeys([None, *content.posse.values(), *usable, self._posses[seat]]))

        def use(chosen: Posse | None) -> None:
            self._posses[seat] = chosen

        def build() -> None:
            self.shell.open(Builder(self.shell, content, posse, self._rep or 0, use, self._keep))

        about = [*cards.posse(content, posse), (), line("Enter opens the builder.")]
        value = posse.name if self._posses[seat] else f"Ready: {posse.name}"
        label = f"Posse {seat + 1}" if self._players > 1 else "Posse"
        return Item(
            label, build, lambda step: use(cycled(options, self._posses[seat], step)), value, about
        )

    def _keep(self, posse: Posse) -> str:
        if self._favourites is None:
            return f"{self._file} could not be read, so it is left as it is."
        others = [each for each in self._favourites if each.name != posse.name]
        if len(others) == len(self._favourites):
            return self._store([*others, posse]) or f"{posse.name} is kept."
        builder = self.shell.pages[-1]

        def replace() -> None:
            assert isinstance(builder, Builder)
            builder.notice = self._store([*others, posse]) or f"{posse.name} is kept."

        items = [Item("Keep the old one", lambda: None), Item("Replace it", replace)]
        self.shell.open(Pick(self.shell, f"There is already a {posse.name}", items))
        return ""

    def _store(self, posses: list[Posse]) -> str:
        try:
            favourites.store(self._file, posses)
        except BadFileError as error:
            return str(error)
        self._favourites = posses
        return ""

    def _ask_which_to_forget(self) -> None:
        kept = self._favourites or []

        def forget(posse: Posse) -> None:
            self.notice = self._store([each for each in kept if each is not posse])

        items = [Item(posse.name, partial(forget, posse)) for posse in kept]
        self.shell.open(
            Pick(
                self.shell,
                "Forget which? It cannot be undone",
                [Item("None", lambda: None), *items],
            )
        )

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
