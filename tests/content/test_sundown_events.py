"""The fifty events of the Sundown Trail, and the rules that they keep."""

from collections import Counter

import pytest

from engine.frontier.definitions import trail_events as do
from tests.support.trail import library


def consequences(event, kind):
    effects = (effect for choice in event.choices for effect in choice.effects)
    return [each for each in do.possible(effects) if isinstance(each, kind)]


def chain(name):
    """An event, and all that can follow it, by id."""
    event = library().content.trail_event[name]
    sequels = (chain(each.event) for each in consequences(event, do.Follow))
    return {name: event} | {k: v for each in sequels for k, v in each.items()}


@pytest.fixture(scope="module")
def chains():
    content = library().content
    tag = content.trail["sundown"].events
    return [chain(name) for name, event in content.trail_event.items() if tag in event.tags]


@pytest.fixture(scope="module")
def events(chains):
    return [event for each in chains for event in each.values()]


def test_fifty_can_come_and_none_of_them_on_another_trail(events):
    assert len({event.name for event in events}) == len(events) == 50
    assert [event.name for event in events if event.weight] == []


def test_six_chains_of_two_or_three_links_each_ask_for_every_flag_that_they_set(chains):
    linked = [list(each.values()) for each in chains if len(each) > 1]

    assert sorted(map(len, linked)) == [2, 2, 2, 2, 3, 3]
    for links in linked:
        flags = {count.counter for event in links for count in consequences(event, do.Count)}
        later = (choice for event in links[1:] for choice in event.choices)
        assert {need.counter for choice in later for need in choice.needs.counters} == flags
        assert flags


def test_each_has_one_shape_and_no_shape_is_over_a_fifth(events):
    shapes = [[tag for tag in event.tags if tag.startswith("shape_")] for event in events]

    assert {len(each) for each in shapes} == {1}
    assert max(Counter(shape for (shape,) in shapes).values()) <= len(events) / 5


def test_none_deals_in_rep_experience_missed_jobs_or_reactions(events):
    for event in events:
        omens = [each.ability for each in consequences(event, do.Omen)]

        assert consequences(event, do.ChangeRep | do.Learn | do.Rest) == [], event.name
        assert "omen_caught_napping" not in omens, event.name


def test_each_has_a_choice_that_is_always_open_and_loses_nobody(events):
    for event in events:
        safe = (choice for choice in event.choices if not do.may_lose_deputy(choice))

        assert any(map(do.is_always_open, safe)), event.name
