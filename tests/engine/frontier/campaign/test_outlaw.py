"""The Outlaw as a nemesis."""

from fractions import Fraction

import pytest
from attrs import evolve

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import battle_setup, draft, ledger, outlaw
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.outlaw_speech import lines, taunts
from engine.frontier.campaign.state import Grievance, Outlaw, Phase
from engine.frontier.definitions import problems
from engine.frontier.definitions.nemesis import Taunts
from tests.support.feuds import betrayed, hunted, next_to_the_showdown
from tests.support.lands import on_the_road
from tests.support.trail import Trail, changed, library


def altered(run, **changes):
    was = outlaw.deputy(run)
    return evolve(run, pioneers={**run.pioneers, was.id: evolve(was, **changes)})


def with_nemesis(nemesis):
    feud = library().content.trail["short"].feud
    return changed("trail", "short", feud=evolve(feud, nemesis=nemesis))


def abilities_in_battle(run, job):
    content = battle_setup.engagement(run, job, invaded=True).content
    return {content.ability[n].name for n in content.hostile[run.trail.feud.sheet].abilities}


def test_a_talent_is_kept_whole_or_as_a_habit_and_an_unfit_quirk_is_left_out():
    run = betrayed().run
    content, run = run.content, altered(run, talents=("berserker_caber_toss",), quirk="hermit")

    assert [(each.name, each.text) for each in outlaw.kept(run)] == [
        ("Caber Toss", content.ability["outlaw_habit_pushing"].text),
        (content.quirk["hermit"].name, content.quirk["hermit"].text),
    ]
    assert {each.name for each in outlaw.kept(run)} <= abilities_in_battle(run, run.job)
    assert outlaw.kept(altered(run, talents=(), quirk="sore_loser")) == []


def test_every_talent_is_kept_in_a_form_that_the_checker_passes():
    run = betrayed().run
    run = altered(run, talents=tuple(run.content.talent), quirk=None)

    assert len(outlaw.kept(run)) == len(run.content.talent)
    content = battle_setup.engagement(run, run.job, invaded=True).content
    assert list(problems.problems(content)) == []


def test_a_grudge_remembers_the_marshal_the_place_and_the_foe():
    run = betrayed().run
    job = run.chapters[0].job

    assert outlaw.deputy(run).grievance == Grievance(
        run.marshal(0).name,
        run.content.setting[job.setting].name,
        run.content.hostile[job.groups[0]].name,
    )


def test_a_taunt_has_plain_names_and_needs_every_one():
    own = Taunts(left_for_dead=("{foe}!", "{marshal} in {place}"), always=("{nickname}",))
    nemesis = evolve(library().content.trail["short"].feud.nemesis, taunts=own)
    run = evolve(betrayed().run, content=with_nemesis(nemesis), setup=Trail().run.setup)
    run = altered(run, grievance=Grievance("{target}", r"\1"), nickname="")

    assert list(taunts(run, run.job)) == [r"(target) in \1"]
    assert list(taunts(altered(run, nickname="Two Kegs"), run.job))[1] == "Two Kegs"


def test_a_beaten_outlaw_names_the_victor():
    run = betrayed().run
    run = evolve(run, outlaw=evolve(run.outlaw, beaten=True, victor=run.marshal(0).id))

    said = [next(taunts(run, evolve(run.job, seed=seed))) for seed in range(3)]

    assert all(run.marshal(0).name in each for each in said)


@pytest.mark.parametrize(
    ("how", "occasion"),
    [({"won": False}, "won"), ({"won": True}, "got_away"), ({"outlaw": "nixed"}, "beaten")],
)
def test_the_outlaw_speaks_of_how_the_last_meeting_went(how, occasion):
    trail = betrayed()
    trail.fight(**how)
    run = trail.run

    assert next(lines(run, run.job)) in getattr(run.trail.feud.nemesis.taunts, occasion)
    assert not any("{victim}" in each for each in lines(run, run.job))


