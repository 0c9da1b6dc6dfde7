"""The subcommand of `posse odds` that each rulebook has. It takes units by id, or bare numbers."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

import click
from attrs import asdict, evolve, fields_dict
from click.core import ParameterSource

from engine import rulebooks
from engine.board.matchups import (
    LONGEST_RANGE,
    OPEN,
    USUAL_RANGE,
    Matchup,
    Matchups,
    NotCarriedError,
)
from engine.kernel.decisions import RefusedError
from saves.home import Home
from saves.mods import installed
from tui.toolkit import command_line, progress_bar
from tui.toolkit.odds_output import Report

R = TypeVar("R")

Given = Mapping[str, Any]
"""The value of each option, by its name."""


def number(name: str, low: int, high: int, default: int | None, about: str) -> click.Option:
    span = click.IntRange(low, high)
    return click.Option([name], type=span, metavar="N", help=about, default=default)


def flag(name: str, about: str) -> click.Option:
    return click.Option([name], is_flag=True, help=about)


def _id(name: str, about: str, default: str | None = None) -> click.Option:
    return click.Option([name], metavar="ID", help=about, default=default)


MELEE = flag("--melee", "It is a blow, and not a shot.")
HEALTH = number("--health", 1, 60, None, "The Health that the target has left.")
_BY_ID = (
    _id("--attacker", "The unit that attacks."),
    _id("--target", "The unit that is attacked."),
    _id("--weapon", "One of the attacker's. Otherwise it uses its main one."),
    flag("--lend", "Give the attacker that weapon, if it has none."),
    number("--range", 1, LONGEST_RANGE, None, f"In cells. Otherwise about {USUAL_RANGE}."),
    _id("--cover", "light, heavy, or the terrain in front of the target.", OPEN),
    flag("--list", "List the units and their weapons."),
)


class Calculator(ABC, Generic[R]):
    """`R` is what the rulebook's `Matchups` finds."""

    rules: ClassVar[str]
    about: ClassVar[str]
    examples: ClassVar[Sequence[str]]
    with_ids: ClassVar[Sequence[click.Option]] = ()
    """The options that go only with units, besides those that every rulebook has."""
    with_either: ClassVar[Sequence[click.Option]] = ()
    with_numbers: ClassVar[Sequence[click.Option]]
    needed: ClassVar[Sequence[str]] = ()
    """The names of the numbers that have no default."""

    @abstractmethod
    def by_numbers(self, given: Given) -> Report: ...

    @abstractmethod
    def matchups(self, content: Any, given: Given) -> Matchups[Any, R]: ...

    @abstractmethod
    def report(self, found: R, given: Given) -> Report:
        """What is particular to the rulebook. The title and the ground are added to it."""

    def by_ids(self, content: Any, asked: Matchup, given: Given) -> Report:
        matchups = self.matchups(content, given)
        try:
            matchup, found = matchups.settle(asked)
        except NotCarriedError as error:
            raise RefusedError(f"{error} Add --lend to give it one.") from None
        report = self.report(found, given)
        assumes = [*_chosen(asked, matchup), *report.assumes]
        if matchup.cover != OPEN:
            with suppress(RefusedError):
                exposed = self.report(matchups.settle(evolve(matchup, cover=OPEN))[1], given)
                if exposed == report:
                    assumes.insert(0, "That cover makes no difference to this attack.")
        settled = asdict(matchup, filter=lambda field, _: field.name != "health")
        return evolve(report, title=_title(matchups, matchup), assumes=assumes, matchup=settled)

    def command(self) -> click.Command:
        @command_line.mod_option
        @command_line.json_option
        def run(as_json: bool, mods: tuple[Path, ...], **given: Any) -> None:
            self._run(click.get_current_context(), as_json, mods, given)

        options = [*_BY_ID, *self.with_ids, *self.with_either, *self.with_numbers]
        return click.command(
            self.rules,
            params=list(options),
            help=f"{self.about}\n\nName an --attacker and a --target, or else give the numbers"
            f" from {self.with_numbers[0].opts[0]} on.",
            epilog=command_line.examples(*self.examples),
        )(run)

    def _run(
        self, context: click.Context, as_json: bool, mods: Sequence[Path], given: Given
    ) -> None:
        numbers = _names(self.with_numbers)
        if given["list"]:
            command_line.refuse_given(context, given.keys() - {"list"}, "does not go with --list.")
            _list(self.matchups(self._content(mods), given), as_json)
        elif given["attacker"] is None and given["target"] is None:
            by_id = [*_names([*_BY_ID, *self.with_ids]), "mods"]
            command_line.refuse_given(context, by_id, "needs an --attacker and a --target.")
            if self.needed and not any(_is_given(context, name) for name in numbers):
                raise click.UsageError("Name an --attacker and a --target, or give the numbers.")
            _require(context, self.needed)
            self.by_numbers(given).show(as_json)
        else:
            _require(context, ["attacker", "target"])
            command_line.refuse_given(context, numbers, "is for bare numbers, and not for units.")
            if given["lend"] and given["weapon"] is None:
                raise click.UsageError("--lend needs a --weapon.")
            asked = Matchup(**{name: given[name] for name in fields_dict(Matchup) if name in given})
            self.by_ids(self._content(mods), asked, given).show(as_json)

    @progress_bar.busy("Loading")
    def _content(self, mods: Sequence[Path]) -> Any:
        # The first call names the packs that are in use, and the second finds them in the cache.
        command_line.with_installed(self.rules, mods)
        library, _ = installed.load(Home.find(), rulebooks.load(self.rules), mods)
        command_line.warn(library.warnings)
        return library.content


