"""`posse analyse`: the review of a finished battle, or of each battle in a campaign."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from content import themes
from content.files import BadFileError
from saves.games import campaigns, records
from saves.home import Home
from tui.menus import registry
from tui.replay.review import chart, page
from tui.replay.review.review import Review
from tui.replay.tape import Tape
from tui.toolkit import command_line, progress_bar, text
from tui.toolkit.shell import Terminal
from tui.toolkit.styles import Styles
from tui.toolkit.text import Line, line

_WIDTH, _HEIGHT = 79, 6


@click.command(
    "analyse",
    epilog=command_line.examples("posse analyse SAVE", "posse analyse SAVE --json | jq .moments"),
)
@click.argument("save", type=command_line.SAVE)
@command_line.json_option
@command_line.ascii_option
def command(save: Path, as_json: bool, ascii_only: bool) -> None:
    """Review a finished battle, or each battle of a campaign: where it turned, and why."""
    ascii_only = Terminal.of(command_line.own_variables(), ascii_only).ascii_only
    with progress_bar.busy("Reading"):
        styles, record = Styles(themes.load()["mono"], ascii_only), records.read(save)
    reviews = _of_campaign(save, record) if record.is_campaign else [(save, _reviewed(save))]
    data = []
    for path, review in reviews:
        if as_json:
            data.append(
                {"battle_file": path.name, **_data(review)} if path != save else _data(review)
            )
        else:
            for each in _words(path, review):
                click.echo(styles.printable(text.plain(each)).rstrip())
    if as_json:
        click.echo(json.dumps({"battles": data} if record.is_campaign else data[0]))


def _of_campaign(save: Path, record: records.Record) -> Iterator[tuple[Path, Review]]:
    """A battle with no review is left out, with the reason. It is an error if all of them are."""
    reviewed = False
    for _, file in campaigns.battles_due(save, record):
        try:
            yield file, _reviewed(file)
            reviewed = True
        except BadFileError as error:
            command_line.complain(f"{error} It is left out.")
    if not reviewed:
        raise BadFileError(f"{save}: it has no battle that can be reviewed.")


@progress_bar.busy("Reading")
def _reviewed(path: Path) -> Review:
    if (record := records.read(path)).is_campaign:
        raise BadFileError(f"{path}: this is not a battle.")
    presenter = registry.screens(record.rulebook.id).battle()
    with records.blaming(path):
        review = Review(
            Home.find(), path, Tape(record, presenter, record.public_events()), presenter
        )
    review.deepen()
    bar = progress_bar.Bar(path.name)
    while review.is_working:
        bar.show(review.progress)
        review.work()
    if review.refusal:
        raise BadFileError(f"{path}: {review.refusal.removeprefix(f'{path}: ')}")
    return review


def _data(review: Review) -> dict[str, Any]:
    return {
        "points": [{"step": n, "chance": each} for n, each in enumerate(review.chances, start=1)],
        "moments": [
            {"step": each.step, "kind": each.kind, "swing": round(each.swing, 3), "text": each.text}
            for each in review.moments
        ],
    }


def _words(path: Path, review: Review) -> Iterator[Line]:
    tape = review.tape
    yield line(f"{path.name}: {tape.presenter.status(tape.state_at(tape.end))}")
    yield from text.wrap(chart.summary(review), _WIDTH, indent=0)
    yield from chart.chart(review, _WIDTH, _HEIGHT)
    for number, moment in enumerate(review.moments, start=1):
        yield line(f"{number}  Step {moment.step}: ", moment.title)
        yield from (line("   ", row) for row in text.wrap_all(moment.details, _WIDTH - 3))
    if not review.moments:
        yield line(page.NO_MOMENTS)
    yield ()
