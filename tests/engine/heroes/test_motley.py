import pytest

from tests.engine.heroes import motley
from tests.support.skirmishes import steps_of


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.soak
def test_any_mixture_of_entries_plays_to_an_end_with_everyone_on_a_cell_of_their_own(seed):
    game = motley.game(seed)

    for _ in steps_of(game, seed=seed):
        placed = [each.at for each in game.state.figures.values() if each.on_board]
        assert len(set(placed)) == len(placed)

    assert game.state.outcome
