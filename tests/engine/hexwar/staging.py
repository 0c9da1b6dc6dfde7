"""Small hexwar battles drawn in ASCII, in which odd rows lie half a tile to the east.

Capitals are the first side and small letters the second. Each is a Starsapien Heavy, with whatever
stats are given for its letter, and a `seat` among them makes a third. It is the first side's turn
in the Action phase of round 1.
"""

from attrs import evolve

from engine.hexwar.definitions import BattleGroup, Mission
from engine.hexwar.events import Hit, Wounded
from engine.hexwar.rulebook import RULEBOOK
from engine.hexwar.state import Figure, Phase, Setup, Site
from engine.kernel.decisions import NOBODY
from engine.skirmish.events import Removed
from engine.skirmish.state import Token
from tests.support.script import Scripted, only
from tests.support.skirmishes import drawn, library

LEGEND = {
    ".": "meadow",
    "&": "foliage",
    "*": "small_boulder",
    "@": "large_boulder",
    "=": "low_wall",
    "#": "tall_wall",
}


def scene(drawing, heights=None, battle=None, mission=None, sites=(), **stats):
    """`mission` has the keys of one. Each of `sites` is its first goal's: a cell, and any owner."""
    content = library("hexwar").content
    if mission:
        content = evolve(content, scenario={"annihilation": Mission(name="Trial", **mission)})
    layout, places = drawn(drawing, LEGEND, heights)
    nobody = BattleGroup(name="Nobody", faction="starsapiens", units=())
    figures = {}
    for mark, cell in places.items():
        own = dict(stats.get(mark, {}))
        state = {"seat": int(mark.islower()), "wounds": 0, "leads": False}
        state = {key: own.pop(key, usual) for key, usual in state.items()}
        unit = evolve(content.unit["starsapien_heavy"], **own)
        figures[mark] = Figure(id=mark, name=mark, at=cell, unit=unit, **state)
    seats = tuple(range(1 + max(1, *(each.seat for each in figures.values()))))
    setup = Setup(
        seed=0,
        scenario="annihilation",
        setting="wildwood",
        forces=(nobody,) * len(seats),
        people=len(seats),
        layout=layout,
    )
    placed = {
        f"site_{n}": Site(mission["goals"][0], cell, *(owner or [NOBODY]))
        for n, (cell, *owner) in enumerate(sites, start=1)
    }
    tokens = {name: Token(name, site.goal.tag, site.at) for name, site in placed.items()}
    moment = {"round": 1, "phase": Phase.ACTION, "order": seats, "waiting": seats}
    moment |= {"figures": figures, "sites": placed, "tokens": tokens}
    return Scripted(RULEBOOK, evolve(RULEBOOK.start(content, setup), **(moment | (battle or {}))))


def came_to_pass(battle, answer, events):
    """For the conformance suite: whether each thing that has odds happened, if it could have."""
    hit = [each.target for each in only(events, Hit)]
    results = {
        "hit": answer.target in hit,
        "kill": answer.target in [each.figure for each in only(events, Removed)],
        "friendly_fire": bool(hit) and answer.target not in hit,
    }
    return results | ({"wound": bool(only(events, Wounded))} if results["hit"] else {})
