"""Every stop of a campaign can be played by typed lines."""

import re

import pytest
from attrs import evolve

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import events as ev
from engine.frontier.campaign import roster
from engine.frontier.campaign.state import Phase
from engine.kernel.events import Answered
from tests.support import lands
from tests.support.crowded import with_coin
from tests.support.fortunes import befall
from tests.support.listener import Listener
from tests.support.scene import only
from tests.support.trail import Trail, changed, leaderless, library


def fought(trail=None, **how):
    trail = trail or Trail(1, length="long")
    trail.fight(**how)
    return trail


def in_town():
    """With Coin to spare, and one Deputy injured."""
    trail = Trail(1, with_coin(900), length="long").until(Phase.RIDING)
    return fought(trail, fallen=trail.riders()[1:2], fates=[9]).until(Phase.TOWN)


def full_of_perks():
    schooling = evolve(library().content.trail["long"].schooling, perks=(1, 1, 1, 1, 2, 2))
    trail = fought(Trail(1, changed("trail", "long", schooling=schooling), length="long"))
    trail.until(Phase.SPOILS)
    while len(trail.run.marshal(0).perks) < roster.MOST_PERKS:
        trail.answer(next(a for a in trail.decision.candidates() if not trail.decision.refusal(a)))
    return trail.until(Phase.BOARD, jobs=1)


def second_posse():
    trail = Trail(1, players=2).until(Phase.OUTFIT)
    trail.answer(an.Onward())
    return trail


def offered_a_weapon():
    trails = (lands.on_the_road(seed).until(Phase.REWARD, jobs=1) for seed in range(1, 20))
    return next(
        t for t in trails if t.run.rewards and any(p.weapon for p in t.run.rewards[0].prizes)
    )


def in_a_lands_town():
    return lands.on_the_road(content=with_coin(900)).until(Phase.TOWN)


def hurt_in_town():
    trail = in_a_lands_town()
    befall(trail, ev.WoundsCarried(1, 2))
    trail.answer(an.Rename(1, "Crane"))
    return trail


CHOICES = [
    (Trail, ["about 2", "2"], an.Choose, "Job 1:"),
    (lambda: Trail().until(Phase.OUTFIT), [""], an.Onward, "Deploying"),
    (lambda: Trail().until(Phase.OUTFIT), ["list", "wren"], an.Saddle, "Wren stays in camp"),
    (Trail, ["posse", "rename 2", "Quit Ó'Hara"], an.Rename, "is now called Quit Ó'Hara"),
    (Trail, ["posse", "items 1", "1"], an.Issue, "goes to the spares"),
    (full_of_perks, ["posse", "drop 1", "2"], an.DropPerk, "drops the Perk"),
    (lambda: fought(Trail(forgiving=True), won=False), ["try again"], an.Retry, "fresh dice"),
    (lambda: fought(Trail(forgiving=True), won=False), ["2", ""], an.Onward, "The Reckoning"),
    (fought, [""], an.Onward, "Pick one piece of salvage"),
    (lambda: fought().until(Phase.SPOILS), ["about 1", "1"], an.Choose, "is salvaged"),
    (lambda: fought().until(Phase.SPOILS), ["nothing", ""], an.Onward, "Town"),
    (leaderless, ["about 2", "2", ""], an.Succeed, "takes the Marshal's badge"),
    (in_town, ["market", "about 1", "1", "keep it spare"], an.Buy, "is bought"),
    (in_town, ["sell", "about 1", "1"], an.Sell, "is sold"),
    (in_town, ["recruits", "about 1", "1"], an.Hire, "is hired"),
    (in_town, ["recruits", "wren", ""], an.Dismiss, "Wren is dismissed"),
    (in_town, ["doctor", "about 1", "1"], an.Treat, "is cured of"),
    (in_town, ["camp", "about 1", "1"], an.Build, "The camp has its"),
    (in_town, ["leave", "1", ""], an.Choose, "Enter rides on"),
    (second_posse, ["part", ""], an.PartWays, "part ways"),
    (lambda: Trail(length="sundown"), ["roll"], an.RollTheLot, "musters"),
    (lands.wounded, ["heal"], an.Heal, "heals 1 Wound for a FRAK"),
    (lands.at_the_campfire, ["about 1", "rest"], an.Rest, "heals"),
    (lands.at_the_campfire, ["about 2", "train"], an.Train, "Talent"),
    (offered_a_weapon, ["bearer", "1"], an.Arm, "The road"),
    (in_a_lands_town, ["market", "about 1", "1", ""], an.BuyKeepsake, "Keepsake"),
    (hurt_in_town, ["doctor", "about 1", "1"], an.Bandage, "heals 1 Wound at the doctor"),
]


