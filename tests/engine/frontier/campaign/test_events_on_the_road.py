"""Trail events in a land: Wounds, FRAK, quirks, sequels and offered fights."""

import pytest
from attrs import evolve

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import carrying, road_tactics, roster, story
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.decisions import Facing
from engine.frontier.campaign.state import Encounter, Phase
from engine.frontier.definitions import trail_events as te
from tests.support.trail import Trail, changed, library
from tui.frontier.campaign import consequences
from tui.toolkit import text


def meeting(name, content=None, **options):
    """A run on the Sundown Trail that waits at this event."""
    content = changed("trail_event", name, content, tags=("only",))
    content = changed("trail", "sundown", content, events="only")
    trails = (Trail(seed, content, length="sundown", **options) for seed in range(1, 30))
    return next(each for each in trails if _reaches_an_event(each))


def _reaches_an_event(trail):
    trail.until(Phase.ROAD, jobs=1)
    road = trail.run.road
    places = [at for at in road.ways if road.ahead[at].kind == "event" and len(road.path) == 1]
    return places and trail.answer(an.Choose(places[0]))


def preview(run, *effects):
    return " ".join(map(text.plain, consequences.foretold(run, effects)))


@pytest.fixture(scope="module")
def run():
    run = meeting("the_dentist").run
    return evolve(run, pioneers={k: evolve(v, wounds=0) for k, v in run.pioneers.items()})


def test_a_choice_wounds_pays_and_changes_a_quirk_as_its_preview_says():
    trail = meeting("the_dentist")
    before, deputy = trail.run, trail.run.encounter.deputy
    said = preview(before, *trail.decision.event.choices[2].effects)

    trail.answer(an.Choose(2))

    assert "takes 1 Wound" in said
    assert f"in place of {before.content.quirk[before.pioneers[deputy].quirk].name}" in said
    assert trail.run.pioneers[deputy].wounds == before.pioneers[deputy].wounds + 1
    assert trail.run.pioneers[deputy].quirk == "biter"


def test_wounds_spare_the_last_health_and_only_those_carried_are_healed(run):
    deputy = run.pioneers[run.encounter.deputy]
    spare = roster.sheet(run, deputy).profile.health - 1

    assert carrying.changes(run, run.encounter, te.Wound(amount=12)) == [
        ev.WoundsCarried(deputy.id, spare)
    ]
    assert preview(run, te.Heal()) == "no Wound to heal"
    assert preview(run, te.Wound(), te.Heal(who="everyone", amount=3)).endswith("heals 1 Wound")


@pytest.mark.parametrize(("had", "by", "left"), [(5, 3, 6), (1, -3, 0), (2, 2, 4)])
def test_frak_stays_within_a_lands_own_and_the_other_posse_keeps_theirs(run, had, by, left):
    changes = carrying.changes(evolve(run, frak=(had, 3)), run.encounter, te.ChangeFrak(by=by))

    assert changes == [ev.FrakCarried((left, 3))]


def test_a_choice_that_takes_frak_is_closed_without_it(run):
    poor = evolve(run, frak=(2,), encounter=evolve(run.encounter, event="the_last_chance"))

    assert Facing(poor, 0).refusal(an.Choose(1)) == "It takes 3 FRAK, and you have 2."


@pytest.mark.parametrize(("coin", "frak"), [(0, 0), (500, 6)])
def test_the_highlighted_choice_is_open_and_never_loses_a_deputy(run, coin, frak):
    run = evolve(run, frak=(frak,), purses=(evolve(run.purses[0], coin=coin),))
    for name in (name for name, each in run.content.trail_event.items() if not each.weight):
        stop = Facing(evolve(run, encounter=Encounter(name, 0, run.encounter.deputy)), 0)

        assert stop.refusal(an.Choose(stop.suggested)) is None, name
        assert not te.may_lose_deputy(stop.event.choices[stop.suggested]), name
        assert not te.spends(stop.event.choices[stop.suggested]) or name == "the_collector", name


