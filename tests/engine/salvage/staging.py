"""Small salvage battles, drawn in the north-west corner of an empty board.

Capitals are the first crew, small letters the second, and x, y and z creatures. Each is a Recruit
unless it is given as something else. `$` is data and `%` a crate, both locked. It is the first
crew's part of the Soldier phase in turn 1, and each crew has one more hand out of harm's way.

In a script a number is the next die, and a question that is not answered is declined.
"""

from attrs import evolve

from engine.board.cells import Cell
from engine.kernel.decisions import NOBODY, Answer
from engine.salvage import events as ev
from engine.salvage import mustering
from engine.salvage.answers import Fight, Shoot, UsePower
from engine.salvage.definitions.crews import Hand, Officer
from engine.salvage.rulebook import RULEBOOK
from engine.salvage.state import Loot, Phase, Setup
from engine.skirmish.decisions import Choice, Done
from engine.skirmish.definitions import total
from engine.skirmish.events import Attacked
from engine.skirmish.state import NOWHERE
from tests.support.script import Scripted, only
from tests.support.skirmishes import drawn, library

LEGEND = {
    ".": "dust",
    "#": "adobe_wall",
    "=": "low_wall",
    "&": "scrub",
    ":": "rubble",
    "~": "deep_water",
    ",": "shallows",
    "!": "lava",
    "@": "open_sky",
    "|": "ladder",
}
SIDE = 36
SKIP = (Done(), Done())
"""Both crews pass, and the creatures act."""


def content():
    return library("salvage").content


def _outfitted(figure, more):
    more = dict(more)
    stats = {
        stat: more.pop(stat) for stat in list(more) if stat in figure.stats and stat != "health"
    }
    traits = [(name, content().attribute[name]) for name in more.pop("attributes", ())]
    gear = mustering.held(content(), [name for _, trait in traits for name in trait.includes])
    return evolve(
        figure,
        stats={**figure.stats, **stats},
        traits=(*figure.traits, *traits),
        gear=(*figure.gear, *gear),
        **more,
    )


def soldier(kind="recruit", gear=(), conditions=(), robot=False, **more):
    hand = Hand(
        name="Hand", soldier=kind, gear=tuple(gear), conditions=tuple(conditions), robot=robot
    )
    return _outfitted(mustering.member(content(), hand, 0, 2), more)


def officer(*powers, gear=(), injuries=(), conditions=(), untreated=False, **more):
    """A captain of M6 F+3 S+2 A9 W+3 H16, with powers at their printed numbers."""
    who = Officer(
        name="Boss",
        background="veteran",
        gear=tuple(gear),
        injuries=tuple(injuries),
        conditions=tuple(conditions),
        untreated=untreated,
    )
    figure = mustering.member(content(), who, 0, 0)
    plain = {**figure.stats, "fight": 3, "health": figure.health - 1}
    numbers = {name: content().power[name].activation for name in powers}
    return _outfitted(evolve(figure, stats=plain, health=plain["health"], powers=numbers), more)


def creature(kind="gaunch", **more):
    return _outfitted(mustering.creature(content(), kind, "x", NOBODY), more)


def beast(*attributes, **more):
    """A creature with nothing special about it but these: M6 F+2 S+0 A8 W+2 H10."""
    return _outfitted(evolve(creature("gaunch"), traits=()), {"attributes": attributes, **more})


class Scene(Scripted):
    def __init__(self, state):
        super().__init__(RULEBOOK, state)
        self.game.standing = self._declining

    def _declining(self, decision):
        if not isinstance(decision, Choice) or self.asking:
            return None
        scripted = self._script and isinstance(self._script[0], Answer)
        return None if scripted and not decision.refusal(self._script[0]) else decision.declined

    asking = False

    def _dice(self, throw, thrown):
        if self._script and isinstance(self._script[0], int):
            assert self._script[0] <= throw.sides, throw
            return (self._script.popleft(),)
        return super()._dice(throw, thrown)

    def after(self, *script):
        self.play(*script)
        return self

    def play_while_it_fits(self, *script):
        """For a script whose end is only needed if something works."""
        self.play()
        self._script.extend(script)
        while self._script and isinstance(line := self._script[0], Answer):
            if self.game.decision.refusal(line):
                break
            self.game.answer(self.game.decision.seat, self._script.popleft())

    @property
    def events(self):
        return self.game.history.events

    def odds(self, answer):
        assert not self.refusal(answer), self.refusal(answer)
        return RULEBOOK.odds(self.battle, answer)

    def bonuses(self, answer):
        """What each die of an order adds."""
        return tuple(total(check.modifiers) for check in self.odds(answer).checks)

    def damage(self, figure):
        return sum(each.amount for each in only(self.events, ev.Hurt) if each.figure == figure)


