"""The campaign's pages explain what a newcomer would have to ask."""

from attrs import evolve

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import events as ev
from engine.frontier.campaign import roster
from engine.frontier.campaign.reports import Fall
from engine.frontier.campaign.state import Applicant, Phase, Prize
from engine.frontier.definitions.sheets import Gain
from tests.support.crowded import with_coin
from tests.support.fortunes import befall, read_through
from tests.support.lands import on_the_road
from tests.support.trail import changed, library
from tui.frontier.campaign import prize_cards, sentences, stop_cards
from tui.frontier.campaign.land_map import Spot
from tui.frontier.campaign.pioneer_card import pioneer_card
from tui.toolkit import text
from tui.toolkit.shell import Size

SLEEPER = Applicant("Ida Bell", "sniper", "regular", "slow_to_wake")


def said(lines):
    return " ".join(" ".join(map(text.plain, lines)).split())


def test_a_volunteer_is_introduced(tmp_path):
    trail = on_the_road()
    befall(trail, *(ev.Left(each.id, "dismissed") for each in trail.run.deputies(0)))
    newcomer = trail.until(Phase.TOWN).run.deputies(0)[-1]

    row = trail.player(tmp_path).rows[-2]

    assert "volunteer" in row
    assert newcomer.name in row


def test_a_recruits_quirk_is_near_the_top_of_their_card_and_on_their_poster():
    run = on_the_road().run

    assert "Slow to Wake" in said(list(pioneer_card(run, roster.newcomer(run, 0, SLEEPER)))[:4])
    assert "Slow to Wake" in said(prize_cards.poster(run, 0, Prize(recruit=SLEEPER)).lines)


def test_the_doctor_heals_wounds_and_says_what_else_does(tmp_path):
    trail = on_the_road()
    befall(trail.until(Phase.TOWN), ev.WoundsCarried(1, 2))
    trail.answer(an.Dismiss(2))

    player = trail.player(tmp_path).press("4")

    assert "1 of 2 Wounds" in player.screen
    assert "campfire" in player.screen
    assert player.press("enter").controller.state.pioneers[1].wounds == 1


def test_a_spare_enter_buys_nothing_in_a_town(tmp_path):
    trail = on_the_road(content=with_coin(900)).until(Phase.TOWN)
    player = trail.player(tmp_path).press("enter")

    assert player.controller.state.purses == trail.run.purses
    assert (
        trail.run.keepsakes_for_sale[0]
        in player.press("enter").controller.state.purses[0].keepsakes
    )


def test_a_lost_fight_says_what_it_cost_and_the_way_back(tmp_path):
    trail = on_the_road().until(Phase.RIDING)
    trail.fight(won=False, fallen=trail.riders()[1:2], fates=[1])
    told = read_through(trail.player(tmp_path))

    assert all(each in told for each in ("reward is lost", "regrouping", "teaches a Talent"))


def test_the_smallest_card_of_every_fight_has_its_goal_in_words_and_its_pay():
    run = on_the_road().run
    first = run.road.rows[0][0]
    fights = {k: a for k, a in run.content.adventure.items() if "sundown_fight" in a.tags}
    assert fights
    for name, adventure in fights.items():
        stop = evolve(first, job=evolve(first.job, adventure=name))
        road = evolve(run.road, rows=((stop,), *run.road.rows[1:]))

        card = stop_cards.card(run, road, Spot(0, 0), Size(49, 7))

        assert adventure.stages[0].text.split(". ")[0] in said(card), name
        assert "Pay:" in said(card[:7]), said(card)


def test_a_fights_card_names_what_its_land_adds():
    content = changed("land", "borderlands", abilities=("raised_wild",), gain=Gain(health=2))
    run = on_the_road(content=content).run

    card = stop_cards.card(run, run.road, Spot(0, 0), Size(49, 7))

    assert "This land: Hostiles' Health +2, Raised Wild" in said(card[:7])


def test_a_lone_hostile_takes_no_article():
    def undoing(foe):
        return sentences.undoing(library().content, Fall(1, 1, foe=foe, cause="Bite"))

    assert undoing("The Auditor") == "The Auditor's Bite"
    assert undoing("Old Number Nine") == "Old Number Nine's Bite"
    assert undoing("Scornid") == "a Scornid's Bite"
