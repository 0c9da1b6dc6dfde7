from contextlib import closing

from attrs import evolve

from engine.kernel.events import Roll
from engine.kernel.history import History
from engine.kernel.playout import first_false_roll
from saves.games import records
from saves.games.branches import branch
from saves.games.session import Session
from tests.support import disk
from tests.support.command_line import posse


def test_a_branch_resumes_at_any_decision_even_inside_an_action(home, battle, original):
    record = records.read(battle)
    events, stops = record.events(), History(record.steps).stops
    rolled = [s for s in stops if any(isinstance(e, Roll) for e in events[s.action : s.at])]
    assert rolled
    for stop in (stops[0], *rolled[:3], stops[-1]):
        with closing(Session(path := branch(home, record, stop.at))) as session:
            assert not session.rewound
            assert session.game.history.events == events[: stop.at]
            disk.play(session, 5)
        assert posse("verify", path).status == 0
        assert record.header.key not in path.read_text()
    assert battle.read_bytes() == original


def test_a_branch_goes_back_to_the_decision_before_and_rolls_its_own_dice(home, battle):
    record = records.read(battle)
    stops = History(record.steps).stops
    path = branch(home, record, stops[5].at - 1)
    assert len(records.read(path).events()) == stops[4].at
    disk.play_on(path, 60)
    played = records.read(path)
    old_key = evolve(played, header=record.header)
    assert first_false_roll(old_key.dice(), played.events()).at >= stops[4].at


def test_a_branch_of_a_campaigns_finished_battle_is_a_one_off_with_something_to_decide(
    home, campaign
):
    before = {file: file.read_bytes() for file in campaign.parent.iterdir()}
    record = records.read(campaign.with_name("battle-01.toml"))
    path = branch(home, record, 10**9)
    assert path.parent == home.battles
    assert disk.play_on(path, 0).decision
    assert {file: file.read_bytes() for file in campaign.parent.iterdir()} == before
