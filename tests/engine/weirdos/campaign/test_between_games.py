"""Recovery, pay and spending in a weirdos campaign."""

import pytest
from attrs import evolve

from engine.kernel.campaign import CampaignOptions
from engine.kernel.decisions import RefusedError
from engine.kernel.events import Modifier
from engine.kernel.rulebook import Options
from engine.skirmish.campaign.decisions import Nominate, Onward
from engine.skirmish.campaign.events import GameFought, GamePosted
from engine.skirmish.campaign.state import Tally
from engine.skirmish.events import Removed
from engine.weirdos.campaign import events as ev
from engine.weirdos.campaign import port
from engine.weirdos.campaign.answers import Hire, Mend, Refit
from engine.weirdos.campaign.state import Outing
from engine.weirdos.definitions.warbands import Warband
from engine.weirdos.rulebook import RULEBOOK
from engine.weirdos.state import ESCAPED, OUT_OF_ACTION
from tests.engine.weirdos.staging import GUNNER
from tests.support.quick_campaigns import QuickCampaign, Staged
from tests.support.skirmishes import library

CAMPAIGN = RULEBOOK.campaign()
CONTENT = library("weirdos").content
WON, LOST, DRAWN = (0,), (1,), ()
DEAD, SCARRED, RECOVERED, CHANGED = 1, 2, 3, 6
LIMP, THIRD_EYE = 1, 1
FIVE = Warband(name="Five", weirdos=(GUNNER, evolve(GUNNER, count=4)))
"""At 11 points each, they leave 20 unspent."""


def started():
    run = CAMPAIGN.start(CONTENT, CAMPAIGN.arrange(CONTENT, CampaignOptions(1, forces=(FIVE,) * 2)))
    return CAMPAIGN.apply(run, GamePosted("kill_em_all"))


def after(winners, fallen=(), points=0, **second):
    """The campaign after a game. `second` is what is unusual about the second figure."""
    run = started()
    leader, weirdo, *rest = run.side.roster
    force = evolve(run.side.force, weirdos=(leader, evolve(weirdo, **second), *rest))
    run = CAMPAIGN.apply(run.changed(0, force=force), GameFought(Tally(winners, (0, 0), 4)))
    return CAMPAIGN.apply(run.changed(0, points=points), ev.Returned(0, Outing(fallen)))


def recovering(run, *script):
    return Staged(CAMPAIGN, run, "recovery").finish(*script)


def spending(run, *answers):
    return Staged(CAMPAIGN, run, "port").finish(*answers, Onward())


def quirks(side):
    return [each.quirks for each in side.roster]


def test_each_figure_has_a_place_of_its_own_and_unspent_points_are_kept():
    side = started().side

    assert (side.roster, side.points) == ((GUNNER,) * 5, 20)


def test_only_those_put_out_of_action_have_fallen_and_their_cost_is_scored():
    due = CAMPAIGN.engagement(started())
    battle = RULEBOOK.start(due.content, due.setup)
    ids = list(battle.figures)
    for event in (Removed(ids[1], ESCAPED), Removed(ids[3], OUT_OF_ACTION)):
        battle = RULEBOOK.apply(battle, event)

    assert [CAMPAIGN.result(battle, seat) for seat in (0, 1)] == [Outing((3,)), Outing()]
    assert [CAMPAIGN.scored(battle, seat) for seat in (0, 1)] == [0, 11]


def test_the_fallen_roll_from_the_foot_of_the_roster_up():
    script = RECOVERED, DEAD, CHANGED, THIRD_EYE, SCARRED, LIMP
    side = recovering(after(LOST, (0, 1, 2, 4)), *script)

    assert quirks(side) == [("scar_limp",), ("knack_third_eye",), (), ()]
    assert (side.buried, side.fallen) == (1, ())


def test_the_leader_and_the_last_four_cheat_death():
    assert quirks(recovering(after(LOST, (0,)), DEAD, LIMP))[0] == ("scar_limp",)
    side = recovering(after(LOST, (3, 4)), DEAD, DEAD, LIMP)

    assert quirks(side) == [(), (), (), ("scar_limp",)]


