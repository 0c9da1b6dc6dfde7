"""The campaign's pages explain what a newcomer would have to ask."""

from attrs import evolve

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import events as ev
from engine.frontier.campaign import roster
from engine.frontier.campaign.reports import Fall
from engine.frontier.campaign.state import Applicant, Phase, Prize
from engine.frontier.definitions.sheets import Gain
from tests.support.fortunes import befall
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


def test_the_doctor_says_what_heals_wounds(tmp_path):
    trail = on_the_road()
    befall(trail.until(Phase.TOWN), ev.WoundsCarried(1, 2))
    trail.answer(an.Dismiss(2))

    screen = trail.player(tmp_path).press("4", "up").screen

    assert "No cure for Wounds" in screen
    assert "campfire" in screen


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
