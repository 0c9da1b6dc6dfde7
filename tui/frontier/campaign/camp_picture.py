"""The camp, drawn from the sketches of what has been built."""

from collections.abc import Sequence

from engine.frontier.campaign.state import Campaign
from tui.toolkit import text
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Span, line

_PLOT = 13
_TIER = 4
_FIRE = ("       ( ", "  /\\    )", " /||\\  ,^,")


def camp_picture(run: Campaign, size: Size, planned: str | None = None) -> list[Line]:
    """Draw the camp in tiers, the newest last. A `planned` improvement has a question mark."""
    improvements = run.content.improvement
    plots = [_plot("Camp", _FIRE, "warning")]
    for name in run.camp:
        role = "key" if name == planned else "road"
        plots.append(_plot(improvements[name].name, improvements[name].sketch, role))
    if planned and planned not in run.camp:
        plots.append(_plot(f"{improvements[planned].name}?", improvements[planned].sketch, "dim"))
    across = size.width // _PLOT
    tiers = [plots[start : start + across] for start in range(0, len(plots), across)]
    rows: list[Line] = []
    for tier in tiers[-max(1, size.height // _TIER) :]:
        *drawing, ground = (line(*parts) for parts in zip(*tier, strict=True))
        margin = (size.width - across * _PLOT) // 2
        rows += [line(" " * margin, row) for row in drawing]
        rows.append(text.fit(line(Span("·" * margin, "ridge"), ground), size.width, "·", "ridge"))
    return rows


def _plot(name: str, sketch: Sequence[str], role: str) -> list[Line]:
    drawing = [""] * (_TIER - 1 - len(sketch)) + list(sketch)
    rows = [text.fit(line("  ", Span(row, role)), _PLOT) for row in drawing]
    return [*rows, text.centred(line(Span(name, "dim" if role == "dim" else "strong")), _PLOT)]
