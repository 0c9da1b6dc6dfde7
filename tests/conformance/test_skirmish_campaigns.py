"""What every campaign between forces promises. `POSSE_SOAK_GAMES` plays more of them."""

import json
import os
import pickle
from functools import cache
from itertools import islice

import pytest
from attrs import evolve

from engine import rulebooks
from engine.kernel.campaign import CampaignOptions
from engine.kernel.decisions import RefusedError
from engine.kernel.playout import first_difference
from engine.skirmish.campaign.decisions import Listed, Onward, Take
from saves.games import records
from tests.support.command_line import posse
from tests.support.quick_campaigns import SKIRMISH_CAMPAIGNS, QuickCampaign, most_sides
from tests.support.skirmishes import library

pytestmark = pytest.mark.parametrize("rules", SKIRMISH_CAMPAIGNS)

GAMES = int(os.environ.get("POSSE_SOAK_GAMES", 2))


def shortest(rules):
    return rulebooks.load(rules).campaign().lengths(library(rules).content)[0]


@cache
def played(rules):
    """A short one, with the state and the decision after each step."""
    campaign = QuickCampaign(rules, length=shortest(rules))
    return campaign, [(campaign.game.state, decision) for decision in campaign.play("random")]


@pytest.mark.parametrize("bot", ["random", "tactician"])
@pytest.mark.soak
def test_it_ends_with_every_force_legal_for_every_battle(rules, bot):
    for seed in range(GAMES):
        campaign = QuickCampaign(rules, seed, sides=min(most_sides(rules), 2 + seed % 3))
        game, battles = campaign.game, campaign.rules.battles
        for _ in campaign.play(bot):
            run = game.state
            for seat in run.seats if campaign.rules.battle_due(run) else ():
                force = campaign.rules.fielded(run, seat)
                assert list(battles.faults(run.content, force, run.setup.size)) == []
                codec = records.codec(battles)
                assert codec.read(codec.write(force), type(force)) == force

        assert len(game.state.chapters) == game.state.circuit.games
        assert game.rules.winners(game.state) is not None
        assert game.rules.fold(game.start, game.history.events) == game.state


def test_a_save_reads_back_and_plays_the_same_again(rules, tmp_path):
    campaign, _ = played(rules)
    read = records.read(campaign.save(tmp_path))

    assert (read.setup, read.steps) == (campaign.record.setup, campaign.steps)
    assert first_difference(read.rules, read.start(), read.dice(), read.events()) is None


def test_a_save_resumes_at_every_decision(rules):
    campaign, moments = played(rules)
    for count, (state, decision) in enumerate(moments, start=1):
        game = evolve(campaign.record, steps=campaign.steps[:count]).game()

        assert game.begin() is None
        assert (game.state, game.decision) == (state, decision)


def test_what_is_listed_is_just_what_is_legal_and_can_be_pickled(rules):
    lists = [each for _, each in played(rules)[1] if isinstance(each, Listed)]
    for decision in lists[::5]:
        assert {answer: decision.refusal(answer) for answer in decision.offers} == decision.offers
        assert decision.refusal(Take("no_such_thing"))
    assert pickle.loads(pickle.dumps(lists[-1])).offers == lists[-1].offers


def test_only_a_battle_can_answer_for_a_battle(rules):
    campaign, moments = played(rules)
    waits = [decision for run, decision in moments if campaign.rules.battle_due(run)]

    assert {each.refusal(Onward()) for each in waits} == {"The battle must be fought first."}


def test_no_scenario_comes_again_until_all_have_been_played(rules):
    run = QuickCampaign(rules).until().game.state
    scenarios = [each.scenario for each in run.chapters]
    different = len(set(scenarios))

    assert len(set(scenarios[:different])) == different >= min(4, len(run.content.scenario))


def test_people_take_turns_to_choose_the_scenario(rules):
    campaign = QuickCampaign(rules, players=2, choosing=True)
    choices = (each for each in campaign.play() if getattr(each, "subject", "") == "scenario")
    asked = list(islice(choices, 3))

    # The last scenario that is left is taken without asking.
    assert [each.seat for each in asked] == [0, 1, len(asked[2].run.chapters) % 2]
    assert len(asked[0].offers) == len(asked[1].offers) + 1


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"length": "for_ever"}, "unknown campaign"),
        ({"level": 1}, "no harder levels"),
        ({"sides": 9}, "9 sides"),
        ({"against": "nobody"}, "unknown bot"),
    ],
)
def test_options_that_make_no_campaign_are_refused(rules, options, reason):
    with pytest.raises(RefusedError, match=reason):
        rulebooks.load(rules).campaign().arrange(
            library(rules).content, CampaignOptions(1, **options)
        )


def test_changed_packs_are_followed_and_what_they_drop_is_kept(rules, tmp_path):
    campaign = QuickCampaign(rules).until("port", games=1)
    game, old = campaign.game, campaign.game.state
    scenarios = {**old.content.scenario, "renamed": old.content.scenario[old.scenario]}
    del scenarios[old.scenario]
    renamed = {"scenario": {old.scenario: "renamed"}}
    answer = campaign.rules.amend(old, evolve(old.content, scenario=scenarios), renamed, {"a": "b"})
    campaign.steps.append(game.answer(0, answer))

    assert (game.state.scenario, game.decision.subject) == ("renamed", "port")
    assert game.undo_refusal(0)
    assert old.scenario in game.state.content.scenario
    assert campaign.rules.digests(game.state) == {"a": "b"}
    assert records.read(campaign.save(tmp_path)).final_state() == game.state


def test_a_change_that_would_leave_no_battle_is_refused(rules):
    campaign = QuickCampaign(rules).until("port", games=1)
    run = campaign.game.state
    crowded = {k: evolve(v, sides=4, most_sides=4) for k, v in run.content.scenario.items()}
    answer = campaign.rules.amend(run, evolve(run.content, scenario=crowded), {}, {})

    assert "no room" in campaign.game.decision.refusal(answer)


@pytest.mark.soak
def test_a_simulated_campaign_verifies_and_replays_with_its_battles(rules, tmp_path):
    mod = tmp_path / "brief"
    mod.mkdir()
    (mod / "pack.toml").write_text(f'id = "brief"\nname = "B"\nversion = "1"\nrules = "{rules}"')
    (mod / "games.toml").write_text(f"[campaign.{shortest(rules)}]\ngames = 2")
    given = ["--rules", rules, "--mod", mod, "--trail", shortest(rules), "--out", tmp_path / "out"]

    assert posse("simulate", "--campaign", "--games", 1, "--json", *given).json()["games"] == 1
    save = tmp_path / "out" / f"{rules}-1" / "campaign.toml"
    assert posse("verify", save).status == 0
    assert "Game 2: " in posse("replay", save, "--text").out
    events = [json.loads(row) for row in posse("replay", save, "--json").out.splitlines()]
    assert {each.get("battle_file") for each in events} == {
        None,
        "battle-01.toml",
        "battle-02.toml",
    }
