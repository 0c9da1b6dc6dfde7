"""Small heroes battles drawn in ASCII.

Capitals are the first side and small letters the second. Each is a Regular with an Auto Rifle, but
for whatever is given for its letter. It is turn 1, and the first side has just played `card`.
"""

from collections import defaultdict, deque

import attrs

from engine.board.cells import cells
from engine.heroes import events as ev
from engine.heroes import mustering
from engine.heroes.definitions.crews import Crew, Member
from engine.heroes.orders import Commanding, Pointing
from engine.heroes.rulebook import RULEBOOK
from engine.heroes.state import Phase, Play, Setup
from engine.kernel.derived import fast_evolve
from engine.kernel.game import Game
from engine.skirmish.decisions import Choice, Decline
from engine.skirmish.events import Removed
from tests.support.script import Scripted, only
from tests.support.skirmishes import drawn, library

LEGEND = {
    ".": "dust",
    ",": "rubble",
    "&": "woods",
    "-": "fence",
    "=": "low_wall",
    "#": "stone_wall",
    "%": "high_wall",
    "|": "timber_wall",
    "_": "boards",
    ":": "window",
    "+": "door",
    "!": "locked_door",
    "^": "stairs",
    "~": "deep_water",
    "/": "shallows",
    "*": "crate",
    "@": "boulder",
    "?": "shaft",
}
_OF_FIGURE = ("shock", "marks", "empty", "rounds", "serves", "group", "used", "done", "seat", "at")


def content():
    return library("heroes").content


def apart(distance, between=""):
    """A row with A and b so far apart, and this much of it drawn next to b."""
    return "A" + between.rjust(distance - 1, ".") + "b..."


def state(drawing, heights=None, card="5S", battle=None, setup=None, pack=None, **given):
    pack = pack or content()
    layout, places = drawn(drawing, LEGEND, heights)
    nobody = Crew(name="Nobody")
    arranged = {"scenario": "shootout", "forces": (nobody, nobody), "people": 2} | (setup or {})
    start = RULEBOOK.start(pack, Setup(seed=0, setting="boomtown", layout=layout, **arranged))
    figures = {}
    for mark, cell in places.items():
        own = {"role": "regular", "guns": ["auto_rifle"]} | given.get(mark, {})
        now = {name: own.pop(name) for name in _OF_FIGURE if name in own}
        now |= {"marks": frozenset(now["marks"])} if "marks" in now else {}
        sheet = Member(name=mark, **{k: tuple(v) if type(v) is list else v for k, v in own.items()})
        figure = mustering.figure_of(pack, mark, int(mark.islower()), sheet, mark)
        figures[mark] = fast_evolve(figure, **{"at": cell} | now)
    moment = {
        "round": 1,
        "phase": Phase.CALLS,
        "call": card[0],
        "play": Play(0, card, card),
        "hands": ((), ("2C",)),
    }
    return fast_evolve(start, figures=figures, **(moment | (battle or {})))


def scene(drawing, *more, **given):
    return Scripted(RULEBOOK, state(drawing, *more, **given))


class Loose:
    """For comparing two battles that go different ways.

    Dice are given by purpose, and a spare one is no fault. Every chance is taken, and a cell that
    is asked for is `point`, or else the last.
    """

    def __init__(self, battle, point=None, **dice):
        self._dice = defaultdict(deque, {name: deque(faces) for name, faces in dice.items()})
        self._point = point
        self.game = Game(RULEBOOK, battle, self._throw)
        self.game.begin()
        self._settle()

    def _throw(self, throw, thrown):
        if throw.purpose == "deal":
            return [throw.sides]
        given = self._dice[throw.purpose]
        assert len(given) >= throw.dice, f"no dice were given for {throw}"
        return [given.popleft() for _ in range(throw.dice)]

    def _settle(self):
        while isinstance(asked := self.game.decision, Choice | Pointing):
            answers = list(asked.answers())
            if isinstance(asked, Pointing):
                wanted = (
                    self._point if self._point in cells(asked.area) else list(cells(asked.area))[-1]
                )
                answer = asked.offers(asked.figure)[0].at(wanted)
            else:
                answer = answers[answers[0] == Decline() and asked.subject != "press"]
            self.game.answer(asked.seat, answer)

    def play(self, *answers):
        for answer in answers:
            self.game.answer(self.game.decision.seat, answer)
            self._settle()
        return self

    def __getitem__(self, figure):
        return self.game.state.figures[figure]

    @property
    def events(self):
        return self.game.history.events


def orders(battle):
    return Commanding(battle=battle, seat=battle.play.seat)


def crew(trait=None, *members, **more):
    named = (
        Member(name="Someone", **{k: tuple(v) if type(v) is list else v for k, v in m.items()})
        for m in members
    )
    return Crew(name="Crew", trait=trait, members=tuple(named), **more)


def faults(force, size=5):
    return list(RULEBOOK.faults(content(), force, size))


def with_scenario(**changes):
    """The built-in content, with a Shootout that is changed so."""
    scenarios = content().scenario
    return attrs.evolve(
        content(), scenario={"shootout": attrs.evolve(scenarios["shootout"], **changes)}
    )


def came_to_pass(battle, answer, events):
    """For the conformance suite: whether each thing that has odds happened, at the first try."""
    figure, target = answer.figure, answer.target
    attacks = [at for at, each in enumerate(events) if each.tag == "attacked"]
    events = events[: attacks[1]] if len(attacks) > 1 else events
    tests = [each.passed for each in only(events, ev.Tested)]
    if answer.tag == "launch":
        covered = only(events, ev.Covered)
        if battle.content.gun[answer.gun].pattern == "thrown":
            return {"on_target": answer.at in covered[0].cells}
        misfired = any(each.purpose == "misfire" for each in only(events, ev.Tested))
        return {"on_target": not (misfired or only(events, ev.Missed))}
    if getattr(answer, "job", "") == "search":
        return {"pass": only(events, ev.Searched)[0].counts}
    if answer.tag not in ("shoot", "burst", "fight"):
        return {"pass": tests[0], "lost": figure in [each.figure for each in only(events, Removed)]}
    cause = "fight" if answer.tag == "fight" else "shot"
    harms = [e.result for e in only(events, ev.Harmed) if (e.figure, e.cause) == (target, cause)]
    winners = [each.winner for each in only(events, ev.Clashed)][:1]
    hits = [battle.figures[each.target] for each in only(events, ev.Hit) if each.figure == figure]
    return {
        "hit": target in [each.id for each in hits],
        "friendly_fire": any(not battle.opposed(battle.figures[figure], each) for each in hits),
        "win": winners == [figure],
        "lose": winners == [target],
        "wound": harms[:1] in (["wound"], ["out"]),
        "out": harms[:1] == ["out"],
    }
