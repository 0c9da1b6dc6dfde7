"""`posse mod`: making, installing and removing packs."""

import json
from pathlib import Path

import click

from engine import rulebooks
from saves import installing, mods, starting
from saves.home import Home
from tui.commands import common


@click.group(
    "mod",
    cls=common.LazyGroup,
    modules={name: f"mod_{name}" for name in ("check", "try", "schema")},
    epilog=common.examples(
        "posse mod new my_pack", "posse mod try my_pack", "posse mod install my_pack"
    ),
)
@click.pass_context
def command(context: click.Context) -> None:
    """Make, check, try and install packs."""
    # Options given before `mod` are passed down again.
    context.default_map = dict.fromkeys(command.list_commands(context), context.default_map)


@command.command("new")
@click.argument("folder", type=common.FILE, metavar="DIR")
@common.rules_option
def new(folder: Path, rules: str) -> None:
    """Write a working pack to edit, in a folder that is new or empty."""
    for file in starting.write_pack(folder, rulebooks.load(rules)):
        common.say(f"Wrote {file}")
    common.say(f"Next: posse mod try {common.quoted(folder)}")


@command.command("install")
@click.argument("source", type=common.FILE, metavar="DIR_OR_ZIP")
def install(source: Path) -> None:
    """Check a pack and copy it in, over any older copy."""
    home = Home.find()
    pack, folder, replaced = installing.install(home, source)
    common.say(f"Installed {pack.name} {pack.version} in {folder}")
    if replaced:
        common.say(f"The older copy is in {replaced}")
    if pack.id in mods.lineup(home).off:
        common.say("It is off. Turn it on under Mods, on the title menu.")
    library, left_out = mods.load(home, rulebooks.load(pack.rules))
    common.warn((*left_out, *library.warnings))


@command.command("remove")
@click.argument("name", metavar="ID")
def remove(name: str) -> None:
    """Move an installed pack to the trash."""
    home = Home.find()
    kept = installing.remove(home, name)
    common.say(f"Removed {name}. To have it back: posse mod install {common.quoted(kept)}")
    common.warn(f'"{each}" requires it, and will be left out' for each in mods.needing(home, name))


@command.command("list")
@common.json_option
def list_packs(as_json: bool) -> None:
    """List the installed packs, in the order that they load."""
    home = Home.find()
    off, folders = mods.lineup(home).off, mods.installed(home)
    loaded, left_out = set[Path](), list[str]()
    for rules in rulebooks.IDS if folders else ():
        library, messages = mods.load(home, rulebooks.load(rules))
        loaded.update(library.mods)
        left_out += messages
    common.warn(dict.fromkeys(left_out))
    rows = []
    for name, folder in folders.items():
        pack = mods.described(folder)
        about = {key: getattr(pack, key, None) for key in ("name", "version", "rules", "requires")}
        state = "off" if name in off else "on" if folder in loaded else "left out"
        rows.append({"id": name, **about, "state": state, "path": str(folder)})
        if not as_json:
            common.say(f"{name:24} {state:9} {f'{pack.name} {pack.version}' if pack else ''}")
    if as_json:
        click.echo(json.dumps(rows, indent=2))
    elif not rows:
        common.say("No packs are installed.")
