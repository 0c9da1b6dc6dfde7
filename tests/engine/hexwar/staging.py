"""Small hexwar battles drawn in ASCII, in which odd rows lie half a tile to the east.

Capitals are the first side and small letters the second. Each is a Starsapien Heavy, with whatever
stats are given for its letter. It is the first side's turn in the Action phase of round 1.
"""

from attrs import evolve

from engine.hexwar.definitions import BattleGroup
from engine.hexwar.events import Hit, Wounded
from engine.hexwar.rulebook import RULEBOOK
from engine.hexwar.state import Figure, Phase, Setup
from engine.skirmish.events import Removed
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


def scene(drawing, heights=None, battle=None, **stats):
    content = library("hexwar").content
    layout, places = drawn(drawing, LEGEND, heights)
    nobody = BattleGroup(name="Nobody", faction="starsapiens", units=())
    setup = Setup(
        seed=0,
        scenario="annihilation",
        setting="wildwood",
        forces=(nobody, nobody),
        people=2,
        layout=layout,
    )
    figures = {}
    for mark, cell in places.items():
        own = dict(stats.get(mark, {}))
        wounds = own.pop("wounds", 0)
        unit = evolve(content.unit["starsapien_heavy"], **own)
        seat = int(mark.islower())
        figures[mark] = Figure(id=mark, seat=seat, name=mark, at=cell, unit=unit, wounds=wounds)
    moment = {"round": 1, "phase": Phase.ACTION, "order": (0, 1), "waiting": (0, 1)}
    state = evolve(RULEBOOK.start(content, setup), figures=figures, **(moment | (battle or {})))
    return Scripted(RULEBOOK, state)


def came_to_pass(battle, answer, events):
    """For the conformance suite: whether each thing that has odds happened, if it could have."""
    hit = [each.target for each in only(events, Hit)]
    results = {
        "hit": answer.target in hit,
        "kill": answer.target in [each.figure for each in only(events, Removed)],
        "friendly_fire": bool(hit) and answer.target not in hit,
    }
    return results | ({"wound": bool(only(events, Wounded))} if results["hit"] else {})
