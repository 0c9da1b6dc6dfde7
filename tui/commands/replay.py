"""`posse replay`: a saved game, told again from its events. No rule is run."""

import json
import mimetypes
import os
import sys
from pathlib import Path

import click

from content import themes
from saves.format import journal
from saves.games import records
from tui.commands import output, play
from tui.menus.launch import viewer
from tui.menus.registry import presenter_of
from tui.replay import exports, transcript
from tui.terminal import launch
from tui.toolkit import command_line, text
from tui.toolkit.shell import Terminal
from tui.toolkit.styles import Styles


def read_noting_tail(save: Path) -> records.Record:
    file = journal.read(save)
    record = records.interpret(file)
    if file.tail.strip():
        command_line.complain(
            f"{save}: the last {len(file.tail)} bytes are not sealed, and are left out"
        )
    return record


@click.command(
    "replay",
    epilog=command_line.examples(
        "posse replay SAVE --step 40",
        "posse replay SAVE --text | less",
        "posse replay SAVE --json | grep roll",
        "posse replay SAVE --picture - > step.svg",
        "posse replay SAVE --cast fight.cast && asciinema play fight.cast",
    ),
)
@click.argument("save", type=command_line.SAVE)
@click.option("--step", default=1, metavar="N", help="The step to start at. -1 is the last.")
@click.option("--text", "as_text", is_flag=True, help="Print a transcript.")
@click.option("--json", "as_json", is_flag=True, help="Print each event as a line of JSON.")
@click.option("--cast", type=output.FILE, metavar="FILE", help="Write an asciinema recording.")
@click.option("--picture", type=output.FILE, metavar="FILE", help="Write one step as an SVG.")
@command_line.ascii_option
@click.pass_context
def command(
    context: click.Context,
    save: Path,
    step: int,
    as_text: bool,
    as_json: bool,
    cast: str | None,
    picture: str | None,
    ascii_only: bool,
) -> None:
    """Step through a saved battle or campaign. Off a terminal, print a transcript."""
    if sum(map(bool, (as_text, as_json, cast, picture))) > 1:
        raise click.UsageError("Choose one of --text, --json, --cast and --picture.")
    if out := cast or picture:
        _export(save, step, out, cast is not None, ascii_only)
    elif as_text or as_json or not command_line.has_terminal():
        command_line.refuse_given(context, ["step"], "needs a terminal, --cast or --picture.")
        _print(save, as_json, ascii_only)
    else:
        shell = play.make_shell((), ascii_only)
        shell.open(viewer(shell, save, step))
        sys.exit(launch.run(shell))


def _print(save: Path, as_json: bool, ascii_only: bool) -> None:
    if as_json:
        for event in transcript.data(save, read_noting_tail, command_line.complain):
            click.echo(json.dumps(event))
        return
    styles = Styles(
        themes.load()["mono"], Terminal.of(command_line.own_variables(), ascii_only).ascii_only
    )
    for each in list(transcript.words(save, presenter_of, read_noting_tail, command_line.complain)):
        click.echo(styles.printable(text.plain(each)))


def _export(save: Path, step: int, out: str, moving: bool, ascii_only: bool) -> None:
    if out != "-":
        _check_name(Path(out), save, moving)
    shell = play.make_shell((), ascii_only)
    page = viewer(shell, save, step, follow=False)
    output.write(out, exports.film(shell, page, moving))


def _check_name(out: Path, save: Path, moving: bool) -> None:
    if out.exists() and not out.is_file():
        return
    suffix, real = out.suffix.lower(), Path(os.path.realpath(out))
    is_the_save = out.exists() and save.exists() and out.samefile(save)
    if is_the_save or ".toml" in (suffix, real.suffix.lower()):
        raise click.UsageError(f"{out} could be a save, so it is not written over.")
    if not moving and suffix not in ("", ".svg"):
        raise click.UsageError(f"--picture writes only SVG. Try {out.with_suffix('.svg')}.")
    if moving and mimetypes.types_map.get(suffix, "").startswith(("image/", "video/")):
        raise click.UsageError(f"--cast writes only asciinema. Try {out.with_suffix('.cast')}.")