def test_no_quirk_comes_twice_and_there_is_no_fourth():
    once = recovering(after(LOST, (1,), quirks=("scar_limp",)), SCARRED, 1)
    full = ("scar_limp", "scar_voices", "knack_carapace")

    assert quirks(once)[1] == ("scar_limp", "scar_shakes")
    assert quirks(recovering(after(LOST, (1,), quirks=full), SCARRED))[1] == full


@pytest.mark.parametrize("winners", [LOST, DRAWN])
def test_a_side_that_did_not_win_is_backed_and_gets_all_that_its_dead_cost(winners):
    assert recovering(after(winners, (4,)), DEAD).points == 5 + 5 + 11


def test_the_winner_gets_half_of_that_and_gives_out_a_knack():
    side = recovering(after(WON, (4,)), DEAD, THIRD_EYE, Nominate(2))

    assert side.points == 5 + 5
    assert quirks(side) == [(), (), ("knack_third_eye",), ()]


def test_the_winner_can_let_the_knack_go():
    assert quirks(recovering(after(WON), THIRD_EYE, Onward())) == [()] * 5


def test_a_warband_takes_its_quirks_and_recruits_into_battle_over_the_limit():
    run = after(LOST, points=22, quirks=("scar_limp", "knack_carapace"))
    side = spending(run, Hire(GUNNER), Hire(GUNNER))
    due = CAMPAIGN.engagement(evolve(run, sides=(side, run.sides[1])))
    battle = RULEBOOK.start(due.content, due.setup)
    second = list(battle.figures.values())[1]

    assert (side.points, RULEBOOK.cost(CONTENT, due.setup.forces[0])) == (0, 77)
    assert battle.speed(second) == 1
    assert second.kit.parts("defence_total") == (Modifier("knack_carapace", 1),)


def test_outside_a_campaign_nobody_has_a_quirk():
    odd = evolve(FIVE, weirdos=(evolve(GUNNER, quirks=("knack_carapace",)), FIVE.weirdos[1]))

    with pytest.raises(RefusedError, match="only a campaign can give"):
        RULEBOOK.arrange(CONTENT, Options(1, forces=(odd,)))


def test_a_refit_costs_what_it_adds_and_gives_nothing_back():
    tougher, slower = evolve(GUNNER, defence="2d8"), evolve(GUNNER, speed=1)
    side = spending(after(LOST, points=5), Refit(1, tougher), Refit(2, slower))

    assert (side.roster[1:3], side.points) == ((tougher, slower), 3)


def test_surgery_rids_a_figure_of_a_scar():
    run = after(LOST, points=4, quirks=("scar_limp", "knack_carapace"))
    side = spending(run, Mend(1, "scar_limp"))

    assert (quirks(side)[1], side.points) == (("knack_carapace",), 1)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (Hire(GUNNER), "That takes 11, and the warband has 2 to spend."),
        (Hire(evolve(GUNNER, count=2)), "one figure"),
        (Hire(evolve(GUNNER, quirks=("knack_carapace",))), "no knacks"),
        (Hire(evolve(GUNNER, close_weapon="spoon")), "spoon"),
        (Refit(9, GUNNER), "Nobody has that place"),
        (Refit(1, GUNNER), "changes no knacks or scars"),
        (Refit(2, evolve(GUNNER, equipment=("grenade", "medkit"))), "room for 1"),
        (Refit(2, evolve(GUNNER, defence="2d10", will="2d10", prowess="2d10", speed=3)), "over 25"),
        (Mend(1, "scar_limp"), "That takes 3"),
        (Mend(1, "knack_carapace"), "not one of the choices"),
    ],
)
def test_what_cannot_be_bought_says_why(answer, reason):
    run = after(LOST, points=2, quirks=("scar_limp", "knack_carapace"))

    assert reason in port.decision(run).refusal(answer)


def test_the_computer_saves_for_recruits_and_spends_the_rest_before_the_last_game():
    campaign = QuickCampaign("weirdos").until("port", games=4)
    early = {type(each) for each in campaign.game.history.events if getattr(each, "seat", 1) == 0}

    assert ev.Hired in early
    assert ev.Refitted not in early
    assert all(side.points <= 1 for side in campaign.until().game.state.sides)
