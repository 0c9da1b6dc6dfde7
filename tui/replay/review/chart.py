"""A review's graph with its scale, its Rounds and its moments, and the same in a sentence."""

from collections.abc import Iterator

from tui.replay.review import graph
from tui.replay.review.moments import share
from tui.replay.review.review import Review
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_SCALE = 5


def summary(review: Review) -> Line:
    *during, result = review.chances
    side, ending = text.name(review.side), "They won." if result else "They did not win."
    if not during:
        return line(side, f". {ending}")
    low, high = share(min(during)), share(max(during))
    return line(
        line("Chance to win for ", side, ": ", share(during[0]), " at first, "),
        line(low, " at worst and ", high, f" at best. {ending}"),
    )


def chart(review: Review, width: int, height: int, here: int = 0) -> Iterator[Line]:
    """The graph has `height` rows, an even number. Two more follow, for Rounds and moments."""
    inner = width - _SCALE
    labels = {0: "100%", height // 2 - 1: "50%", height - 1: "0%"}
    for n, row in enumerate(graph.rows(review.chances, inner, height, here, review.sides.tones)):
        yield line(_scale(labels.get(n, "")), Span("│", "frame", ""), row)
    yield line(_scale(""), Span("└", "frame", ""), _rounds(review, inner))
    yield line(_scale(""), " ", _moments(review, inner))


def _scale(label: str) -> Span:
    return Span(label.rjust(_SCALE - 1), "dim", "")


def _rounds(review: Review, width: int) -> Line:
    tape, rail = review.tape, [Span("─", "frame", "")] * width
    for at, mark in tape.landmarks:
        if mark.text.isdigit():
            x = graph.column_of(tape.step_of(at + 1), tape.steps, width)
            rail[x] = Span(mark.text, "dim", "")
    return tuple(rail)


def _moments(review: Review, width: int) -> Line:
    """Each one's mark and number. Those that would meet are moved apart."""
    row, moments = line(), review.moments
    for number, moment in enumerate(moments, start=1):
        x = graph.column_of(moment.step, review.tape.steps, width)
        x = min(x, width - 2 * (len(moments) - number + 1))
        row = line(row, " " * (x - text.width_of(row)), moment.mark, Span(str(number), moment.tone))
    return row
