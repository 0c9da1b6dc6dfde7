"""The odds that a skirmish shows are those of its rules. Frontier's own test counts its dice.

Each rulebook's `staging.came_to_pass` reads from an action's events which results came about.
"""

import os
from collections import Counter
from fractions import Fraction
from importlib import import_module
from itertools import product
from math import sqrt

import pytest

from engine import rulebooks
from engine.kernel.decisions import Question
from engine.kernel.dice import Stream
from engine.kernel.events import Answered, Event, Roll, Source
from engine.kernel.rules import Table, Throw
from tests.support.skirmishes import SKIRMISHES, new_game, steps_of

SOAK = "POSSE_SOAK_GAMES" in os.environ
ATTACKS = 8 if SOAK else 5
MOST_BRANCHES = 1500 if SOAK else 450
SAMPLES = 400 if SOAK else 200
DEVIATIONS = 4.5


class OutOfDiceError(Exception):
    pass


def action(rulebook, battle, answer, dice):
    """The events of one action, in which every question is declined."""
    table, events, reply = Table(battle), [], None
    rule, answers = rulebook.proceed(table), [answer]
    while True:
        try:
            request = rule.send(reply)
        except StopIteration:
            return events
        if isinstance(request, Throw):
            reply = (*request.fixed, *dice(request))
            request = Roll(request.sides, request.purpose, reply, request.by)
        elif isinstance(request, Event):
            reply = None
        else:
            usual = request.declined if isinstance(request, Question) else None
            reply = answers.pop() if answers else usual or list(request.answers())[-1]
            request = Answered(request.seat, Source.BOT, reply)
        events.append(request)
        table.state = rulebook.apply(table.state, request)


def every_way(play):
    """Each way that the dice can fall, with its chance. None if there are too many."""
    ways, waiting = [], [((), Fraction(1))]
    while waiting:
        script, chance = waiting.pop()
        left = list(script)

        def dice(throw, left=left):
            if not left:
                raise OutOfDiceError(throw)
            return left.pop(0)

        try:
            ways.append((play(dice), chance))
        except OutOfDiceError as short:
            (throw,) = short.args
            count = throw.sides**throw.dice
            if len(ways) + len(waiting) + count > MOST_BRANCHES:
                return None
            faces = product(range(1, throw.sides + 1), repeat=throw.dice)
            waiting += [((*script, each), chance / count) for each in faces]
    return ways


def attacks(rules):
    """Attacks that a tactician made at the start of an action, as varied as can be found."""
    seen = set()
    for seed in range(3):
        game, before = new_game(rules, seed), None
        for step in steps_of(game, "tactician", seed):
            odds = before and game.rules.odds(before, step.events[0].answer)
            if odds and (kind := (*odds.chances, *map(str, odds.checks[:1]))) not in seen:
                seen.add(kind)
                yield before, step.events[0].answer, odds
            at, start = game.history.stops[-1]
            before = game.state if at == start else None


@pytest.mark.parametrize("rules", SKIRMISHES)
@pytest.mark.soak
def test_the_shown_odds_are_those_that_the_dice_give(rules):
    rulebook, stream = rulebooks.load(rules), Stream(b"odds", rules)
    came_to_pass = import_module(f"tests.engine.{rules}.staging").came_to_pass
    found = [each for each, _ in zip(attacks(rules), range(3 * ATTACKS), strict=False)][::3]
    assert len(found) > ATTACKS // 2

    def sampled(throw):
        return [stream.between(1, throw.sides) for _ in range(throw.dice)]

    for battle, answer, odds in found:

        def play(dice, battle=battle, answer=answer):
            return came_to_pass(battle, answer, action(rulebook, battle, answer, dice))

        exact = every_way(play)
        happened, possible = Counter(), Counter()
        for results, weight in exact or [(play(sampled), 1) for _ in range(SAMPLES)]:
            possible.update(dict.fromkeys(results, weight))
            happened.update({name: weight for name, result in results.items() if result})
        assert possible.keys() & odds.chances.keys()
        for name in possible.keys() & odds.chances.keys():
            shown, share = odds.chances[name], Fraction(happened[name]) / possible[name]
            slack = 0 if exact else DEVIATIONS * sqrt(shown * (1 - shown) / possible[name])
            assert abs(share - shown) <= slack + (0 if exact else 1 / SAMPLES), (answer, name)
