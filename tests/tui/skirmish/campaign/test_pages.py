"""A campaign between forces, by its keys, by ear and over a server."""

import re

import pytest
from attrs import evolve

from engine.heroes.campaign import answers as heroes
from engine.salvage.campaign.events import MarketSeen
from engine.skirmish.campaign.decisions import Listed
from engine.skirmish.campaign.state import Tally
from saves.player import hall
from tests.engine.salvage.campaign.staging import staged
from tests.support.listener import Listener
from tests.support.menus import pick
from tests.support.player import Player
from tests.support.quick_campaigns import SKIRMISH_CAMPAIGNS, QuickCampaign
from tui.menus import registry
from tui.menus.launch import open_replay
from tui.salvage.campaign import log as salvage_log
from tui.salvage.campaign.campaign_text import CAMPAIGN_TEXT
from tui.skirmish.campaign import story
from tui.skirmish.campaign.decision_page import DecisionPage
from tui.skirmish.campaign.records import News
from tui.toolkit import text

each_rulebook = pytest.mark.parametrize("rules", SKIRMISH_CAMPAIGNS)


def at_desk(player):
    while isinstance(player.shell.pages[-1], News):
        player.press("enter")
    return player


def choose(player, *labels):
    for label in labels:
        page = player.shell.pages[-1]
        names = [text.plain(text.line(each.label)) for each in page.items()]
        page.chooser.go_to(next(n for n, name in enumerate(names) if name.startswith(label)))
        player.press("enter")
    return player


@each_rulebook
@pytest.mark.soak
def test_every_question_row_and_event_has_words(rules):
    presenter = registry.screens(rules).campaign()
    view, seen = presenter._view, set()
    for seed, bot in enumerate(["random", "tactician"]):
        campaign = QuickCampaign(rules, seed)
        for decision in campaign.play(bot):
            for answer in decision.offers if isinstance(decision, Listed) else ():
                if (gist := (decision.subject, type(answer), len(decision.run.chapters))) in seen:
                    continue
                seen.add(gist)
                row = view.row(decision.run, decision, answer)
                assert view.question(decision.run, decision)[0]
                assert text.line(row.label)
                for card in (row.card, *(folder.card for folder in row.within)):
                    assert all(isinstance(text.line(part), tuple) for part in card())
        log = presenter.log()
        for before, event in campaign.record.story(campaign.game.history.events):
            log.tell(before, event)
            if type(event) in view.notable:
                assert text.line(view.told(before, event))


@each_rulebook
def test_a_campaign_is_set_up_from_the_title_and_goes_into_its_first_battle(rules, tmp_path):
    player = pick(Player(tmp_path).title(rules), "Set up a campaign").press("enter")
    choose(player.press("down", "right", "down", "right"), "Seed").type("7").press("enter")
    choose(player, "Set out")
    assert "Choose its scenario" in player.screen

    at_desk(player.press("enter"))
    while isinstance(player.shell.pages[-1], DecisionPage):
        at_desk(player.press("e"))
    run = player.controller.state
    assert (run.setup.seed, run.circuit.games < 5) == (7, True)
    assert player.state.setup.scenario == run.scenario


@each_rulebook
def test_the_records_are_a_key_away_and_leaving_asks_first(rules, tmp_path):
    player = at_desk(QuickCampaign(rules).until("port", games=2).player(tmp_path, size=(120, 40)))
    rival = player.controller.state.sides[1].force.name

    for key, words in {
        "p": rival,
        "s": "Game 2, ",
        "c": "Seed 1",
        "v": " d",
        "?": "Adapted",
    }.items():
        assert words in player.press(key).screen
        player.press("escape")
    assert "It is saved" in player.press("escape").screen
    assert "► Continue" in choose(player, "Leave").screen


def test_what_happened_after_a_battle_is_told_with_its_dice(tmp_path):
    player = QuickCampaign("heroes").until("luck").player(tmp_path)

    assert "Won by" in player.screen
    assert "(post-game d10" in player.screen
    assert "One of them got lucky" in player.press("enter").screen


def test_the_winners_score_is_given_first_even_if_it_is_the_lower():
    run = QuickCampaign("salvage").game.state

    assert text.plain(story.outcome(CAMPAIGN_TEXT, run, Tally((1,), (4, 2), 6))).endswith("2 to 4.")


def test_a_weirdo_is_refitted_with_the_builders_rows(tmp_path):
    campaign = QuickCampaign("weirdos", forces=("loyalists",)).until("port", games=1)
    player = at_desk(campaign.player(tmp_path))
    before = player.controller.state.sides[0]

    choose(player, "Refit", "Trooper", "Defence 2d8", "Name").press("ctrl+u").type("[b]Zed")
    choose(player.press("enter"), "Sign")

    side = player.controller.state.sides[0]
    assert [each.defence for each in side.roster if each.name == "[b]Zed"] == ["2d8"]
    assert side.points == before.points - 2
    assert "now called [b]Zed" in player.screen


