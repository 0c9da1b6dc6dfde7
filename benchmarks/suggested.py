"""A bot that only takes the shot or the move that the battle screen suggests first."""

from collections.abc import Iterator
from itertools import chain

from engine.board.cells import Cell
from engine.frontier import answers as an
from engine.frontier.decisions.repertoire import Repertoire
from engine.frontier.decisions.turns import Acting
from engine.frontier.state import Battle
from engine.frontier.tactician.bot import Tactician
from engine.kernel.decisions import Answer
from engine.kernel.dice import Stream
from engine.kernel.game_rules import View
from tui.frontier.routes import Routes
from tui.frontier.suggestions import Suggestions


class SuggestionTaker:
    """It never dares or uses an ability. The tactician answers any question, such as a dodge."""

    def __init__(self, stream: Stream) -> None:
        self._tactician = Tactician(stream)

    def choose(self, view: View[Battle]) -> Answer:
        decision = view.decision
        if type(decision) is not Acting:
            return self._tactician.choose(view)
        me = next(iter(decision.points_by_figure))
        sound = (each for each in _wishes(decision.repertoire(me)) if not decision.refusal(each))
        return next(sound, an.EndActivation(me))


def _wishes(repertoire: Repertoire) -> Iterator[Answer]:
    """Getting up, then each sound attack or the Move that it needs, then each suggested Move."""
    me, routes = repertoire.figure, Routes(repertoire)
    if me.stunned:
        yield an.Focus(me.id)
        return
    suggestions = Suggestions(repertoire, routes, in_turn=True)

    def toward(cell: Cell) -> list[Answer]:
        return [hop.answer for hop in (routes.hops(cell) or [])[:1]]

    for each in chain(suggestions.shots, suggestions.from_here):
        if not each.flaw:
            yield from toward(each.via) if each.via else [each.action]
    for cell in suggestions.destinations:
        yield from toward(cell)
