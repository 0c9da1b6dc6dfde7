import pytest
from attrs import evolve

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import battle_setup, new_campaign
from engine.frontier.campaign.homestead import HOMESTEAD
from engine.frontier.campaign.state import Phase
from engine.frontier.definitions.trail import Knobs
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.campaign import CampaignOptions, Fame
from engine.kernel.decisions import RefusedError
from engine.kernel.game import Game, keyed_dice
from tests.support.trail import Trail, changed, library


def lands(run, job):
    return [run.content.hostile[group].category for group in job.groups]


def fame(**facts):
    return Fame(
        **{"name": "A", "won": False, "ending": "overrun", "seed": 1, "length": "long"} | facts
    )


def test_the_board_has_three_different_jobs_and_risk_pays():
    run = Trail().run

    assert len({job.adventure for job in run.jobs}) == len({job.setting for job in run.jobs}) == 3
    quiet, _, grim = (
        job.coin / run.content.adventure[job.adventure].accolades.coin for job in run.jobs
    )
    assert quiet < grim
    assert lands(run, run.jobs[1]) == ["borderlands"] * 3
    assert "wildlands" in lands(run, run.jobs[2])


def test_first_jobs_and_quiet_ones_have_no_complication():
    trail = Trail()
    assert not any(job.complication for job in trail.run.jobs)
    later = trail.until(Phase.BOARD, 1).run.jobs
    assert [bool(job.complication) for job in later] == [False, True, True]


def test_a_seed_posts_the_same_jobs_however_the_dice_have_fallen():
    bruised, whole = Trail(7), Trail(7)
    bruised.fight(fallen=[2, 3, 4], fates=[1, 1, 1])
    whole.fight()

    boards = [trail.until(Phase.BOARD, 1).run.jobs for trail in (bruised, whole)]

    assert [(j.adventure, j.seed) for j in boards[0]] == [(j.adventure, j.seed) for j in boards[1]]


def test_a_new_posse_rides_straight_from_the_board():
    trail = Trail()
    trail.answer(an.Choose(1))
    assert HOMESTEAD.battle_due(trail.run) == 1


def test_the_finale_opens_at_the_goal_and_not_before():
    trail = Trail(length="short")
    while trail.until(Phase.BOARD, len(trail.run.chapters)).run.rep < 81:
        assert not any(job.finale for job in trail.run.jobs)
        trail.fight()
    assert [job.finale for job in trail.run.jobs] == [True, False, False]


def test_the_finale_has_what_was_built_and_no_more():
    run = Trail().run
    job = evolve(run.jobs[0], adventure=run.trail.finale, finale=True)

    def pieces(*camp):
        content = battle_setup.engagement(evolve(run, camp=camp), job).content
        return set(map(repr, content.adventure[job.adventure].stages[0].set_pieces))

    tower = run.content.improvement["watchtower"].works[0].set_pieces
    assert pieces("watchtower") - pieces() == set(map(repr, tower))


def test_injuries_issued_items_and_spent_uses_reach_the_battle():
    trail = Trail()
    trail.fight(fallen=[2], fates=[9], used={1: {"frag_grenade": 1}})
    run = trail.until(Phase.REVIEW, 1).run
    injury = run.content.injury[run.pioneers[2].injuries[0]]
    _, _, content, setup = battle_setup.engagement(run, run.job)
    game = Game(RULEBOOK, RULEBOOK.start(content, setup), keyed_dice(b"k"))
    game.begin()

    medic, marshal = game.state.figures["@2"], game.state.figures["@1"]
    assert medic.sheet.profile == content.deputy["medic"].profile.plus(injury.gain)
    assert marshal.used == {"frag_grenade": 1}


@pytest.mark.parametrize(("level", "rounds"), [(0, 0), (3, 0), (4, -1), (5, -1)])
def test_harder_levels_turn_the_books_knobs(level, rounds):
    run = Trail(level=level).run
    job = run.jobs[1]
    assert (len(job.groups), job.extra_rounds) == (3, rounds)
    assert (set(lands(run, job)) == {"borderlands"}) == (level == 0)


def test_a_level_can_bring_a_fourth_group_to_a_job():
    content = changed("level", "hardscrabble", jobs=Knobs(groups=1))

    assert len(Trail(content=content, level=1).run.jobs[1].groups) == 4


def test_a_level_opens_only_after_a_win_at_the_one_before():
    content = library().content
    with pytest.raises(RefusedError, match="Level 1 opens after a win"):
        HOMESTEAD.arrange(content, CampaignOptions(1, level=1, earlier=[fame()]))
    assert new_campaign.highest_level(content, [fame(won=True), fame(won=True, level=1)]) == 2


def test_an_unlock_needs_all_its_figures_in_one_run():
    name = next(iter(library().content.unlock))
    content = changed("unlock", name, rep=30, nixes=10, won=False, outlaws=0, improvements=0)
    halves = [fame(figures={"rep": 30}), fame(figures={"nixes": 10})]

    assert name not in new_campaign.unlocks(content, halves)
    assert name in new_campaign.unlocks(content, [fame(figures={"rep": 30, "nixes": 10})])


def test_the_default_trail_is_the_same_however_many_runs_came_before():
    content = changed("trail", "long", changed("trail", "sundown", default=False), default=True)

    for earlier in ((), [fame()]):
        assert Trail(content=content, length=None, earlier=earlier).run.setup.trail == "long"


def test_the_daily_is_the_default_trail_and_has_no_unlocks_or_options():
    setup = Trail(daily="2027-01-31", length="long", forgiving=True, players=2).run.setup
    assert (setup.trail, setup.unlocks, setup.forgiving) == ("sundown", (), False)
    assert len(setup.foundings) == 1


@pytest.mark.parametrize(
    ("aided", "practice", "ranked"),
    [(False, False, True), (True, False, False), (False, True, False)],
)
def test_only_a_first_unaided_daily_is_ranked(aided, practice, ranked):
    trail = Trail(daily="2027-01-31", practice=practice)
    trail.fight(aided=aided)
    assert HOMESTEAD.fame(trail.until(Phase.OVER).run).ranked is ranked


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("", "empty"),
        (" \u200b", "empty"),
        ("x" * 41, "40 characters"),
        ("a\x1b[2J", "control"),
        ("a\u202eb", "control"),
    ],
)
def test_a_name_that_will_not_do_is_refused_with_the_reason(name, fault):
    with pytest.raises(RefusedError, match=fault):
        Trail().answer(an.Rename(1, name))


@pytest.mark.parametrize("name", ["保安官", "مارشال", "../../etc", "[/bold]", "{deputy}", "Zoë"])
def test_a_name_may_be_in_any_script_and_hold_any_sign(name):
    trail = Trail()
    trail.answer(an.Rename(1, name))
    assert trail.run.marshal(0).name == name


def test_a_forgiving_run_may_retry_a_lost_job_at_no_cost():
    trail = Trail(forgiving=True)
    trail.fight(won=False, fallen=[2])
    job = trail.run.job
    trail.answer(an.Retry())

    assert (trail.run.job, HOMESTEAD.battle_due(trail.run), trail.run.retries) == (job, 2, 1)
    trail.fight()
    assert (trail.run.chapters[0].battles, trail.run.pioneers[2].record.falls) == ((1, 2), 0)


def test_permadeath_offers_no_retry():
    trail = Trail()
    trail.fight(won=False)
    with pytest.raises(RefusedError):
        trail.answer(an.Retry())
