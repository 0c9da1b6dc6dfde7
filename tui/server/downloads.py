"""The commands by which players fetch their own games: `saves` and `get NAME`."""

import io
import json
import re
import zipfile
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from content.files import read_bytes
from engine.kernel.decisions import RefusedError
from saves.format.journal import LARGEST_SAVE
from saves.games import campaigns, records
from saves.games.summaries import Summaries
from saves.home import CAMPAIGN_FILE
from saves.player.settings import Settings
from saves.server.players import PlayerId
from tui.menus.launch import viewer
from tui.menus.registry import presenter_of, status_of
from tui.replay import exports, transcript
from tui.server.state import ServerState
from tui.toolkit import text
from tui.toolkit.shell import Shell, Terminal

USAGE = "The only commands are: play [--ascii], saves, get NAME [--text|--json|--cast|--picture]."
_FORMS = ("--text", "--json", "--cast", "--picture")
_ZIP = b"PK\x03\x04"


def fetch(server_state: ServerState, player: PlayerId, words: list[str]) -> bytes:
    """The output of a download command. Raises `RefusedError` or `BadFileError`."""
    home = server_state.players.home(player)
    if words[0] in ("saves", "get") and not home.data.is_dir():
        raise RefusedError("This key has not played here yet.")
    # A name is only ever looked up here. It never becomes a path.
    games = {_name(path): path for path in home.saves()}
    shared = (plan for plan in server_state.seat_plans.held_by(player) if plan.owner != player)
    games |= {f"shared-{plan.code}": Path(plan.save) for plan in shared}
    match words:
        case ["saves"]:
            with Summaries(home, status_of) as summaries:
                found = {name: summaries.of(path) for name, path in games.items()}
            return _lines(f"{name}  {each.status or 'damaged'}" for name, each in found.items())
        case ["get", name, *form] if form == [] or (len(form) == 1 and form[0] in _FORMS):
            if name not in games:
                raise RefusedError("You have no game of that name; `saves` lists them.")
            shell = Shell(home, Settings(), server_state.themes, Terminal())
            return _export(shell, games[name], form[0]) if form else _whole(games[name])
    raise RefusedError(USAGE)


def for_terminal(download: bytes) -> bytes:
    """Text with the line ends that a raw terminal needs. A zip stays as it is."""
    return download if download.startswith(_ZIP) else re.sub(rb"\r?\n", b"\r\n", download)


def _name(path: Path) -> str:
    return f"campaign-{path.parent.name}" if path.name == CAMPAIGN_FILE else path.stem


def _lines(lines: Iterable[str]) -> bytes:
    return "".join(f"{each.translate(text.CONTROL_CHARACTERS)}\n" for each in lines).encode()


def _export(shell: Shell, path: Path, form: str) -> bytes:
    if form == "--json":
        return _lines(map(json.dumps, transcript.data(path, records.read, lambda _: None)))
    if form == "--text":
        return _lines(
            map(text.plain, transcript.words(path, presenter_of, records.read, lambda _: None))
        )
    moving = form == "--cast"
    return exports.film(shell, viewer(shell, path, 1 if moving else -1, False), moving)


def _whole(path: Path) -> bytes:
    """The save itself holds the dice key, so it stays here until the game is over."""
    record, forms = records.read(path), " ".join(_FORMS)
    if record.rules.winners(record.final_state()) is None:
        raise RefusedError(f"That game is not over, so it comes only as one of: {forms}")
    if "-salvaged" in _name(path):
        raise RefusedError(f"A salvaged game shares its dice, so it comes only as one of: {forms}")
    if not record.is_campaign:
        return _keyed(path, record.key)
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        folder = path.parent.name
        archive.writestr(f"{folder}/{path.name}", _keyed(path, record.key))
        for number in count(1):
            if not (file := campaigns.battle_file(path, number)).is_file():
                break
            key = campaigns.battle_key(record, number)
            archive.writestr(f"{folder}/{file.name}", _keyed(file, key))
        for file in path.parent.glob("*.txt"):
            archive.writestr(f"{folder}/{file.name}", read_bytes(file, LARGEST_SAVE))
    return data.getvalue()


def _keyed(file: Path, key: bytes) -> bytes:
    """Since it was found to be over, another game may have taken its name."""
    if key.hex().encode() not in (data := read_bytes(file, LARGEST_SAVE)):
        raise RefusedError("That game has just been replaced.")
    return data
