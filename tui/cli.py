"""The `posse` command. Each subcommand is a module of `tui.commands`, imported when it is used."""

import gc
import io
import os
import sys
from contextlib import suppress
from pathlib import Path

import click

from content.files import BadFileError, reason
from engine.kernel.decisions import RefusedError
from engine.kernel.game import RunawayError
from tui.toolkit import command_line, progress_bar

_COMMANDS = (
    "play",
    "tutorial",
    "saves",
    "replay",
    "analyse",
    "verify",
    "simulate",
    "odds",
    "content",
    "mod",
    "serve",
    "admin",
)

_ALLOCATIONS_TO_START = 1_000_000
"""Starting makes many objects and no garbage. What runs for long sets a threshold of its own."""

_EXAMPLES = """\b
Examples:
  posse                      the title menu
  posse tutorial             short lessons; --rules picks the game
  posse play --seed 1        a new battle, the same for everyone
  posse --plain              typed lines, for a screen reader
  posse mod new my_pack      a pack of your own, to edit
  posse saves                what is saved, and where
  posse replay SAVE --text   a saved battle as a transcript

Saves, settings and packs go in POSSE_HOME if that is set."""


@click.group(
    cls=command_line.LazyGroup,
    modules={name: name for name in _COMMANDS},
    invoke_without_command=True,
    epilog=_EXAMPLES,
)
@click.version_option(package_name="posse", message="posse %(version)s")
@command_line.rules_option
@command_line.mod_option
@command_line.ascii_option
@command_line.plain_option
@click.pass_context
def posse(
    context: click.Context, rules: str, mods: tuple[Path, ...], ascii_only: bool, plain: bool
) -> None:
    """A squad-tactics roguelite for the terminal."""
    context.call_on_close(progress_bar.erase)
    if context.invoked_subcommand is None:
        from tui.commands.play import title

        title(rules, mods, ascii_only, plain)
    elif plain and context.invoked_subcommand not in ("play", "tutorial"):
        raise click.UsageError(
            "--plain is for posse alone, posse play, posse tutorial, or after posse mod try."
        )
    else:
        # Options given before the subcommand become its defaults.
        given = {"rules": rules, "mods": mods, "ascii_only": ascii_only, "plain": plain}
        context.default_map = dict.fromkeys(_COMMANDS, given)


def main() -> None:
    thresholds = gc.get_threshold()
    gc.set_threshold(_ALLOCATIONS_TO_START)
    # Windows gives a file or a pipe an old code page, which lacks most of the game's signs.
    encoding = "utf-8" if sys.platform == "win32" else None
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace")
    try:
        posse(prog_name="posse")
    except (BadFileError, RunawayError) as error:
        command_line.complain(str(error))
        sys.exit(1)
    except RefusedError as error:
        command_line.complain(str(error))
        sys.exit(2)
    except OSError as error:
        command_line.complain(
            f"{error.filename}: {reason(error)}" if error.filename else reason(error)
        )
        _abandon_unwritable_output()
        sys.exit(1)
    finally:
        gc.set_threshold(*thresholds)


def _abandon_unwritable_output() -> None:
    """Python would otherwise try it again on the way out, and print the exception."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
