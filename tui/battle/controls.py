"""The cursor, the picked figure and the command being aimed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from attrs import evolve

from engine.board.cells import Cell, footprint, holds
from tui.battle import lettering
from tui.battle.lettering import Lettered
from tui.presenting.battle import Choice, Command, Layer, Picture, Plan, Prompt
from tui.toolkit.menu import cycled
from tui.toolkit.text import Span, line

_ENDINGS = ("end", "end_turn")


class _Order(NamedTuple):
    """An order as it was aimed and given."""

    prompt: Prompt
    figure: str
    plan: Plan
    command: str
    """The label of the command that aimed it, if one did."""
    cell: Cell
    target: str
    """The figure that was in that cell, if any."""
    boost: int

    def is_an_ending(self) -> bool:
        """Whether the player asked for play to move on."""
        endings = (c for each in _ENDINGS for c in self.prompt.commands_for(self.figure, each))
        answers = (answer for each in endings for answer in each.plan(self.cell, 0).answers)
        return type(self.plan.answers[-1]) in map(type, answers)


class Controls:
    def __init__(self) -> None:
        self.cursor = Cell(0, 0)
        self.figure = ""
        self.boost = 0
        self.tip: Plan | None = None
        """A plan that stands in for the usual one until the player does something else."""
        self.doubted: Plan | None = None
        """A plan whose warning is on screen. Enter carries it out; a change of aim drops it."""
        self.interrupted = False
        """Whether a plan was cut short, so that it should be aimed again as it was."""
        self.resumed = False
        """Whether the aim is that of a plan which was cut short."""
        self.habits: Sequence[str] = ()
        """After play has moved on by itself, the actions that may be meant for what is over."""
        self.is_sparing = False
        """Whether the letters that no key has asked for wait for `bring_letters`."""
        self._lettered: tuple[Prompt | None, str] = None, ""
        self._order: _Order | None = None
        self._prompt: Prompt | None = None
        self._phase: object = None
        self._picture: Picture | None = None
        self._aimed: list[Command] = []
        self._chosen: Choice | None = None
        """The lettered choice that stands in for the command's plan, until the cursor moves."""
        self._plan: tuple[object, Plan] | None = None
        self._layers: tuple[object, Sequence[Layer]] | None = None

    @property
    def prompt(self) -> Prompt | None:
        return self._prompt

    @property
    def command(self) -> Command | None:
        return self._aimed[-1] if self._aimed else None

    def face(self, prompt: Prompt | None, picture: Picture) -> None:
        """Take up a new decision. The cursor stays on a target that is still there."""
        was = self.figure, self._position(self.figure)
        aimed_at = self._token_at(self.cursor)
        new_phase = bool(prompt and self._phase and prompt.phase != self._phase)
        self._prompt, self._picture = prompt, picture
        self._phase = prompt.phase if prompt else self._phase
        self._reset()
        if prompt is None:
            return
        # The pick moves on down the list as figures finish, and starts again with a new phase.
        if prompt.insists_on or self.figure not in prompt.figures or new_phase:
            later = [figure for figure in prompt.figures if figure > self.figure and not new_phase]
            self.figure = prompt.insists_on or prompt.suggests or (later or prompt.figures)[0]
        moved = was != (self.figure, self._position(self.figure)) or not prompt.insists_on
        moved |= bool(aimed_at) and not self._token_at(self.cursor)
        if moved:
            self.pick(self.figure)
        self.cursor = prompt.focus or self.cursor
        if not prompt.out_of_turn:
            if self._order:
                self._follow(self._order, prompt)
            self._order, self.interrupted = None, False

    def note(self, plan: Plan, command: Command | None, cell: Cell, boost: int) -> None:
        """Remember an order that is being given, until the next decision in turn."""
        if self._prompt and not self._prompt.out_of_turn:
            command, target = command or next(iter(self._aimed), None), self._token_at(cell)
            label = self._chosen.command if self._chosen else command.label if command else ""
            self._order = _Order(self._prompt, self.figure, plan, label, cell, target, boost)

    def _follow(self, order: _Order, prompt: Prompt) -> None:
        same_phase = prompt.phase == order.prompt.phase
        can_go_on = order.figure in prompt.figures and prompt.insists_on in ("", order.figure)
        if self.interrupted and same_phase and can_go_on:
            self._resume(order)
        elif not (same_phase and self.figure == order.figure) and not order.is_an_ending():
            self.habits = ("end",) if same_phase else _ENDINGS

    def _resume(self, order: _Order) -> None:
        """Aim as before: the same weapon and spending, at the same target wherever it now is."""
        self.pick(order.figure)
        self._aimed = [each for each in self.commands() if each.label == order.command][:1]
        self.cursor = self._position(order.target) or order.cell
        self.boost, self.resumed = order.boost, True

    def hesitates(self, command: Command) -> bool:
        """Whether a command must be given again, since it may have come from habit."""
        if command.action not in self.habits or command.stops:
            return False
        self.habits = ()
        # A warning will ask for Enter, which is guard enough.
        return command.action != "end" or not command.plan(self.cursor, 0).warning

    def _reset(self) -> None:
        self._aimed, self.boost, self.tip, self.doubted = [], 0, None, None
        self.habits, self.resumed, self._chosen = (), False, None

    def _position(self, figure: str) -> Cell | None:
        tokens = self._picture.tokens if self._picture else ()
        return next((token.at for token in tokens if token.id == figure), None)

    def _token_at(self, cell: Cell) -> str:
        tokens = self._picture.tokens if self._picture else ()
        return next((each.id for each in tokens if holds(footprint(each.at, each.size), cell)), "")

    def pick(self, figure: str) -> bool:
        """False if the figure is not on the board."""
        if (position := self._position(figure)) is None:
            return False
        self._reset()
        self.figure, self.cursor = figure, position
        return True

    def put_cursor(self, cell: Cell) -> None:
        if self._picture:
            board = self._picture.board
            x, y = min(cell.x, board.width - 1), min(cell.y, board.height - 1)
            self.cursor, self.tip = Cell(max(0, x), max(0, y)), None
            self.doubted = self._chosen = None

    def nudge(self, dx: int, dy: int) -> None:
        if self._picture:
            self.put_cursor(self._picture.grid.onward(self.cursor, dx, dy))

    def doubt(self, plan: Plan) -> None:
        lines = [line(Span(plan.warning, "strong warning")), *plan.lines]
        self.doubted = evolve(plan, label=f"{plan.label} anyway", lines=lines, warning="")
        self.tip = None

    def commands(self) -> Sequence[Command]:
        return self._prompt.commands(self.figure) if self._prompt else ()

    def commands_for(self, action: str) -> Sequence[Command]:
        return self._prompt.commands_for(self.figure, action) if self._prompt else ()

    def usable(self, action: str) -> list[Command]:
        return [each for each in self.commands_for(action) if not each.refusal]

    def aim(self, command: Command, further: bool = False) -> None:
        """Start aiming, at the cursor if the command can be used there, else at its best stop."""
        own_cell = self.cursor == self._position(self.figure)
        self._aimed = [*self._aimed, command] if further else [command]
        self.tip = self.doubted = self._chosen = None
        self.boost = max(self.boost, command.boost)
        stops = command.stops() if command.stops else ()
        if stops and (own_cell or command.opens_on_best or command.plan(self.cursor, 0).refusal):
            self.cursor = stops[0]

    def lists(self) -> Sequence[Lettered]:
        """A key's first command has one. Those that it goes round to are aimed by hand."""
        if self._prompt is None or self.tip or (self.doubted and not self.command):
            return ()
        if self.letters_wait:
            return ()
        if (command := self.command) is None:
            self.bring_letters()
            return lettering.from_both_ends(*self._prompt.at_hand(self.figure))
        if command is not next(iter(self.usable(command.action)), None):
            return ()
        return lettering.from_both_ends(self._prompt.shortlist(self.figure, command.action))

    @property
    def letters_wait(self) -> bool:
        is_idle = self._prompt is not None and not self.command
        return self.is_sparing and is_idle and self._lettered != (self._prompt, self.figure)

    def bring_letters(self) -> None:
        self._lettered = self._prompt, self.figure

    def lettered(self) -> Mapping[str, Choice]:
        return {key: choice for each in self.lists() for key, choice in each.choices.items()}

    def shown_choice(self) -> Choice | None:
        """The lettered choice whose plan is the one in hand."""
        answers, choices = self.plan().answers, self.lettered().values()
        here = (each for each in choices if each.cell == self.cursor)
        return next((each for each in here if each.plan(self.boost).answers == answers), None)

    def choose(self, choice: Choice) -> None:
        self.put_cursor(choice.cell)
        self._chosen = choice

    def choose_letter(self, key: str) -> bool:
        """False if it marks nothing."""
        self.bring_letters()
        if choice := self.lettered().get(key):
            self.choose(choice)
        return choice is not None

    def step(self, by: int) -> None:
        """To the command's next lettered choice or its next stop, or else to the next figure."""
        if self.command and (choices := [*self.lettered().values()]):
            shown = self.shown_choice()
            self.choose(cycled(choices, shown, by) if shown else choices[min(by, 0)])
        elif self.command and self.command.stops:
            if stops := self.command.stops():
                self.put_cursor(cycled(stops, self.cursor, by))
        elif self._prompt:
            self.pick(cycled(self._prompt.figures, self.figure, by))

    def back(self) -> bool:
        """False if there is no level left to leave."""
        if self.doubted:
            self.doubted = None
            return True
        if len(self._aimed) > 1:
            self._aimed.pop()
            return True
        elsewhere = bool(self._aimed or self.tip) or self.cursor != self._home()
        self.pick(self.figure)
        self.cursor = self._home() or self.cursor
        return elsewhere

    def _home(self) -> Cell | None:
        return (self._prompt and self._prompt.focus) or self._position(self.figure)

    def spend(self, by: int) -> bool:
        self.doubted = None
        most = self.plan().most_boost
        self.boost = max(0, min(min(self.boost, most) + by, most))
        return most > 0

    def plan(self) -> Plan:
        if self.doubted or self.tip or self._prompt is None:
            return self.doubted or self.tip or Plan()
        if self._chosen:
            return self._chosen.plan(self.boost)
        key = (self._prompt, self.figure, self.command, self.cursor, self.boost)
        if self._plan is None or self._plan[0] != key:
            if self.command:
                self._plan = key, self.command.plan(self.cursor, self.boost)
            else:
                self._plan = key, self._prompt.obvious(self.figure, self.cursor, self.boost)
        return self._plan[1]

    def layers(self) -> Sequence[Layer]:
        if self._prompt is None:
            return ()
        key = (self._prompt, self.figure, self.command)
        if self._layers is None or self._layers[0] != key:
            own = self.command.layers() if self.command else self._prompt.layers(self.figure)
            self._layers = key, own
        return self._layers[1]
