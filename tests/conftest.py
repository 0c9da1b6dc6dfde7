import gc
from itertools import count
from math import inf

import pytest

# The caches of content hold millions of objects, which the collector would walk again and again.
gc.set_threshold(200_000, 10, 100)

_homes = count()


@pytest.fixture(autouse=True, scope="module")
def _settled_heap():
    """What earlier files left is set aside, so a test's own collections need not walk it."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def _own_home(request, tmp_path_factory, monkeypatch):
    """No test can reach the saves and the packs of whoever runs it, or of another test."""
    if "tmp_path" in request.fixturenames:
        home = request.getfixturevalue("tmp_path") / "home"
    else:
        # Thousands of folders are slow to make, and most tests never write to theirs.
        home = tmp_path_factory.getbasetemp() / "homes" / str(next(_homes))
    monkeypatch.setenv("POSSE_HOME", str(home))


@pytest.fixture(autouse=True)
def quick_tips(monkeypatch):
    """Tests play whole games by tips, so those are the tactician's unless a test overrides this."""
    monkeypatch.setattr("tui.battle.in_play.BattleInPlay.start_tip", lambda _: None)


@pytest.fixture(autouse=True)
def _patient_sessions(monkeypatch):
    """The computer's quick bots finish their turn at once, however slow this machine is."""
    monkeypatch.setattr("saves.games.session._SECONDS_A_SLICE", inf)
