"""Each side's dice against expectation."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from math import sqrt
from statistics import NormalDist

from engine.kernel.events import Roll
from engine.kernel.luck import Luck
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

WIDTH = 76
_MOST_EXACT = 400
"""Past this many dice the bell curve is as good, and takes no time."""
_MOST_FACES = 20
_HEIGHT = 5
_CHART_WIDTH = 60
_VERDICTS = (
    (2.5, "Snakebit", "bad"),
    (10, "Very unlucky", "bad"),
    (30, "A little unlucky", "warning"),
    (70, "About even", "strong"),
    (90, "A little lucky", "good"),
    (97.5, "Very lucky", "good"),
    (100, "Charmed", "good"),
)


def luck(rolls: Sequence[tuple[Span, Roll]], low_passes: bool = True) -> list[Line]:
    """Each roll comes with the name of its side. Without `low_passes`, high is good."""
    sides: dict[Span, list[Roll]] = {}
    for side, roll in rolls:
        if roll.faces[roll.fixed :]:
            sides.setdefault(side, []).append(roll)
    if not sides:
        return [line("No dice have been rolled yet.")]
    # A die that is never rolled for a check only draws lots, and no face of it is better.
    sizes = sorted(
        {roll.sides for _, roll in rolls if roll.target_number is not None or not low_passes}
    )
    lines: list[Line] = []
    for side, thrown in sides.items():
        lines += [heading(side), *(_checks if low_passes else _pips)(thrown)]
        for size in (each for each in sizes if each <= _MOST_FACES):
            faces = (face for r in thrown if r.sides == size for face in r.faces[r.fixed :])
            lines += _histogram(size, Counter(faces))
        lines.append(())
    good = "Low dice pass" if low_passes else "High dice are good"
    return [*lines, line(Span(f"{good}. Faces that a rule set are not counted.", "dim"))]


def heading(title: Span) -> Line:
    return text.fit(line(Span("── ", "frame"), title, " "), WIDTH, "─", "frame")


def percentile(chances: Sequence[float], passed: int) -> float:
    """How many in 100 would pass fewer dice at these chances, counting half of those who tie."""
    spread = sqrt(sum(chance * (1 - chance) for chance in chances))
    if len(chances) > _MOST_EXACT:
        return 100 * NormalDist(sum(chances), spread).cdf(passed) if spread else 50
    ways = [1.0]
    for chance in chances:
        pairs = zip([*ways, 0], [0, *ways], strict=True)
        ways = [same * (1 - chance) + fewer * chance for same, fewer in pairs]
    return 100 * (sum(ways[:passed]) + ways[passed] / 2)


def against(actual: int, expected: Fraction) -> Line:
    """As in "7, against 5.5 expected (+1.5)"."""
    par = round(expected, 1)
    return line(
        Span(str(actual), "strong"),
        f", against {float(par):.1f} expected ",
        Span(f"({float(actual - par):+.1f})", "dim"),
    )


def _checks(rolls: Sequence[Roll]) -> Iterator[Line]:
    tally = reduce(Luck.plus, map(Luck.of, rolls), Luck())
    if not tally.dice:
        yield line("No checks yet.")
        return
    chances = [
        min(max(roll.target_number / roll.sides, 0), 1)
        for roll in rolls
        if roll.target_number is not None
        for _ in roll.faces[roll.fixed :]
    ]
    dice = text.counted(tally.dice, "die", "dice")
    yield line(f"Checks passed, of {dice}: ", against(tally.passed, tally.expected))
    yield _verdict(percentile(chances, tally.passed))


def _pips(rolls: Sequence[Roll]) -> Iterator[Line]:
    dice = [(face, roll.sides) for roll in rolls for face in roll.faces[roll.fixed :]]
    total, expected = sum(face for face, _ in dice), Fraction(sum(n + 1 for _, n in dice), 2)
    spread = sqrt(sum(sides**2 - 1 for _, sides in dice) / 12)
    yield line(f"Pips on {text.counted(len(dice), 'die', 'dice')}: ", against(total, expected))
    yield _verdict(100 * NormalDist(float(expected), spread).cdf(total) if spread else 50)


def _verdict(rank: float) -> Line:
    verdict = next(Span(said, role) for most, said, role in _VERDICTS if min(rank, 100) <= most)
    shown = min(max(round(rank), 1), 99)
    return line(verdict, f": percentile {shown}. Fair dice do worse about {shown} times in 100.")


def _histogram(sides: int, counts: Counter[int]) -> Iterator[Line]:
    if not counts:
        return
    faces, expected = range(1, sides + 1), counts.total() / sides
    column = min(5, _CHART_WIDTH // sides)
    # Heights are in half rows. A face that came up at all shows.
    scale = 2 * _HEIGHT / max(counts.values())
    heights = [max(round(counts[face] * scale), min(counts[face], 1)) for face in faces]
    level = max(0, round(expected * scale) - 1) // 2
    yield ()
    for row in reversed(range(_HEIGHT)):
        gap = Span("─" if row == level else " ", "warning")
        bars = (
            line(gap, Span(("█" if height > 2 * row + 1 else "▄") * (column - 1), "key"))
            if height > 2 * row
            else line(Span(gap.text * column, gap.role))
            for height in heights
        )
        mark = f"─ expect {expected:.1f}" if row == level else ""
        yield line(*bars, Span(mark, "warning"))
    yield line(*(Span(f"{face:>{column - 1}} ", "strong") for face in faces), f" d{sides} face")
    tallies = "".join(f"{counts[face]:>{column - 1}} " for face in faces)
    yield line(Span(f"{tallies} times", "dim"))
