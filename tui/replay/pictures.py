"""A screen as an SVG picture."""

import io
import re
from collections.abc import Sequence

from rich.segment import Segment, Segments

from tui.toolkit.styles import Styles
from tui.toolkit.text import Line, width_of


def picture(screen: Sequence[Line], styles: Styles) -> str:
    from rich.console import Console

    width = width_of(screen[0])
    console = Console(file=io.StringIO(), width=width, record=True, no_color=False)
    console.print(Segments(s for row in screen for s in (*styles.segments(row), Segment.line())))
    # Rich's template would have every viewer fetch a font from a third party.
    svg = re.sub(r"@font-face \{[^}]*\}\s*", "", console.export_svg(title="posse"))
    # Without this, some viewers drop the spaces that start a run of text.
    return svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
