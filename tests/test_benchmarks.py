"""The benchmarks that tune the game play whole runs, and report on them."""

import json

import pytest

from benchmarks import sundown


@pytest.mark.soak
@pytest.mark.parametrize("player", ["random", "suggested", "theme:blasts", "given:mule_shoe"])
def test_a_sundown_player_ends_its_run_and_is_reported(tmp_path, player):
    run = sundown.play(player, seed=1)
    (file := tmp_path / "runs").write_text(json.dumps(run._asdict()))

    runs = sundown.read(file)

    assert runs[0].fights == run.fights
    assert f"{int(run.won)} of 1" in dict(sundown.measures(runs))[f"Wins: {player}"]
    assert any(row.startswith(run.fights[0].adventure) for row in sundown.by_fight(runs))
