"""What the calculators behind `posse odds` share."""

import json
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any

import click

from tui.toolkit import command_line

_BAR = 40


def number(name: str, low: int, high: int, default: int | None, about: str) -> Callable[[Any], Any]:
    """An option, which is required if it has no default."""
    given: dict[str, Any] = {"required": True} if default is None else {"default": default}
    return click.option(name, type=click.IntRange(low, high), metavar="N", help=about, **given)


def flag(name: str, about: str) -> Callable[[Any], Any]:
    return click.option(name, is_flag=True, help=about)


def bar(chance: Fraction) -> str:
    return f"{float(chance):6.1%}  {'#' * round(chance * _BAR):{_BAR}}  {chance}"


def report(chances: Mapping[str, Fraction], as_json: bool, notes: Iterable[str] = ()) -> None:
    """The JSON has each chance as an exact fraction, by the id of its result."""
    if as_json:
        click.echo(json.dumps({result: str(chance) for result, chance in chances.items()}))
        return
    for note in notes:
        command_line.say(note)
    width = max(map(len, chances))
    for result, chance in chances.items():
        command_line.say(f"{result.replace('_', ' '):{width}}  {bar(chance)}")
