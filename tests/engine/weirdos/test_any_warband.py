"""Warbands made at random from the whole catalogue, played so that every kind of order comes up."""

import os

import pytest
from attrs import evolve

from engine.kernel.dice import Stream, key_from_seed
from engine.kernel.playout import play_out
from engine.weirdos.definitions.warbands import Warband, Weirdo
from engine.weirdos.rulebook import RULEBOOK
from engine.weirdos.tactician import Tactician
from tests.support.skirmishes import library, new_game

CONTENT = library("weirdos").content


class Erratic:
    """Half the time a tactician, which brings the sides together, and else any verb at all."""

    def __init__(self, stream):
        self._stream = stream

    def choose(self, view):
        if self._stream.below(2):
            return Tactician(self._stream).choose(view)
        options = filter(None, map(view.decision.options, view.decision.verbs()))
        return self._stream.choice(self._stream.choice(list(options)))


def warband(stream):
    def any_of(shelf):
        return stream.choice(list(shelf))

    band = Warband(
        name="Any",
        trait=any_of(CONTENT.warband_trait),
        leader_trait=any_of(CONTENT.leader_trait),
        weirdos=(),
    )
    while len(band.weirdos) < 4:
        weirdo = Weirdo(
            name="Someone",
            speed=stream.between(2, 3),
            firepower="2d8",
            ranged_weapon=any_of(CONTENT.ranged_weapon),
            close_weapon=any_of(CONTENT.close_weapon),
            equipment=(any_of(CONTENT.equipment),),
            powers=tuple(stream.shuffled(list(CONTENT.power))[:2]),
        )
        if RULEBOOK.cost(CONTENT, evolve(band, weirdos=(weirdo,))) <= 75 // 4:
            band = evolve(band, weirdos=(*band.weirdos, weirdo))
    return band


@pytest.mark.parametrize("seed", range(int(os.environ.get("POSSE_SOAK_GAMES", 6))))
def test_any_legal_warbands_finish_with_everyone_on_firm_ground_of_their_own(seed):
    stream = Stream(key_from_seed(seed), "warbands")
    game = new_game("weirdos", seed, players=2, forces=(warband(stream), warband(stream)))
    bot = Erratic(stream)

    for _ in play_out(game, lambda _: bot):
        battle = game.state
        assert len(battle.present) == sum(each.on_board for each in battle.figures.values())
        assert not battle.occupied & ~battle.board.ground
        assert all(side.command_points >= 0 for side in battle.sides)

    assert all(each.seat == each.owner for each in game.state.figures.values())
