"""What `posse odds` prints, as text or as JSON."""

import json
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

import click
from attrs import field, frozen

from engine.kernel.events import Modifier
from tui.toolkit import command_line

_BAR = 40
_WIDTH = 80


class Working(NamedTuple):
    """A roll or a sum that the chances come from."""

    purpose: str
    text: str
    modifiers: Sequence[Modifier] = ()


@frozen(kw_only=True)
class Report:
    chances: Mapping[str, Fraction]
    """By the id of each result, in the order shown."""
    meanings: Mapping[str, str]
    """Just what each result counts. Those of results that are not in `chances` are left out."""
    workings: Sequence[Working]
    assumes: Sequence[str]
    wounds: Mapping[int, Fraction] = field(factory=dict)
    """The chance of each number of them, where an attack can deal several."""
    title: str = ""
    matchup: Mapping[str, object] = field(factory=dict)
    """What the title says, for programs."""

    def as_json(self) -> dict[str, object]:
        """Each chance is an exact fraction, under the id of its result."""
        wounds = {str(count): str(chance) for count, chance in self.wounds.items()}
        return {
            **{result: str(chance) for result, chance in self.chances.items()},
            **({"wounds": wounds} if wounds else {}),
            **({"matchup": self.matchup} if self.matchup else {}),
            "workings": [
                {
                    "purpose": each.purpose,
                    "text": each.text,
                    "modifiers": [{"rule": part.rule, "by": part.by} for part in each.modifiers],
                }
                for each in self.workings
            ],
            "meanings": {result: self.meanings[result] for result in self.chances},
            "assumes": list(self.assumes),
        }

    def lines(self) -> Iterator[str]:
        for each in (self.title, *(each.text for each in self.workings)):
            yield from _wrapped(each)
        names = {result: result.replace("_", " ") for result in self.chances}
        width = max(map(len, names.values()))
        yield ""
        yield from (f"{names[each]:{width}}  {_bar(p)}" for each, p in self.chances.items())
        if self.wounds:
            yield from ("", "Wounds  chance")
            yield from (f"{count:6}  {_bar(chance)}" for count, chance in self.wounds.items())
        yield ""
        for result, name in names.items():
            yield from _wrapped(f"{name}: {self.meanings[result]}")
        yield from ("", "It assumes:")
        for each in self.assumes:
            yield from _wrapped(f"- {each}")

    def show(self, as_json: bool) -> None:
        if as_json:
            click.echo(json.dumps(self.as_json()))
            return
        for each in self.lines():
            command_line.say(each)


def _wrapped(words: str) -> list[str]:
    return textwrap.wrap(words, _WIDTH, subsequent_indent="  ")


def _bar(chance: Fraction) -> str:
    return f"{float(chance):6.1%}  {'#' * round(chance * _BAR):{_BAR}}  {chance}"
