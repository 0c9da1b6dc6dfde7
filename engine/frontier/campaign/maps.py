"""Drawing the map of a land. The seed makes it, so all who share a seed ride the same roads."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from engine.frontier.campaign import ledger, story
from engine.frontier.campaign.state import FIGHTS, Campaign, Job, Road, StopKind, Waypoint
from engine.frontier.definitions.lands import Land
from engine.frontier.definitions.trail import Knobs
from engine.kernel.dice import Stream

_Forks = tuple[tuple[int, ...], ...]
"""For each stop of a row, the places in the next row that it leads to."""
_Kinds = tuple[StopKind, ...]
_Tallies = tuple[frozenset[int], ...]
"""For each stop of a row, how many fights the ways to it have had, itself included."""

_FORKS: dict[tuple[int, int], tuple[_Forks, ...]] = {
    (2, 2): (((0, 1), (1,)), ((0,), (0, 1))),
    (2, 3): (((0, 1), (1, 2)),),
    (3, 2): (((0,), (0, 1), (1,)),),
    (3, 3): (((0, 1), (1, 2), (2,)), ((0,), (0, 1), (1, 2))),
    (2, 1): (((0,), (0,)),),
}
"""The ways to join two rows, by their widths, so that no roads cross."""
_SKETCHES = 4
_GROUPS = 2
_MAP_SEEDS = 1_000_000


def map_seed(run: Campaign, stream: Stream) -> int:
    """A daily's seed is negative so that nobody can type it, and so are those of its maps."""
    seed = stream.below(_MAP_SEEDS)
    return -1 - seed if run.setup.seed < 0 else seed


def road(run: Campaign, number: int) -> Road:
    """The map of one of the trail's lands, counted from 0."""
    name = run.trail.lands[number]
    land = run.content.land[name]
    stream = run.stream(f"road/{number}")
    widths = [*(2 if row in (0, land.depth - 1) else 3 for row in range(land.depth)), 1]
    forks = [stream.choice(_FORKS[pair]) for pair in pairwise(widths)]
    sketches = [next(_layouts(forks, stream, (), ())) for _ in range(_SKETCHES)]
    varied = max(sketches, key=lambda rows: len({kind for row in rows for kind in row}))
    boss: _Kinds = ("boss",)
    fought = [chapter.job.adventure for chapter in run.chapters]
    finale = number == len(run.trail.lands) - 1
    rows: list[tuple[Waypoint, ...]] = []
    for kinds, onward in zip((*varied, boss), (*forks, ((),)), strict=True):
        row: list[Waypoint] = []
        for place, kind in enumerate(kinds):
            job = None
            if kind in FIGHTS:
                met = [*fought, *_adventures(_leading_to(rows, place))]
                beside = _adventures(row)
                drawn = _adventures([stop for each in rows for stop in each])
                last = finale and kind == "boss"
                adventure = _freshest(_pool(run, land, kind, last), stream, met, beside, drawn)
                job = _job(run, land, adventure, last, stream)
            row.append(Waypoint(kind, onward[place], job))
        rows.append(tuple(row))
    return Road(name, number, tuple(rows))


def hideout(run: Campaign) -> tuple[int, int, Job] | None:
    """The row, place and job of a showdown: at the nearest fight that can be reached or avoided."""
    road, land, nemesis = run.road, run.land, run.trail.feud.nemesis
    if not (road and land and nemesis and nemesis.showdown):
        return None
    stream, places = run.stream(f"hideout/{road.number}"), road.ways
    for row, stops in list(enumerate(road.rows))[len(road.path) :]:
        fights = [place for place in places if stops[place].kind == "fight"]
        if fights and len(places) > 1:
            return row, stream.choice(fights), _job(run, land, nemesis.showdown, False, stream)
        places = tuple(sorted({to for place in places for to in stops[place].onward}))
    return None


def offered_job(run: Campaign, adventure: str) -> Job:
    """A job that an event has offered, as it would be fought in this land."""
    assert run.land is not None
    stream = run.stream(f"offer/{len(run.chapters)}")
    return _job(run, run.land, adventure, False, stream)


