"""What the built-in pack has for life between battles, and the rules that its writing keeps."""

import re

import pytest
from attrs import evolve

from engine.frontier.definitions import trail_events as do
from engine.frontier.definitions.sheets import Gain
from engine.frontier.definitions.trail import Terms
from engine.frontier.definitions.trail_events import Needs, possible
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.dice import key_from_seed
from engine.kernel.game import Game, keyed_dice
from engine.kernel.playout import play_out, seated
from engine.kernel.rulebook import Options
from tests.support.invariants import StayingBot, check_battle
from tests.support.scene import library

BAD_OMENS = {
    *("omen_saddle_sore", "omen_no_sleep", "omen_bad_dreams", "omen_bad_blood"),
    *("omen_damp_powder", "omen_expected", "omen_followed", "omen_the_gripes"),
}


@pytest.fixture(scope="module")
def content():
    return library().content


@pytest.fixture(scope="module")
def events(content):
    return content.trail_event.values()


@pytest.fixture(scope="module")
def drawn(events):
    """Those of the trails that name no tag."""
    return [event for event in events if event.weight]


@pytest.fixture(scope="module")
def choices(events):
    return [choice for event in events for choice in event.choices]


def graded(content, grade):
    return {name for name, deputy in content.deputy.items() if deputy.grade == grade}


def consequences(choices, kind=do.Consequence):
    return [e for choice in choices for e in possible(choice.effects) if isinstance(e, kind)]


def texts(event):
    return [each.text for each in (event, *event.choices, *consequences(event.choices, do.Say))]


def endings(effects):
    last = effects[-1]
    if isinstance(last, do.Attempt | do.Gamble):
        return endings(last.passed) + endings(last.failed)
    return [last]


def hurts(effect):
    match effect:
        case do.ChangeCoin() | do.ChangeRep() | do.ChangeFrak():
            return effect.by < 0
        case do.GrowOutlaw():
            return effect.by > 0
        case do.ChangeQuirk():
            return "bad" in library().content.quirk[effect.quirk].tags
        case do.Omen():
            return effect.ability in BAD_OMENS
    return isinstance(effect, do.Lose | do.Leave | do.Injure | do.Rest | do.Wound | do.LoseKeepsake)


def test_recruits_have_plenty_of_short_names_and_none_twice(content):
    names = content.names["frontier"].names

    assert len({name.lower() for name in names}) == len(names) >= 150
    assert max(map(len, names)) <= 12


def test_each_of_ten_injuries_has_its_own_scar_and_its_own_harm(content):
    injuries = content.injury.values()
    harms = {(injury.gain, injury.abilities) for injury in injuries}

    assert len(injuries) == len({injury.scar for injury in injuries}) == len(harms) == 10
    assert (Gain(), ()) not in harms
    assert all(0 < len(injury.text) <= 80 for injury in injuries)


def test_there_are_six_backstories_and_the_first_leaves_battles_alone(content):
    stories = list(content.backstory.values())

    assert len({story.terms for story in stories} - {Terms()}) == len(stories) == 6
    assert (stories[0].gain, stories[0].abilities) == (Gain(), ())


def test_five_starting_kits_are_worth_the_same_and_the_first_is_all_coin(content):
    kits = list(content.starting_kit.values())
    worths = [
        kit.coin
        + sum(content.weapon[name].cost for name in kit.weapons)
        + sum(content.gear[name].cost for name in kit.gear)
        for kit in kits
    ]

    assert worths == [60] * 5
    assert kits[0].coin == 60


def test_a_first_run_has_two_specialists_one_legend_and_two_kits(content):
    locked = [name for unlock in content.unlock.values() for name in unlock.deputies + unlock.kits]

    assert len(set(locked)) == len(locked)
    assert graded(content, "standard").isdisjoint(locked)
    assert len(graded(content, "specialized").difference(locked)) == 2
    assert graded(content, "legend").difference(locked) == {"wasteland_judge"}
    assert [kit in locked for kit in content.starting_kit] == [False, False, True, True, True]


