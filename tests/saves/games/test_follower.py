from contextlib import closing
from unittest import mock

from saves.format import journal
from saves.games import records
from saves.games.follower import Follower
from saves.games.session import Session
from tests.support import disk


def test_a_follower_keeps_up_through_undos_reading_only_what_is_new(battle):
    follower, undos = Follower(battle), 0
    with closing(Session(battle)) as session, mock.patch.object(journal, "survey", None):
        for turn in range(30):
            assert not follower.poll()
            if turn % 2 and not session.game.undo_refusal(0):
                undos += bool(session.undo(0))
            else:
                disk.play(session, 1)
            assert follower.poll()
            assert follower.record.events() == session.game.history.events
            assert follower.record.final_state() == session.game.state
    assert undos


def test_a_step_counts_only_once_it_is_whole(battle, original):
    follower = Follower(battle)
    disk.play_on(battle, 1)
    whole, changes = battle.read_bytes(), []
    for cut in range(len(original), len(whole) + 1):
        battle.write_bytes(whole[:cut])
        changes += [cut] * follower.poll()
    assert changes == [len(whole) - 1]
    assert follower.record.steps == records.read(battle).steps


def test_a_follower_outlasts_a_file_that_is_deleted_damaged_or_replaced(battle, tmp_path):
    follower = Follower(battle)
    first = follower.record
    for spoil in (battle.unlink, lambda: battle.write_text("nonsense")):
        spoil()
        assert (follower.poll(), follower.record) == (False, first)
        assert str(battle) in follower.trouble
    disk.new_save(tmp_path / "other", seed=2).replace(battle)
    assert follower.poll()
    assert (follower.record.header.seed, follower.trouble) == (2, None)
    assert list(battle.parent.iterdir()) == [battle]
