"""The draft's offers and picks, and the quirks and nicknames that follow from it."""

from collections import Counter

import pytest
from attrs import evolve

from engine.frontier import answers as battle_answers
from engine.frontier.campaign import answers as an
from engine.frontier.campaign import build, deeds, draft, roster
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.reports import Deeds, Result
from engine.frontier.campaign.rules import people
from engine.frontier.campaign.state import Applicant, Phase
from engine.frontier.campaign.tactician import CampaignTactician
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Outcome
from tests.support.scene import Scene, hostile, only, pioneer
from tests.support.trail import Trail, library


def drafting(seed=1, **options):
    return Trail(seed, length="sundown", **options)


def result(*deeds):
    return Result(outcome=Outcome(True, "goal"), stage=1, rounds=4, deeds=deeds)


def test_a_draft_is_a_marshal_three_deputies_and_a_bargain():
    trail, steps = drafting(), []
    while trail.decision.count:
        steps.append((trail.decision.step, trail.decision.count))
        trail.answer(an.Choose(0))
    assert steps == [("marshal", 6), *[("deputy", 3)] * 3, ("bargain", 3)]
    trail.answer(an.Onward())
    assert trail.run.phase is Phase.ROAD
    assert len(trail.run.riders(0)) == 4


def test_no_name_discipline_or_quirk_is_offered_twice():
    trail, offered = drafting(), []
    for _ in range(3):
        trail.answer(an.Choose(0))
        offered += draft.applicants(trail.run, 0)
    for key in ("name", "discipline", "quirk"):
        assert len({getattr(each, key) for each in offered}) == 9


def test_the_seed_alone_makes_the_offers():
    def offered(seed, marshal):
        trail = drafting(seed)
        trail.answer(an.Choose(marshal))
        return draft.applicants(trail.run, 0), draft.bargains(trail.run, 0)

    assert offered(1, 0) == offered(1, 4) != offered(2, 0)


def test_everyone_has_the_marshals_rule_and_tool_and_their_own_quirk():
    trail = drafting()
    trail.answer(*[an.Choose(0)] * 4)
    for each in trail.run.posse(0):
        quirk = [f"quirk_{each.quirk}"] if not each.is_marshal else []
        assert {"git_along", "lasso", *quirk} <= set(roster.sheet(trail.run, each).abilities)


def test_two_players_take_turns_to_draft_another_marshal_and_a_deputy():
    trail = drafting(players=2)
    turns = []
    while trail.run.phase is Phase.DRAFT:
        turns.append((trail.decision.seat, trail.decision.step))
        trail.answer(an.Choose(0) if trail.decision.count else an.Onward())
    steps = ("marshal", "deputy", "bargain", "ready")
    assert turns == [(seat, step) for step in steps for seat in (0, 1)]
    assert [each.marshal for each in trail.run.purses] == ["crane", "dunne"]
    assert [len(trail.run.riders(seat)) for seat in (0, 1)] == [2, 2]


def test_the_second_player_can_part_ways_before_drafting():
    trail = drafting(players=2)
    trail.answer(an.RollTheLot(), an.PartWays())
    assert trail.run.phase is Phase.ROAD


def test_a_player_who_is_left_in_the_middle_of_the_draft_fills_every_saddle():
    trail = drafting(players=2)
    trail.answer(an.Choose(0), an.PartWays(), an.RollTheLot(), an.Onward())
    assert len(trail.run.riders(0)) == 4


def test_a_seats_offers_do_not_depend_on_its_partners_pick():
    trail = drafting(players=2)
    trail.answer(an.Choose(0), an.Choose(0))
    coming = draft.applicants(trail.run, 1)
    assert not set(coming) & set(draft.applicants(trail.run, 0))
    trail.answer(an.Choose(0))
    assert draft.applicants(trail.run, 1) == coming


NEEDS_A_GUN = {"hermit", "long_sighted", "faints", "overloads", "scared_of_the_dark", "cross_eyed"}


