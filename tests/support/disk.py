"""Saves and mods on disk, for tests to read, damage and play on."""

import copy
import errno
import json
import os
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from unittest import mock

from content import packs
from engine import rulebooks
from engine.kernel.dice import Stream
from engine.kernel.random_bot import RandomBot
from engine.kernel.rulebook import Options
from saves.format import journal
from saves.games.session import Session, new_battle
from saves.home import Home

FRONTIER = rulebooks.load("frontier")
NONSENSE = (-1, 0, 1, 7, 99, 10**18, "", "nobody", "@1", "j1", True, 2.5, [], [-5, 900], {})


@cache
def built_in():
    return packs.load(FRONTIER)


def write_mod(folder, files, rules="frontier"):
    """`files` is the text of one file, or a text for each path."""
    manifest = f'id = "{folder.name}"\nname = "A mod"\nversion = "1.0"\nrules = "{rules}"\n'
    texts = {"mod.toml": files} if isinstance(files, str) else files
    for name, text in {"pack.toml": manifest, **texts}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def new_save(folder, seed=1, library=None, standing=None):
    return new_battle(Home.under(folder), FRONTIER, library or built_in(), Options(seed), standing)


def next_answer(game):
    """A legal seat and answer that depend on the position alone, however it was reached."""
    seat = game.decision.seat
    bot = RandomBot(Stream(b"tests", str(len(game.history.events))))
    return seat, bot.choose(game.view(seat))


def play(session, answers):
    for _ in range(answers):
        if session.game.decision:
            session.answer(*next_answer(session.game))


def play_on(path, answers):
    """Open a save, give some answers and close it. Gives the game as it then stands."""
    with closing(Session(path)) as session:
        play(session, answers)
        return session.game


def played_save(folder, answers=25, seed=1):
    path = new_save(folder, seed)
    play_on(path, answers)
    return path


def reseal(path, edit):
    """Call `edit(header, entries)` on a save's plain data, and write it with good seals."""
    file = journal.read(path)
    entries = [each._replace(events=json.loads(json.dumps(each.events))) for each in file.entries]
    header = copy.deepcopy(file.header)
    edit(header, entries)
    journal.write(path, header, entries)


def events_in(entries, kind):
    return [event for entry in entries for event in entry.events if event["kind"] == kind]


def _slots(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from _slots(value)


def garble(data, chance):
    """Drop one value from somewhere in plain data, or put nonsense in its place."""
    holder, key = chance.choice(list(_slots(data)))
    alike = [each for each in NONSENSE if type(each) is type(holder[key])]
    if chance.random() < 0.15:
        del holder[key]
    else:
        # A value of the right type gets past conversion, to the code that trusts it.
        holder[key] = copy.copy(
            chance.choice(alike if alike and chance.random() < 0.85 else NONSENSE)
        )


def damage(path, junk, after_steps):
    """Put a line of junk in the first event after so many steps, and give its number."""
    lines = path.read_bytes().splitlines(keepends=True)
    seals = [n for n, line in enumerate(lines) if line.startswith(b"seal = ")]
    at = lines.index(b"[[event]]\n", seals[after_steps - 1]) + 1
    path.write_bytes(b"".join([*lines[:at], junk, *lines[at:]]))
    return at + 1


@contextmanager
def full():
    """Nothing reaches the disk, and a write leaves what a real one would before it failed."""
    with mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device")):
        yield


@contextmanager
def read_only():
    """The tests may run as root, whom permissions do not stop."""
    refusal = OSError(errno.EROFS, "Read-only file system")
    path_open, os_open = Path.open, os.open

    def open_path(path, mode="r", *rest, **options):
        if set(mode) & set("wxa+"):
            raise refusal
        return path_open(path, mode, *rest, **options)

    def open_raw(path, flags, *rest, **options):
        if flags & (os.O_WRONLY | os.O_RDWR):
            raise refusal
        return os_open(path, flags, *rest, **options)

    with (
        mock.patch.object(Path, "open", open_path),
        mock.patch.object(Path, "rename", side_effect=refusal),
        mock.patch("os.open", open_raw),
    ):
        yield


def ride_out(game, answer):
    """Give a campaign's first legal answers, by way of `answer`, until a battle is due."""
    while not game.rules.battle_due(game.state):
        answer(next(game.decision.answers()))
