"""The commands by which players fetch games and records: `saves`, `get`, `runs` and `battles`."""

import io
import json
import re
import zipfile
from collections.abc import Iterable
from itertools import count, islice
from pathlib import Path
from typing import Any

import click

from content.files import read_bytes
from engine.kernel.decisions import RefusedError
from saves.format.journal import LARGEST_SAVE
from saves.games import campaigns, records
from saves.games.summaries import Summaries
from saves.home import CAMPAIGN_FILE
from saves.player.settings import Settings
from saves.server.players import PlayerId
from saves.server.runs.log import Listed, logs_of
from tui.menus.launch import viewer_of
from tui.menus.registry import presenter_of, status_of
from tui.replay import exports, transcript
from tui.replay.clips import LAST, WHOLE, Clip, Cut
from tui.replay.web import page as web_page
from tui.server.boards.archive import Archive
from tui.server.state import ServerState
from tui.toolkit import text
from tui.toolkit.shell import Shell, Terminal

USAGE = (
    "The only commands are: play [--ascii|--plain], saves, runs [--after N], "
    "battles [--after N], "
    "get NAME [--text|--json|--html|--cast|--picture] [--from N] [--to N] [--highlights]."
)
_FORMS = ("--text", "--json", "--html", "--cast", "--picture")
_GET = click.Command(
    "get",
    add_help_option=False,
    params=[
        click.Argument(["name"]),
        *(click.Option([form], is_flag=True) for form in (*_FORMS, "--highlights")),
        click.Option(["--from", "first"], default=1),
        click.Option(["--to", "last"], default=LAST),
    ],
)
_LOG = click.Command(
    "log",
    add_help_option=False,
    params=[click.Option(["--after"], default=0, type=click.IntRange(0))],
)
_NUMBERED = re.compile(r"(run|battle)-([0-9]{1,12})")
MOST_LINES = 10_000
"""How much of a log is given at a time."""
_ZIP = b"PK\x03\x04"


def fetch(server_state: ServerState, player: PlayerId, words: list[str]) -> bytes:
    """The output of a download command. Raises `RefusedError` or `BadFileError`."""
    home = server_state.players.home(player)
    match words:
        case ["runs" | "battles" as log, *arguments]:
            after = _parsed(_LOG, arguments)["after"]
            return _log_lines(_archive(server_state, player, log.removesuffix("s")), after)
        case ["saves"]:
            games = _games(server_state, player)
            with Summaries(home, status_of) as summaries:
                found = {name: summaries.of(path) for name, path in games.items()}
            return _lines(f"{name}  {each.status or 'damaged'}" for name, each in found.items())
        case ["get", *arguments]:
            name, form, cut = _request(arguments)
            path = _save_named(server_state, player, name)
            shell = Shell(home, Settings(), server_state.themes, Terminal())
            return _export(shell, path, form, cut) if form else _whole(path)
    raise RefusedError(USAGE)


def _games(server_state: ServerState, player: PlayerId) -> dict[str, Path]:
    home = server_state.players.home(player)
    if not home.data.is_dir():
        raise RefusedError("This key has not played here yet.")
    games = {_name(path): path for path in home.saves()}
    shared = (plan for plan in server_state.seat_plans.held_by(player) if plan.owner != player)
    return games | {f"shared-{plan.code}": Path(plan.save) for plan in shared}


def _save_named(server_state: ServerState, player: PlayerId, name: str) -> Path:
    """A name is only ever looked up. It never becomes a path."""
    if found := _NUMBERED.fullmatch(name):
        return _archive(server_state, player, found[1]).save(int(found[2]))
    if path := _games(server_state, player).get(name):
        return path
    raise RefusedError("You have no game of that name; `saves` lists them.")


def _archive(server_state: ServerState, player: PlayerId, noun: str) -> Archive[Any]:
    (log,) = (each for each in logs_of(server_state.players) if each.noun == noun)
    return Archive(log, player)


def _log_lines(archive: Archive[Any], after: int) -> bytes:
    """A spoiler keeps its place, so that a script knows which numbers to ask for again."""

    def withheld(game: Listed) -> bytes:
        facts = {"number": game.number, "rulebook": game.rulebook, "daily": game.daily}
        return json.dumps({**facts, "withheld": True}, separators=(",", ":")).encode() + b"\n"

    later = islice((game for game in archive.everything if game.number > after), MOST_LINES)
    lines = archive.log.lines(later)
    return b"".join(withheld(game) if archive.withholds(game) else line for game, line in lines)


def for_terminal(download: bytes) -> bytes:
    """Text with the line ends that a raw terminal needs. A zip stays as it is."""
    return download if download.startswith(_ZIP) else re.sub(rb"\r?\n", b"\r\n", download)


def _parsed(command: click.Command, arguments: list[str]) -> dict[str, Any]:
    try:
        return command.make_context(command.name, arguments).params
    except click.UsageError as error:
        raise RefusedError(f"{error.format_message()} {USAGE}") from None


def _request(arguments: list[str]) -> tuple[str, str, Cut]:
    """The name that `get` was given, the form of export or "", and its steps."""
    given = _parsed(_GET, arguments)
    form, *others = [each for each in _FORMS if given[each.removeprefix("--")]] or [""]
    cut = Cut(given["first"], given["last"], given["highlights"])
    if others or (cut != WHOLE and not form):
        raise RefusedError(f"Choose one of: {' '.join(_FORMS)}")
    if cut.highlights and form not in ("--html", "--cast"):
        raise RefusedError("--highlights needs --html or --cast.")
    return given["name"], form, cut


def _name(path: Path) -> str:
    return f"campaign-{path.parent.name}" if path.name == CAMPAIGN_FILE else path.stem


def _lines(lines: Iterable[str]) -> bytes:
    return "".join(f"{each.translate(text.CONTROL_CHARACTERS)}\n" for each in lines).encode()


def _export(shell: Shell, path: Path, form: str, cut: Cut) -> bytes:
    clip = Clip(path, presenter_of, cut)
    match form:
        case "--json":
            return _lines(map(json.dumps, transcript.data(clip)))
        case "--text":
            return _lines(map(text.plain, transcript.numbered(clip)))
        case "--html":
            return web_page.write(shell, clip, clip.steps[0])
        case "--cast":
            return exports.cast(shell, clip, viewer_of)
    return exports.picture(shell, clip, LAST, viewer_of)


def _whole(path: Path) -> bytes:
    """The save itself holds the dice key, so it stays here until the game is over."""
    record, forms = records.read(path), " ".join(_FORMS)
    if not record.is_over:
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
