"""The trail as a little landscape: the jobs behind, the wagon, and the Homestead ahead."""

from fractions import Fraction
from itertools import cycle, islice

from rich.color import Color

from engine.frontier.campaign.state import Campaign, Chapter
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.world import Ground
from tui.toolkit import text
from tui.toolkit.text import Line, Part, Span, line

_SKY, _RIDGE, _VERGE, _ROAD, _CAPTION = range(5)
_HOUSE = ("     ~  ", " ____||_", "/_______\\", "|[] _ []|")
_HOUSE_WIDTH = 10
_WAGON = ("∩∩∩", "o─o►")
_WAGON_WIDTH = 4
_PURSUER = "!►"
_TRAILHEAD = 2
_SLOPES = ((" ", " "), (" ", "▄"), (" ", "█"), ("▄", "█"))
"""The sky's row and the ridge's, for each height of the skyline."""


def trail_map(run: Campaign, width: int, ascii_only: bool = True) -> list[Line]:
    """Draw the trail in five rows. The first two are only sky, and can be left off."""
    end = width - _HOUSE_WIDTH
    last = end - _WAGON_WIDTH
    gap = len(_PURSUER) + 1 if run.outlaw else 0
    ridden = _TRAILHEAD + int((last - _TRAILHEAD) * _progress(run))
    # Failed jobs earn next to no Rep, but their marks need road too.
    wagon = min(last, max(ridden, _TRAILHEAD + 2 * len(run.chapters) + gap))
    road = line(" ", Span("═" + "═" * (wagon - _TRAILHEAD), "road"), Span(" ·" * width, "dim"))
    rows = [*skyline(run, end), _scrub(run, wagon, end), text.crop(road, 0, end), ()]
    rows = text.padded(rows, width, len(rows))

    def put(x: int, y: int, *parts: Part) -> None:
        rows[:] = text.overlay(rows, [line(*parts)], x, y)

    room = wagon - gap - _TRAILHEAD
    chapters = run.chapters[max(0, len(run.chapters) - room // 2) :]
    for number, chapter in enumerate(chapters):
        start, stop = (_TRAILHEAD + room * n // len(chapters) for n in (number, number + 1))
        put(start, _VERGE, scenery(run.content, chapter.job.setting, stop - start - 1, ascii_only))
        put((start + stop - 1) // 2, _ROAD, _mark(run, chapter))
    for y, row in enumerate(_HOUSE):
        put(end, y, Span(row, "title" if _progress(run) >= 1 else "road"))
    for y, row in enumerate(_WAGON, _VERGE):
        put(wagon, y, Span(row, "pioneer"))
    if run.outlaw:
        put(wagon - gap, _ROAD, Span(_PURSUER, "strong bad"))
    rows[_CAPTION] = _caption(run, wagon, width)
    return [text.fit(row, width) for row in rows]


def whereabouts(run: Campaign) -> str:
    """The land, and how far into it the Posse is."""
    if run.road is None or run.land is None:
        return ""
    reached, stops = len(run.road.path), len(run.road.rows)
    return f"{run.land.name}, stop {reached} of {stops}" if reached and stops > 1 else run.land.name


def _progress(run: Campaign) -> Fraction:
    """How much of the trail is behind: by its stops if it has lands, and otherwise by Rep."""
    if not run.trail.lands:
        return Fraction(run.rep, run.trail.goal)
    stops = [run.content.land[name].depth + 1 for name in run.trail.lands]
    reached = sum(stops[: run.road.number]) + len(run.road.path) if run.road else 0
    return Fraction(reached, sum(stops))


def _mark(run: Campaign, chapter: Chapter) -> Span:
    mark = "√" if chapter.result.outcome.won else "×"
    return Span(mark, f"strong {colour_of(run.content, chapter.job.setting)}")


def _caption(run: Campaign, wagon: int, width: int) -> Line:
    goal, finale = run.trail.goal, run.content.adventure[run.trail.finale].name
    ahead = Span(f"  {finale} at Rep {goal} " if run.rep < goal else f"  {finale} is open ", "dim")
    chased = Span("Outlaw " if run.outlaw else "", "bad")
    here = line(chased, Span(f"Rep {run.rep}", "pioneer"))
    if run.trail.lands:
        here, ahead = line(chased, Span(whereabouts(run), "pioneer")), Span(" ")
    x = min(wagon - len(chased.text), width - text.width_of(line(here, ahead)))
    return text.spread(line(" " * max(1, x), here), line(ahead), width)


def skyline(run: Campaign, width: int) -> list[Line]:
    """Mesas, the same all through one land, or one run if it has no lands."""
    name = f"skyline/{run.road.number}" if run.road else "skyline"
    stream = run.stream(name)
    heights: list[int] = []
    while len(heights) < width:
        top = stream.between(2, 3)
        slope = [step for step in range(1, top) for _ in range(stream.between(1, 2))]
        heights += [0] * stream.between(2, 9) + slope + [top] * stream.between(2, 8) + slope[::-1]
    sky, ridge = ("".join(_SLOPES[h][row] for h in heights[: width - 1]) for row in (_SKY, _RIDGE))
    return [line(Span(sky, "ridge")), line(Span(ridge, "ridge"))]


def _scrub(run: Campaign, start: int, end: int) -> Line:
    stream = run.stream("scrub")
    plants = "".join(stream.choice("Y,." + " " * 14) for _ in range(end))
    return line(" " * start, Span(plants[start:], "dim"))


def _terrain(content: Content, setting: str) -> list[Ground]:
    names = dict.fromkeys(content.setting[setting].map.legend.values())
    return [content.terrain[name] for name in names]


def colour_of(content: Content, setting: str) -> str:
    """A Setting's colour, which is that of its most vivid terrain."""

    def vividness(colour: str) -> int:
        parts = Color.parse(colour).get_truecolor()
        return max(parts) - min(parts)

    return max((each.colour for each in _terrain(content, setting)), key=vividness)


def scenery(content: Content, setting: str, width: int, ascii_only: bool) -> Line:
    """A strip of what stands about in a Setting."""
    terrain = _terrain(content, setting)
    standing = [each for each in reversed(terrain) if each.cover != "none" and not each.prop]
    pieces = islice(cycle(standing or terrain), width)
    spans = (Span(f"{each.ascii if ascii_only else each.glyph} ", each.colour) for each in pieces)
    return text.crop(line(*spans), 0, width)
