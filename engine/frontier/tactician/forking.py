"""What an ability is worth when its effects do not say: it is tried on forks, and what happens
there is priced.

To price a new kind of event, add it to `_event_worth`. One that is not there still counts for
what it leads to by the end of the Round.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, get_args

from attrs import evolve

from engine.frontier import answers as an
from engine.frontier import events as ev
from engine.frontier.decisions.turns import Acting
from engine.frontier.definitions import effects
from engine.frontier.forecast.sampling import Forks, passing
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Battle, Figure, Held, Side
from engine.frontier.tactician import weights
from engine.frontier.tactician.boons import SIGN, boost_worth, grant_worth
from engine.frontier.tactician.effects import Cast, effects_worth, have_prices, stacks_worth
from engine.frontier.tactician.expected_harm import ExpectedHarm
from engine.frontier.tactician.prices import Prices
from engine.kernel.decisions import Answer, Question
from engine.kernel.dice import Stream
from engine.kernel.events import Event, Roll
from engine.kernel.forks import fork, spread_dice
from engine.kernel.game import Dice, RunawayError
from engine.kernel.game_rules import View

_SAMPLES = 4
_NO_SECRETS = Stream(b"", "try")

Play = Callable[[View[Battle], Dice, Answer], Sequence[Event]]
"""Gives the events of one fork, after an answer."""


def ability_worth(cast: Cast, held: Held, answer: Answer, battle: Battle) -> float:
    """What an answer that uses an ability gains, less the Moxie and the uses that it spends.

    `battle` is the one that is priced, or that with the user where it might walk to.
    """
    prices, ability, view = cast.prices, held.ability, cast.prices.view
    uses, moxie = scarcity(held), weights.MOXIE * (ability.moxie + cast.moxie)
    walked, is_priced = effects_worth(cast, ability.effects), have_prices(ability.effects)
    is_here = battle is prices.battle
    if view is None or (is_priced and walked) or (not is_here and (is_priced or view.since)):
        return walked - moxie - uses
    if not is_here:
        view = evolve(view, state=battle, began=battle, since=())
    # The Moxie that is paid is among a fork's events.
    tried = _gain(prices, view, answer, _at_once)
    if not is_priced and is_here and tried <= 0:
        tried = _gain(prices, view, answer, _rest_of_round)
    # Some effects that have a price, such as a granted Move, leave no event that has one.
    return (tried if tried + moxie else walked - moxie) - uses


def scarcity(held: Held) -> float:
    """What it costs to spend one of an ability's few uses."""
    limit = held.ability.limit
    return weights.ITEM if held.gear or (limit and limit.per in ("stage", "adventure")) else 0


def _gain(prices: Prices, view: View[Battle], answer: Answer, play: Play) -> float:
    """How much better things go after an answer than after doing nothing, on the same dice."""
    decision, gains = view.decision, []
    idle = decision.declined if isinstance(decision, Question) else an.EndActivation(answer.figure)
    for sample in range(_SAMPLES):
        used, unused = (play(view, spread_dice("try", sample), each) for each in (answer, idle))
        if not used:
            return 0
        gains.append(events_worth(prices, used) - events_worth(prices, unused))
        if not any(isinstance(event, Roll) for event in (*used, *unused)):
            break
    return sum(gains) / len(gains)


def _at_once(view: View[Battle], dice: Dice, answer: Answer) -> Sequence[Event]:
    """The events up to the end of the action under way, or of the user's own activation.

    An activation is always ended, so that what its end sets off is not put down to the ability.
    """
    game = fork(RULEBOOK, view, dice, _NO_SECRETS)
    if game.decision is None or game.decision.refusal(answer):
        return ()
    start, actor = len(game.history.events), isinstance(view.decision, Acting) and answer.figure
    game.until = lambda battle: all(each.figure != actor for each in battle.activations)
    with suppress(RunawayError):
        game.answer(view.seat, answer)
        while decision := game.decision:
            game.answer(decision.seat, passing(decision))
    return game.history.events[start:]


def _rest_of_round(view: View[Battle], dice: Dice, answer: Answer) -> Sequence[Event]:
    return Forks(RULEBOOK, view, [answer]).play(dice)


def events_worth(prices: Prices, events: Iterable[Event]) -> float:
    worth, wounds = 0.0, Counter[str]()
    for event in events:
        if figure := prices.battle.figures.get(getattr(event, "figure", "")):
            left = max(0, figure.health_left - wounds[figure.id])
            if isinstance(event, ev.Wounded | ev.Nixed):
                # A fall takes all the Health that is left, with no Wound.
                lost = min(event.amount, left) if isinstance(event, ev.Wounded) else left
                wounds[figure.id] += lost
                worth += prices.harm(figure.id, ExpectedHarm(lost, isinstance(event, ev.Nixed)))
            else:
                worth += _event_worth(prices, figure, event)
        elif isinstance(event, ev.FrakChanged):
            worth += prices.frak * event.by
        elif isinstance(event, ev.AdventureFailed):
            worth -= weights.DEFEAT
    return worth


def _event_worth(prices: Prices, who: Figure, event: Event) -> float:
    match event:
        case ev.Healed(amount=amount):
            return prices.healing(who, amount)
        case ev.Stunned():
            return -SIGN[who.side] * weights.STUN
        case ev.Recovered():
            return SIGN[who.side] * weights.STUN
        case ev.MoxieChanged(by=by) if who.side is Side.PIONEER:
            return weights.MOXIE * by
        case ev.OverwatchSet():
            return weights.ACTION / (1 + who.overwatch)
        case ev.Reloaded():
            return weights.RELOAD
        case ev.Moved(forced=True):
            return -SIGN[who.side] * weights.SHOVE
        case ev.PropActivated() if who.id in prices.mission.to_activate:
            return weights.OBJECTIVE
        case ev.StatusChanged(status=status, stacks=stacks) if event.cause:
            return stacks_worth(Cast(prices, who), who, status, stacks)
        case ev.BoonGained(boon=boon):
            what: Any = boon.what
            if what in get_args(effects.Stat):
                boost = effects.Boost(stat=what, by=boon.by, lasts=boon.lasts)
                return boost_worth(prices, who, boost)
            return grant_worth(prices, who, effects.Grant(trait=what, lasts=boon.lasts))
    return 0
