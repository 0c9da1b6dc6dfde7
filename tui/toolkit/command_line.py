"""Options and output that several subcommands share."""

import locale
import os
import shlex
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from content.files import BadFileError
from engine import rulebooks
from saves.home import CAMPAIGN_FILE, Home, save_file
from saves.mods import installed as installed_packs
from tui.toolkit import progress_bar
from tui.toolkit.text import CONTROL_CHARACTERS

F = TypeVar("F", bound=Callable[..., None])

SEED = click.IntRange(0, 2**63 - 1)
FILE = click.Path(path_type=Path)


class _Save(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        """A path, or else the name of one of the player's own saves."""
        path = Path(value)
        if not os.path.lexists(path):
            own = (
                each.parent if each.name == CAMPAIGN_FILE else each for each in Home.find().saves()
            )
            path = next((each for each in own if value in (each.name, each.stem)), path)
        return save_file(path)


SAVE = _Save()

rules_option = click.option(
    "--rules", default=rulebooks.DEFAULT, metavar="ID", help="The rulebook.", show_default=True
)
mod_option = click.option(
    "--mod", "mods", type=FILE, multiple=True, metavar="PATH", help="A pack to load. Repeatable."
)
ascii_option = click.option("--ascii", "ascii_only", is_flag=True, help="Draw with ASCII only.")
plain_option = click.option(
    "--plain", is_flag=True, help="Play by typed lines, as with a screen reader."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_BATTLE_OPTIONS = (
    click.option("--adventure", metavar="ID", help="Otherwise the seed picks one."),
    click.option("--scenario", metavar="ID", help="The same, where forces fight each other."),
    click.option("--part", metavar="ID", help="Yours in a scenario, such as its defenders."),
    click.option("--setting", metavar="ID", help="Otherwise the seed picks one."),
    click.option("--rep", default=0, metavar="N", help="Harder Hostiles, and Coin to meet them."),
    click.option("--players", default=1, metavar="N", help="How many people take part."),
    click.option(
        "--sides", type=int, metavar="N", help="The computer has those that people do not."
    ),
    click.option("--against", metavar="BOT", help="A built-in bot, or your FILE.py."),
    click.option("--size", type=int, metavar="N", help="What each side may spend on its force."),
    click.option(
        "--force",
        "forces",
        multiple=True,
        metavar="ID",
        help="Per side: ready, or newly-built.",
    ),
    click.option("--with", "optional", multiple=True, metavar="RULE", help="An optional rule."),
    click.option("--harder", multiple=True, metavar="KNOB", help="Turn up rep, rounds or groups."),
    click.option("--easier", multiple=True, metavar="KNOB", help="Turn one down. Both repeat."),
)


class LazyGroup(click.Group):
    """A group with commands that are modules of `tui.commands`, imported when they are used."""

    def __init__(self, *args: Any, modules: Mapping[str, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._modules = modules

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, *self._modules]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._modules:
            return super().get_command(ctx, cmd_name)
        command: click.Command = import_module(f"tui.commands.{self._modules[cmd_name]}").command
        return command


def battle_options(command: F) -> F:
    """The options that describe a new battle, each named as in `Options`."""
    for option in reversed(_BATTLE_OPTIONS):
        command = option(command)
    return command


def refuse_foreign(mods: Sequence[Path], rules: str) -> None:
    """Loading a pack for other rules would bury that under a fault for each of its entries."""
    for folder in mods:
        if (pack := installed_packs.described(folder)) and pack.rules != rules:
            hint = f" Try --rules {pack.rules}." if pack.rules in rulebooks.IDS else ""
            raise BadFileError(
                f'{folder}: this pack is for "{pack.rules}", and the game is "{rules}".{hint}'
            )


def with_installed(rules: str, mods: Sequence[Path]) -> tuple[Path, ...]:
    """The packs that a game would use. Installed ones change results, so they are named."""
    refuse_foreign(mods, rules)
    home = Home.find()
    if not installed_packs.in_use(home, rules):
        return tuple(mods)
    library, left_out = installed_packs.load(home, rulebooks.load(rules), mods)
    own = zip(library.packs[1:], library.mods, strict=True)
    if names := [pack.id for pack, folder in own if folder not in mods]:
        complain(f"with the installed packs: {', '.join(names)}")
    warn(left_out)
    return library.mods


def refuse_given(context: click.Context, names: Iterable[str], why: str) -> None:
    """Raise a usage error for an option that was given and would do nothing."""
    flags = {each.name: each.opts[0] for each in context.command.params}
    for name in sorted(names):
        if context.get_parameter_source(name) is ParameterSource.COMMANDLINE:
            raise click.UsageError(f"{flags[name]} {why}")


def has_terminal() -> bool:
    return bool(sys.stdin and sys.stdout and sys.stdin.isatty() and sys.stdout.isatty())


def own_variables() -> dict[str, str]:
    """The environment as the player set it, for `Terminal.of`."""
    variables = dict(os.environ)
    # Finding the C locale, Python sets LC_CTYPE itself. Linux keeps what the process was given.
    with suppress(OSError):
        given = os.fsdecode(Path("/proc/self/environ").read_bytes()).split("\0")
        variables["LC_CTYPE"] = dict(each.partition("=")[::2] for each in given).get("LC_CTYPE", "")
    # The name of an installed locale need not give its encoding: en_US is Latin-1.
    if "_" in (name := locale.setlocale(locale.LC_CTYPE)) and "." not in name:
        variables["LC_ALL"] = f"C.{locale.getencoding()}"
    if os.name != "posix":
        variables["LC_ALL"] = "C.UTF-8"
    # Windows names no terminal, and an export is not drawn on one.
    if os.name != "posix" or not has_terminal():
        variables["TERM"] = "xterm-256color"
    return variables


def examples(*lines: str) -> str:
    """An epilog that click will not wrap."""
    return "\n  ".join(["\b\nExamples:", *lines])


def quoted(path: Path) -> str:
    """A path as it would be typed in a command."""
    return shlex.quote(str(path)) if os.name == "posix" else f'"{path}"'


def say(text: str) -> None:
    """Print one line, in which nothing can act as a terminal command."""
    progress_bar.erase()
    click.echo(text.translate(CONTROL_CHARACTERS))


def warn(warnings: Iterable[str]) -> None:
    for each in warnings:
        complain(f"warning: {each}")


def complain(message: str) -> None:
    progress_bar.erase()
    for each in message.split("\n"):
        click.echo(f"posse: {each.translate(CONTROL_CHARACTERS)}", err=True)