def having(name: str, things: Iterable[str]) -> list[str]:
    """A sentence that lists what a figure has, unless it has nothing."""
    listed = ", ".join(dict.fromkeys(filter(None, things)))
    return [f"{name} has: {listed}."] if listed else []


def _names(options: Iterable[click.Option]) -> list[str]:
    return [str(each.name) for each in options]


def _is_given(context: click.Context, name: str) -> bool:
    return context.get_parameter_source(name) is ParameterSource.COMMANDLINE


def _require(context: click.Context, names: Sequence[str]) -> None:
    for option in context.command.params:
        if option.name in names and not _is_given(context, option.name):
            raise click.MissingParameter(ctx=context, param=option)


def _list(matchups: Matchups[Any, Any], as_json: bool) -> None:
    arms = {name: list(matchups.arms(unit)) for name, unit in matchups.units.items()}
    if as_json:
        click.echo(json.dumps(arms))
        return
    width = max(map(len, arms), default=0)
    for name, weapons in arms.items():
        command_line.say(f"{name:{width}}  {', '.join(weapons)}".rstrip())


def _title(matchups: Matchups[Any, Any], matchup: Matchup) -> str:
    """As in "Ranger (Rifle) shoots at Scornid, at range 8, behind Fence"."""
    assert matchup.weapon is not None
    attacker, target = matchups.units[matchup.attacker], matchups.units[matchup.target]
    armed = matchups.lent(attacker, matchup.weapon) if matchup.lend else attacker
    weapon = matchups.arms(armed)[matchup.weapon].name
    terrain = matchups.content.terrain.get(matchup.cover) if matchup.cover != OPEN else None
    return (
        f"{attacker.name}{f' ({weapon})' if weapon else ''}"
        f" {'fights' if matchup.melee else 'attacks'} {target.name}"
        f" {'in contact' if matchup.range == 1 else f'at range {matchup.range}'},"
        f" {f'behind {terrain.name}' if terrain else 'in the open'}"
    )


def _chosen(asked: Matchup, matchup: Matchup) -> Iterator[str]:
    """What was assumed in setting a matchup up."""
    if asked.range is None and not matchup.melee:
        yield f"The range is {matchup.range}, since no --range was given."
    if matchup.lend:
        yield "The attacker is lent that weapon, whether or not it could buy one."
    yield "The two are alone on level ground. Neither has moved, and the attacker is unhurt."
