"""The post-game table, Luck, and what Renown buys."""

import pytest
from attrs import evolve

from engine.heroes.campaign import answers as say
from engine.heroes.campaign import events as ev
from engine.heroes.campaign import port
from engine.heroes.campaign.state import Outing
from engine.heroes.campaign.tactician import CampaignTactician
from engine.heroes.definitions.crews import Member, Summoned
from engine.heroes.rulebook import RULEBOOK
from engine.kernel.campaign import CampaignOptions
from engine.kernel.dice import Stream
from engine.skirmish.campaign.decisions import Nominate, Onward, Take
from engine.skirmish.campaign.events import GameFought, GamePosted
from engine.skirmish.campaign.state import Tally
from tests.support.quick_campaigns import QuickCampaign, Staged
from tests.support.script import only
from tests.support.skirmishes import library

CAMPAIGN = RULEBOOK.campaign()
LEADER, SPECIALIST, REGULAR = 0, 1, 2
RECRUIT = Member(name="Nu", role="regular", traits=("quick",), guns=("shotgun",))


def after(*conditions, scored=(5, 0), run=None, spent=0):
    """Just back from a game, in which the first figures came to this."""
    content = library("heroes").content
    options = CampaignOptions(1, forces=("ninth_survey", "ninth_survey"))
    run = run or CAMPAIGN.start(content, CAMPAIGN.arrange(content, options))
    outing = Outing(scored[0], spent, (*conditions, *["fit"] * 6))
    tally = Tally(tuple(n for n in (0, 1) if scored[n] > scored[1 - n]), scored, 6)
    told = [GamePosted("shootout"), GameFought(tally), ev.Returned(0, outing)]
    return CAMPAIGN.fold(run, told)


def recovering(run):
    return Staged(CAMPAIGN, run, "recovery")


def in_port(renown, without=None):
    run = after().changed(0, renown=renown)
    return Staged(CAMPAIGN, CAMPAIGN.fold(run, [ev.Died(0, n) for n in without or ()]), "port")


@pytest.mark.parametrize(
    ("condition", "scored", "face", "fate"),
    [
        ("wounded", (5, 0), 5, "scratched"),
        ("wounded", (5, 0), 6, "laid_up"),
        ("wounded", (5, 0), 7, "laid_up"),
        ("wounded", (5, 0), 8, "patched_up"),
        ("wounded", (5, 0), 9, "scarred"),
        ("wounded", (5, 0), 10, "dead"),
        ("wounded", (1, 1), 5, "scratched"),
        ("wounded", (1, 5), 5, "laid_up"),
        ("out_of_action", (5, 0), 7, "patched_up"),
        ("out_of_action", (0, 5), 7, "scarred"),
        ("out_of_action", (0, 5), 10, "dead"),
    ],
)
def test_the_hurt_roll_a_d10_with_one_more_for_losing_and_for_being_out(
    condition, scored, face, fate
):
    assert ev.Fated(0, 0, fate) in recovering(after(condition, scored=scored)).play(face)


def test_luck_spares_one_figure_and_the_other_dead_are_struck_off():
    side = recovering(after("wounded", "wounded")).finish(10, 10, Nominate(SPECIALIST))

    assert [hand.member.role for hand in side.roster] == ["specialist", *["regular"] * 3]
    assert not any(hand.resting for hand in side.roster)


def test_a_patched_up_figure_misses_a_game_and_brings_a_wound_to_the_next_only():
    scene = recovering(after("wounded"))
    scene.finish(8, Onward())
    second = scene.game.state
    third = after(run=second)
    fourth = after(run=third)

    firsts = [CAMPAIGN.fielded(run, 0).members[0] for run in (second, third, fourth)]
    assert [(e.role, e.wounds) for e in firsts] == [("specialist", 0), ("leader", 1), ("leader", 0)]


def test_a_report_passes_over_those_who_were_resting():
    run = after("wounded", run=CAMPAIGN.apply(after(), ev.Tended(0, LEADER, rests=True)))

    assert [hand.condition for hand in run.sides[0].roster[:2]] == ["fit", "wounded"]


def test_a_scar_is_a_negative_trait_of_the_players_choice_and_there_is_no_third():
    run = CAMPAIGN.apply(after("wounded"), ev.Trained(0, LEADER, "slow"))
    scene = recovering(run)
    scene.play(9, Onward())
    assert scene.refusal(Take("slow"))
    assert scene.refusal(Take("quick"))
    traits = scene.finish(Take("poor_shot")).roster[LEADER].member.traits
    assert traits[-2:] == ("slow", "poor_shot")

    twice = CAMPAIGN.apply(run, ev.Trained(0, LEADER, "poor_shot"))
    assert recovering(twice).finish(9, Onward()).roster[LEADER].member.traits == traits


def test_renown_carries_over_less_what_went_on_rerolls():
    run = after(run=after(scored=(5, 0)), scored=(1, 5), spent=2)

    assert (CAMPAIGN.fielded(run, 0).renown, run.scored(0)) == (4, 6)


@pytest.mark.parametrize(
    ("role", "price"), [("leader", 6), ("specialist", 4), ("regular", 2), ("grunts", 2)]
)
def test_each_role_has_its_price(role, price):
    hire = say.Hire(Member(name="Nu", role=role))
    scene = in_port(price, without=[LEADER])
    scene.play(hire)

    assert (scene.side.renown, scene.side.roster[-1].member) == (0, hire.member)
    assert f"costs {price} Renown" in in_port(price - 1, without=[LEADER]).refusal(hire)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"role": "leader"}, "only one Leader"),
        ({"role": "hero"}, "battle of size 6"),
        ({"role": "turret"}, "is for hire"),
        ({"traits": ("quick", "deadeye")}, "may have 1"),
        ({"guns": ("rocket_launcher",)}, "Its role carries"),
        ({"gear": ("jetpack",)}, "only in a campaign"),
        ({"traits": ("quik",)}, 'Did you mean "quick"'),
    ],
)
def test_a_recruit_is_built_as_for_a_new_crew(changes, reason):
    assert reason in in_port(20).refusal(say.Hire(evolve(RECRUIT, **changes)))


