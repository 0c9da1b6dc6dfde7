import gc

import pytest

from tui.server.garbage_collection import GarbagePolicy


@pytest.mark.parametrize(
    ("departures", "seconds_since_a_key", "collections"),
    [(0, 60, 0), (1, 60, 1), (19, 0, 0), (20, 0, 1)],
)
def test_what_leavers_left_is_collected_once_in_a_lull_or_when_it_piles_up(
    monkeypatch, departures, seconds_since_a_key, collections
):
    made = []
    monkeypatch.setattr(gc, "collect", lambda: made.append(1))
    garbage_policy = GarbagePolicy()
    garbage_policy.departures = departures

    for _ in range(2):
        garbage_policy.consider(now=100, last_key=100 - seconds_since_a_key)

    assert len(made) == collections
