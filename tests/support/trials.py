"""Scenes and readings for trying out a built-in ability."""

from attrs import asdict

from engine.board.cells import Cell
from engine.frontier import muster
from engine.frontier.queries import attacks, intent
from engine.frontier.queries.stats import check, total
from engine.frontier.state import Phase, Status
from tests.support.combat import strike
from tests.support.scene import Scene, content_with, hostile, pioneer, rolls

NIXED = {"status": Status.NIXED, "wounds": 2}
RUNNER = """
[hostile.runner]
name = "Runner"
type = "beast"
category = "borderlands"
letter = "r"
colour = "#808080"
per_player = 1
profile = { aim = 5, fight = 5, agility = 5, grit = 5 }
engaged = { name = "Idle", text = "wait", instructions = [] }
provoked = { name = "Idle", text = "wait", instructions = [] }

[hostile.runner.orders.run]
name = "Run"
text = "run"
on = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
instructions = [{ effects = [{ do = "blitz" }] }]
"""


def deputy(discipline, rank="regular", **more):
    """With no Moxie, so that nothing is asked about it."""
    entry = content_with().deputy[discipline]
    learned = [name for step in muster.promotions(entry, rank) for name in step.abilities]
    profile = asdict(muster.deputy_profile(entry, rank)) | {"moxie": 0}
    abilities = (*entry.abilities, *learned)
    return pioneer(*entry.weapons, gear=entry.gear, abilities=abilities, **profile | more)


def during(phase, drawing, **parts):
    battle = {"phase": phase, "turn": None} | parts.pop("battle", {})
    return Scene(drawing, battle=battle, **parts)


def stage_start(drawing, **parts):
    return during(Phase.DEPLOY, drawing, battle={"round": 0, "passed": frozenset([0])}, **parts)


def rush(drawing, **parts):
    """A scene in which the Hostile r is about to run 4 cells at the nearest Pioneer."""
    initiative = {"runner": 1, "@0": 12}
    return Scene(drawing, toml=RUNNER, initiative=initiative, r=hostile("runner"), **parts)


def misses(purpose, dice):
    return rolls(purpose, *[12] * dice)


def provoked(scene, shot_at=""):
    return list(intent.reactions(scene.battle, scene["A"], frozenset(shot_at)))


def ground(scene, x):
    return scene.battle.board.terrain_id(Cell(x, 0))


def skill(scene, name, figure="A"):
    return check(scene.battle, scene[figure], name).number


def shot_at(scene, target):
    """How the raider's shot would go."""
    return strike(scene, "arm", target, "r")


def soak(scene, target):
    return total(shot_at(scene, target).guard.soak)


def dodge(scene, target="A"):
    return shot_at(scene, target).guard.agility.number


def can_target(scene, target="A"):
    raider = scene["r"]
    return not attacks.target_refusal(scene.battle, raider, raider.weapons["arm"], scene[target])
