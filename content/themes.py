"""Themes: the colours and glyphs of everything but terrain, which settings draw themselves."""

from collections.abc import Mapping
from typing import Annotated

from attrs import frozen

from content.convert import Codec
from content.files import read_toml
from content.merge import Merger
from content.packs import BUILT_IN
from engine.kernel.schema import Between, Id, Matches, Name


@frozen(kw_only=True)
class Theme:
    name: Name
    colour: bool = True
    """Whether the colours that content gives to terrain and Hostiles are used."""
    styles: Mapping[Id, str]
    """A style for each role, in Rich's notation."""
    glyphs: Mapping[Id, Annotated[str, Between(2, 2)]]
    """What overlays draw on bare ground."""
    ascii: Mapping[Annotated[str, Between(1, 1)], Annotated[str, Matches(r"[ -~]", "ASCII")]]
    """What stands in for each symbol where only ASCII will do."""


def load() -> Mapping[str, Theme]:
    merger = Merger()
    for file in sorted((BUILT_IN / "themes").glob("*.toml")):
        merger.add(read_toml(file), file)
    codec = Codec()
    return {name: codec.read(data, Theme) for name, data in merger.merged()["theme"].items()}
