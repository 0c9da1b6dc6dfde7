"""Faults in content that types, ranges and references cannot catch."""

import re
from collections.abc import Iterator, Mapping, Sequence

from engine.board.cells import Zone, block
from engine.board.figure_drawing import FigureDrawing
from engine.board.mapgen import SIDE
from engine.board.terrain import Passage
from engine.frontier.definitions import (
    boss_problems,
    bosses,
    bounds,
    conditions,
    effects,
    runaways,
    status_problems,
    trail,
    trail_events,
    winnable,
    world,
)
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.kit import Ability, DieTrigger, Weapon
from engine.frontier.definitions.lands import Land
from engine.frontier.definitions.sheets import Familiar, Hostile, Instruction, Recruit
from engine.frontier.definitions.story_problems import counter_problems
from engine.frontier.definitions.teaching import Lesson
from engine.frontier.definitions.trail_needs import CounterNeed
from engine.kernel.marks import Path, Problem, is_narrow
from engine.kernel.spelling import unknown
from engine.kernel.walking import parts, walk

_RULE_MAKERS = world.Adventure | world.Stage | world.Setting | world.Complication
_NEED_AN_OWNER = ("aura", "used", "enemy_moved", "gunfire")
_FIRM = (Passage.OPEN, Passage.ROUGH)


def problems(content: Content) -> Iterator[Problem]:
    """Each fault once, though several entries may run into it."""
    return iter(dict.fromkeys(_problems(content)))


def _problems(content: Content) -> Iterator[Problem]:
    yield from runaways.loops(content)
    for path, value in parts(content):
        yield from status_problems.problems(path, value, content)
        if isinstance(value, _RULE_MAKERS):
            yield from _rules(path, value.abilities, content)
        match value:
            case Weapon():
                yield from _weapon(path, value, content)
            case Ability():
                yield from _ability(path, value)
            case DieTrigger() | Instruction():
                yield from runaways.effort((*path, "effects"), value.effects)
            case conditions.Near() if runaways.searches(value) > runaways.MOST_NESTED_SEARCHES:
                yield Problem(
                    path, f'"near" and "sees" nest {runaways.MOST_NESTED_SEARCHES} deep at most'
                )
            case Recruit():
                yield from _talents(path, value, content)
            case Hostile():
                yield from _hostile(path, value)
            case Familiar() if value.profile.moxie:
                yield Problem((*path, "profile", "moxie"), "a familiar has no Moxie")
            case effects.Activate(becomes=str(terrain), vanishes=False):
                if content.terrain[terrain].passage is not Passage.SOLID:
                    yield Problem((*path, "becomes"), 'the prop stays, so this must be "solid"')
            case bosses.Say() | bosses.Mark() | bosses.Rise():
                entry = getattr(content, str(path[0]))[path[1]]
                yield from boss_problems.of_effect(path, value, entry)
            case FigureDrawing():
                yield from value.problems(path)
            case world.Ground():
                yield from _ground(path, value)
            case world.Setting():
                yield from _setting(path, value, content)
            case world.Adventure():
                yield from bounds.problems(path, value, content)
                for place in range(len(value.stages)):
                    means = winnable.Means(content, value, value.stages[: place + 1])
                    yield from _stage((*path, "stages", place), means, content)
            case Lesson():
                yield from _set_piece(path, value.scenery)
                if max(map(len, value.rows)) <= SIDE:
                    yield from _stage(path, winnable.Means(content, value, [value.stage]), content)
            case effects.Lay(terrain=str(terrain)):
                if content.terrain[terrain].passage not in (*_FIRM, Passage.SOLID):
                    yield Problem((*path, "terrain"), 'this must be "open", "rough" or "solid"')
            case world.SetPiece():
                yield from _set_piece(path, value)
            case effects.Explode() | effects.Shell() if not content.weapon[value.weapon].blast:
                yield Problem((*path, "weapon"), f'"{value.weapon}" has no blast')
            case effects.Hit() if not content.weapon[value.weapon].dice:
                yield Problem((*path, "weapon"), f'"{value.weapon}" has no dice')
            case trail_events.TrailEvent():
                yield from _trail_event(path, value, content)
            case trail_events.Count() | CounterNeed():
                yield from counter_problems(path, value, content)
            case trail.Trail():
                yield from _trail(path, value, content)
            case Land():
                yield from _land(path, value, content)
            case trail.Improvement() | trail.Works():
                yield from _rules(path, value.abilities, content)
            case Zone() if value.area & ~block(SIDE, SIDE):
                yield Problem(path, f"this zone runs off the {SIDE}x{SIDE} board")


