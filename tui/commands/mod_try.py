"""`posse mod try`: a sandbox battle."""

import sys
from contextlib import closing
from pathlib import Path

import click

from engine import rulebooks
from engine.kernel.decisions import RefusedError
from saves.home import Home
from saves.mods import installed as installed_packs
from tui.toolkit import command_line, progress_bar


@click.command(
    "try",
    epilog=command_line.examples(
        "posse mod try my_pack",
        "posse mod try my_pack --hostile claim_jumper --weapon my_pack_hand_cannon",
    ),
)
@click.argument("folder", type=command_line.FILE, metavar="[DIR]", required=False)
@click.option(
    "--hostile", multiple=True, metavar="ID", help="Face it, a boss on its own Stage. Repeatable."
)
@click.option("--deputy", multiple=True, metavar="ID", help="Bring one, as an Elite. Repeatable.")
@click.option("--weapon", multiple=True, metavar="ID", help="The Marshal carries it. Repeatable.")
@click.option("--keepsake", multiple=True, metavar="ID", help="The Posse has it. Repeatable.")
@click.option("--event", "trail_event", multiple=True, metavar="ID", help="Meet it on the trail.")
@click.option("--setting", multiple=True, metavar="ID", help="Fight there.")
@click.option("--adventure", multiple=True, metavar="ID", help="Play it, not target practice.")
@click.option("--scenario", multiple=True, metavar="ID", help="The same, where forces fight.")
@click.option(
    "--seed", type=command_line.SEED, default=1, metavar="N", help="Another map and dice."
)
@click.option("--trace", is_flag=True, help="Say why each of its abilities fired or did not.")
@command_line.rules_option
@command_line.mod_option
@command_line.ascii_option
@command_line.plain_option
def command(
    folder: Path | None,
    seed: int,
    trace: bool,
    rules: str,
    mods: tuple[Path, ...],
    ascii_only: bool,
    plain: bool,
    **given: tuple[str, ...],
) -> None:
    """Meet what a pack adds in a sandbox battle, or on the trail.

    R reads the packs again and restarts it. Nothing is saved.
    """
    from tui.commands import play
    from tui.menus.sandbox import Sandbox

    tried = {kind: names for kind, names in given.items() if names}
    if not (tried or folder or mods):
        raise click.UsageError("Give a pack's folder, or something to try, such as --hostile ID.")
    if folder and (pack := installed_packs.described(folder)) and pack.rules in rulebooks.IDS:
        rules = pack.rules
    progress_bar.announce("Loading")
    rulebook, own = rulebooks.load(rules), (*mods, *([folder] if folder else ()))
    for kind in sorted(tried.keys() - rulebook.triable.keys()):
        raise RefusedError(f'The "{rules}" rules cannot try --{kind.removeprefix("trail_")}.')
    if len(tried) > 1 and tried.keys() & rulebook.tried_apart:
        raise click.UsageError("--event is tried on its own, with no battle.")
    if trace and not own:
        raise click.UsageError("--trace follows the abilities of a pack, so give one.")
    if trace and not rulebook.traceable:
        raise RefusedError(f'The "{rules}" rules have no --trace.')
    needed = installed_packs.required(Home.find(), own)
    shell = play.make_shell((*needed, *own), ascii_only, rules)
    with closing(Sandbox(shell, rulebook, own[-1] if own else None, tried, seed, trace)) as sandbox:
        sandbox.start()
        play.need_terminal(plain)
        status = play.run(shell, rules, plain, is_sandbox=True)
    for each in sandbox.trace():
        command_line.say(each)
    sys.exit(status)
