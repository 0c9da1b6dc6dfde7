import errno
import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from content import packs
from content.files import BadFileError
from engine.kernel.events import Roll
from engine.kernel.game import Game, keyed_dice
from saves.games import records
from saves.games.session import Session
from tests.support import disk
from tests.support.disk import FRONTIER


@settings(derandomize=True, max_examples=12, deadline=None, database=None)
@given(st.integers(0, 999), st.lists(st.tuples(st.integers(1, 8), st.integers(0, 3)), min_size=3))
def test_folding_a_saves_events_gives_the_live_state_with_undos_mixed_in(seed, bouts):
    with TemporaryDirectory() as folder:
        path = disk.new_save(Path(folder), seed)
        with closing(Session(path)) as session:
            game = session.game
            for answers, undos in bouts[:10]:
                disk.play(session, answers)
                for _ in range(undos):
                    if not game.undo_refusal(0):
                        session.undo(0)
        record = records.read(path)
    assert record.events() == game.history.events
    assert record.final_state() == game.state


def steps_of_a_game(record):
    """Each answer of a game that is never closed, with its step and the state that follows."""
    game = Game(FRONTIER, record.start(), keyed_dice(record.key))
    game.begin()
    while game.decision:
        answer = disk.next_answer(game)
        yield answer, game.answer(*answer), game.state


def test_reopening_at_every_decision_gives_the_same_position_and_the_same_dice(tmp_path):
    path = disk.new_save(tmp_path)
    record = records.read(path)
    state, paused_after_a_roll = record.final_state(), 0
    for answer, step, next_state in steps_of_a_game(record):
        with closing(Session(path)) as session:
            game = session.game
            assert not session.rewound
            assert game.state == state
            under_way = game.history.events[game.history.stops[-1].action :]
            assert session.answer(*answer) == step
        state = next_state
        paused_after_a_roll += any(isinstance(e, Roll) and e.target_number for e in under_way)
        # Each opening reads the whole file, so a game to its end is left to the next test.
        if paused_after_a_roll == 5:
            break
    assert paused_after_a_roll, "the game never paused in the middle of an attack"


def test_a_whole_game_can_be_taken_up_from_any_step_of_its_save(tmp_path):
    record = records.read(disk.played_save(tmp_path, answers=10_000))
    assert FRONTIER.winners(record.final_state()) is not None
    for taken, step in enumerate(record.steps[1:], start=1):
        game = Game(FRONTIER, record.start(), keyed_dice(record.key), record.steps[:taken])
        assert game.begin() is None
        assert game.answer(step.events[0].seat, step.events[0].answer) == step


def test_an_undo_only_adds_to_the_file_and_can_be_made_after_reopening(tmp_path):
    path = disk.new_save(tmp_path)
    with closing(Session(path)) as session:
        while True:
            before = session.game.state
            disk.play(session, 1)
            if not session.game.undo_refusal(0):
                break
    data = path.read_bytes()
    with closing(Session(path)) as session:
        session.undo(0)
    assert path.read_bytes().startswith(data)
    assert records.read(path).final_state() == before


def test_a_battle_cut_in_mid_step_plays_on_into_the_same_file(tmp_path):
    path = disk.played_save(tmp_path, answers=12)
    whole = path.read_bytes()
    path.write_bytes(whole[:-10])
    with closing(Session(path)) as session:
        assert session.set_aside.exists()
        disk.play(session, 1)
    assert path.read_bytes() == whole


def test_a_step_that_cannot_be_saved_waits_and_holds_up_the_next(tmp_path):
    path = disk.new_save(tmp_path)
    before = path.read_bytes()
    with closing(Session(path)) as session:
        with mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left")):
            for _ in range(2):
                with pytest.raises(BadFileError, match="no space left"):
                    disk.play(session, 1)
        assert (len(session.unsaved), path.read_bytes()) == (1, before)
        session.save()
        assert not session.unsaved
    assert path.read_bytes() == disk.played_save(tmp_path, answers=1).read_bytes()


def test_a_save_plays_on_without_its_mod(tmp_path):
    content = disk.built_in().content
    text = "".join(f'[weapon.{name}]\nname = "Heirloom"\n' for name in content.weapon)
    mod = disk.write_mod(tmp_path / "heirlooms", text)
    path = disk.new_save(tmp_path, library=packs.load(FRONTIER, [mod]))
    shutil.rmtree(mod)
    disk.play_on(path, 10)
    record = records.read(path)
    assert len(record.steps) == 11
    assert [pack.id for pack in record.header.packs] == ["frontier", "heirlooms"]
    assert {weapon.name for weapon in record.content.weapon.values()} == {"Heirloom"}


def test_a_second_battle_of_one_seed_gets_a_file_of_its_own(tmp_path):
    first = disk.played_save(tmp_path, answers=3)
    second = disk.new_save(tmp_path)
    assert [len(records.read(path).steps) for path in (first, second)] == [4, 1]


def test_a_save_that_fails_to_open_is_not_left_locked(tmp_path):
    path = disk.new_save(tmp_path)
    good = path.read_bytes()
    disk.reseal(path, lambda header, _: header.update(rules="chess"))
    with pytest.raises(BadFileError, match='unknown rulebook "chess"'):
        Session(path)
    path.write_bytes(good)
    assert disk.play_on(path, 1).decision