def test_the_outlaw_names_whom_they_felled_and_where():
    trail = betrayed()
    trail.fight(won=False, fallen=trail.riders()[1:2], fates=[1])
    run, last = trail.run, trail.run.chapters[-1]
    marshal, victim, *_ = last.result.deeds
    victim = evolve(victim, fall=evolve(victim.fall, foe=outlaw.deputy(run).name))
    last = evolve(last, result=evolve(last.result, deeds=(marshal, victim)))
    run = evolve(run, chapters=(*run.chapters[:-1], last))

    said = " ".join(next(taunts(run, evolve(run.job, seed=seed))) for seed in range(3))

    assert run.pioneers[victim.pioneer].name in said
    assert run.content.setting[last.job.setting].name in said


def test_nothing_is_said_twice_in_a_run():
    feud = evolve(library().content.trail["long"].feud, invades=12)
    trail, said = betrayed("long", changed("trail", "long", feud=feud)), []
    for _ in range(6):
        said += lines(trail.until(Phase.RIDING).run, trail.run.job)
        trail.fight()

    assert len(said) == len(set(said)) >= 4


def test_an_unknown_name_in_a_taunt_is_a_problem():
    (problem,) = Taunts(beaten=("{victer}",)).problems(())

    assert problem.path == ("beaten", 0)
    assert "victor" in problem.message


def test_the_first_defeat_neither_makes_the_outlaw_grow_nor_pays_a_bounty():
    trail = betrayed()
    run = trail.run
    assert "Horse Out Back" in abilities_in_battle(run, run.job)
    assert "Horse Out Back" not in abilities_in_battle(run, evolve(run.job, finale=True))

    events = trail.fight(outlaw="nixed")

    assert trail.run.outlaw == Outlaw(run.outlaw.pioneer, beaten=True, met=len(run.chapters))
    assert not any(isinstance(e, ev.CoinChanged) and e.reason == "bounty" for e in events)
    assert "Horse Out Back" not in abilities_in_battle(trail.run, run.job)


def test_without_a_nemesis_one_nix_ends_the_feud():
    trail = betrayed("short", with_nemesis(None))

    trail.fight(outlaw="nixed")

    assert (trail.run.outlaw, trail.run.outlaws_nixed) == (None, 1)


def test_a_hunted_outlaw_is_met_only_at_the_showdown_and_the_homestead():
    run = hunted().run
    row, place = outlaw.showdown_stop(run)
    jobs = [stop.job for stops in run.road.rows for stop in stops if stop.job]

    assert row >= len(run.road.path)
    assert [job for job in jobs if outlaw.chance_to_join(run, job)] == [
        run.road.rows[row][place].job
    ]
    assert outlaw.chance_to_join(run, evolve(jobs[0], finale=True)) == Fraction(1)


def test_the_showdown_ends_the_feud_and_pays_a_keepsake():
    trail = next_to_the_showdown()
    trail.answer(an.Choose(outlaw.showdown_stop(trail.run)[1]))
    assert trail.until(Phase.RIDING).run.invaded

    trail.fight(outlaw="nixed")

    run = trail.until(Phase.REWARD).run
    assert (run.outlaw, run.outlaws_nixed) == (None, 1)
    assert {prize.kind for prize in run.rewards[0].prizes} == {"keepsake"}


def test_one_who_was_passed_over_bears_the_grudge_if_nobody_else_does():
    trail = on_the_road()
    spurned = {each.name for each in draft.passed_over(trail.run)}
    assert len(spurned) == 6
    while not trail.run.outlaw:
        trail.fight(outlaw="absent")
        trail.until(Phase.RIDING)

    assert len(trail.run.chapters) >= trail.run.trail.feud.nemesis.passed_over
    assert outlaw.deputy(trail.run).name in spurned
    assert outlaw.deputy(trail.run).gone == "passed_over"


@pytest.mark.parametrize(("percent", "stage", "coin"), [(60, 2, 30), (60, 1, 0), (0, 2, 0)])
def test_a_failed_job_pays_for_each_stage_that_was_won(percent, stage, coin):
    trail = Trail(content=changed("trail", "short", stage_coin=percent))
    events = trail.fight(won=False)
    run = trail.run
    job, result = run.chapters[0].job, run.chapters[0].result
    assert len(run.content.adventure[job.adventure].stages) == 2

    assert ledger.consolation(run, evolve(job, coin=100), evolve(result, stage=stage)) == coin
    assert any(isinstance(e, ev.CoinChanged) and e.reason == "job" for e in events) == bool(percent)
