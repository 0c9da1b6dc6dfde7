"""Small frontier battles drawn in ASCII, played with scripted dice and answers.

    scene = Scene("A....b", A=pioneer("revolver"), b=hostile(agility=8))
    events = scene.play(Attack("A", "revolver", "b"), rolls("aim", 1, 4, 11), rolls("dodge", 2, 6))

Capitals are Pioneers and small letters are Hostiles, each with its letter for an id. A digit is
raised ground; `heights` draws the ground under everything instead. `LEGEND` gives the terrain.
Props are `#1`, `#2`... in reading order.
"""

from functools import cache
from typing import NamedTuple

import tomli
from attrs import evolve, fields

from content import packs
from content.convert import Codec
from engine.board.cells import cells
from engine.frontier import events as ev
from engine.frontier import muster
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.sheets import Hostile, Marshal, Order, Posse, Profile
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Phase, Setup, Sheet, Side, posse_side
from tests.support.script import Scripted
from tests.support.script import only as only
from tests.support.script import rolls as rolls
from tests.support.skirmishes import drawn

LEGEND = {
    ".": "floor",
    "#": "wall",
    "|": "screen",
    "%": "bush",
    "@": "rock",
    "=": "barrier",
    '"': "scrub",
    "~": "acid",
    "_": "pit",
    "+": "ladder",
    "*": "crate",
    "!": "dark_beacon",
}

_LOOK = 'glyph = "??"\nascii = "??"\ncolour = "#808080"'
_TERRAIN = {
    "floor": "",
    "wall": 'passage = "solid"\nheight = 4\ncover = "heavy"',
    "screen": 'passage = "solid"\nheight = 4',
    "bush": 'passage = "solid"\nheight = 1\ncover = "light"',
    "rock": 'passage = "solid"\nheight = 1\ncover = "heavy"',
    "barrier": 'passage = "linear"\nheight = 1\ncover = "light"',
    "scrub": 'passage = "rough"',
    "acid": 'hazard = [{ do = "wound" }]',
    "pit": 'passage = "void"',
    "ladder": "ladder = true",
    "crate": 'passage = "solid"\nheight = 1\nprop = "crate"',
}
_STAGING = (
    "".join(f'[terrain.{k}]\nname = "{k}"\n{_LOOK}\n{v}\n' for k, v in _TERRAIN.items())
    + """
[prop.crate]
name = "Crate"

[setting.scene]
name = "Scene"
background = "#000000"
map = { legend = { "." = "floor" }, pieces = {} }

[adventure.scene]
name = "Scene"

[[adventure.scene.stages]]
name = "Scene"
camp = { x = 0, y = 0, width = 6, height = 4 }
lairs = [{ x = 0, y = 0, width = 36, height = 36 }]
goals = [{ goal = "nix", text = "Never", count = 40 }]
"""
)
_IDLE = Order(name="Idle", text="stand there", instructions=())
_PROFILE = {field.name for field in fields(Profile)}


@cache
def library():
    return packs.load(RULEBOOK)


@cache
def _codec():
    return Codec()


@cache
def content_with(toml=""):
    """The built-in content, with the scenes' terrain and these entries added or replaced."""
    content = library().content
    for text in (_STAGING, toml):
        extra = _codec().read(tomli.loads(text), Content)
        kinds = (field.name for field in fields(Content))
        content = evolve(content, **{k: getattr(content, k) | getattr(extra, k) for k in kinds})
    return content


class Part(NamedTuple):
    sheet: dict
    profile: dict
    state: dict


def _part(sheet, state, more):
    profile = {key: more.pop(key) for key in _PROFILE & more.keys()}
    return Part(sheet, profile, state | more)


def pioneer(*weapons, gear=(), abilities=(), seat=0, handler="", **more):
    """`more` sets Profile values, `part`, `entry`, `size`, and state such as `wounds`."""
    sheet = {"weapons": weapons, "gear": tuple(gear), "abilities": tuple(abilities)}
    sheet |= {key: more.pop(key) for key in ("part", "entry", "size") if key in more}
    return _part(sheet | {"seat": seat, "handler": handler}, {}, more)


def hostile(entry="dummy", *, size=None, abilities=(), part="regular", **more):
    """A Hostile of the content, or else a dummy that never acts or reacts."""
    return _part({"entry": entry, "size": size, "abilities": abilities, "part": part}, {}, more)


class Scene(Scripted):
    """By default it is the first Posse's turn in Round 1, and nobody has any FRAK.

    `toml` adds content, and may replace `adventure.scene`. `initiative` gives the dice that are
    still to act, such as `{"scornid": 3}`; then no turn has begun. `battle` sets anything else.
    """

    def __init__(
        self, drawing, *, heights=None, toml="", frak=0, initiative=None, battle=None, **parts
    ):
        content = content_with(toml)
        dummy = Hostile(
            name="Dummy",
            type="humanoid",
            category="borderlands",
            letter="d",
            colour="#808080",
            per_player=1,
            profile=Profile(aim=5, fight=5, agility=5, grit=5),
            orders={"idle": evolve(_IDLE, on=tuple(range(1, 13)))},
            engaged=_IDLE,
            provoked=_IDLE,
        )
        content = evolve(content, hostile={"dummy": dummy} | content.hostile)
        layout, places = drawn(drawing, dict(LEGEND), heights)
        parts = {
            mark: parts.get(mark) or (pioneer() if mark.isupper() else hostile())
            for mark in sorted(places)
        }
        seats = 1 + max((part.sheet.get("seat", 0) for part in parts.values()), default=0)
        groups = (part.sheet["entry"] for mark, part in parts.items() if mark.islower())
        nobody = Posse(name="Nobody", marshal=Marshal(name="Nobody", training=()), deputies=())
        setup = Setup(
            seed=0,
            adventure="scene",
            setting="scene",
            posses=(nobody,) * seats,
            groups=tuple(dict.fromkeys(groups)),
        )

        state = RULEBOOK.apply(RULEBOOK.start(content, setup), ev.StageBegun(1, layout))
        for mark, part in parts.items():
            sheet = _sheet(content, mark, part)
            state = RULEBOOK.fold(state, [ev.Mustered(sheet), ev.Deployed(mark, places[mark])])
            state = state.with_figure(evolve(state.figures[mark], **part.state))
        for number, cell in enumerate(cells(state.board.where(lambda t: t.prop)), start=1):
            prop, terrain = state.board.terrain(cell).prop, state.board.terrain_id(cell)
            sheet = muster.prop_sheet(content, prop, number, terrain)
            state = RULEBOOK.fold(state, [ev.Mustered(sheet), ev.Deployed(sheet.id, cell)])
        turn = {"initiative": initiative}
        if initiative is None:
            side = posse_side(0)
            turn = {"initiative": {side: 1}, "turn": side, "had_turn": frozenset([side])}
        moment = {"round": 1, "phase": Phase.STANDARD, "frak": (frak,) * seats}
        super().__init__(RULEBOOK, evolve(state, **(moment | turn | (battle or {}))))


def _sheet(content, mark, part):
    if mark.isupper():
        profile = Profile(**part.profile)
        return Sheet(id=mark, name=mark, side=Side.PIONEER, profile=profile, **part.sheet)
    entry = content.hostile[part.sheet["entry"]]
    return Sheet(
        id=mark,
        name=entry.name,
        side=Side.HOSTILE,
        entry=part.sheet["entry"],
        size=part.sheet["size"] or entry.size,
        profile=evolve(entry.profile, **part.profile),
        abilities=(*entry.abilities, *part.sheet["abilities"]),
        part=part.sheet["part"],
    )
