import pytest

from tui.server.work_queue import Ticket, WorkQueue


@pytest.fixture
def now(monkeypatch):
    time = [100.0]
    monkeypatch.setattr("tui.server.work_queue.monotonic", lambda: time[0])
    return time


@pytest.fixture
def woken():
    return []


@pytest.fixture
def ticket(woken):
    return lambda player: Ticket(player, lambda: woken.append(player))


def test_work_waits_for_a_key_and_is_woken_when_that_is_answered(now, ticket, woken):
    queue, ada, bo = WorkQueue(), ticket("ada"), ticket("bo")
    queue.begin(ada)
    assert not queue.take_turn(bo, searches=False)

    queue.end(ada)

    assert (woken, queue.take_turn(bo, searches=False)) == (["bo"], True)


def test_a_key_that_is_stuck_is_not_waited_for(now, ticket):
    queue = WorkQueue()
    queue.begin(ticket("ada"))
    now[0] += 1
    assert queue.take_turn(ticket("bo"), searches=False)


def pieces_done(queue, now, wants, count):
    """Everyone always wants another piece, and each takes 5 ms."""
    done, running = [], Ticket("key", lambda: None)
    queue.begin(running)
    for _ in range(count):
        assert not any(queue.take_turn(*want) for want in wants if want[0] != running)
        now[0] += 0.005
        queue.end(running)
        running = next(want[0] for want in wants if want[0] != running and queue.take_turn(*want))
        done.append(running.player)
    return done


def test_searches_get_a_small_share_while_forecasts_wait(now, ticket):
    wants = [(ticket(name), name == "search") for name in ("ada", "bo", "search")]
    assert 10 <= pieces_done(WorkQueue(), now, wants, 100).count("search") <= 16


def test_a_player_with_many_terminals_has_one_place_among_searches(now, ticket):
    queue, key = WorkQueue(), ticket("key")
    first, second, bo = ticket("ada"), ticket("ada"), ticket("bo")
    queue.begin(key)
    assert not any(queue.take_turn(each, searches=True) for each in (first, second, bo))
    queue.end(key)
    assert queue.take_turn(first, searches=True)
    queue.end(first)

    assert [queue.take_turn(each, searches=True) for each in (second, bo)] == [False, True]


@pytest.mark.parametrize("searches", [False, True])
def test_only_what_is_no_search_makes_a_worker_busy(now, ticket, searches):
    queue, ada = WorkQueue(), ticket("ada")
    assert queue.take_turn(ada, searches)
    now[0] += 1
    queue.end(ada)
    assert queue.is_busy is not searches


def test_one_players_details_wait_for_anothers_main_forecast(now, ticket, woken):
    queue, key = WorkQueue(), ticket("key")
    queue.begin(key)
    queue.take_turn(ticket("ada"), searches=False, is_detail=True)
    queue.take_turn(ticket("bo"), searches=False)

    queue.end(key)

    assert woken == ["bo"]
