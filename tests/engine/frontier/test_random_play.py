"""Whole games played at random. POSSE_SOAK_GAMES sets how many of each kind."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from attrs import evolve

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier.definitions.world import Survive
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.dice import Stream, key_from_seed
from engine.kernel.playout import play_out, seated
from engine.kernel.random_bot import RandomBot
from tests.support.invariants import (
    StayingBot,
    check_battle,
    check_decision,
    check_nothing_is_stale,
    new_game,
)
from tests.support.scene import Scene, content_with, only

SEEDS = range(int(os.environ.get("POSSE_SOAK_GAMES", "4")))
REPS = (0, 25, 60, 100, 10)

ODDITIES = """
[ability.wings]
name = "Wings"
when = "always"
effects = [{ do = "grant", trait = "flying" }]

[weapon.rad_bomb]
name = "Rad Bomb"
max_range = 9
dice = 1
pattern = "grenade"
blast = 2
leaves = "acid"

[familiar.moth]
name = "Moth"
abilities = ["wings"]
weapons = ["revolver"]

[deputy.enforcer]
name = "Keeper"
weapons = ["carbine", "rad_bomb"]
familiars = ["moth"]
"""


def oddities():
    """Drones, flight, spreading hazards, large Hostiles, and a first Stage that anyone can win."""
    content = content_with(ODDITIES)
    changes = {
        "scornid": {"abilities": ("wings",)},
        "tin_picket": {"size": 2},
        "claim_jumper": {"size": 3},
    }
    beacons = content.adventure["relight_the_beacons"]
    easy = evolve(beacons.stages[0], goals=(Survive(text="Last", round=3),))
    return evolve(
        content,
        hostile={name: evolve(content.hostile[name], **changes[name]) for name in changes},
        adventure={"relight_the_beacons": evolve(beacons, stages=(easy, *beacons.stages[1:]))},
    )


def soak(seed, bot, **options):
    game = new_game(seed, players=1 + seed % 2, rep=REPS[seed % len(REPS)], **options)
    stream = Stream(key_from_seed(seed), "checks")
    for _ in play_out(game, seated(bot, key_from_seed(seed))):
        check_battle(game.state)
        check_nothing_is_stale(game.state)
        if game.decision:
            check_decision(game.decision, stream)
    assert game.state == RULEBOOK.fold(game.start, game.history.events)
    return game


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_game_ends_and_breaks_no_rule_on_the_way(seed):
    assert soak(seed, RandomBot).state.outcome is not None


@pytest.mark.parametrize("seed", SEEDS)
def test_so_does_a_game_in_which_nobody_leaves(seed):
    game = soak(seed, StayingBot)

    assert game.state.outcome is not None
    assert not only(game.history.events, ev.Exited)


@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 2])
def test_so_does_a_game_with_drones_fliers_large_hostiles_and_a_second_stage(seed):
    places = {"adventure": "relight_the_beacons", "setting": "badlands"}

    assert soak(seed, StayingBot, content=oddities(), **places).state.outcome is not None


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"at": Cell(2, 0)}, "shares"),
        ({"at": Cell(1, 0)}, "cannot stand"),
        ({"wounds": 3}, "Wounds"),
        ({"moxie": 7}, "Moxie"),
    ],
)
def test_the_checks_notice_a_broken_battle(change, complaint):
    scene = Scene("A#b")

    with pytest.raises(AssertionError, match=complaint):
        check_battle(scene.battle.with_figure(evolve(scene["A"], **change)))


PRINT_A_GAME = """
from engine.kernel.playout import play_out, seated
from tests.support.invariants import StayingBot, new_game

for step in play_out(new_game(5, players=2, rep=30), seated(StayingBot, b"bots")):
    print(step)
"""


@pytest.mark.soak
def test_a_seed_gives_the_same_events_however_python_hashes_strings():
    def events(hash_seed):
        return subprocess.run(
            [sys.executable, "-c", PRINT_A_GAME],
            cwd=Path(__file__).parents[3],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            capture_output=True,
            check=True,
        ).stdout.splitlines()

    one, other = events("1"), events("2")

    assert b"BattleEnded" in one[-1]
    assert one == other
