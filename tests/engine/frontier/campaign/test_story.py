import pytest
from attrs import evolve

from content import packs
from content.reports import PackError
from engine.frontier.campaign import answers as an
from engine.frontier.campaign import battle_setup
from engine.frontier.campaign.amending import Amendment, amended
from engine.frontier.campaign.reports import Deeds, result
from engine.frontier.campaign.state import Phase
from engine.frontier.definitions.content import Content
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Outcome
from engine.kernel.rulebook import Options
from tests.support.listener import Listener
from tests.support.trail import Trail, changed, library
from tui.frontier.campaign import consequences
from tui.toolkit import text

JOB, PLACE = next(iter(library().content.adventure)), list(library().content.setting)[-1]
STORY = f"""
counter.clues = {{ name = "Clues", on = "run", most = 3 }}

[trail_event.summons]
name = "A Summons"
[[trail_event.summons.choices]]
text = "Accept"
effects = [
    {{ do = "count", counter = "clues", by = 2 }},
    {{ do = "follow", event = "witness" }},
    {{ do = "follow", event = "verdict", after = 2 }},
]
[[trail_event.summons.choices]]
text = "Burn it"
effects = [{{ do = "follow", event = "witness" }}]

[trail_event.witness]
name = "The Witness"
weight = 0
needs.counters = [{{ counter = "clues" }}]
[[trail_event.witness.choices]]
text = "Listen"
effects = [
    {{ do = "offer_job", adventure = "assize" }},
    {{ do = "count", counter = "clues", by = 5 }},
]
[[trail_event.witness.choices]]
text = "Accuse"
needs.counters = [{{ counter = "clues", at_least = 3 }}]
effects = [{{ do = "follow", event = "summons" }}]

[trail_event.verdict]
extends = "summons"
name = "The Verdict"
weight = 0

[adventure.assize]
extends = "{JOB}"
name = "The Assize"
setting = "{PLACE}"
weight = 100
needs.counters = [{{ counter = "clues", at_least = 3 }}]
"""


def loaded(folder, story):
    (folder / "pack.toml").write_text('id = "p"\nname = "P"\nversion = "1"\nrules = "frontier"')
    (folder / "story.toml").write_text(story)
    return packs.load(RULEBOOK, [folder]).content


@pytest.fixture(scope="module")
def content(tmp_path_factory):
    content = loaded(tmp_path_factory.mktemp("story"), STORY)
    events = {name: content.trail_event[name] for name in ("summons", "witness", "verdict")}
    return evolve(content, trail_event=events)


@pytest.fixture
def trail(content):
    return Trail(content=content, length="long").until(Phase.TRAIL)


def posted(trail):
    return [job.adventure for job in trail.run.jobs]


def preview(trail, place):
    effects = trail.decision.event.choices[place].effects
    return " ".join(map(text.plain, consequences.foretold(trail.run, effects)))


def test_an_event_follows_at_once_for_the_same_deputy_and_another_when_it_is_due(trail):
    first = trail.run.encounter
    trail.answer(an.Choose(0), an.Onward())
    assert trail.run.encounter == evolve(first, event="witness")

    trail.until(Phase.TRAIL, jobs=2)
    assert (trail.run.encounter.event, len(trail.run.chapters)) == ("verdict", 3)


def test_a_sequel_waits_while_its_needs_are_not_met(trail):
    trail.answer(an.Choose(1), an.Onward())
    assert trail.run.phase is Phase.BOARD
    assert [each.event for each in trail.run.sequels] == ["witness"]
    assert "assize" not in posted(trail)


def test_previews_and_refusals_say_what_the_story_will_do(trail):
    assert "Clues goes from 0 to 2" in preview(trail, 0)
    assert "The Verdict follows after 2 jobs" in preview(trail, 0)
    assert preview(trail, 1) == "The Witness may follow"
    trail.answer(an.Choose(0), an.Onward())
    assert "Clues goes from 2 to 3" in preview(trail, 0)
    assert preview(trail, 1) == "nothing changes"
    assert trail.decision.refusal(an.Choose(1)) == "It takes Clues 3 or more, and you have 2."


def test_an_offered_job_is_posted_in_its_own_setting_until_it_is_won(content):
    trail = Trail(content=changed("adventure", "assize", content, weight=0), length="long")
    trail.until(Phase.TRAIL).answer(an.Choose(0), an.Onward(), an.Choose(0), an.Onward())
    for won in (False, True):
        trail.answer(an.Choose(posted(trail).index("assize")))
        assert trail.run.job.setting == PLACE
        trail.fight(won)
        trail.until(Phase.BOARD)
    assert "assize" not in posted(trail)


def test_a_battle_is_given_the_counters_and_its_changes_are_kept(trail):
    trail.answer(an.Choose(0), an.Onward(), an.Choose(0), an.Onward())
    trail.answer(an.Choose(posted(trail).index("assize")))
    run = trail.until(Phase.RIDING).run
    _, _, content, setup = battle_setup.engagement(run, run.job)
    end = RULEBOOK.start(content, setup)
    assert end.counters == {"clues": 3}

    end = evolve(end, counters={"clues": 1}, outcome=Outcome(True, "goal"))
    deeds = tuple(map(Deeds, trail.riders()))
    trail.answer(an.Report(evolve(result({}, [], end, False, "outlaw"), deeds=deeds)))
    assert trail.run.counters == {"clues": 1}


def test_plain_play_reads_out_a_chain(trail, tmp_path):
    listener = Listener.on_trail(tmp_path, trail)
    assert "Clues goes from 0 to 2" in listener.heard
    listener.say("1")
    assert "The Witness" in listener.say("")
    listener.say("1")
    assert "The Assize" in listener.say("")
    assert "Clues: 3" in listener.heard


def test_a_renamed_counter_keeps_its_value(trail):
    trail.answer(an.Choose(0))
    change = Amendment(Content(), {"counter": {"clues": "leads"}})
    assert amended(trail.run, change).counters == {"leads": 2}


def test_a_single_battle_has_the_setting_and_the_counters_that_its_adventure_names(content):
    setup = RULEBOOK.arrange(content, Options(1, "assize"))
    assert (setup.setting, setup.counters) == (PLACE, {"clues": 3})
    assert "assize" not in {RULEBOOK.arrange(content, Options(n)).adventure for n in range(20)}


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [('"run"', '"battle"', "not kept between battles"), ("most = 3", "most = 2", "never hold")],
)
def test_a_counter_that_cannot_do_its_job_is_refused(tmp_path, right, wrong, fault):
    with pytest.raises(PackError, match=fault):
        loaded(tmp_path, STORY.replace(right, wrong))