def test_the_choices_below_cover_every_answer_that_a_player_gives():
    kinds = {kind for _, _, kind, _ in CHOICES}

    assert kinds | {an.Report, an.Amend} == set(an.CampaignAnswer.variants.values())


@pytest.mark.parametrize(("trail", "lines", "kind", "told"), CHOICES, ids=[c[3] for c in CHOICES])
@pytest.mark.soak
def test_typed_lines_make_the_choice_and_it_is_told(tmp_path, trail, lines, kind, told):
    listener = Listener.on_trail(tmp_path, trail())
    before = len(listener.player.controller.events)

    heard = "\n".join(listener.say(each) for each in lines)

    given = only(listener.player.controller.events[before:], Answered)
    assert kind in [type(each.answer) for each in given]
    assert told in heard


def test_a_list_says_what_its_numbers_are(tmp_path):
    trail = in_town()
    place = next(n for n, ware in enumerate(trail.run.stock) if ware.kind == "weapon")
    name = trail.run.stock[place].entry(trail.run.content).name
    price = trail.decision.cost(an.Buy(place))
    listener = Listener.on_trail(tmp_path, trail)

    assert re.search(r"^1\. .*, \d+ Coin", listener.say("sell"), re.MULTILINE)
    assert f"{name}, {price} Coin" in listener.say("market")
    assert re.search(r", chance to wound (\d+%|none) to \d+%", listener.say(str(place + 1)))


def test_the_reckoning_tells_each_die_and_gives_its_odds_on_request(tmp_path):
    trail = Trail().until(Phase.RIDING)
    listener = Listener.on_trail(tmp_path, fought(trail, fallen=trail.riders()[1:2], fates=[7]))

    assert "rolled 7, Laid up. Misses the next job." in listener.heard
    assert "7 to 8, Laid up, 2 of 12, 17%" in listener.say("dice")


def test_a_purchase_can_be_undone_and_the_shelf_is_not_read_again(tmp_path):
    listener = Listener.on_trail(tmp_path, in_town())
    coin = listener.run.purses[0].coin

    assert "2." not in listener.say("camp", "1").replace(f"{listener.run.purses[0].coin}.", "")
    assert listener.say("undo").startswith("Undone.")
    assert listener.run.purses[0].coin == coin


def test_the_end_of_the_trail_is_told_and_commemorated(tmp_path):
    listener = Listener.on_trail(tmp_path, Trail(2, length="short").until(None))

    assert "Trail's end" in listener.heard
    assert listener.player.controller.chronicle_file.is_file()
    assert "The Posse's dice" in listener.say("epilogue")
    assert "Say more" in listener.say("chronicle")
    while "Say more" in listener.heard:
        listener.say("more")
    listener.say("")
    assert not listener.player.shell.pages


def test_a_campaign_is_set_up_left_and_continued_from_the_first_menu(tmp_path):
    listener = Listener.at_title(tmp_path)

    assert "Marshal: Jo Vance" in listener.say("set up a campaign", "length", "marshal", "Jo Vance")
    assert "Job board" in listener.say("set out")
    assert "1. Continue" in listener.say("menu")
    assert "Jo Vance, The Short Trail: Rep 0, job 1" in listener.say("saved games")
    assert "Job board" in listener.say("back", "continue")
    assert listener.run.marshal(0).name == "Jo Vance"


def test_all_that_the_first_menu_opens_can_be_heard_and_left(tmp_path):
    listener = Listener.at_title(tmp_path)

    for name in ("set up a battle", "hall", "almanac", "saved", "mods", "orders", "daily"):
        assert listener.say(name)
        assert listener.say("about 1")
        assert "list" in listener.say("help all")
        listener.say("menu")
        assert len(listener.player.shell.pages) == 1


def test_a_battle_that_is_set_up_is_briefed_before_it_begins(tmp_path):
    listener = Listener.at_title(tmp_path)

    assert "Stage 1" in listener.say("set up a battle", "ride out")
    assert "Deploying" in listener.say("ride out")


def test_the_almanac_leaves_out_its_drawings(tmp_path):
    listener = Listener.at_title(tmp_path)
    listener.say("almanac")
    while not listener.say("next").startswith("Camp"):
        assert listener.say("about 1")

    for number, _ in enumerate(library().content.improvement, start=1):
        assert "Coin" in listener.say(f"about {number}")