def _weapon(path: Path, weapon: Weapon, content: Content) -> Iterator[Problem]:
    if weapon.leaves and content.terrain[weapon.leaves].passage not in _FIRM:
        yield Problem((*path, "leaves"), 'figures may be standing there: use "open" or "rough"')
    if not (weapon.dice or weapon.leaves):
        yield Problem((*path, "dice"), "only a weapon that leaves terrain can have no dice")
    if weapon.min_range > weapon.max_range:
        yield Problem((*path, "min_range"), f"this is more than max_range, {weapon.max_range}")
    if (weapon.pattern in ("grenade", "missile")) != bool(weapon.blast):
        yield Problem((*path, "blast"), 'a blast goes with the pattern "grenade" or "missile"')
    if weapon.pattern != "single" and not weapon.shoots:
        yield Problem((*path, "pattern"), "this needs a max_range above 0, and no reach")
    if weapon.split and (weapon.dice % 2 or weapon.pattern != "single"):
        yield Problem(
            (*path, "split"), 'this needs an even number of dice and the pattern "single"'
        )


def _talents(path: Path, recruit: Recruit, content: Content) -> Iterator[Problem]:
    for place, name in enumerate(recruit.talents):
        if (discipline := content.talent[name].discipline) != recruit.discipline:
            yield Problem((*path, "talents", place), f'"{name}" is a Talent of "{discipline}"')


def _ability(path: Path, ability: Ability) -> Iterator[Problem]:
    if not ability.name:
        yield Problem(path, 'this needs a "name", as no Keepsake or Talent gives it one')
    yield from runaways.effort((*path, "effects"), ability.effects)
    if ability.when == "die_shows" and not ability.faces:
        yield Problem((*path, "when"), '"die_shows" needs faces, such as faces = [12]')
    if ability.when != "die_shows" and (ability.faces or ability.each):
        key = "faces" if ability.faces else "each"
        yield Problem((*path, key), 'this needs when = "die_shows"')
    if ability.when == "aura" and ability.target is None:
        yield Problem((*path, "target"), "an aura needs a target, to say whom it covers")
    for place, effect in enumerate(ability.effects):
        where = (*path, "effects", place)
        lasting = ability.when in ("always", "aura")
        if lasting and not isinstance(effect, effects.Boost | effects.Grant):
            yield Problem(where, f'an "{ability.when}" ability can only "boost" or "grant"')
        if isinstance(effect, effects.RerollMisses) and ability.when != "attack_rolled":
            yield Problem(where, '"reroll_misses" needs when = "attack_rolled"')


def _rules(path: Path, abilities: tuple[str, ...], content: Content) -> Iterator[Problem]:
    for place, name in enumerate(abilities):
        if (when := content.ability[name].when) in _NEED_AN_OWNER:
            message = f'"{name}" would never fire here: only a figure can have when = "{when}"'
            yield Problem((*path, "abilities", place), message)


def _hostile(path: Path, hostile: Hostile) -> Iterator[Problem]:
    if hostile.profile.moxie:
        yield Problem((*path, "profile", "moxie"), 'a Hostile has no Moxie; try "special"')
    faces = {name: order.on for name, order in hostile.orders.items()}
    yield from _faces((*path, "orders"), "order", "initiative ", faces)
    yield from boss_problems.of_phases(path, hostile)
    for place, phase in enumerate(hostile.phases):
        yield from runaways.effort((*path, "phases", place, "effects"), phase.effects)
    for reaction in ("engaged", "provoked"):
        if reaction in hostile.orders:
            yield Problem((*path, "orders", reaction), "this id is kept for the Reaction")
    for inner, value in parts(hostile):
        if isinstance(value, effects.Attack) and value.with_ not in hostile.weapons:
            known = ", ".join(hostile.weapons) or "none"
            message = f'unknown weapon "{value.with_}"; this sheet has: {known}'
            yield Problem((*path, *inner, "with"), message)


def _faces(
    path: Path, noun: str, die: str, faces: Mapping[str, Sequence[int]]
) -> Iterator[Problem]:
    """Each face of a d12 must be in just one `on` list."""
    first: dict[int, str] = {}
    shared: dict[tuple[str, str], list[int]] = {}
    for name, on in faces.items():
        for face in on:
            if face in first:
                shared.setdefault((first[face], name), []).append(face)
            first.setdefault(face, name)
    if gaps := [face for face in range(1, 13) if face not in first]:
        yield Problem(path, f"no {noun} is on {die}{', '.join(map(str, gaps))}")
    for (earlier, later), both in shared.items():
        which = die + ", ".join(map(str, both))
        message = f'two {noun}s are on {which}: "{earlier}" and "{later}"'
        message = f"this lists {which} twice" if earlier == later else message
        yield Problem((*path, later, "on"), message, or_at=(*path, earlier, "on"))