def test_a_sale_is_told_and_undone_and_a_barred_row_says_why(tmp_path):
    player = at_desk(QuickCampaign("salvage", 2).until("port", games=1).player(tmp_path))
    before = player.controller.state.sides[0]

    assert "Sold" in choose(player, "Sell").press("enter").screen
    assert player.controller.state.sides[0].credits > before.credits
    assert player.press("z").controller.state.sides[0] == before
    while player.shell.pages[-1].title == "Sell":
        player.press("escape")
    assert "It costs 1000cr" in choose(player, "The ship", "Extra Quarters").screen


def test_a_recruit_can_be_altered_and_is_signed_only_when_legal(tmp_path):
    campaign = QuickCampaign("heroes")
    while campaign.until("port").game.state.sides[0].renown < 2:
        campaign.step()
    player = at_desk(campaign.player(tmp_path))
    choose(player, "Hire", "Regular", "Build your own", "Name").press("ctrl+u").type("[b]Zed")
    choose(player.press("enter"), "Traits", "[ ] Armored", "[ ] Brawler", "Done", "Sign")
    assert "may have 1" in player.screen

    choose(player, "Traits", "[x] Armored", "Done", "Sign")
    member = player.controller.state.sides[0].roster[-1].member
    assert (member.name, member.traits) == ("[b]Zed", ("brawler",))
    assert "[b]Zed signs on" in player.screen


def test_a_soldier_is_named_as_it_is_hired(tmp_path):
    player = at_desk(QuickCampaign("salvage", 2).until("port", games=1).player(tmp_path))
    choose(player, "Dismiss").press("enter")
    while player.shell.pages[-1].title == "Dismiss":
        player.press("escape")
    assert re.search(r"Leave port +\d bunks? empty", player.screen)

    choose(player, "Hire", "Runner", "Name").press("ctrl+u").type("[b]Zed").press("enter")

    assert "[b]Zed, Runner, signs on" in choose(player, "Sign").screen
    assert player.controller.state.sides[0].members[-1].name == "[b]Zed"


@pytest.mark.parametrize("central", [False, True])
def test_a_secret_that_is_wasted_is_told(central):
    run = staged("loot", haul={"loot": ("data",), "central": central}, secret=True).game.state

    assert ("came to nothing" in salvage_log.told(run, MarketSeen(()))) is not central


def test_a_die_that_waits_on_a_choice_says_whose_it_is():
    scene = staged("survival", down=[0])
    log = story.CampaignLog(CAMPAIGN_TEXT).read((scene.game.start, each) for each in scene.play(6))

    assert text.plain(log[-1]) == "  Vet: survival d20 [6]"


def test_a_fresh_crew_is_altered_with_the_builders_rows(tmp_path):
    player = at_desk(QuickCampaign("heroes").until("port", games=1).player(tmp_path))
    choose(player, "Start afresh", "Ninth Survey", "Name").type(" II").press("enter")
    answer = player.shell.pages[-1].answer
    choose(player, "Sign")

    assert isinstance(answer, heroes.Restart)
    assert player.controller.state.sides[0].crew == evolve(answer.crew, grown=True)
    assert answer.crew.name == "Ninth Survey II"


@each_rulebook
def test_the_end_leaves_a_chronicle_and_a_place_in_the_hall(rules, tmp_path):
    player = at_desk(QuickCampaign(rules).until().player(tmp_path))
    name = player.controller.state.sides[0].force.name

    assert "The campaign goes to" in player.screen
    assert "Game 3: " in player.controller.chronicle_file.read_text()
    assert [each.fame.name for each in hall.load(player.shell.home, rules)] == [name]
    assert f"1. {name}" in pick(player.press("enter"), "Hall of fame").press("enter").screen


@each_rulebook
def test_a_replay_steps_through_a_campaign(rules, tmp_path):
    campaign, player = QuickCampaign(rules).until("port", games=2), Player(tmp_path).title(rules)
    open_replay(player.shell, campaign.save(tmp_path))

    assert "0 wins" in player.screen
    assert "Game 3: " in player.press("end", "v", "end").screen


@each_rulebook
def test_it_can_be_played_by_ear(rules, tmp_path):
    listener = Listener(QuickCampaign(rules).until("port", games=1).player(tmp_path))
    assert "Game 2: " in listener.heard

    assert listener.say("hire").startswith("Hire.")
    assert listener.say("about 2")
    assert "Game 1, " in listener.say("back", "standings")
    assert "Between games" in listener.say("rules between games")
