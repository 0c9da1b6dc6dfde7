"""`posse` and `posse play`: the game itself."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from content import themes
from content.files import BadFileError
from engine import rulebooks
from engine.kernel.game_rules import FILE_BOT
from engine.kernel.rulebook import Options, Rulebook
from engine.kernel.spelling import unknown
from saves.home import Home
from saves.mods import installed as installed_packs
from tui.terminal import launch
from tui.toolkit import command_line, player_files, progress_bar
from tui.toolkit.shell import Shell, Terminal

if TYPE_CHECKING:
    from saves.games.session import UsersBot


def make_shell(mods: Sequence[Path], ascii_only: bool, rules: str = rulebooks.DEFAULT) -> Shell:
    home = Home.find()
    terminal = Terminal.of(command_line.own_variables(), ascii_only)
    settings, notices = player_files.read(home)
    shell = Shell(home, settings, themes.load(), terminal, mods)
    shell.notices = notices
    command_line.warn(notices)
    command_line.refuse_foreign(mods, rules)
    # With no packs, the content can wait until it is wanted.
    if mods or installed_packs.in_use(home, rules):
        command_line.warn(shell.library(rulebooks.load(rules)).warnings)
    command_line.warn(shell.left_out)
    if shell.lacks_theme:
        wanted = shell.settings.theme
        command_line.warn([f"{home.settings}: theme: {unknown('theme', wanted, shell.themes)}"])
    return shell


def need_terminal(plain: bool = False) -> None:
    if not (plain or command_line.has_terminal()):
        command_line.complain("the game needs a terminal; over SSH, try ssh -t")
        sys.exit(1)


def run(shell: Shell, rules: str, plain: bool, is_sandbox: bool = False) -> int:
    progress_bar.erase()
    if plain:
        from tui.plain import console

        launch.settle()
        return console.run(shell, rules, is_sandbox)
    player_files.announce(shell)
    return launch.run(shell)


def _bot(rulebook: Rulebook[Any], word: str) -> "UsersBot | str":
    from tui.bots import files

    named = files.named(rulebook, word)
    return files.FileBot(named) if isinstance(named, Path) else named


def open_title(shell: Shell, rules: str) -> None:
    from tui.menus.title import Title

    source = click.get_current_context().get_parameter_source("rules")
    shell.open(Title(shell, rules, is_named=source is ParameterSource.COMMANDLINE))


def title(rules: str, mods: Sequence[Path], ascii_only: bool, plain: bool) -> None:

    rulebooks.check(rules)
    progress_bar.announce("Loading")
    shell = make_shell(mods, ascii_only, rules)
    need_terminal(plain)
    open_title(shell, rules)
    sys.exit(run(shell, rules, plain))


@click.command(
    "play",
    epilog=command_line.examples(
        "posse play --seed 1", "posse play --rep 40 --players 2 --harder rounds"
    ),
)
@click.argument("save", type=command_line.SAVE, required=False)
@command_line.rules_option
@click.option(
    "--seed", type=command_line.SEED, metavar="N", help="The same seed gives the same battle."
)
@click.option(
    "--bot", metavar="BOT", help="Plays when you hand over with g: a built-in, or your own FILE.py."
)
@command_line.battle_options
@command_line.mod_option
@command_line.ascii_option
@command_line.plain_option
@click.pass_context
def command(
    context: click.Context,
    /,
    save: Path | None,
    rules: str,
    seed: int | None,
    bot: str | None,
    mods: tuple[Path, ...],
    ascii_only: bool,
    plain: bool,
    **battle: Any,
) -> None:
    """Resume SAVE, or start a battle with a ready Posse."""
    progress_bar.announce("Loading")
    from saves.games import records
    from saves.games.session import fresh_seed
    from tui.menus.launch import begin_battle, offer_salvage, resume

    rulebook, shell = rulebooks.load(rules), make_shell(mods, ascii_only, rules)
    if save and (bot or battle["against"]):
        rulebook = (record := records.read(save)).rulebook
        if getattr(record.setup, "computer", "") == FILE_BOT and battle["against"]:
            shell.seating.against = _bot(rulebook, battle.pop("against"))
    if bot:
        shell.seating.autoplayer = _bot(rulebook, bot)
    if save:
        command_line.refuse_given(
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
        seed = fresh_seed() if seed is None else seed
        if battle["against"] and not isinstance(rival := _bot(rulebook, battle["against"]), str):
            shell.seating.against, battle["against"] = rival, FILE_BOT
        options = Options(seed, **battle)
        # Bad options are worth more to hear about than a missing terminal.
        rulebook.arrange(shell.library(rulebook).content, options)
        need_terminal(plain)
        begin_battle(shell, rulebook, options)
    sys.exit(run(shell, rules, plain))
