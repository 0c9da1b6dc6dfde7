"""The story in examples/ghost_town leads from its first event to the end of its boss."""

import pytest
from attrs import evolve

from content import packs
from engine.frontier import events as ev
from engine.frontier.campaign import answers as an
from engine.frontier.campaign.state import Phase
from engine.frontier.queries import goals
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Outcome
from tests.support.making import EXAMPLES, noted, played
from tests.support.trail import Trail

CHAIN = ("the_dead_bailiff", "the_court_clerk")


@pytest.fixture(scope="module")
def content():
    return packs.load(RULEBOOK, [EXAMPLES / "ghost_town"]).content


@pytest.fixture
def trail(content):
    """A campaign that waits at the first event of the chain."""
    events = {name: content.trail_event[name] for name in CHAIN}
    trail = Trail(content=evolve(content, trail_event=events), length="long").until(Phase.TRAIL)
    assert trail.run.encounter.event == "the_dead_bailiff"
    return trail


def posted(trail):
    return {job.adventure: job.setting for job in trail.run.jobs}


def test_the_chain_leads_to_the_job(trail):
    trail.answer(an.Choose(0), an.Onward())
    assert trail.run.encounter.event == "the_court_clerk"

    trail.answer(an.Choose(0), an.Onward())
    assert posted(trail)["night_court"] == "perdition"
    (job,) = (each for each in trail.run.jobs if each.adventure == "night_court")
    assert job.groups == ("hanging_judge",)


def test_a_posse_that_refuses_the_paper_is_not_offered_the_job(trail):
    trail.answer(an.Choose(1), an.Onward())

    assert trail.run.phase is Phase.BOARD
    assert "night_court" not in posted(trail)


def test_the_judge_is_the_goal_in_his_own_town_and_goes_through_his_phases(content):
    game = played(content, 1, adventure="night_court")
    (judge,) = goals.quarry(game.state)
    turns = (ev.BossPhaseBegun, ev.Rose, ev.Nixed)
    fight = [type(e) for e in game.history.events if isinstance(e, turns) and e.figure == judge.id]

    assert (game.state.setup.setting, judge.sheet.entry) == ("perdition", "hanging_judge")
    assert fight == [ev.BossPhaseBegun, ev.BossPhaseBegun, ev.Rose, ev.Nixed]
    assert game.state.outcome == Outcome(True, "goal")
    assert "dead_juror" in game.state.groups
    assert "noosed" in noted(game, "status")
    marks = [e.grenade for e in game.history.events if isinstance(e, ev.GrenadeLanded)]
    assert {mark.weapon for mark in marks if mark.thrower == judge.id} == {"brimstone"}
