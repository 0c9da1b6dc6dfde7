import gc
import sys

import pytest

from tui.server.garbage_collection import GarbagePolicy


@pytest.mark.parametrize(
    ("departures", "quiet_seconds", "blocks", "full"),
    [(0, 60, 100, 0), (1, 60, 100, 1), (50, 0, 500_000, 0), (0, 0, 5_000_000, 1)],
)
def test_everything_is_walked_only_once_in_a_lull_or_when_memory_runs_away(
    monkeypatch, departures, quiet_seconds, blocks, full
):
    thawed = []
    for name in ("collect", "freeze", "set_threshold"):
        monkeypatch.setattr(gc, name, lambda *_: None)
    monkeypatch.setattr(gc, "unfreeze", lambda: thawed.append(1))
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: 100)
    policy = GarbagePolicy()
    policy.take_over()
    policy.departures = departures
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: blocks)

    for _ in range(2):
        policy.consider(quiet_seconds, players=20)

    assert len(thawed) == full
