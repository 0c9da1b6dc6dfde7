"""Shorthand for scenes about fighting."""

from engine.frontier import events as ev
from engine.frontier.queries import attacks
from engine.frontier.queries.sight import sight
from engine.kernel.events import Roll
from tests.support.scene import Scene, hostile, only, pioneer

_RAIDER = """
[hostile.raider]
name = "Raider"
type = "humanoid"
category = "borderlands"
letter = "r"
colour = "#808080"
per_player = 1
profile = { aim = 5, fight = 5, agility = 5, grit = 5 }
weapons.arm = { name = "Arm", ARM }
engaged = { name = "Idle", text = "wait", instructions = [] }
provoked = { name = "Idle", text = "wait", instructions = [] }

[hostile.raider.orders.attack]
name = "Attack"
text = "attack"
on = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
instructions = [{ effects = [{ do = "attack", with = "arm" }] }]
"""


def weapon(name, fields):
    """A weapon as TOML, from the inside of an inline table."""
    return f'weapon.{name} = {{ name = "{name}", {fields} }}\n'


def ability(name, fields):
    return f'ability.{name} = {{ name = "{name}", {fields} }}\n'


def armed(drawing, fields, **more):
    """A scene in which A carries a weapon called `arm`, made to order."""
    more.setdefault("A", pioneer("arm"))
    return Scene(drawing, toml=weapon("arm", fields) + more.pop("toml", ""), **more)


def raid(drawing, fields="max_range = 12, dice = 2", toml="", **more):
    """A scene in which the Hostile r is about to attack once, with a weapon called `arm`."""
    more.setdefault("r", hostile("raider"))
    toml += _RAIDER.replace("ARM", fields)
    return Scene(drawing, toml=toml, initiative={"raider": 1, "@0": 12}, **more)


def gap(cells):
    """The floor between two figures that are this far apart."""
    return "." * (cells - 1)


def strikes(scene, name, target="b", attacker="A", **more):
    return attacks.strikes(scene.battle, scene[attacker], name, scene[target], **more)


def strike(scene, name, target="b", attacker="A", **more):
    (only_one,) = strikes(scene, name, target, attacker, **more)
    return only_one


def caught(scene, name, target="b", attacker="A"):
    """Whom an attack would roll against, in order."""
    return [each.guard.target for each in strikes(scene, name, target, attacker)]


def line(scene, attacker="A", target="b"):
    return sight(scene.battle, scene[attacker], scene[target])


def named(modifiers):
    return {modifier.rule: modifier.by for modifier in modifiers}


def numbers(events, purpose):
    """The target number of each roll made for a purpose."""
    return [roll.target_number for roll in only(events, Roll) if roll.purpose == purpose]


def victims(events):
    return [event.target for event in only(events, ev.Attacked)]
