"""`posse` and `posse play`: the game itself."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from content import themes
from content.files import BadFileError
from engine import rulebooks
from engine.kernel.rulebook import Options
from engine.kernel.schema import unknown
from saves import mods as installed_packs
from saves.home import Home
from tui import own_files
from tui.commands import common
from tui.opening import offer_salvage, resume
from tui.pages.title import Title
from tui.shell import Shell, Terminal
from tui.terminal import launch


def make_shell(mods: Sequence[Path], ascii_only: bool, rules: str = rulebooks.DEFAULT) -> Shell:
    home = Home.find()
    terminal = Terminal.of(common.own_variables(), ascii_only)
    settings, notices = own_files.read(home)
    shell = Shell(home, settings, themes.load(), terminal, mods)
    shell.notices = notices
    common.warn(notices)
    common.refuse_foreign(mods, rules)
    # With no packs, the content can wait until it is wanted.
    if mods or installed_packs.in_use(home, rules):
        common.warn(shell.library(rulebooks.load(rules)).warnings)
    common.warn(shell.left_out)
    if shell.lacks_theme:
        wanted = shell.settings.theme
        common.warn([f"{home.settings}: theme: {unknown('theme', wanted, shell.themes)}"])
    return shell


def need_terminal(plain: bool = False) -> None:
    if not (plain or common.has_terminal()):
        common.complain("the game needs a terminal; over SSH, try ssh -t")
        sys.exit(1)


def _run(shell: Shell, rules: str, plain: bool) -> int:
    if plain:
        from tui.plain import console

        launch.settle()
        return console.run(shell, rules)
    own_files.announce(shell)
    return launch.run(shell)


def title(rules: str, mods: Sequence[Path], ascii_only: bool, plain: bool) -> None:
    rulebooks.check(rules)
    shell = make_shell(mods, ascii_only, rules)
    need_terminal(plain)
    shell.open(Title(shell, rules))
    sys.exit(_run(shell, rules, plain))


@click.command(
    "play",
    epilog=common.examples(
        "posse play --seed 1", "posse play --rep 40 --players 2 --harder rounds"
    ),
)
@click.argument("save", type=common.SAVE, required=False)
@common.rules_option
@click.option("--seed", type=common.SEED, metavar="N", help="The same seed gives the same battle.")
@common.battle_options
@common.mod_option
@common.ascii_option
@common.plain_option
@click.pass_context
def command(
    context: click.Context,
    /,
    save: Path | None,
    rules: str,
    seed: int | None,
    mods: tuple[Path, ...],
    ascii_only: bool,
    plain: bool,
    **battle: Any,
) -> None:
    """Resume SAVE, or start a battle with a ready Posse."""
    from saves import records
    from tui.battle import opening

    rulebook, shell = rulebooks.load(rules), make_shell(mods, ascii_only, rules)
    if save:
        common.refuse_given(
            context, ("seed", *battle), f"is for a new battle, and {save} is a save."
        )
        if not sys.stdout.isatty():
            records.read(save)
        need_terminal(plain)
        try:
            with records.blaming(save):
                resume(shell, save)
        except BadFileError:
            if not offer_salvage(shell, save):
                raise
    else:
        seed = opening.fresh_seed() if seed is None else seed
        options = Options(seed, **battle)
        # Bad options are worth more to hear about than a missing terminal.
        rulebook.arrange(shell.library(rulebook).content, options)
        need_terminal(plain)
        opening.begin(shell, rulebook, options)
    sys.exit(_run(shell, rules, plain))
