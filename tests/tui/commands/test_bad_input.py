import os
import re
import subprocess
import sys

import pytest

from tests.support import disk
from tests.support.command_line import posse

BAD_SAVES = {
    "no such file": lambda path, good: None,
    "empty": lambda path, good: path.write_bytes(b""),
    "not a file": lambda path, good: path.mkdir(),
    "not a Posse save": lambda path, good: path.write_bytes(bytes(range(256))),
    "damaged": lambda path, good: path.write_bytes(good.replace(b"sides = 12", b"sides = 6", 1)),
}


def assert_one_message(outcome, status, *words):
    assert (outcome.status, outcome.out) == (status, "")
    # Indented lines quote the fault that the message names.
    [message] = [line for line in outcome.err.splitlines() if not line.startswith("posse:   ")]
    assert message.startswith("posse: ")
    assert all(str(word) in message for word in words), message


@pytest.mark.parametrize("command", ["play", "replay", "replay --json", "verify"])
@pytest.mark.parametrize("fault", BAD_SAVES)
def test_a_bad_save_gets_one_message_that_names_it(command, fault, tmp_path, saved_bytes):
    BAD_SAVES[fault](path := tmp_path / "game.toml", saved_bytes)
    assert_one_message(posse(*command.split(), path), 1, f"{path}:", fault)


@pytest.mark.parametrize("command", ["play", "replay", "verify", "content --mod"])
def test_a_path_that_the_system_refuses_gets_one_message(command):
    assert_one_message(posse(*command.split(), "x" * 300), 1, "xxx", "too long")


@pytest.mark.parametrize(
    "command",
    [
        *(f"{name} --rules" for name in ("", "play", "simulate", "content")),
        *(
            f"{name} --{option}"
            for name in ("play", "simulate")
            for option in ("adventure", "setting", "harder", "easier")
        ),
        "simulate --bot",
        "content",
        "odds",
    ],
)
def test_an_unknown_id_gets_one_message_that_names_it(command, home):
    assert_one_message(posse(*command.split(), "zzyzx"), 2, "unknown", '"zzyzx"')
    assert not list(home.rglob("*.toml"))


def test_a_near_miss_is_offered_the_id_that_was_meant():
    assert_one_message(posse("content", "weapon.revolvr"), 2, 'Did you mean "revolver"?')


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("dance", "dance"),
        ("replay", "SAVE"),
        ("verify", "SAVE"),
        ("replay x --text --json", "Choose one of"),
        ("play x --seed 1", "--seed"),
        ("play --seed -1", "--seed"),
        ("play --players 9", "players"),
        ("play --rep -1", "Rep"),
        ("simulate --games 0", "--games"),
        ("simulate --jobs 0", "--jobs"),
        ("odds frontier --dice 1 --aim 6", "--agility"),
        ("odds frontier --dice 2.5 --aim 6 --agility 5", "--dice"),
    ],
)
def test_bad_usage_has_status_two(command, named):
    outcome = posse(*command.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert named in outcome.err


@pytest.mark.parametrize("command", ["", "play", "simulate", "content"])
@pytest.mark.soak
def test_a_bad_mod_is_named_wherever_content_is_loaded(command, tmp_path):
    mod = disk.write_mod(tmp_path / "bad", 'weapon.pea = { name = "Pea", dice = 2.9 }')
    assert_one_message(posse(*command.split(), "--mod", mod), 1, mod, "weapon.pea.dice")


def test_a_message_cannot_carry_a_terminal_command():
    assert_one_message(posse("replay", "a\x1b[2Jb"), 1, "a?[2Jb")


@pytest.mark.parametrize("command", ["", "play"])
def test_the_game_needs_a_terminal_and_saves_nothing_without_one(command, home):
    assert_one_message(posse(*command.split()), 1, "needs a terminal")
    assert not home.exists()


def test_an_unknown_theme_names_the_settings_file(home):
    home.mkdir()
    (home / "settings.toml").write_text('theme = "drak"')
    warning, _ = posse("play").err.splitlines()
    assert 'settings.toml: theme: unknown theme "drak". Did you mean "dark"?' in warning


def test_a_home_that_cannot_be_written_is_named(home, monkeypatch):
    monkeypatch.setattr("tui.commands.play.need_terminal", lambda *_: None)
    home.write_text("A file, so that not even root can make a folder here.")
    assert_one_message(posse("play", "--seed", 1), 1, home, "cannot be written")
    assert posse("saves", "--json").json() == []


def test_an_out_folder_that_cannot_be_written_is_named(save):
    outcome = posse("simulate", "--games", 1, "--bot", "random", "--out", save)
    assert_one_message(outcome, 1, save, "cannot be written")


def run_into(output, *arguments):
    command = [sys.executable, "-m", "tui", *arguments]
    return subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True, timeout=60)


def test_output_to_a_closed_pipe_ends_in_silence(save):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        assert run_into(pipe, "replay", save, "--json").stderr == ""


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_to_a_full_disk_gets_one_message():
    with os.fdopen(os.open("/dev/full", os.O_WRONLY), "w") as full:
        done = run_into(full, "--version")
    assert (done.returncode, done.stderr) == (1, "posse: no space left on device\n")


def test_the_version_is_printed():
    assert re.fullmatch(r"posse \d+\.\d+\S*\n", posse("--version").out)


def test_help_has_examples_and_lists_every_command_each_with_help_of_its_own():
    text = posse("--help").out
    assert "Examples:" in text
    for name in ("play", "saves", "replay", "verify", "simulate", "odds", "content"):
        assert f"\n  {name} " in text
        assert posse(name, "--help").out.startswith(f"Usage: posse {name}")


@pytest.mark.parametrize("command", ["play", "simulate", "content"])
def test_a_pack_for_another_rulebook_gets_one_message(command, tmp_path):
    posse("mod", "new", tmp_path / "hexes", "--rules", "hexwar")

    assert_one_message(posse(command, "--mod", tmp_path / "hexes"), 1, "Try --rules hexwar")


def test_an_unknown_setting_is_set_aside_and_the_game_starts(home, monkeypatch):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text('sped = "fast"')
    monkeypatch.setattr("sys.stdin", None)
    outcome = posse("--plain")
    assert outcome.status == 0
    assert "set aside in settings.damaged" in outcome.out
    assert 'unknown key "sped". Did you mean "speed"?' in outcome.err