def _ground(path: Path, ground: world.Ground) -> Iterator[Problem]:
    yield from runaways.effort((*path, "hazard"), ground.hazard)
    if not is_narrow(ground.glyph):
        yield Problem((*path, "glyph"), "a cell is two columns wide, so use two narrow characters")
    if ground.prop and ground.passage is not Passage.SOLID:
        yield Problem((*path, "prop"), 'terrain that holds a prop needs passage = "solid"')
    if ground.passage is Passage.LINEAR and ground.height != 1:
        yield Problem((*path, "height"), 'linear terrain is 1 high; a taller wall is "solid"')


def _setting(path: Path, setting: world.Setting, content: Content) -> Iterator[Problem]:
    for each in setting.map.problems(content.terrain):
        yield Problem((*path, "map", *each.path), each.message)


def _set_piece(path: Path, piece: world.SetPiece) -> Iterator[Problem]:
    marks = piece.marks()
    if any(max(cell) >= SIDE for cell in marks):
        yield Problem((*path, "rows"), f"this runs off the {SIDE}x{SIDE} board")
    for symbol in sorted(set(marks.values()) - set(piece.legend) - set(".0123456789")):
        yield Problem((*path, "rows"), f'"{symbol}" is not in the legend')


def _stage(path: Path, means: winnable.Means, content: Content) -> Iterator[Problem]:
    if means.stage.camp.area.bit_count() < means.camp_room:
        yield Problem((*path, "camp"), f"two Posses need {means.camp_room} cells or more")
    yield from winnable.problems(path, means, content)


def _trail(path: Path, entry: trail.Trail, content: Content) -> Iterator[Problem]:
    faces = {name: fate.on for name, fate in content.fate.items() if fate.weight}
    yield from _faces(("fate",), "fate", "", faces)
    if not content.hostile[entry.feud.sheet].lone:
        yield Problem((*path, "feud", "sheet"), "the Outlaw's sheet needs lone = true")
    if entry.feud.nemesis:
        yield from _nemesis((*path, "feud", "nemesis"), entry.feud, content)
    if entry.schooling.veteran >= entry.schooling.elite:
        yield Problem((*path, "schooling", "elite"), "this must be more than veteran")
    if not any(deputy.weight for deputy in content.deputy.values() if deputy.grade == "standard"):
        yield Problem((*path, "town"), "there is no standard Deputy to recruit")


def _nemesis(path: Path, feud: trail.Feud, content: Content) -> Iterator[Problem]:
    assert feud.nemesis is not None
    cornered, showdown = feud.nemesis.cornered, feud.nemesis.showdown
    yield from feud.nemesis.taunts.problems((*path, "taunts"))
    if cornered and not content.hostile[cornered].lone:
        yield Problem((*path, "cornered"), "the Outlaw's sheet needs lone = true")
    if showdown and feud.sheet not in content.adventure[showdown].hostiles:
        yield Problem((*path, "showdown"), f'its hostiles must have the sheet "{feud.sheet}"')


def _land(path: Path, land: Land, content: Content) -> Iterator[Problem]:
    yield from _rules(path, land.abilities, content)
    if not any(land.fights[0] in each.tags for each in content.adventure.values()):
        yield Problem((*path, "fights", 0), f'no Adventure has the tag "{land.fights[0]}"')


def _trail_event(path: Path, event: trail_events.TrailEvent, content: Content) -> Iterator[Problem]:
    if not any(map(trail_events.is_always_open, event.choices)):
        message = 'one choice must be open to any Posse: no needs, price, "join" or "build"'
        yield Problem((*path, "choices"), message)
    for inner, value, _ in walk(event):
        for name in re.findall(r"\{(\w+)\}", value) if isinstance(value, str) else ():
            if name not in trail_events.NAMES:
                yield Problem((*path, *inner), unknown("placeholder", name, trail_events.NAMES))
        if isinstance(value, trail_events.Omen):
            faults = _rules((), (value.ability,), content)
            yield from (Problem((*path, *inner, "ability"), fault.message) for fault in faults)