def test_where_every_choice_spends_a_spare_enter_only_asks(tmp_path):
    trail = meeting("the_collector")
    player = trail.player(tmp_path).press("enter")

    assert "Pay the price?" in player.screen
    assert player.controller.state.purses == trail.run.purses
    assert player.press("enter").controller.state.phase is Phase.AFTERMATH


@pytest.mark.parametrize(("discipline", "is_open"), [("berserker", False), ("ranger", True)])
def test_an_event_gives_no_quirk_that_a_deputy_could_not_use(run, discipline, is_open):
    pupil = evolve(run.pioneers[run.encounter.deputy], discipline=discipline)
    at = Encounter("the_goat_school", 0, pupil.id)
    run = evolve(run, pioneers={**run.pioneers, pupil.id: pupil}, encounter=at)

    assert (Facing(run, 0).refusal(an.Choose(1)) is None) == is_open


def test_a_quirk_of_no_use_never_closes_an_events_only_way_out(run):
    only_way = te.Choice(text="Learn", effects=(te.ChangeQuirk(quirk="hermit"),))
    pupil = evolve(run.pioneers[run.encounter.deputy], discipline="berserker")
    content = changed("trail_event", run.encounter.event, choices=(only_way,))
    run = evolve(run, pioneers={**run.pioneers, pupil.id: pupil}, content=content)

    assert Facing(run, 0).refusal(an.Choose(0)) is None
    assert preview(run, *only_way.effects).count("Hermit") == 0


def test_an_event_in_a_land_shows_the_posses_health(tmp_path):
    assert "♥♥" in meeting("the_goat_school").player(tmp_path, size=(120, 40)).screen


def test_the_page_highlights_a_choice_that_keeps_the_deputy(tmp_path):
    assert "► 2 Hold the bridge" in meeting("sundown_rope_bridge").player(tmp_path).screen


def test_a_sequel_needs_no_event_stop_and_its_fight_waits_on_the_road_until_won():
    trail = meeting("the_pruitt_will")
    trail.answer(an.Choose(0), an.Onward())
    trail.until(Phase.TRAIL)
    assert (trail.run.encounter.event, len(trail.run.chapters)) == ("the_pruitt_lawyer", 2)

    trail.answer(an.Choose(0))
    trail.until(Phase.OVER)
    probates = [each.result for each in trail.run.chapters if each.job.adventure == "probate"]
    assert probates
    assert not any(each.outcome.won for each in probates[:-1])


def test_a_sequel_is_called_certain_when_the_same_choice_sets_its_flag(run):
    needs = library().content.trail_event["saint_judes"].choices[2].needs
    run = evolve(run, content=changed("trail_event", "saint_judes", run.content, needs=needs))
    flag, sequel = te.Count(counter="bell_rung"), te.Follow(event="saint_judes", after=1)

    assert "may follow" in preview(run, sequel)
    assert "Saint Jude's follows after 1 fight" in preview(run, flag, sequel)
    assert "Saint Jude's follows after 1 fight" in preview(run, sequel, flag)


def test_a_trail_draws_only_the_events_with_its_tag():
    run = Trail(length="sundown").until(Phase.ROAD).run
    drawn = {name for name, weight in story.open_events(run, 0).items() if weight}

    assert {"the_egg", "sundown_dowser"} <= drawn
    assert drawn.isdisjoint({"the_hatching", "the_dowser"})


def test_the_tactician_minds_a_marshals_wound_most_and_knows_a_bad_omen(run):
    effects = (
        te.Wound(who="marshal"),
        te.Omen(ability="omen_expected"),
        te.Wound(),
        te.Heal(),
        te.ChangeFrak(by=1),
        te.Omen(ability="omen_forewarned"),
    )
    worths = [
        road_tactics.outcome(evolve(run, frak=(2,), omens=()), run.encounter, e) for e in effects
    ]

    assert worths == sorted(set(worths))
    assert worths[3] == 0
