"""Playing the rest of a Round on several forks, in which every seat passes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import takewhile

from attrs import frozen

from engine.frontier import answers as an
from engine.frontier import events as ev
from engine.frontier.forecast.dangers import Danger, dangers
from engine.frontier.forecast.intentions import Intention, Threat, intentions, threats
from engine.frontier.forecast.wards import Trip, trips
from engine.frontier.state import Battle, FigureId, Phase
from engine.kernel.decisions import Answer, Decision, Question
from engine.kernel.derived import lazy
from engine.kernel.dice import Stream
from engine.kernel.events import Event, Roll
from engine.kernel.forks import SAMPLES, fork, spread_dice
from engine.kernel.game import Dice, RunawayError, Standing
from engine.kernel.game_rules import GameRules, View

BUDGET = 1100
"""The work that a forecast may do, in events. It counts work and not time, so that it repeats."""

_WORK: Mapping[type[Event], int] = {ev.OrderFollowed: 4, ev.Moved: 6, ev.Attacked: 4}
"""These take as long to work out as so many other events."""

_NO_SECRETS = Stream(b"", "forecast")


@frozen(slots=False)
class Forecast:
    """The rest of a Round, as each of a few forks played it."""

    battle: Battle
    samples: Sequence[Sequence[Event]]

    @lazy
    def is_exact(self) -> bool:
        """Whether no die is thrown. Otherwise its chances are estimates, even those of 0 and 1."""
        return not _has_dice(self.samples[0])

    @lazy
    def dangers(self) -> Mapping[FigureId, Danger]:
        """Of each figure on the board, whichever side it is on."""
        return dangers(self.battle, self.samples)

    @lazy
    def threats(self) -> Sequence[Threat]:
        """The attacks that may come, the gravest first."""
        return threats(self.samples)

    @lazy
    def intentions(self) -> Mapping[FigureId, Sequence[Intention]]:
        """What each Hostile may do, the likeliest first."""
        return intentions(self.battle, self.samples)

    @lazy
    def trips(self) -> Mapping[FigureId, Trip]:
        """Of each ward that may move as the Round ends."""
        return trips(self.battle, self.samples)


def forecast(
    rules: GameRules[Battle],
    view: View[Battle],
    answers: Sequence[Answer] = (),
    standing: Standing | None = None,
    budget: int = BUDGET,
) -> Forecast:
    """What follows if the seat gives `answers`, and then everyone passes.

    A question is declined, unless `standing` answers it.
    """
    battle, samples = view.state, list[Sequence[Event]]()
    # The same dice all through a Round keep the figures steady from one position to the next.
    salt = f"{battle.setup.seed}/{battle.stage_number}/{battle.round}"
    spent, forks = 0, Forks(rules, view, answers, standing)
    while len(samples) < SAMPLES:
        samples.append(forks.play(spread_dice(salt, len(samples))))
        spent += sum(_WORK.get(type(event), 1) for event in samples[-1])
        if not _has_dice(samples[0]):
            break
        # The dice are spread in pairs, so the samples are taken in pairs.
        if len(samples) % 2 == 0 and spent + 2 * spent / len(samples) > budget:
            break
    return Forecast(battle, samples)


class Forks:
    """Forks of one view, in which its seat gives the same answers.

    They are alike until a die is thrown, so each starts at the seat's last decision before that.
    """

    def __init__(
        self,
        rules: GameRules[Battle],
        view: View[Battle],
        answers: Sequence[Answer] = (),
        standing: Standing | None = None,
    ) -> None:
        self._rules, self._standing = rules, standing
        self._view, self._planned, self._shared = view, list(answers), list[Event]()
        battle = view.state
        last = battle.round + (battle.phase in (Phase.SETUP, Phase.DEPLOY, Phase.START))
        self._until = partial(_is_past, stage=battle.stage_number, round_=last)

    def play(self, dice: Dice) -> Sequence[Event]:
        """The events of one fork, to the end of the Round."""
        game, seat = fork(self._rules, self._view, dice, _NO_SECRETS), self._view.seat
        game.until, standing = self._until, self._standing
        planned, events, is_shared = list(self._planned), list(self._shared), True
        with suppress(RunawayError):
            while decision := game.decision:
                if planned and decision.seat == seat and not decision.refusal(planned[0]):
                    answer = planned.pop(0)
                else:
                    if not isinstance(decision, Question):
                        # The dice have made the rest of the plan impossible.
                        planned.clear()
                    answer = (standing and standing(decision)) or passing(decision)
                step = game.answer(decision.seat, answer)
                events += step.events
                is_shared = is_shared and not _has_dice(step.events)
                if is_shared and game.decision and game.decision.seat == seat:
                    self._view, self._planned, self._shared = game.view(seat), planned[:], events[:]
        return list(takewhile(lambda event: not isinstance(event, ev.RoundEnded), events))


def _is_past(battle: Battle, stage: int, round_: int) -> bool:
    between_rounds = battle.phase in (Phase.START, Phase.SETUP, Phase.RESTORE)
    return battle.stage_number != stage or (between_rounds and battle.round >= round_)


def passing(decision: Decision) -> Answer:
    """The answer that does nothing."""
    if isinstance(decision, Question):
        return decision.declined
    if not decision.refusal(an.Pass()):
        return an.Pass()
    return next(each for each in decision.answers() if isinstance(each, an.EndActivation))


def _has_dice(events: Sequence[Event]) -> bool:
    return any(isinstance(event, Roll) for event in events)
