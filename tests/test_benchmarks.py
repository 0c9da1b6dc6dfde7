"""The benchmarks that tune the game play whole runs, and report on them."""

import json
from collections import Counter
from random import Random

import pytest

from benchmarks import gifts, menu_typist, sundown
from engine.frontier.campaign.answers import Choose
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.campaign import CampaignOptions
from tests.support.player import Player
from tests.support.scene import library
from tui.menus import launch

CONTENT = library().content


@pytest.mark.soak
@pytest.mark.parametrize("player", ["random", "suggested", "theme:blasts", "given:mule_shoe"])
def test_a_sundown_player_ends_its_run_and_is_reported(tmp_path, player):
    run = sundown.play(player, seed=1)
    (file := tmp_path / "runs").write_text(json.dumps(run._asdict()))

    runs = sundown.read(file)

    assert runs[0].fights == run.fights
    assert f"{int(run.won)} of 1" in dict(sundown.measures(runs))[f"Wins: {player}"]
    assert any(row.startswith(run.fights[0].adventure) for row in sundown.by_fight(runs))


@pytest.mark.soak
def test_a_run_with_gifts_holds_them_and_counts_as_a_trial():
    run = sundown.play("gifts", seed=1)

    (trial,) = sundown.trials([run, run._replace(player="tactician")])

    assert set() < set(run.given) & set(CONTENT.keepsake) <= set(run.keepsakes)
    assert trial == (gifts.dealt(CONTENT, 1), run.disciplines, run.won, 0)
    assert len(run.disciplines) == 3


def test_the_keys_of_a_menu_are_found_with_nothing_answered(tmp_path):
    player = Player(tmp_path)
    launch.begin_campaign(player.shell, RULEBOOK, CampaignOptions(1, length="sundown"))
    run, before = player.controller, player.controller.state

    keys = menu_typist.cheapest(run, Choose(1), player.size)

    assert keys == ["right", "enter"]
    assert run.state is before


def test_every_piece_is_given_equally_often_in_a_block_of_seeds():
    given = Counter(piece for seed in range(40, 60) for piece in gifts.dealt(CONTENT, seed))

    assert given == dict.fromkeys(CONTENT.keepsake, 1) | dict.fromkeys(CONTENT.talent, 4)


def test_a_given_talent_is_known_from_the_start_and_not_offered_again():
    content = gifts.giving(library(), ["medic_pep_pills", "medic_long_needle"]).content

    assert {"medic_pep_pills", "medic_long_needle"} <= set(content.deputy["medic"].abilities)
    assert content.deputy["medic"].profile.moxie == CONTENT.deputy["medic"].profile.moxie + 1
    assert content.talent["medic_pep_pills"].weight == 0


def test_a_talent_is_judged_only_by_the_runs_that_drafted_its_discipline():
    def runs(count, given, discipline, won):
        return [gifts.Trial(given, [discipline], n < won, -len(given)) for n in range(count)]

    trials = runs(70, ["medic_pep_pills"], "medic", 56) + runs(80, [], "medic", 48)

    (effect,) = gifts.effects(CONTENT, trials + runs(50, ["medic_pep_pills"], "scout", 0))

    assert (effect.runs, effect.wins, effect.wounds) == (70, pytest.approx(0.2), -1)
    # Newcombe's own worked example.
    assert effect.interval == pytest.approx((0.0524, 0.3339), abs=0.001)


def test_the_report_puts_a_strong_piece_first_and_discounts_its_luck():
    luck, trials = Random(0), []
    for seed in range(600):
        given = gifts.dealt(CONTENT, seed)
        chance = 0.95 if "mule_shoe" in given else 0.3
        trials.append(gifts.Trial(given, [], luck.random() < chance, 0))

    _, _, first, *rest = gifts.report(gifts.effects(CONTENT, trials), most=3)

    piece, runs, points, low, _, high, likely, *_ = first.split()
    assert (piece, runs, len(rest)) == ("mule_shoe", "30", 5)
    assert int(low) < 65 < int(high)
    assert 0 < int(likely) < int(points)
