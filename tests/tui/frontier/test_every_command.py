"""Whoever rides and whatever they carry, each command previews, and offers only what is legal."""

import os
import random

import pytest
from attrs import evolve

from engine.board.cells import Cell
from engine.frontier.definitions.sheets import Recruit
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.dice import Stream, key_from_seed
from engine.kernel.game import Game, keyed_dice
from engine.kernel.rulebook import Options
from tests.support.scene import library
from tui.frontier.presenter import PRESENTER
from tui.presenting.battle import Query


def motley_game(seed):
    content, chance = library().content, random.Random(seed)
    setup = RULEBOOK.arrange(content, Options(seed, rep=chance.choice([10, 40, 90])))
    marshal = evolve(
        setup.posses[0].marshal,
        perks=tuple(chance.sample(list(content.perk), 3)),
        weapons=tuple(chance.sample([k for k, arm in content.weapon.items() if arm.cost], 3)),
        gear=tuple(chance.sample(list(content.gear), 3)),
    )
    hands = chance.sample(list(content.deputy), 6)
    deputies = tuple(Recruit(name=each, discipline=each, rank="elite") for each in hands)
    posse = evolve(setup.posses[0], marshal=marshal, deputies=deputies)
    start = RULEBOOK.start(content, evolve(setup, posses=(posse,)))
    return Game(RULEBOOK, start, keyed_dice(key_from_seed(seed)))


def plans_of(prompt, figure):
    for command in prompt.commands(figure):
        if not command.refusal:
            command.layers()
            for stop in command.stops()[:2] if command.stops else [Cell(18, 18)]:
                yield command.plan(stop, 1)


@pytest.mark.parametrize("seed", range(int(os.environ.get("POSSE_SOAK_KEYS", "2"))))
@pytest.mark.soak
def test_every_plan_begins_with_a_legal_answer_and_every_tip_is_explained(seed):
    game, bot = motley_game(seed), RULEBOOK.bots()["tactician"](Stream(b"", "bot"))
    game.begin()

    while game.decision and game.state.round <= 3:
        view = game.view(0)
        answer, prompt = bot.choose(view), PRESENTER.prompt(view, show_odds=True)
        if isinstance(prompt, Query):
            assert answer in [choice for _, choice in prompt.choices]
        else:
            figure, cell, tip = prompt.explain(answer)
            assert list(tip.answers) == [answer]
            assert tip.lines
            assert PRESENTER.examine(view.state, cell or view.state.figures[figure].at, figure)
            for plan in plans_of(prompt, figure):
                assert not plan.answers or game.decision.refusal(plan.answers[0]) is None
        game.answer(0, answer)
