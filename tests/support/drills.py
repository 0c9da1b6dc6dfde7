"""Scenes about movement, Orders and Stages, with the content that they need."""

from engine.board.cells import cells
from engine.frontier import events as ev
from engine.frontier.answers import Interact, Move
from engine.kernel.decisions import Verb
from tests.support.scene import Scene, hostile, only, pioneer

WINGS = """
[ability.wings]
name = "Wings"
when = "always"
effects = [{ do = "grant", trait = "flying" }]
"""

APPROACH = '{ do = "approach" }'
BLITZ = '{ do = "blitz" }'
RETREAT = '{ do = "retreat" }'
CLUB = '{ do = "attack", with = "club" }'
GUN = '{ do = "attack", with = "gun" }'
BRAWLING = '{ test = "brawling" }'


def begin(*effects):
    return f"{{ effects = [{', '.join(effects)}] }}"


def when(test, *effects, next=False):
    return f"{{ if = [{test}], effects = [{', '.join(effects)}], next = {str(next).lower()} }}"


def otherwise(*effects):
    return f"{{ otherwise = true, effects = [{', '.join(effects)}] }}"


def brute(*instructions, engaged="", provoked="", more="", id="brute", category="borderlands"):
    """A Hostile sheet with one Order. Each of its weapons throws one die."""
    return f"""
        [hostile.{id}]
        name = "Brute"
        type = "beast"
        category = "{category}"
        letter = "b"
        colour = "#808080"
        per_player = 3
        profile = {{ aim = 5, fight = 5, agility = 5, grit = 5 }}
        weapons.club = {{ name = "Club", dice = 1 }}
        weapons.gun = {{ name = "Gun", min_range = 1, max_range = 4, dice = 1 }}
        weapons.musket = {{ name = "Musket", max_range = 12, dice = 1, reload = 1 }}
        engaged = {{ name = "E", text = "", instructions = [{engaged}] }}
        provoked = {{ name = "P", text = "", instructions = [{provoked}] }}
        orders.only.name = "Only"
        orders.only.text = ""
        orders.only.on = {list(range(1, 13))}
        orders.only.instructions = [{", ".join(instructions)}]
        {more}
    """


def drill(drawing, *instructions, more="", toml="", **parts):
    """A scene in which `b`, a brute, follows its Order before the Posse's turn."""
    parts = {"b": hostile("brute"), "initiative": {"brute": 1, "@0": 12}} | parts
    return Scene(drawing, toml=brute(*instructions, more=more) + toml, **parts)


def stage(goal='{ goal = "nix", text = "Never", count = 40 }', more=""):
    """One Stage of the scenes' Adventure. Give `adventure` one or more."""
    return f"""
        [[adventure.scene.stages]]
        name = "Stage"
        camp = {{ x = 0, y = 30, width = 12, height = 4 }}
        lairs = [{{ x = 9, y = 0, width = 1, height = 1 }}]
        goals = [{goal}]
        {more}
    """


def adventure(*stages, more=""):
    return f'\n[adventure.scene]\nname = "Scene"\n{more}\n' + "".join(stages or [stage()])


def ability(name, trigger, *effects, more=""):
    return f"""
        [ability.{name}]
        name = "{name}"
        when = "{trigger}"
        effects = [{", ".join(effects)}]
        {more}
    """


def hazard(timing):
    """The scenes' `~`, which wounds, with its own moment in the Round."""
    return f"""
        [terrain.acid]
        name = "Rad Zone"
        glyph = "~~"
        ascii = "~~"
        colour = "#808080"
        hazard = [{{ do = "wound" }}]
        hazard_at = "{timing}"
    """


def reach(scene, figure="A"):
    """Everywhere that a Pioneer may Move to."""
    return {move.at for move in scene.decision.options(Verb(Move, figure))}


def path(events, figure):
    return [cell for move in only(events, ev.Moved) if move.figure == figure for cell in move.path]


def ends_at(scene, *script, figure="b"):
    scene.play(*script)
    return scene[figure].at


def targets(events):
    return [attack.target for attack in only(events, ev.Attacked)]


def reactions(events):
    return [(event.figure, event.reaction) for event in only(events, ev.Reacted)]


def covered(figure):
    return set(cells(figure.area))


def terrain(name, more=""):
    styles = 'glyph = "??"\nascii = "??"\ncolour = "#808080"'
    return f'\n[terrain.{name}]\nname = "{name}"\n{styles}\n{more}\n'


def trick(drawing, *effects, when="interact", more="", toml="", own=None, **parts):
    """A scene in which A has a revolver and an ability called `trick`, usable on anyone."""
    if when == "interact" and "target" not in more:
        more += '\ntarget = { side = "anyone", within = 99, or_self = true }'
    owner = pioneer("revolver", abilities=["trick"], **(own or {}))
    return Scene(drawing, toml=toml + ability("trick", when, *effects, more=more), A=owner, **parts)


def on(target):
    """A uses its `trick`."""
    return Interact("A", "trick", target)


def trait(name):
    """An ability of the same name that grants a trait for good."""
    return ability(name, "always", f'{{ do = "grant", trait = "{name}" }}')


LOOT = (
    '[prop.crate]\nname = "Loot"\nportable = true\nobjective = true\nabilities = ["lift"]\n'
    + ability("lift", "used", '{ do = "pick_up" }')
)
"""Makes the scenes' `*` something that can be carried."""
