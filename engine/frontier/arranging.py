"""Choosing what a battle will be (Start a Game, Hostile Selection)."""

from collections.abc import Mapping

from engine.frontier import recruiting
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.kit import Entry
from engine.frontier.definitions.sheets import Category, Posse
from engine.frontier.definitions.world import Adventure
from engine.frontier.recruiting import draw, tagged
from engine.frontier.state import Setup
from engine.kernel.decisions import RefusedError
from engine.kernel.dice import Stream, key_from_seed
from engine.kernel.rulebook import Options
from engine.kernel.spelling import unknown

KNOBS = ("rep", "rounds", "groups")
MOST_PLAYERS = 2
MOST_REP = 100

_CATEGORIES: tuple[Category, ...] = ("borderlands", "wildlands", "grimlands", "forgottenlands")
_LANDS_BY_REP = (
    (10, (0, 0, 0)),
    (20, (0, 0, 1)),
    (30, (0, 1, 1)),
    (45, (1, 1, 2)),
    (60, (1, 2, 2)),
    (80, (2, 2, 2)),
)
_LANDS_BEYOND = (2, 2, 3)


def arrange(content: Content, options: Options) -> Setup:
    if not 1 <= options.players <= MOST_PLAYERS:
        raise RefusedError(f"The frontier game is for 1 or {MOST_PLAYERS} players.")
    if not 0 <= options.rep <= MOST_REP:
        raise RefusedError(f"Rep runs from 0 to {MOST_REP}.")
    for knob in (*options.harder, *options.easier):
        if knob not in KNOBS:
            raise RefusedError(unknown("difficulty knob", knob, KNOBS))
    turn = {knob: (knob in options.harder) - (knob in options.easier) for knob in KNOBS}

    def stream(name: str) -> Stream:
        return Stream(key_from_seed(options.seed), f"setup/{name}")

    adventures = content.adventure if options.adventure else _open_to(content, options)
    adventure = _chosen("adventure", adventures, options.adventure, stream("adventure"))
    wanted = content.adventure[adventure].setting if options.setting is None else options.setting
    setting = _chosen("setting", content.setting, wanted, stream("setting"))
    lands = categories(options.rep + 10 * turn["rep"], turn["groups"])
    twists = complications(content, adventure, setting)
    return Setup(
        seed=options.seed,
        adventure=adventure,
        setting=setting,
        # A Posse with no Rep is playing its first game, which has no Complication.
        complication=draw(twists, stream("complication")) if options.rep else None,
        posses=_posses(content, options),
        groups=draw_groups(content, content.adventure[adventure], lands, stream("groups")),
        rep=options.rep,
        extra_rounds=-turn["rounds"],
        counters=content.adventure[adventure].needs.least_counters,
    )


def _open_to(content: Content, options: Options) -> dict[str, Entry]:
    """The Adventures that can be drawn for a single battle."""
    return {
        name: each
        for name, each in content.adventure.items()
        if each.needs.are_met_at(options.rep)
        if options.setting is None or each.setting in (None, options.setting)
    }


def _chosen(kind: str, entries: Mapping[str, Entry], wanted: str | None, stream: Stream) -> str:
    if wanted is not None and wanted not in entries:
        raise RefusedError(unknown(kind, wanted, entries))
    if (name := wanted or draw(entries, stream)) is None:
        raise RefusedError(f"The packs have no {kind} to draw.")
    return name


def complications(content: Content, adventure: str, setting: str) -> dict[str, Entry]:
    """The Complications that can befall an Adventure in a Setting."""
    tags = (content.adventure[adventure].complications, content.setting[setting].complications)
    return {k: v for tag in tags if tag for k, v in tagged(content.complication, tag).items()}


def categories(rep: int, extra_groups: int = 0) -> list[Category]:
    """The lands that each Group comes from. An extra Group is from the worst of them."""
    row = next((lands for top, lands in _LANDS_BY_REP if rep <= top), _LANDS_BEYOND)
    return [_CATEGORIES[land] for land in (*row, row[-1])[: len(row) + extra_groups]]


def draw_groups(
    content: Content, adventure: Adventure, lands: list[Category], stream: Stream
) -> tuple[str, ...]:
    """Distinct Groups. Where a category has run out, the nearest one stands in, milder first."""
    groups = list(dict.fromkeys(adventure.hostiles))
    for land in lands[len(groups) :] if adventure.draws_hostiles else ():
        wanted = _CATEGORIES.index(land)
        for category in sorted(_CATEGORIES, key=lambda c: abs(_CATEGORIES.index(c) - wanted)):
            sheets = content.hostile.items()
            left = {k: v for k, v in sheets if v.category == category and k not in groups}
            if group := draw(left, stream):
                groups.append(group)
                break
    return tuple(groups)


def ready_posse(content: Content, seat: int, rep: int) -> Posse:
    if not (ready := list(content.posse.values())):
        raise RefusedError("The packs have no ready Posse.")
    return recruiting.promoted(content, ready[seat % len(ready)], rep)


def _posses(content: Content, options: Options) -> tuple[Posse, ...]:
    for posse in options.forces:
        if faults := recruiting.faults(content, posse, options.rep):
            raise RefusedError(f"{posse.name}: {faults[0]}")
    seats = range(len(options.forces), options.players)
    ready = (ready_posse(content, seat, options.rep) for seat in seats)
    return (*options.forces, *ready)[: options.players]
