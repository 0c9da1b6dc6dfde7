"""What the strategist searches on the frontier: the tactician's plans, who acts, and who dares.

Each fork runs to the end of the Round, so it shows what the Hostiles really do, to wards as well as
to Pioneers, and what comes of grenades and Overwatch.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import ClassVar

from engine.board.cells import distance
from engine.frontier import answers as an
from engine.frontier import win_chance
from engine.frontier.decisions.turns import Acting, Daring, Interrupting
from engine.frontier.prospects import chance_to_win
from engine.frontier.state import Battle, Phase
from engine.frontier.tactician.bot import Tactician, by_urgency
from engine.frontier.tactician.styles import THOROUGH
from engine.kernel.decisions import Answer, Seat
from engine.kernel.dice import Stream
from engine.kernel.game_rules import Bot, View
from engine.kernel.strategist import Strategy

_OTHER_PLANS = 2
_CLOSE = 1.0
"""By how many Wounds a plan may trail the best. A few forks would pick a worse one only by luck."""
_MOST_PLAYED = 2
"""With more than this many Pioneers still to act, a fork in which they pass tells more."""
_APART = 3
"""How far apart two Moves must end, for both to be worth forks."""
_BETWEEN_ROUNDS = (Phase.START, Phase.RESTORE, Phase.SETUP)


class FrontierStrategy(Strategy[Battle]):
    budget = 90
    margin = 0.005
    caution = 1.0
    review_budget = 4_000
    weights: ClassVar[Mapping[str, float]] = {
        "even": 0.42,
        "lead": 0.57,
        "orders_first": 0.42,
        "stages_to_come": -0.86,
        "fallen": -1.35,
        "between_stages": -0.7,
        "attacking": 1.02,
        "distance": -0.16,
    }

    def __init__(self) -> None:
        self._tactician = Tactician(Stream(b"", "unused"))
        self._thorough = Tactician(Stream(b"", "unused"), THOROUGH)

    def review_budget_in(self, state: Battle) -> int:
        """Where Orders are on show, the tactician takes twice as long over an answer."""
        return self.review_budget // (2 if state.stage.orders_first else 1)

    def candidates(self, view: View[Battle], stream: Stream) -> Sequence[Answer]:
        first = self._thorough.choose(view)
        match decision := view.decision:
            case Daring():
                return [first, _other_dare(decision, first)]
            case Acting() if not isinstance(decision, Interrupting) and first.figure:
                return [first, *self._other_actions(decision, first)]
        return [first]

    def _other_actions(self, decision: Acting, first: Answer) -> Iterator[Answer]:
        me = decision.battle.figures[first.figure]
        if me.stunned or isinstance(first, an.Dare):
            return
        yield from islice(
            _unlike(first, self._thorough.openings(decision, me, _CLOSE)), _OTHER_PLANS
        )
        waiting = [each for each in by_urgency(decision) if each.id != me.id]
        # Two orders of acting can be compared only if everyone gets to act in both.
        if waiting and _plays_on(decision.battle, len(waiting)):
            yield self._tactician.act(decision, waiting[0])

    def value(self, state: Battle, seat: Seat) -> float:
        return chance_to_win(state)

    def measures(self, state: Battle, seat: Seat) -> Mapping[str, float]:
        return win_chance.measures(state)

    def chance(self, state: Battle, seat: Seat) -> float:
        return 0 if state.failure is not None else super().chance(state, seat)

    def horizon(self, start: Battle) -> Callable[[Battle], bool]:
        return lambda battle: battle.phase in _BETWEEN_ROUNDS

    def policy(self, stream: Stream) -> Bot:
        return _ForkPlayer(self._tactician)


class _ForkPlayer:
    """The tactician, except that it passes where the rest of a turn would be long and noisy."""

    def __init__(self, tactician: Tactician) -> None:
        self._tactician = tactician

    def choose(self, view: View[Battle]) -> Answer:
        match decision := view.decision:
            case Acting(may_pass=True) if not _plays_on(view.state, len(decision.points_by_figure)):
                return an.Pass()
        return self._tactician.choose(view)


def _plays_on(battle: Battle, waiting: int) -> bool:
    """Whether those who have yet to act do so on a fork. In the last Round, all depends on them."""
    return waiting <= _MOST_PLAYED or battle.round >= battle.last_round


def _unlike(first: Answer, openings: Iterable[Answer]) -> Iterator[Answer]:
    """The openings that nearly repeat neither the first nor an earlier one."""
    taken = [first]
    for opening in openings:
        if not any(_is_like(opening, each) for each in taken):
            taken.append(opening)
            yield opening


def _is_like(one: Answer, other: Answer) -> bool:
    if isinstance(one, an.Move) and isinstance(other, an.Move):
        return distance(one.at, other.at) < _APART
    return one == other


def _other_dare(decision: Daring, first: Answer) -> Answer:
    """Holding back if the tactician would dare, and otherwise the dare that costs least."""
    if isinstance(first, an.Dare):
        return an.Pass()
    boldest = max(decision.figures.values(), key=lambda f: (f.moxie, f.sheet.profile.grit))
    return an.Dare(boldest.id, min(boldest.moxie, 1))