def test_a_quirk_that_needs_a_gun_goes_only_to_one_who_has_a_gun():
    run, quirks = drafting().run, {"berserker": set(), "reaver": set(), "ranger": set()}
    for seed in range(80):
        each = evolve(run, setup=evolve(run.setup, seed=seed))
        offered = [applicant for deal in range(3) for applicant in draft._deal(each, deal)]
        assert len({applicant.quirk for applicant in offered}) == 9
        for applicant in (*offered, *(people.applicant(each, n, "regular") for n in quirks)):
            quirks.get(applicant.discipline, set()).add(applicant.quirk)
    assert not NEEDS_A_GUN & (quirks["berserker"] | quirks["reaver"])
    assert quirks["ranger"] >= NEEDS_A_GUN


def test_a_talent_needs_its_holders_own_weapon_and_not_a_friends():
    content = library().content
    borrowed = {
        name: evolve(content.talent[name], discipline="berserker")
        for name in ("guardian_clear_the_room", "enforcer_walking_fire", "berserker_caber_toss")
    }
    trail = drafting(content=evolve(content, talent=borrowed))
    trail.answer(an.Choose(draft.marshals(trail.run).index("marrow")))
    berserker = roster.newcomer(trail.run, 0, Applicant("Bo", "berserker"))
    assert list(build.open_talents(trail.run, berserker)) == ["berserker_caber_toss"]


@pytest.mark.parametrize("name", library().content.bargain)
def test_every_bargain_does_something(name):
    content = library().content
    trail = drafting(content=evolve(content, bargain={name: content.bargain[name]}, unlock={}))
    trail.answer(*[an.Choose(0)] * 4)
    before = trail.run
    assert only(trail.answer(an.Choose(0)), ev.BargainStruck) == [ev.BargainStruck(0, name)]
    assert trail.run != evolve(before, purses=(evolve(before.purses[0], bargain=name),))


def test_a_bargain_is_not_offered_to_a_purse_that_cannot_pay():
    content = library().content
    run = drafting(
        content=evolve(content, bargain={"dear": content.bargain["pawn_ticket"]}, unlock={})
    ).run
    assert draft.bargains(run, 0) == ["dear"]
    assert not draft.bargains(evolve(run, purses=(evolve(run.purses[0], coin=44),)), 0)


def test_an_unlock_adds_bargains_to_the_pool():
    def pool(earlier):
        run = drafting(earlier=earlier).run
        runs = (evolve(run, setup=evolve(run.setup, seed=seed)) for seed in range(60))
        return {name for each in runs for name in draft.bargains(each, 0)}

    assert pool(None) - pool(()) == {"cut_the_deck", "sweating_dynamite"}


def test_the_tactician_tries_every_marshal_about_equally():
    trail, picks = drafting(), Counter()
    view = trail.game.view(0)
    for seed in range(600):
        stop = draft.Drafting(evolve(trail.run, setup=evolve(trail.run.setup, seed=seed)), 0)
        picks[CampaignTactician(None).choose(evolve(view, decision=stop))] += 1
    assert len(picks) == 6
    assert min(picks.values()) > 70


def test_later_recruits_have_a_new_quirk_but_only_where_there_is_a_draft():
    run = drafting().until(Phase.ROAD).run
    quirk = people.applicant(run, "medic", "regular").quirk
    assert quirk in run.content.quirk.keys() - {each.quirk for each in run.deputies(0)}
    assert people.applicant(Trail(length="long").run, "medic", "regular").quirk is None


def test_deeds_are_counted_from_a_battles_events():
    scene = Scene(
        "Ab#", A=pioneer(abilities=["shove"]), b=hostile(health=1, abilities=["hard_knocks"])
    )
    state, story = scene.battle, []
    for event in scene.play(battle_answers.Interact("A", "shove", "b")):
        story.append((state, event))
        state = RULEBOOK.apply(state, event)
    (noted,) = deeds.noted(result(Deeds(7)), {"A": 7}, story).deeds
    assert noted.done == {"collisions": 1, "wounds_dealt": 1, "nixes": 1}


def test_a_nickname_goes_to_the_first_deputy_who_earns_it():
    trail = drafting().until(Phase.RIDING)
    report = result(*(Deeds(each, done={"stuns": 2}) for each in trail.riders()))
    deputy = trail.run.riders(0)[1]
    assert only(trail.answer(an.Report(report)), ev.Nicknamed) == [ev.Nicknamed(deputy.id, "naps")]
    assert trail.run.pioneers[deputy.id].known_as == f'{deputy.name} "Naps"'
