"""`posse content`: the content after all packs have merged."""

import json
from pathlib import Path
from typing import Any

import click
from attrs import fields

from content import packs, provenance
from content.convert import plain_codec
from engine import rulebooks
from engine.kernel.decisions import RefusedError
from engine.kernel.spelling import unknown
from tui.toolkit import command_line, progress_bar


@click.command(
    "content", epilog=command_line.examples("posse content weapon", "posse content weapon.revolver")
)
@click.argument("what", required=False, metavar="[KIND[.ID]]")
@command_line.rules_option
@command_line.mod_option
@command_line.json_option
def command(what: str | None, rules: str, mods: tuple[Path, ...], as_json: bool) -> None:
    """Show the kinds of content, the entries of one, or one entry and what set its values.

    Values that are left at their defaults are not shown.
    """
    with progress_bar.busy("Loading"):
        rulebook = rulebooks.load(rules)
        order = packs.gather(rulebook, command_line.with_installed(rules, mods))
        library = packs.library_of(rulebook, order)
    command_line.warn(library.warnings)
    content = library.content
    written = plain_codec().write(content)
    kinds: dict[str, Any] = {
        field.name: written.get(field.name, {}) for field in fields(type(content))
    }
    kind, _, name = (what or "").partition(".")
    if what is not None and kind not in kinds:
        raise RefusedError(unknown("kind", kind, kinds))
    if name and name not in kinds[kind]:
        raise RefusedError(unknown(kind, name, kinds[kind]))

    if as_json:
        click.echo(json.dumps(kinds[kind][name] if name else kinds.get(kind, kinds), indent=2))
    elif name:
        for line in provenance.annotated(order, (kind, name), kinds[kind][name]):
            command_line.say(line)
    elif kind:
        for each, entry in kinds[kind].items():
            command_line.say(f"{each:28} {entry.get('name', '')}")
    else:
        for each, entries in kinds.items():
            command_line.say(f"{each:14} {len(entries):3}")
