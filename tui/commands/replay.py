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
from tui.menus.launch import viewer, viewer_of
from tui.menus.registry import presenter_of
from tui.replay import exports, transcript
from tui.replay.clips import LAST, Clip, Cut
from tui.replay.web import page as web_page
from tui.toolkit import command_line, progress_bar, text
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
        "posse replay SAVE --html fight.html",
        "posse replay SAVE --html ambush.html --from 40 --to 60",
        "posse replay SAVE --picture - > step.svg",
        "posse replay SAVE --cast run.cast --highlights && asciinema play run.cast",
    ),
)
@click.argument("save", type=command_line.SAVE)
@click.option("--step", type=int, metavar="N", help="The step to start at. -1 is the last.")
@click.option("--text", "as_text", is_flag=True, help="Print a transcript, with step numbers.")
@click.option("--json", "as_json", is_flag=True, help="Print each event as a line of JSON.")
@click.option("--html", type=output.FILE, metavar="FILE", help="Write a web page to share.")
@click.option("--cast", type=output.FILE, metavar="FILE", help="Write an asciinema recording.")
@click.option("--picture", type=output.FILE, metavar="FILE", help="Write one step as an SVG.")
@click.option("--from", "first", default=1, metavar="N", help="The first step of an export.")
@click.option("--to", "last", type=int, metavar="N", help="The last step of an export.")
@click.option("--highlights", is_flag=True, help="Cut a page or a cast down to a few minutes.")
@click.option("--plain", is_flag=True, help="Step by typed lines, as with a screen reader.")
@command_line.ascii_option
@click.pass_context
def command(
    context: click.Context,
    save: Path,
    step: int | None,
    as_text: bool,
    as_json: bool,
    html: str | None,
    cast: str | None,
    picture: str | None,
    first: int,
    last: int | None,
    highlights: bool,
    plain: bool,
    ascii_only: bool,
) -> None:
    """Step through a saved battle or campaign. Off a terminal, print a transcript."""
    files = {"--html": html, "--cast": cast, "--picture": picture}
    files_given = {form: name for form, name in files.items() if name is not None}
    if as_text + as_json + len(files_given) > 1:
        raise click.UsageError("Choose one of --text, --json, --html, --cast and --picture.")
    if as_text or as_json or files_given:
        command_line.refuse_given(context, ["plain"], "is for stepping, and not for an export.")
    if not files_given.keys() & {"--html", "--cast"}:
        command_line.refuse_given(context, ["highlights"], "needs --html or --cast.")
    cut = Cut(first, LAST if last is None else last, highlights)
    if files_given:
        ((form, out),) = files_given.items()
        _check_name(out, save, form)
        if form == "--picture" and step is None:
            step = last
        output.write(out, _export(save, cut, step, form, ascii_only))
    elif as_text or as_json or not (plain or command_line.has_terminal()):
        why = "needs a terminal, --html, --cast or --picture. Try --from."
        command_line.refuse_given(context, ["step"], why)
        _print(_clip(save, cut), as_json, ascii_only)
    else:
        command_line.refuse_given(context, ["first", "last"], "needs an export. Try --step.")
        shell = play.make_shell((), ascii_only)
        progress_bar.announce("Reading")
        shell.open(page := viewer(shell, save, 1 if step is None else step))
        sys.exit(play.run(shell, page.tape.record.rulebook.id, plain))


def _clip(save: Path, cut: Cut) -> Clip:
    with progress_bar.busy("Reading"):
        return Clip(save, presenter_of, cut, read_noting_tail, command_line.complain)


def _print(clip: Clip, as_json: bool, ascii_only: bool) -> None:
    if as_json:
        for event in transcript.data(clip):
            click.echo(json.dumps(event))
        return
    styles = Styles(
        themes.load()["mono"], Terminal.of(command_line.own_variables(), ascii_only).ascii_only
    )
    for each in list(transcript.numbered(progress_bar.counting("Reading", clip, len(clip)))):
        click.echo(styles.printable(text.plain(each)))


def _export(save: Path, cut: Cut, step: int | None, form: str, ascii_only: bool) -> bytes:
    clip, shell = _clip(save, cut), play.make_shell((), ascii_only)
    start = clip.steps[0] if step is None else clip.step(step)
    with progress_bar.busy("Drawing"):
        if form == "--picture":
            return exports.picture(shell, clip, start, viewer_of)
        if form == "--cast":
            clip = clip.starting_at(start)
        parts = progress_bar.counting("Drawing", clip, len(clip)) if len(clip) > 1 else clip
        if form == "--cast":
            return exports.cast(shell, parts, viewer_of)
        return web_page.write(shell, parts, start, ascii_only)


def _check_name(name: str, save: Path, form: str) -> None:
    if not name:
        raise click.UsageError(f"{form} needs the name of a file, or - for standard output.")
    out = Path(name)
    if name == "-" or (out.exists() and not out.is_file()):
        return
    suffix, real = out.suffix.lower(), Path(os.path.realpath(out))
    is_the_save = out.exists() and save.exists() and out.samefile(save)
    if is_the_save or ".toml" in (suffix, real.suffix.lower()):
        raise click.UsageError(f"{out} could be a save, so it is not written over.")
    if form == "--picture" and suffix not in ("", ".svg"):
        raise click.UsageError(f"--picture writes only SVG. Try {out.with_suffix('.svg')}.")
    if form == "--html" and suffix not in ("", ".html", ".htm"):
        raise click.UsageError(f"--html writes only a web page. Try {out.with_suffix('.html')}.")
    if form == "--cast" and mimetypes.types_map.get(suffix, "").startswith(("image/", "video/")):
        raise click.UsageError(f"--cast writes only asciinema. Try {out.with_suffix('.cast')}.")