def scene(
    drawing,
    heights=None,
    scenario="standard",
    legend=None,
    loot=(),
    battle=None,
    hold=(),
    optional=(),
    **cast,
):
    def padded(text):
        rows = [row.ljust(SIDE, ".") for row in text.split()]
        return " ".join(
            [*rows, *["." * SIDE] * (SIDE - 3 - len(rows)), "#" * SIDE, *["." * SIDE] * 2]
        )

    tokens = [
        Loot("data" if mark == "$" else "physical", Cell(x, y))
        for y, row in enumerate(drawing.split())
        for x, mark in enumerate(row)
        if mark in "$%"
    ]
    bare = drawing.replace("$", ".").replace("%", ".")
    layout, places = drawn(padded(bare), LEGEND | (legend or {}), heights and padded(heights))
    crew = evolve(content().crew["last_company"], hold=tuple(hold))
    setup = Setup(
        seed=0,
        scenario=scenario,
        setting="dust_town",
        forces=(crew, crew),
        people=2,
        optional=tuple(optional),
        layout=layout,
    )
    figures = {}
    for mark, cell in (places | {"R": Cell(1, SIDE - 1), "r": Cell(SIDE - 2, SIDE - 1)}).items():
        seat = NOBODY if mark in "xyz" else int(mark.islower())
        figure = cast.get(mark) or (beast() if seat == NOBODY else soldier())
        name = figure.id if figure.name.startswith("#") else mark
        figures[name] = evolve(figure, id=name, name=mark, seat=seat, home=seat, at=cell)
    moment = {
        "round": 1,
        "phase": Phase.SOLDIER,
        "order": (0, 1),
        "faces": (20, 19),
        "waiting": (0, 1),
        "homes": ("north", "south"),
        "loot": (*tokens, *loot),
    }
    start = RULEBOOK.start(content(), setup)
    return Scene(evolve(start, figures=figures, **(moment | (battle or {}))))


def numbered(figure, id):
    """With an id of its own, since an officer's phase goes by that."""
    return evolve(figure, id=id, name="#")


def carried(by, kind="physical"):
    return [Loot(kind, NOWHERE, lock=0, carrier=by)]


def pistol(target="b", figure="A"):
    return Shoot(figure, "pistol", target=target)


def came_to_pass(battle, answer, events):
    """For the conformance suite: whether each thing that has odds happened, if it could have."""
    if isinstance(answer, UsePower):
        return {"activate": only(events, ev.PowerSettled)[0].worked}
    if not isinstance(answer, Shoot | Fight):
        passed = only(events, ev.Tested)[0].passed
        return {"on_target": passed, "unlock": passed}
    starts = [at for at, each in enumerate(events) if isinstance(each, Attacked)]
    events = events[starts[0] : [*starts, None][1]]
    target = events[0].target if isinstance(answer, Fight) else answer.target

    def damage(figure):
        blows = (
            e for e in only(events, ev.Hurt) if e.figure == figure and e.cause not in NOT_BLOWS
        )
        return sum(each.amount for each in blows)

    struck = [each.target for each in only(events, ev.Struck)]
    shooter, stunned = battle.figures[answer.figure], ev.Afflicted(target, "stun") in events
    results = {
        "hit": target in struck,
        "win": target in struck,
        "hurt": damage(target) > 0,
        "kill": damage(target) >= battle.figures[target].health,
        "hurt_back": damage(shooter.id) > 0,
        "killed": damage(shooter.id) >= shooter.health,
        "friendly_fire": any(battle.figures[each].seat == shooter.seat for each in struck),
    }
    return results | ({} if battle.figures[target].stunned else {"stun": stunned})


NOT_BLOWS = ("lava_splash", "fall", "lava")
