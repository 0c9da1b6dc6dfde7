import json
import os
from contextlib import closing

import pytest

from engine.kernel.events import Answered, Source
from engine.kernel.standing import standing_answer
from saves.format import journal
from saves.games import records
from saves.games.session import Session
from tests.support import disk
from tests.support.command_line import posse


def test_replay_gives_a_line_of_json_for_each_event(save):
    outcome = posse("replay", save, "--json")
    assert (outcome.status, outcome.err) == (0, "")
    events = [json.loads(line) for line in outcome.out.splitlines()]
    assert [e["kind"] for e in events] == [e.tag for e in records.read(save).events()]
    rolls = [event for event in events if event["kind"] == "roll"]
    assert rolls
    for roll in rolls:
        assert roll["purpose"]
        assert all(1 <= face <= roll["sides"] for face in roll["faces"])


def test_replay_tells_the_story_in_plain_text(save, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    outcome, record = posse("replay", save, "--text"), records.read(save)
    assert (outcome.status, outcome.err) == (0, "")
    assert record.content.adventure[record.setup.adventure].name in outcome.out
    assert "Round 1" in outcome.out
    assert "\x1b" not in outcome.out
    in_ascii = posse("--ascii", "replay", save).out
    assert in_ascii.isascii()
    assert in_ascii.count("\n") == outcome.out.count("\n")


@pytest.mark.parametrize("command", ["replay --json", "replay --text", "verify"])
def test_an_unsealed_tail_is_a_note_and_not_a_failure(save, command):
    whole = posse(*command.split(), save)
    save.write_bytes(save.read_bytes() + b'\n[[event]]\nkind = "ro')
    torn = posse(*command.split(), save)
    assert (torn.status, torn.out) == (0, whole.out)
    assert f"{save}: the last 21 bytes are not sealed" in torn.err


def test_no_saves_is_an_empty_list(home):
    assert posse("saves", "--json").json() == []
    assert str(home) in posse("saves").out


def test_saves_are_listed_newest_first_and_a_damaged_one_hides_no_other(save):
    (broken := save.with_name("broken.toml")).write_text("")
    os.utime(broken, (0, 10**9))
    good, bad = posse("saves", "--json").json()
    assert (good["path"], good["seed"], good["finished"]) == (str(save), 1, False)
    assert (bad["path"], bad["error"]) == (str(broken), f"{broken}: this file is empty")
    assert posse("saves").out.splitlines()[::2] == [str(save), str(broken)]


def test_a_good_save_verifies(save):
    count = len(records.read(save).events())
    assert posse("verify", save) == (0, f"{save}: all {count} events agree with the rules\n", "")


def test_a_save_with_undos_and_standing_orders_verifies_and_replays_what_stands(home):
    def orders(decision):
        return standing_answer(disk.FRONTIER.standing_orders, decision)

    path = disk.new_save(home, standing=orders)
    with closing(Session(path, lambda _: orders)) as session:
        for _ in range(25):
            disk.play(session, 3)
            if not session.game.undo_refusal(0):
                session.undo(0)
    events = session.game.history.events
    assert any(step.cancels for step in records.read(path).steps)
    assert any(isinstance(e, Answered) and e.source is Source.STANDING_ORDER for e in events)
    assert posse("verify", path).status == 0
    assert posse("replay", path, "--json").out.count("\n") == len(events)


def test_verify_names_a_roll_that_was_edited_and_sealed_again_and_goes_on(save, saved_bytes):
    def load_a_die(_, entries):
        roll = disk.events_in(entries, "roll")[0]
        roll["faces"][-1] = roll["faces"][-1] % roll["sides"] + 1

    (honest := save.with_name("honest.toml")).write_bytes(saved_bytes)
    disk.reseal(save, load_a_die)
    kinds = [event["kind"] for entry in journal.read(save).entries for event in entry.events]
    outcome = posse("verify", save, honest)
    assert outcome.status == 1
    assert f"{save}: event {kinds.index('roll') + 1} differs" in outcome.err
    assert outcome.out.startswith(f"{honest}: all ")


def test_one_of_the_player_s_own_saves_can_be_given_by_its_name(save):
    assert posse("verify", save.stem).status == posse("verify", save.name).status == 0
    assert "no such file" in posse("verify", "battles").err
