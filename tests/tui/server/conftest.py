import warnings
from itertools import count

import pytest

from saves.home import Home
from saves.mods import installed
from tests.support.ssh import OPENSSH, Site
from tui.server.limits import Limits
from tui.server.state import ServerState


@pytest.fixture(scope="session")
def libraries():
    return {}


@pytest.fixture(autouse=True)
def packs_read_once(monkeypatch, libraries):
    def load(home, rulebook, extra=(), real=installed.load):
        if extra or installed.in_use(home, rulebook.id):
            return real(home, rulebook, extra)
        if rulebook.id not in libraries:
            libraries[rulebook.id] = real(home, rulebook)
        return libraries[rulebook.id]

    monkeypatch.setattr(installed, "load", load)


@pytest.fixture
def seeded(monkeypatch):
    """A server's dice are its secret, so they are fixed here."""
    keys = count(1)
    monkeypatch.setattr(Home, "dice_key", lambda _: next(keys).to_bytes(16))
    monkeypatch.setattr("secrets.randbelow", lambda _: 1)


@pytest.fixture
def server_state(tmp_path, seeded):
    return ServerState(Home.under(tmp_path), Limits())


@pytest.fixture
def clock(monkeypatch):
    """Add to its one item to let time pass."""
    now = [1e9]
    for module in ("room", "party_overlay", "player_shell", "spectating", "state"):
        monkeypatch.setattr(f"tui.server.{module}.monotonic", lambda: now[0])
    return now


@pytest.fixture
def site(tmp_path, monkeypatch, seeded):
    if not OPENSSH:
        warnings.warn(
            "OpenSSH is missing, so the server is tested with asyncssh's client.", stacklevel=1
        )
    monkeypatch.setattr("tui.server.ssh._SECONDS_BETWEEN_ROUNDS", 0.03)
    monkeypatch.setattr("tui.server.worker._SECONDS_BETWEEN_REPORTS", 0.03)
    with Site(tmp_path) as site:
        monkeypatch.setenv("POSSE_HOME", str(site.home.data))
        yield site


@pytest.fixture
def ada(site):
    """Ada's id, on a running server that knows her and Bo."""
    player = site.key("Ada")
    site.key("Bo")
    site.enter_context(site.players.serving())
    site.serve()
    return player
