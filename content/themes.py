"""Themes: the colours and glyphs of everything but terrain, which settings draw themselves."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated

from attrs import frozen
from rich.errors import StyleSyntaxError
from rich.style import Style

from content.convert import ConversionError, plain_codec
from content.files import read_toml
from content.folders import BUILT_IN
from content.load_order import LoadOrder
from content.merge import Data
from content.reports import PackError
from engine.kernel.marks import Between, Id, Matches, Name, Problem, is_narrow
from engine.kernel.spelling import unknown

KIND = "theme"
FOLDER = BUILT_IN / "themes"
_MODEL = "dark"
"""The theme whose roles and glyphs every other must have."""
_LATER_STYLES = {"friend": "none", "scenery": "none"}
"""Roles that came after 1.0, each with its style in a theme that lacks it."""


@frozen(kw_only=True)
class Theme:
    """How the screen looks. A new one is easiest made with `extends = "dark"`."""

    name: Name
    """What players see."""
    colour: bool = True
    """Whether the colours that content gives to terrain and Hostiles are used."""
    basic: bool = False
    """Whether every colour is brought down to the 16 that all terminals have."""
    contrast: Annotated[int, Between(1, 4)] = 2
    """Ink is lightened or darkened until it has this contrast ratio with what is behind it."""
    styles: Mapping[Id, Annotated[str, Between(1, 100)]]
    """A style for each role, in Rich's notation, such as "bold #ffd787 on #121212"."""
    glyphs: Mapping[Id, Annotated[str, Between(2, 2)]]
    """What overlays draw on bare ground."""
    ascii: Mapping[Annotated[str, Between(1, 1)], Annotated[str, Matches(r"[ -~]", "ASCII")]]
    """What stands in for each symbol where only ASCII will do."""


KINDS = {KIND: Mapping[Id, Theme]}


def load(mods: Sequence[Path] = ()) -> Mapping[str, Theme]:
    """The built-in themes as these packs leave them. Raises `BadFileError`."""
    order = LoadOrder(mods, KINDS, base=[FOLDER])
    themes = order.merger.merged().get(KIND, {})
    if reports := order.reports + list(map(order.report, problems(themes) if mods else ())):
        raise PackError(reports)
    codec = plain_codec()
    return {
        name: codec.read(data | {"styles": _LATER_STYLES | data["styles"]}, Theme)
        for name, data in themes.items()
    }


def model() -> Data:
    """The built-in theme that has every role and glyph."""
    theme: Data = read_toml(FOLDER / f"{_MODEL}.toml")[KIND][_MODEL]
    return theme


def problems(themes: Data) -> Iterator[Problem]:
    shipped = {file.stem: file for file in FOLDER.glob("*.toml")}
    roles = model()
    for name in sorted(shipped.keys() - themes.keys()):
        yield Problem((KIND, name), "the game needs this theme")
    try:
        plain_codec().read(themes, Mapping[Id, Theme])  # type: ignore[type-abstract]
    except ConversionError as error:
        yield from (Problem((KIND, *each.path), each.message) for each in error.problems)
    for name, theme in themes.items():
        for table, fault_in in (("styles", _style_fault), ("glyphs", _glyph_fault)):
            if not isinstance(given := theme.get(table), dict):
                continue
            had = given.keys() | (_LATER_STYLES if table == "styles" else ())
            if lacking := ", ".join(role for role in roles[table] if role not in had):
                message = f'this lacks {lacking}. Add them, or use extends = "{_MODEL}".'
                yield Problem((KIND, name, table), message)
            for role, value in given.items():
                if role not in roles[table]:
                    yield Problem((KIND, name, table, role), unknown("role", role, roles[table]))
                elif isinstance(value, str) and (fault := fault_in(value)):
                    yield Problem((KIND, name, table, role), fault)


def _style_fault(notation: str) -> str | None:
    try:
        return "a style cannot hold a link" if Style.parse(notation).link else None
    except StyleSyntaxError:
        return 'this is not a style. One looks like "bold #ffd787 on #121212".'


def _glyph_fault(glyph: str) -> str | None:
    return None if is_narrow(glyph) else "a cell is two columns wide, so use two narrow characters"