def test_every_unlock_opens_something_for_a_feat_that_its_text_states(content):
    assert len(content.unlock) == 8
    for unlock in content.unlock.values():
        figures = (unlock.rep, unlock.nixes, unlock.outlaws, unlock.improvements)

        assert unlock.deputies or unlock.kits, unlock.name
        assert unlock.won or any(figures), unlock.name
        assert re.findall(r"\d+", unlock.text) == [str(n) for n in figures if n > 1], unlock.name


def test_there_are_thirty_events_and_twenty_can_come_at_any_time(drawn):
    assert len(drawn) == 30
    assert sum(event.needs == Needs() for event in drawn) >= 20


def test_every_event_is_short(events):
    assert [event.name for event in events if not 0 < len(event.text) < 330] == []
    assert [event.name for event in events if event.text.count(". ") > 2] == []


def test_every_event_has_a_choice_that_any_posse_can_make(events):
    assert [event.name for event in events if not any(map(do.is_always_open, event.choices))] == []


def test_every_choice_costs_or_risks_something(choices):
    assert [choice.text for choice in choices if not any(map(hurts, consequences([choice])))] == []


def test_every_outcome_ends_by_telling_what_happened(choices):
    for choice in choices:
        assert all(isinstance(last, do.Say) for last in endings(choice.effects)), choice.text


def test_every_consequence_is_used(choices):
    assert set(map(type, consequences(choices))) == set(do.Consequence.variants.values())


def test_several_disciplines_open_a_choice(choices):
    assert len({choice.needs.discipline for choice in choices} - {None}) >= 5


def test_each_legend_has_one_event_and_is_met_later_in_a_run(content):
    bringing = {
        (name, join.deputy)
        for name, event in content.trail_event.items()
        for join in consequences(event.choices, do.Join)
        if join.deputy and event.weight
    }

    assert bringing == {(legend, legend) for legend in graded(content, "legend")}
    assert all(content.trail_event[name].needs.rep_from >= 20 for name, _ in bringing)


def test_three_events_can_start_a_grudge(drawn):
    partings = [consequences(event.choices, do.Leave) for event in drawn]

    assert sum(any(leave.grudge for leave in each) for each in partings) == 3


def test_only_the_three_events_that_need_the_outlaw_name_or_feed_them(events):
    needing = [event for event in events if event.needs.outlaw]
    naming = [event for event in events if "{outlaw}" in "".join(texts(event))]
    feeding = [event for event in events if consequences(event.choices, do.GrowOutlaw)]

    assert len({event.name for event in needing}) == 3
    assert needing == naming == feeding


def test_a_text_uses_only_the_three_names_and_gives_them_no_gender(events):
    for text in (text for event in events for text in texts(event)):
        assert set(re.findall(r"\{(.*?)\}", text)) <= {"marshal", "deputy", "outlaw"}, text
        assert not re.search(r"\}[^.]*\b(he|him|his|she|her)(self)?\b", text), text


def test_omens_are_good_and_bad_and_each_is_explained_in_a_line(content, choices):
    omens = {omen.ability for omen in consequences(choices, do.Omen)}

    assert omens > BAD_OMENS
    for omen in omens:
        assert content.ability[omen].tags == (("bad",) if omen in BAD_OMENS else ("good",))
    assert all(0 < len(content.ability[omen].text) <= 100 for omen in omens)


def test_a_battle_can_be_played_under_every_omen_at_once(content, choices):
    omens = tuple(dict.fromkeys(omen.ability for omen in consequences(choices, do.Omen)))
    setup = RULEBOOK.arrange(content, Options(1))
    setting = evolve(content.setting[setup.setting], abilities=omens)
    content = evolve(content, setting=content.setting | {setup.setting: setting})
    key = key_from_seed(1)
    game = Game(RULEBOOK, RULEBOOK.start(content, setup), keyed_dice(key))

    for _ in play_out(game, seated(StayingBot, key)):
        check_battle(game.state)

    assert game.state.outcome is not None
