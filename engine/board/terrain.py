"""What a cell can hold."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Literal

from attrs import frozen

from engine.kernel.marks import Between, Colour, Matches, Name, Prose

Cover = Literal["none", "light", "heavy"]
COVER_GRADES: Mapping[Cover, int] = {"none": 0, "light": 1, "heavy": 2}
TALL = 2
"""Terrain this high is taller than a figure, and a step this big is a cliff."""


class Passage(StrEnum):
    """How a figure on foot gets through a cell."""

    OPEN = "open"
    ROUGH = "rough"
    LINEAR = "linear"
    """A thin barrier: crossed straight over, and never stood on."""
    SOLID = "solid"
    VOID = "void"


@frozen(kw_only=True)
class Terrain:
    """A kind of ground or obstacle, with its look: a cell is drawn two characters wide."""

    name: Name
    """What players see."""
    text: Prose = ""
    """What examining it says."""
    passage: Passage = Passage.OPEN
    """How a figure on foot gets through; a linear barrier is crossed, and never stood on."""
    height: Annotated[int, Between(0, 9)] = 0
    """How far it rises above the ground that it stands on."""
    cover: Cover = "none"
    """The Cover that it gives."""
    ladder: bool = False
    """Whether it can be climbed as a ladder."""

    glyph: Annotated[str, Between(2, 2)]
    """Two narrow characters."""
    ascii: Annotated[str, Matches(r"[ -~]{2}", "two ASCII characters")]
    """What stands in for the glyph where only ASCII will do."""
    colour: Colour
    """The colour of the glyph. Scenery is drawn softer than this, and a hazard is not."""
    background: Colour | None = None
    """The colour behind it, if not the Setting's."""
    shown_as: Literal["scenery", "feature", "hazard"] = "scenery"
    """How loudly it is drawn at the least, if some rule elsewhere makes it matter."""

    @property
    def is_hazard(self) -> bool:
        """Whether it is dangerous, so that nothing may be drawn over all of it."""
        return self.shown_as == "hazard"

    @property
    def is_feature(self) -> bool:
        """Whether it is more than scenery, such as a thing to use, carry or destroy."""
        return self.shown_as == "feature"
