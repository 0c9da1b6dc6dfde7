import re

import pytest

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.state import Phase
from tests.support.fortunes import befall, meeting, named
from tests.support.trail import Trail
from tui.frontier.campaign.chronicle import chronicle
from tui.frontier.campaign.chronicle_phrases import EPITAPHS, PHRASES
from tui.toolkit import text

MEDIC, SNIPER = 2, 3


def written(trail):
    story = trail.record.story(trail.game.history.events)
    return "\n".join(map(text.plain, chronicle(story, trail.run)))


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.soak
def test_a_whole_run_has_a_chapter_for_each_job_and_forgets_nobody(seed):
    trail = Trail(seed, players=1 + seed % 2, forgiving=seed % 3 == 0).until(Phase.OVER)
    run, tale = trail.run, written(trail)
    story, rolls = tale.split("For the record")

    chapters = re.split(r"\nJob \d+: ", story)[1:]
    for words, chapter in zip(chapters, run.chapters, strict=True):
        job, content = chapter.job, run.content
        assert words.startswith(content.adventure[job.adventure].name)
        assert content.setting[job.setting].name in words
        assert all(content.hostile[each].name in words for each in job.groups)
        assert all(run.pioneers[d.pioneer].name in words for d in chapter.result.deeds if d.fall)
    for pioneer in run.pioneers.values():
        assert pioneer.name in story
        assert f"\n  {pioneer.name}" in rolls
        assert all(run.content.injury[each].scar in rolls for each in pioneer.scars)
    assert all(run.content.improvement[each].name in story for each in run.camp)
    assert story.count("the job was tried again") == run.retries
    assert EPITAPHS[run.ending] in story
    assert "{" not in tale
    assert tale.isascii()


def test_it_can_be_read_at_every_stop_and_past_chapters_never_change():
    trail, earlier = Trail(4), ""
    for jobs in range(3):
        for phase in (Phase.BOARD, Phase.RIDING, Phase.REVIEW, Phase.TOWN, Phase.TRAIL):
            tale = written(trail.until(phase, jobs))
            assert tale.startswith(earlier)
            assert "The rest is not written yet." in tale
            earlier = tale.rpartition("\nJob ")[0]


def test_the_dead_are_listed_with_what_killed_them_and_where():
    trail = Trail()
    trail.fight(fallen=[MEDIC], fates=[12])
    fall, run = trail.run.result.deeds[1].fall, trail.run

    dead = written(trail).split("The dead\n")[1].splitlines()[0]

    assert dead.startswith("  Doc Amsel the Medic: 1 job, 1 Nix, 1 fall. Fell to a")
    where = run.content.setting[run.job.setting].name
    assert dead.endswith(f"{fall.foe}'s {fall.cause} in the {where}.")


def test_the_best_shot_and_the_luck_are_those_of_the_whole_run():
    trail = Trail(2).until(Phase.OVER)
    results, tale = [each.result for each in trail.run.chapters], written(trail)

    assert f"chance was {text.percent(min(each.best_shot.chance for each in results))}" in tale
    for whose, side in (("Posse's", "ours"), ("Hostiles'", "theirs")):
        passed = sum(getattr(each, side).passed for each in results)
        due = sum(getattr(each, side).expected for each in results)
        assert re.search(f"{whose} dice passed {passed} times .* the {due} that", tale)


def test_the_outlaw_is_followed_to_the_grave():
    trail = Trail()
    befall(trail, ev.Left(SNIPER, "dismissed"), ev.TurnedOutlaw(SNIPER), ev.OutlawBeaten())
    trail.fight(outlaw="escaped")
    assert "Dismissed, turned Outlaw, and still at large." in written(trail)

    trail.fight(outlaw="nixed")
    assert written(trail).count("The Outlaw Wren") == 2
    assert "Died an Outlaw" in written(trail)


def test_a_trail_event_is_told_with_its_choice_and_names_stay_as_typed():
    trail = meeting("the_poster", **named(lambda number: f"{{who}}{{deputy}}{number}"))
    deputy = trail.run.pioneers[trail.run.encounter.deputy].name
    trail.answer(an.Choose(0))

    assert "Stand aside, and take a share" in written(trail)
    assert f"{deputy} goes quietly" in written(trail)


def test_a_posse_that_parts_ways_is_still_in_the_tale():
    trail = Trail(players=2).until(Phase.TOWN)
    trail.answer(an.Onward(), an.PartWays())

    assert "Okoro's Strays went a road of their own" in written(trail.until(Phase.OVER))


def test_the_seed_varies_the_phrasing():
    assert len({written(Trail(seed)).splitlines()[3] for seed in range(9)}) == len(
        PHRASES["muster"]
    )


def test_no_phrase_gives_anyone_a_gender():
    phrases = " ".join([*EPITAPHS.values(), *(p for each in PHRASES.values() for p in each)])

    assert not re.search(r"\b(he|she|him|his|hers?|himself|herself)\b", phrases, re.IGNORECASE)