@pytest.mark.parametrize(("place", "price"), [(LEADER, 12), (SPECIALIST, 8), (REGULAR, 4)])
def test_a_trait_costs_twice_its_owner(place, price):
    scene = in_port(12)
    scene.play(say.Train(place, "strong"))

    assert (scene.side.renown, scene.side.roster[place].member.traits[-1]) == (12 - price, "strong")


@pytest.mark.parametrize("trait", ["eagle_eyed", "invulnerable", "slow", "huge"])
def test_no_trait_is_learnt_twice_or_from_anothers_list(trait):
    assert in_port(20).refusal(say.Train(REGULAR, trait))


def test_gear_is_rolled_for_a_twenty_is_a_choice_and_it_can_be_handed_over():
    scene = in_port(6)
    scene.play(say.Rummage("random_gear"), 6, 6, Nominate(LEADER))
    scene.play(say.Rummage("random_gear"), 10, 10, Take("drone"), Nominate(LEADER))
    scene.play(say.HandOver("jetpack", LEADER, REGULAR))

    assert [e.member.gear for e in scene.side.roster[:3]] == [("drone",), (), ("jetpack",)]
    assert scene.side.renown == 0


@pytest.mark.parametrize(("lost", "hired"), [(2, 0), (3, 1), (5, 1)])
def test_a_crew_outnumbered_by_three_has_hired_guns_for_that_game(lost, hired):
    scene = in_port(0, without=[0] * lost)
    crew = CAMPAIGN.engagement(scene.game.state).setup.forces[0]

    assert [(e.role, e.guns) for e in crew.members if e.hired] == [
        ("grunts", ("auto_pistol",))
    ] * hired
    assert len(after(run=scene.game.state).sides[0].roster) == 5 - lost


def test_those_who_are_resting_do_not_count_against_being_outnumbered():
    run = CAMPAIGN.fold(after(), [ev.Tended(0, place, rests=True) for place in range(3)])

    assert [each.hired for each in CAMPAIGN.fielded(run, 0).members] == [False, False, True]


def test_in_a_restarted_crew_only_the_leader_has_traits():
    scene = in_port(3)
    run = scene.game.state
    crew = run.content.crew["ninth_survey"]
    assert "Only the Leader" in scene.refusal(say.Restart(crew))

    scene.play(say.Restart(port.green(run, crew)))
    assert [len(hand.member.traits) for hand in scene.side.roster] == [3, 0, 0, 0, 0]
    assert (scene.side.renown, scene.game.state.scored(0)) == (0, 5)


def test_the_most_renown_wins_the_campaign_whoever_won_more_games():
    run = after(scored=(0, 9))
    run = CAMPAIGN.fold(run, [GameFought(Tally((0,), (1, 0), 6))] * 2)

    assert run.leaders() == [1]


def test_the_computer_replaces_its_leader_first_and_spends_the_rest():
    scene, bought = in_port(20, without=[LEADER]), []
    while scene.decision:
        answer = CampaignTactician(Stream(b"", "")).choose(scene.game.view(0))
        dice = (6, 6) if isinstance(answer, say.Rummage) else ()
        bought += scene.play(answer, *dice)

    assert only(bought, ev.Hired)[0].member.role == "leader"
    assert scene.side.renown < 2


def test_a_rival_grows_in_numbers_and_traits():
    run = QuickCampaign("heroes").until("port", games=5).game.state
    first, last = run.setup.forces[1].members, run.sides[1].crew.members

    assert len(last) > len(first)
    assert sum(len(each.traits) for each in last) > sum(len(each.traits) for each in first)


@pytest.mark.parametrize(("scenario", "rules"), [("robot_hunt", ("clock",)), ("shootout", ())])
def test_a_campaigns_clock_holds_only_where_the_scenario_leaves_it_open(scenario, rules):
    content = library("heroes").content
    setup = CAMPAIGN.arrange(content, CampaignOptions(1, optional=("clock",)))
    run = CAMPAIGN.fold(CAMPAIGN.start(content, setup), [GamePosted(scenario)])

    assert CAMPAIGN.engagement(run).setup.optional == rules


def test_a_restarted_crew_gives_up_the_gun_that_a_trait_let_it_carry():
    scene = in_port(0)
    run, gunman = scene.game.state, evolve(RECRUIT, traits=("two_guns",), guns=("shotgun", "mazer"))
    crew = evolve(run.content.crew["ninth_survey"], members=(gunman,))

    scene.play(say.Restart(port.green(run, crew)))
    assert scene.side.roster[0].member.guns == ("shotgun",)


def test_a_leader_who_learns_to_summon_can_design_its_grunts_for_nothing():
    scene, hounds = in_port(12), Summoned(name="Hound", traits=("quick",), close_weapon="axe")
    assert "no trait that summons" in scene.refusal(say.Design(LEADER, hounds))
    scene.play(say.Train(LEADER, "summoner"))

    assert "Nobody has" in scene.refusal(say.Design(9, hounds))
    assert "Did you mean" in scene.refusal(say.Design(LEADER, evolve(hounds, traits=("quik",))))
    assert "may have 1" in scene.refusal(
        say.Design(LEADER, evolve(hounds, traits=("quick", "deft")))
    )
    scene.play(say.Design(LEADER, hounds))
    assert CAMPAIGN.fielded(scene.game.state, 0).members[LEADER].summons == hounds