def _layouts(
    forks: Sequence[_Forks], stream: Stream, rows: tuple[_Kinds, ...], tallies: _Tallies
) -> Iterator[tuple[_Kinds, ...]]:
    """Every way to fill in the rest of the rows, in a random order."""
    depth, row = len(forks), len(rows)
    if row == depth:
        yield rows
        return
    least = min(max(1, depth * 2 // 5), depth - 1)
    # The last row is for making ready, so it adds no fight.
    to_come = max(0, depth - row - 2)
    for kinds in stream.shuffled(_fillings(row, depth, len(forks[row]))):
        if rows and _repeats(rows[-1], forks[row - 1], kinds):
            continue
        counts = _tallied(tallies, forks[row - 1] if rows else (), kinds)
        if all(least - to_come <= count <= least + 1 for each in counts for count in each):
            yield from _layouts(forks, stream, (*rows, kinds), counts)


def _fillings(row: int, depth: int, width: int) -> list[_Kinds]:
    """What a row can hold. Only ordinary fights come twice in one."""
    kinds: _Kinds = ("fight", "wanted", "cache", "event", "town", "campfire")
    if row == depth - 1:
        kinds = ("town", "campfire")
    elif row == 0:
        kinds = ("fight",)
    elif row == 1:
        # There is little yet to spend or to heal.
        kinds = ("fight", "wanted", "cache", "event")
    every = product(kinds, repeat=width)
    return [each for each in every if all(k == "fight" or each.count(k) == 1 for k in each)]


def _repeats(before: _Kinds, forks: _Forks, kinds: _Kinds) -> bool:
    pairs = ((kind, kinds[to]) for kind, onward in zip(before, forks, strict=True) for to in onward)
    return any(first == second != "fight" for first, second in pairs)


def _tallied(tallies: _Tallies, forks: _Forks, kinds: _Kinds) -> _Tallies:
    def arriving(place: int) -> set[int]:
        ways = (each for each, onward in zip(tallies, forks, strict=True) if place in onward)
        return {count for each in ways for count in each} or {0}

    return tuple(
        frozenset(count + (kind in FIGHTS) for count in arriving(place))
        for place, kind in enumerate(kinds)
    )


def _leading_to(rows: Sequence[Sequence[Waypoint]], place: int) -> Iterator[Waypoint]:
    """The stops on any way to a place in the row that comes after these."""
    places = {place}
    for row in reversed(rows):
        places = {at for at, stop in enumerate(row) if places.intersection(stop.onward)}
        yield from (row[at] for at in places)


def _adventures(stops: Iterator[Waypoint] | Sequence[Waypoint]) -> list[str]:
    return [stop.job.adventure for stop in stops if stop.job]


def _pool(run: Campaign, land: Land, kind: StopKind, finale: bool) -> list[str]:
    own = {"wanted": land.wanted, "boss": land.bosses}.get(kind, ())
    for tags in filter(None, [own] if finale else [own, land.fights, land.fights[:1]]):
        tagged = {k: v for k, v in run.content.adventure.items() if set(tags) <= set(v.tags)}
        if open_to := [k for k, v in tagged.items() if story.can_be_posted(run, v.needs)]:
            return open_to
    return [run.trail.finale]


def _freshest(names: list[str], stream: Stream, *stale: list[str]) -> str:
    """Draw a name that is on none of the lists or, failing that, only on the later ones."""
    return min(stream.shuffled(names), key=lambda name: [name in each for each in stale])


def _job(run: Campaign, land: Land, adventure: str, finale: bool, stream: Stream) -> Job:
    entry, level = run.content.adventure[adventure], run.level
    knobs = (level.finale if finale else level.jobs) if level else Knobs()
    groups = list(dict.fromkeys((*entry.hostiles, *stream.shuffled(land.hostiles))))
    count = (len(set(entry.hostiles)) or _GROUPS) + max(0, knobs.groups)
    return Job(
        adventure=adventure,
        setting=entry.setting or stream.choice(land.settings),
        groups=tuple(groups[: min(count, 4)]),
        coin=0 if finale else ledger.scaled(entry.accolades.coin, run.trail.coin),
        rep=0 if finale else ledger.scaled(entry.accolades.rep, run.trail.rep),
        extra_rounds=knobs.rounds,
        finale=finale,
        seed=map_seed(run, stream),
    )
