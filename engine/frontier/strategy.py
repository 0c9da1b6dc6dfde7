"""What the strategist searches on the frontier: the tactician's plans, who acts, and who dares.

Each fork runs to the end of the Round, so it shows what the Hostiles really do, to wards as well as
to Pioneers, and what comes of grenades and Overwatch.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from engine.board.cells import distance
from engine.frontier import answers as an
from engine.frontier.decisions.turns import Acting, Daring, Interrupting
from engine.frontier.prospects import chance_to_win
from engine.frontier.state import Battle, Phase
from engine.frontier.tactician.bot import Tactician, by_urgency
from engine.kernel.decisions import Answer, Seat
from engine.kernel.dice import Stream
from engine.kernel.game_rules import Bot, View
from engine.kernel.strategist import Strategy

_OTHER_PLANS = 3
_MOST_PLAYED = 3
"""With more than this many Pioneers still to act, a fork in which they pass tells more."""
_APART = 3
"""How far apart two Moves must end, for both to be worth forks."""
_BETWEEN_ROUNDS = (Phase.START, Phase.RESTORE, Phase.SETUP)


class FrontierStrategy(Strategy[Battle]):
    budget = 200
    margin = 0.01

    def __init__(self) -> None:
        self._tactician = Tactician(Stream(b"", "unused"))

    def candidates(self, view: View[Battle], stream: Stream) -> Sequence[Answer]:
        first = self._tactician.choose(view)
        match decision := view.decision:
            case Acting() if not isinstance(decision, Interrupting):
                me, *waiting = by_urgency(decision)
                openings = () if me.stunned else self._tactician.openings(decision, me)
                others = islice(_unlike(first, openings), _OTHER_PLANS)
                # Two orders of acting can be compared only if everyone gets to act in both.
                if waiting and _plays_on(decision.battle, len(waiting)):
                    return [first, *others, self._tactician.act(decision, stream.choice(waiting))]
                return [first, *others]
            case Daring():
                return [first, _other_dare(decision, first)]
        return [first]

    def value(self, state: Battle, seat: Seat) -> float:
        return chance_to_win(state)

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
