import pytest

from engine.kernel.decisions import RefusedError
from saves.home import Home
from saves.server.bans import Ban
from saves.server.players import Players, Profile, key_id

ADA, BO, LAPTOP, DESK = map(key_id, ("Ada", "Bo", "laptop", "desk"))


@pytest.fixture
def players(tmp_path):
    """Ada has unlinked her first key, whose hash is still her id."""
    players = Players(Home.under(tmp_path))
    players.store(ADA, Profile(name="Ada"))
    players.store(BO, Profile(name="Bo"))
    players.link(LAPTOP, ADA)
    players.unlink(ADA, ADA)
    return players


def test_a_first_key_that_is_unlinked_can_become_a_player_of_its_own_again_and_again(players):
    assert players.keys(ADA) == [LAPTOP]
    players.store(second := players.owner(ADA), Profile(name="Cy"))
    assert players.keys(second) == [ADA]

    players.link(DESK, second)
    players.unlink(ADA, second)

    assert not players.exists(players.owner(ADA))
    assert (players.keys(ADA), players.keys(second)) == ([LAPTOP], [DESK])


def test_it_can_be_linked_back(players):
    players.link(ADA, ADA)
    assert players.keys(ADA) == [ADA, LAPTOP]


@pytest.mark.parametrize("banned", [False, True])
def test_it_never_falls_back_to_its_first_player_when_its_next_is_deleted(players, banned):
    players.link(ADA, BO)
    if banned:
        players.bans.impose(BO, Ban(reason="Cheating"))

    players.delete(BO)

    bans = players.bans.in_force().players
    assert not players.exists(players.owner(ADA))
    assert (players.owner(ADA) in bans, ADA in bans) == (banned, False)


def test_the_last_key_stays_and_a_players_key_cannot_be_given_to_another(players):
    with pytest.raises(RefusedError, match="last key"):
        players.unlink(LAPTOP, ADA)
    with pytest.raises(RefusedError, match="belongs to player"):
        players.link(BO, ADA)


def test_a_strangers_fingerprint_is_not_kept(players):
    players.note_fingerprint("laptop"), players.note_fingerprint("desk")
    assert (players.fingerprint(LAPTOP), players.fingerprint(DESK)) == ("laptop", "")
