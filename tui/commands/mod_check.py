"""`posse mod check`: everything that is wrong with a pack, and what it does to the odds."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
from attrs import evolve

from content import packs
from content.files import BadFileError
from content.folders import Folder
from content.reports import PackError, harmless
from engine import rulebooks
from engine.kernel.decisions import RefusedError
from engine.kernel.rulebook import Options, Rulebook
from engine.kernel.spelling import unknown
from engine.teaching.definitions import Lesson
from saves.home import Home
from saves.mods import installed as installing
from tui.battle.coach import unknown_actions
from tui.commands import balance, simulation
from tui.toolkit import command_line, cores, keys, progress_bar

_BOT = "tactician"
_PAPERS = re.compile(r"(readme|licen[cs]e|change|credits).*|.*\.(md|png|jpe?g|gif|schema\.json)")
"""Files that nobody would take for content."""


@click.command(
    "check",
    epilog=command_line.examples("posse mod check dustbowl", "posse mod check dustbowl --balance"),
)
@click.argument("folder", type=command_line.FILE, metavar="DIR")
@click.option("--balance", "weigh", is_flag=True, help="Have a bot play with it and without.")
@click.option("--games", type=click.IntRange(min=1), default=60, metavar="N", show_default=True)
@click.option("--rep", default=0, metavar="N", help="Harder Hostiles, and more kinds of Deputy.")
@command_line.rules_option
@command_line.mod_option
@click.pass_context
def command(
    context: click.Context,
    /,
    folder: Path,
    weigh: bool,
    games: int,
    rep: int,
    rules: str,
    mods: tuple[Path, ...],
) -> None:
    """Report every problem in a pack.

    The packs that it requires are found among those installed, or given with --mod.
    """
    if not weigh:
        command_line.refuse_given(context, ("games", "rep"), "goes with --balance.")
    try:
        with progress_bar.busy("Checking"):
            rulebook = _rulebook_for(folder, rules)
            others = [
                *_required([*mods, folder]),
                *(m for m in mods if m.resolve() != folder.resolve()),
            ]
            library = _checked(rulebook, others, folder)
    except PackError as error:
        for line in str(error).split("\n"):
            click.echo(line, err=True)
        count = len(error.reports)
        click.echo(f"{count} problem{'s' * (count > 1)}.", err=True)
        context.exit(1)
    command_line.warn([*library.warnings, *_unknown_actions(library.content.lesson)])
    command_line.say(f"{harmless(str(folder))}: no problems.")
    if weigh:
        _weigh(rulebook, tuple(others), folder, Options(1, rep=rep), range(1, games + 1))


def _unknown_actions(lessons: Mapping[str, Lesson]) -> Iterator[str]:
    """The pack checker cannot find these, since only the screen knows the keys."""
    for name, lesson in lessons.items():
        texts = [lesson.moral, *(each for step in lesson.steps for each in (step.text, step.plain))]
        pressed = (f"{{{step.press}}}" for step in lesson.steps if step.press)
        for action in dict.fromkeys(unknown_actions(" ".join([*texts, *pressed]))):
            yield f"lesson.{name}: {unknown('action', action, keys.BATTLE)}"


def _rulebook_for(folder: Path, otherwise: str) -> Rulebook[Any]:
    with suppress(BadFileError, RefusedError):
        return rulebooks.load(packs.manifest(folder).rules)
    return rulebooks.load(otherwise)


def _required(folders: Sequence[Path]) -> Iterator[Path]:
    """The installed packs that these need, however indirectly."""
    known = []
    for folder in folders:
        with suppress(BadFileError):
            known.append(packs.manifest(folder))
    have, installed = {pack.id for pack in known}, installing.installed(Home.find())
    for pack in known:
        for name in pack.requires:
            if name in installed and name not in have:
                have.add(name)
                yield installed[name]
                with suppress(BadFileError):
                    known.append(packs.manifest(installed[name]))


def _checked(rulebook: Rulebook[Any], others: Sequence[Path], folder: Path) -> packs.Library:
    opened = Folder(folder)
    unread = (file for file in opened.others if not _PAPERS.fullmatch(file.name.lower()))
    command_line.warn(harmless(f"{file}: not read, as it does not end in .toml") for file in unread)
    order = packs.gather(rulebook, [*others, folder])
    if not any(data for _, data in opened.tables()) and not opened.reports:
        order.reports.append(harmless(f"{folder}: there is no content in this folder"))
    library = packs.library_of(rulebook, order, thorough=True)
    try:
        rulebook.arrange(library.content, Options(1))
    except RefusedError as error:
        raise PackError([harmless(f"{folder}: no battle can be set up. {error}")]) from None
    return library


@progress_bar.busy("Loading")
def _weigh(
    rulebook: Rulebook[Any], others: tuple[Path, ...], folder: Path, options: Options, seeds: range
) -> None:
    without = simulation.Trial(rulebook.id, others, options, _BOT)
    trials = {"Without it": without, "With it": evolve(without, mods=(*others, folder))}
    old, new = (simulation.library(rulebook.id, each.mods).content for each in trials.values())
    seen = balance.appearances(rulebook, old, new, options, seeds)
    wins = []
    for label, trial in trials.items():
        results = simulation.play_all(trial, seeds, min(cores.count(), len(seeds)))
        wins.append([each.won for each in progress_bar.counting(label, results, len(seeds))])
        rate = sum(wins[-1]) / len(seeds)
        command_line.say(f"{label:12}the {_BOT} won {sum(wins[-1])} of {len(seeds)} ({rate:.1%})")
    change, low, high = (100 * each for each in balance.shift(*wins))
    verdict = "That may be chance." if low <= 0 <= high else "That is more than chance."
    command_line.say(
        f"{'Shift':12}{change:+.1f} points (95%: {low:+.1f} to {high:+.1f}). {verdict}"
    )
    for name, count in seen.items():
        if count:
            command_line.say(f"  {name:44} in {count} of the games")
    if unseen := [name for name, count in seen.items() if not count]:
        command_line.say(f"In none of the games, so not measured: {', '.join(unseen)}.")
        command_line.say(
            "More --games or a higher --rep may bring some in. Campaigns are not played."
        )
