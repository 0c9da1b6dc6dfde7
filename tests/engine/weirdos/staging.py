"""Small weirdos battles drawn in ASCII.

Capitals are the first side and small letters the second. Each is a plain gunner, with whatever is
given for its letter: fields of a `Weirdo`, or of a `Figure`. It is the first side's turn
in round 1, and nobody has a Command Point unless `points` says so.
"""

from attrs import evolve, fields_dict

from engine.kernel.events import Roll
from engine.skirmish.events import Attacked, Removed
from engine.weirdos import events as ev
from engine.weirdos import warbands
from engine.weirdos.definitions.warbands import Warband, Weirdo
from engine.weirdos.rulebook import RULEBOOK
from engine.weirdos.state import Figure, Kit, Phase, Setup, Side
from tests.support.script import Scripted, only, rolls
from tests.support.skirmishes import content_with, drawn

LEGEND = {".": "deck", "#": "bulkhead", "=": "crates", "~": "coolant", ":": "shaft"}
GUNNER = Weirdo(
    name="Gunner", speed=2, firepower="2d8", ranged_weapon="auto_rifle", close_weapon="melee_weapon"
)


def scene(
    drawing,
    heights=None,
    *,
    scenario="kill_em_all",
    points=(0, 0),
    traits=({}, {}),
    toml="",
    size=75,
    battle=None,
    **given,
):
    content = content_with("weirdos", toml)
    layout, places = drawn(drawing, LEGEND, heights)
    names = ("Ours", "Theirs")
    forces = tuple(Warband(name=n, weirdos=(), **t) for n, t in zip(names, traits, strict=True))
    setup = Setup(
        seed=0,
        scenario=scenario,
        setting="derelict",
        size=size,
        forces=forces,
        people=2,
        layout=layout,
    )
    figures = {}
    for mark, cell in places.items():
        own, seat = given.get(mark, {}), int(mark.islower())
        bought = {key: value for key, value in own.items() if key in fields_dict(Weirdo)}
        weirdo = evolve(GUNNER, **bought)
        figure = Figure(
            id=mark,
            seat=seat,
            owner=seat,
            name=mark,
            at=cell,
            weirdo=weirdo,
            kit=Kit(warbands.abilities(content, forces[seat], weirdo, own.get("leader", False))),
            cost=warbands.cost_of(content, forces[seat], weirdo),
        )
        figures[mark] = evolve(figure, **{k: v for k, v in own.items() if k not in bought})
    sides = tuple(Side(command_points=each) for each in points)
    moment = {"round": 1, "phase": Phase.ACTIVATION, "sides": sides} | (battle or {})
    return Scripted(RULEBOOK, evolve(RULEBOOK.start(content, setup), figures=figures, **moment))


def _two(total):
    return total // 2, total - total // 2


def shot(table=None):
    """The dice of a shot that just hits and reads so much on the table, or with none, misses."""
    dice = rolls("firepower", 3, 3), rolls("defence", *((2, 2) if table else (3, 3)))
    return (*dice, rolls("under_fire", *_two(table))) if table else dice


def blow(table=None):
    dice = rolls("prowess", 3, 3), rolls("defence", *((2, 2) if table else (3, 3)))
    return (*dice, rolls("under_attack", *_two(table))) if table else dice


def will(own, other, against="will"):
    return rolls("will", *_two(own)), rolls(against, *_two(other))


PASSES = will(6, 6, "unopposed")
FAILS = will(5, 6, "unopposed")


def sides_of(events, purpose):
    """The type of the dice in each such roll."""
    return [each.sides for each in only(events, Roll) if each.purpose == purpose]


def dice_of(staged, answer):
    """The attacker's type of dice and the defender's, as the odds show them."""
    assert staged.refusal(answer) is None
    return tuple(each.sides for each in RULEBOOK.odds(staged.battle, answer).checks[:2])


def came_to_pass(battle, answer, events):
    """For the conformance suite: whether each thing that has odds happened."""
    contests, attacked = only(events, ev.Contested), only(events, Attacked)
    results = {"success": contests[0].won}
    if attacked:
        target = attacked[0].target
        changed = [each.figure for each in only(events, ev.ConditionSet | Removed)]
        seat = battle.figures[answer.figure].seat
        results |= {
            "hit": contests[0].won,
            "backfire": contests[0].against >= 2 * contests[0].total,
            "hurt": target in changed,
            "kill": target in [each.figure for each in only(events, Removed)],
            "friendly_fire": any(e.won and battle.figures[e.target].seat == seat for e in contests),
        }
    return results
