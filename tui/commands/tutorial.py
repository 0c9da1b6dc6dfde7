"""`posse tutorial`: a rulebook's lessons."""

import sys
from pathlib import Path

import click

from engine import rulebooks
from tui.commands.play import make_shell, need_terminal, open_title, run
from tui.menus import registry
from tui.toolkit import command_line, progress_bar


@click.command(
    "tutorial",
    epilog=command_line.examples("posse tutorial", "posse tutorial --rules heroes --plain"),
)
@command_line.rules_option
@command_line.mod_option
@command_line.ascii_option
@command_line.plain_option
def command(rules: str, mods: tuple[Path, ...], ascii_only: bool, plain: bool) -> None:
    """Learn a game in a few short lessons."""
    progress_bar.announce("Loading")
    rulebook, shell = rulebooks.load(rules), make_shell(mods, ascii_only, rules)
    lessons = registry.screens(rules).tutorial(shell, shell.library(rulebook).content)
    need_terminal(plain)
    open_title(shell, rules)
    shell.open(lessons)
    sys.exit(run(shell, rules, plain))
