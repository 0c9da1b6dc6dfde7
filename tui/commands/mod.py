"""`posse mod`: making, installing and removing packs."""

import json
from pathlib import Path

import click

from engine import rulebooks
from saves.home import Home
from saves.mods import installed, installer, new_pack
from tui.toolkit import command_line, progress_bar


@click.group(
    "mod",
    cls=command_line.LazyGroup,
    modules={name: f"mod_{name}" for name in ("check", "try", "schema")},
    epilog=command_line.examples(
        "posse mod new my_pack", "posse mod try my_pack", "posse mod install my_pack"
    ),
)
@click.pass_context
def command(context: click.Context) -> None:
    """Make, check, try and install packs."""
    # Options given before `mod` are passed down again.
    context.default_map = dict.fromkeys(command.list_commands(context), context.default_map)


@command.command("new")
@click.argument("folder", type=command_line.FILE, metavar="DIR")
@command_line.rules_option
def new(folder: Path, rules: str) -> None:
    """Write a working pack to edit, in a folder that is new or empty."""
    with progress_bar.busy("Writing"):
        files = new_pack.write_pack(folder, rulebooks.load(rules))
    for file in files:
        command_line.say(f"Wrote {file}")
    command_line.say(f"Next: posse mod try {command_line.quoted(folder)}")


@command.command("install")
@click.argument("source", type=command_line.FILE, metavar="DIR_OR_ZIP")
@progress_bar.busy("Checking")
def install(source: Path) -> None:
    """Check a pack and copy it in, over any older copy."""
    home = Home.find()
    pack, folder, replaced = installer.install(home, source)
    command_line.say(f"Installed {pack.name} {pack.version} in {folder}")
    if replaced:
        command_line.say(f"The older copy is in {replaced}")
    if pack.id in installed.lineup(home).off:
        command_line.say("It is off. Turn it on under Mods, on the title menu.")
    library, left_out = installed.load(home, rulebooks.load(pack.rules))
    command_line.warn((*left_out, *library.warnings))


@command.command("remove")
@click.argument("name", metavar="ID")
def remove(name: str) -> None:
    """Move an installed pack to the trash."""
    home = Home.find()
    kept = installer.remove(home, name)
    command_line.say(
        f"Removed {name}. To have it back: posse mod install {command_line.quoted(kept)}"
    )
    command_line.warn(
        f'"{each}" requires it, and will be left out' for each in installed.needing(home, name)
    )


@command.command("list")
@command_line.json_option
def list_packs(as_json: bool) -> None:
    """List the installed packs, in the order that they load."""
    home = Home.find()
    off, folders = installed.lineup(home).off, installed.installed(home)
    loaded, left_out = set[Path](), list[str]()
    checked = rulebooks.IDS if folders else ()
    for rules in progress_bar.counting("Checking", checked, len(checked)):
        library, messages = installed.load(home, rulebooks.load(rules))
        loaded.update(library.mods)
        left_out += messages
    command_line.warn(dict.fromkeys(left_out))
    rows = []
    for name, folder in folders.items():
        pack = installed.described(folder)
        about = {key: getattr(pack, key, None) for key in ("name", "version", "rules", "requires")}
        state = "off" if name in off else "on" if folder in loaded else "left out"
        rows.append({"id": name, **about, "state": state, "path": str(folder)})
        if not as_json:
            command_line.say(f"{name:24} {state:9} {f'{pack.name} {pack.version}' if pack else ''}")
    if as_json:
        click.echo(json.dumps(rows, indent=2))
    elif not rows:
        command_line.say("No packs are installed.")
