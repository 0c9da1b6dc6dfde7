"""The fewest keys with which a practised player would give an answer in a battle."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import product

from engine.board.cells import Cell
from engine.frontier.answers import Attack, Interact
from engine.kernel.decisions import Answer
from tui.battle.controls import Controls
from tui.battle.dialogs import Question
from tui.battle.page import BattlePage
from tui.menus import registry
from tui.presenting.battle import Plan, Query
from tui.toolkit import keys
from tui.toolkit.shell import Shell

Keys = list[str]

_TABS_ON_A_HUNCH = 1
"""Nobody tabs through a list to save an arrow. Tab goes further only to the very cell."""
_KEYS_AN_ORDER = 2
"""What the player expects to spend on each answer that is left for a later order."""
_ACTIONS = {
    **dict.fromkeys(("leave", "deploy"), ("move",)),
    **dict.fromkeys(("pass", "end_activation", "let_go"), ("end", "end_turn")),
    "lob": ("attack",),
    "reload": ("interact",),
    "focus": ("rally",),
}
"""The keys to try for a kind of answer, where they do not share its name."""
_KEY_FOR_STEP = {step: key for key, step in keys.CURSOR.items()}


def _key(action: str) -> str:
    return keys.BATTLE[action].keys[0]


class Typist:
    """It tries ways on copies of the page's controls, and presses nothing itself."""

    def __init__(self, shell: Shell, page: BattlePage) -> None:
        self._top, self._in_play, self._controls = shell.pages[-1], page.in_play, page.controls
        self._presenter = registry.screens(page.in_play.session.record.rulebook.id).battle()
        self._board = self._presenter.picture(page.in_play.game.state).board

    def cheapest(self, answers: Sequence[Answer]) -> tuple[Keys, Answer]:
        """Keys for the first few answers as one order, and the first answer that they give."""
        if isinstance(self._top, Question):
            return self._choosing(self._top, answers[0]), answers[0]
        ways = [
            (len(typed) + _KEYS_AN_ORDER * (len(answers) - count), typed, first)
            for count in range(len(answers), 0, -1)
            for typed, first in self._ways(answers[:count])
        ]
        if not ways:
            raise RuntimeError(f"no keys give {answers[0]}")
        return min(ways, key=lambda way: way[0])[1:]

    def _choosing(self, question: Question, answer: Answer) -> Keys:
        query = self._presenter.prompt(self._in_play.view(), True)
        assert isinstance(query, Query)
        if answer == query.declined:
            return [_key("back")]
        choices = [choice for _, choice in query.choices]
        down = (choices.index(answer) - question.chooser.place) % len(choices)
        return [*min(["down"] * down, ["up"] * (len(choices) - down), key=len), "enter"]

    def _ways(self, answers: Sequence[Answer]) -> Iterator[tuple[Keys, Answer]]:
        for typed, plan in self._attempts(answers[-1]):
            # An order of several Moves may halt on other cells along the way.
            # One that ends in a shot or a push must still make it from the same cell.
            last = -2 if isinstance(answers[-1], Attack | Interact) else -1
            if len(plan.answers) == len(answers) and [*plan.answers[last:]] == [*answers[last:]]:
                yield typed + ["enter"] * bool(plan.warning), plan.answers[0]

    def _attempts(self, answer: Answer) -> Iterator[tuple[Keys, Plan]]:
        prompt = self._controls.prompt
        assert prompt is not None
        cell = answer.at or prompt.explain(answer)[1]
        figure = answer.figure or self._controls.figure
        starts: list[tuple[Keys, Controls]] = [([], copy(self._controls))]
        roster = self._presenter.roster(self._in_play.game.state, self._in_play.seat)
        for key, each in zip(keys.FIGURES, roster, strict=False):
            if each == figure and (picked := copy(self._controls)).pick(figure):
                starts.append(([key], picked))
        if len(starts) == 1:
            tabbed, tabs = copy(self._controls), 0
            while tabbed.figure != figure and tabs < len(roster):
                tabbed.step(1)
                tabs += 1
            starts.append((["tab"] * tabs, tabbed))
        for typed, controls in starts:
            yield (
                [*typed, _key("repeat")],
                prompt.again(controls.figure, self._in_play.earlier_answers(), 0),
            )
            yield from self._aiming(typed, controls, cell, answer)
            yield from self._commanding(typed, controls, cell, answer)

    def _commanding(
        self, typed: Keys, controls: Controls, cell: Cell | None, answer: Answer
    ) -> Iterator[tuple[Keys, Plan]]:
        usable = [command for command in controls.commands() if not command.refusal]
        for action in _ACTIONS.get(answer.tag, (answer.tag,)):
            aimed, so_far = copy(controls), typed
            for command in (each for each in usable if each.action == action):
                so_far = [*so_far, _key(action)]
                if not command.stops:
                    again = [_key(action)] if aimed.hesitates(command) else []
                    yield so_far + again, command.plan(aimed.cursor, 0)
                    break
                aimed.aim(command)
                if command.is_certain:
                    yield so_far, aimed.plan()
                    # The menu of actions aims it, so that less can be spent.
                    yield from self._aiming(
                        [*typed, _key("menu"), _key(action)], aimed, cell, answer
                    )
                    break
                yield from self._aiming(so_far, aimed, cell, answer)

    def _aiming(
        self, typed: Keys, controls: Controls, cell: Cell | None, answer: Answer
    ) -> Iterator[tuple[Keys, Plan]]:
        """Spend what the answer spends, and press its letter, or Enter on its cell."""
        cell, command = cell or controls.cursor, controls.command
        wanted = getattr(answer, "moxie", 0)
        for letter, choice in controls.lettered().items():
            if choice.cell == cell:
                yield [*typed, letter], choice.plan(controls.boost)
            if choice.cell == cell and controls.boost < wanted <= controls.plan().most_boost:
                spending = [_key("more")] * (wanted - controls.boost)
                yield [*typed, *spending, letter], choice.plan(wanted)
        ways = [self._arrows(controls.cursor, cell)]
        stops = command.stops() if command and command.stops else ()
        # Where there are letters, Tab goes round them, and a letter is always quicker.
        for key, by in (("tab", 1), ("shift+tab", -1)) if stops and not controls.lettered() else ():
            tabbed = copy(controls)
            for tabs in range(1, min(len(stops), len(ways[0])) + 1):
                tabbed.step(by)
                if tabbed.cursor == cell or (by > 0 and tabs <= _TABS_ON_A_HUNCH):
                    ways.append([key] * tabs + self._arrows(tabbed.cursor, cell))
        there, typed = copy(controls), typed + min(ways, key=len)
        there.put_cursor(cell)
        if (then := there.plan().then) and (second := getattr(answer, "second", "")):
            there.aim(then, further=True)
            other = self._in_play.game.state.figures[second].at
            yield from self._aiming([*typed, "enter"], there, other, answer)
            return
        more = wanted - min(there.boost, there.plan().most_boost)
        there.boost = wanted
        yield [*typed, *[_key("more" if more > 0 else "less")] * abs(more), "enter"], there.plan()

    def _arrows(self, start: Cell, end: Cell) -> Keys:
        """Leaps and then steps, diagonal where that helps, and never off the board."""
        dx, dy, ways = end.x - start.x, end.y - start.y, []
        for across, down in product(*({d // keys.LEAP, -(-d // keys.LEAP)} for d in (dx, dy))):
            if start.offset(across * keys.LEAP, down * keys.LEAP) in self._board:
                rest = _walk(dx - across * keys.LEAP, dy - down * keys.LEAP, 1)
                ways.append(_walk(across, down, keys.LEAP) + rest)
        return min(ways, key=len)


def _walk(dx: int, dy: int, stride: int) -> Keys:
    def part(whole: int, step: int) -> int:
        return 0 if step >= abs(whole) else stride if whole > 0 else -stride

    return [_KEY_FOR_STEP[part(dx, n), part(dy, n)] for n in range(max(abs(dx), abs(dy)))]
