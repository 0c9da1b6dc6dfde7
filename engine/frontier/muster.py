"""Turning Posses and Hostile Groups into the sheets of figures (Form a Posse, Hostile Groups)."""

from collections.abc import Iterator
from itertools import count
from string import ascii_letters

from attrs import evolve

from engine.frontier.definitions.content import Content
from engine.frontier.definitions.sheets import POSSE_SIZE as POSSE_SIZE
from engine.frontier.definitions.sheets import (
    Deputy,
    Marshal,
    Posse,
    Profile,
    Promotion,
    Rank,
    Recruit,
)
from engine.frontier.definitions.world import Adventure, Quarry, Stage
from engine.frontier.state import Battle, Figure, FigureId, Setup, Sheet, Side
from engine.kernel.decisions import Seat
from engine.kernel.dice import Stream, key_from_seed

_POSSE_SIGNS = "@&"
_WARD_SIGN = "$"
_QUARRY_MARKS = "*+!"
_LONER_MARK = "!"
_MOST_SPAWN = 4
"""For each player, in one Group."""
_MOST_GROUPS = 8
_NUMERALS = "1234567890" + ascii_letters


def sheets(content: Content, setup: Setup) -> Iterator[Sheet]:
    riders = content.adventure[setup.adventure].riders_for(len(setup.posses))
    for seat, posse in enumerate(_without_doubles(content, setup, riders)):
        yield from posse_sheets(content, evolve(posse, deputies=posse.deputies[: riders - 1]), seat)
    for group, letter in letters(content, setup).items():
        if not (hostile := content.hostile[group]).lone:
            for numeral in _NUMERALS[: hostile.per_player * len(setup.posses)]:
                yield hostile_sheet(content, group, letter + numeral)


def starters(adventure: Adventure, stage: Stage, place: int, players: int) -> int | None:
    """The most figures of the Group in a place that start a Stage, or None if all of them do."""
    if place >= stage.groups or 0 < len(stage.figures) <= place:
        return 0
    if not stage.figures:
        return None
    return adventure.scaled(stage.figures[place], players)


def letters(content: Content, setup: Setup) -> dict[str, str]:
    """What each Group's ids begin with: its sheet's letter, unless that is taken."""
    found: dict[str, str] = {}
    for group in setup.groups:
        choices = content.hostile[group].letter + ascii_letters
        found[group] = next(letter for letter in choices if letter not in found.values())
    return found


def loner_sheet(content: Content, setup: Setup, group: str) -> Sheet:
    return hostile_sheet(content, group, letters(content, setup)[group] + _LONER_MARK)


def hostile_sheet(content: Content, group: str, name: FigureId) -> Sheet:
    hostile = content.hostile[group]
    return Sheet(
        id=name,
        name=hostile.name,
        side=Side.HOSTILE,
        entry=group,
        part="loner" if hostile.lone else "regular",
        size=hostile.size,
        profile=hostile.profile,
        abilities=hostile.abilities,
    )


def _without_doubles(content: Content, setup: Setup, riders: int) -> list[Posse]:
    """The Posses with one copy of each Living Legend between them. A die settles who has it."""
    claims: dict[str, list[tuple[Seat, int]]] = {}
    for seat, posse in enumerate(setup.posses):
        for place, recruit in enumerate(posse.deputies):
            if content.deputy[recruit.discipline].grade == "legend":
                claims.setdefault(recruit.discipline, []).append((seat, place))
    stream = Stream(key_from_seed(setup.seed), "setup/legends")
    benched = set()
    for claimants in claims.values():
        # One who is too far down the roster to ride has no claim against one who would.
        riding = [claim for claim in claimants if claim[1] < riders - 1]
        benched |= set(claimants) - {stream.choice(riding or claimants)}
    return [
        evolve(
            posse,
            deputies=tuple(d for n, d in enumerate(posse.deputies) if (seat, n) not in benched),
        )
        for seat, posse in enumerate(setup.posses)
    ]


def marshal_profile(content: Content, marshal: Marshal) -> Profile:
    profile = Profile()
    for training in marshal.training:
        profile = profile.plus(content.training[training].gain)
    return profile


def promotions(deputy: Deputy, rank: Rank) -> tuple[Promotion, ...]:
    return (deputy.veteran, deputy.elite)[: ("regular", "veteran", "elite").index(rank)]


def deputy_profile(deputy: Deputy, rank: Rank) -> Profile:
    profile = deputy.profile
    for promotion in promotions(deputy, rank):
        profile = profile.plus(promotion.gain)
    return profile


def pioneer_sheet(
    content: Content,
    pioneer: Marshal | Recruit,
    name: FigureId = "",
    seat: Seat = 0,
    keepsakes: tuple[str, ...] = (),
) -> Sheet:
    if isinstance(pioneer, Marshal):
        profile, own = marshal_profile(content, pioneer), Deputy(name=pioneer.name)
        learned = [a for perk in pioneer.perks for a in content.perk[perk].abilities]
    else:
        own = content.deputy[pioneer.discipline]
        profile = deputy_profile(own, pioneer.rank)
        learned = [a for step in promotions(own, pioneer.rank) for a in step.abilities]
    sheet = Sheet(
        id=name,
        name=pioneer.name,
        side=Side.PIONEER,
        entry=pioneer.discipline if isinstance(pioneer, Recruit) else "",
        rank=pioneer.rank if isinstance(pioneer, Recruit) else "regular",
        seat=seat,
        profile=profile.plus(pioneer.past.gain),
        weapons=(*own.weapons, *pioneer.weapons),
        gear=(*own.gear, *pioneer.gear),
        abilities=(*own.abilities, *learned, *pioneer.past.abilities),
        spent=pioneer.past.spent,
        wounds=pioneer.past.wounds,
    )
    talents = pioneer.talents if isinstance(pioneer, Recruit) else ()
    return with_pieces(content, sheet, talents, keepsakes)


def with_pieces(
    content: Content, sheet: Sheet, talents: tuple[str, ...], keepsakes: tuple[str, ...] = ()
) -> Sheet:
    """A sheet with all that some Talents and Keepsakes give. No ability is given twice."""
    pieces = [*(content.talent[t] for t in talents), *(content.keepsake[k] for k in keepsakes)]
    profile, abilities = sheet.profile, sheet.abilities
    for piece in pieces:
        profile = profile.plus(piece.gain)
        abilities += tuple(name for name in piece.abilities if name not in abilities)
    return evolve(sheet, profile=profile, abilities=abilities, talents=talents, keepsakes=keepsakes)


def pioneer_id(seat: Seat, place: int) -> FigureId:
    """The Marshal's place is 0."""
    return _POSSE_SIGNS[seat] + _NUMERALS[place]


def posse_sheets(content: Content, posse: Posse, seat: Seat) -> list[Sheet]:
    """The Marshal, the first six Deputies, and then their familiars."""
    ids = (pioneer_id(seat, place) for place in count())
    riders: list[Marshal | Recruit] = [posse.marshal, *posse.deputies[: POSSE_SIZE - 1]]
    result = [pioneer_sheet(content, rider, next(ids), seat, posse.keepsakes) for rider in riders]
    for handler in result[1:]:
        for entry in content.deputy[handler.entry].familiars:
            result.append(familiar_sheet(content, entry, next(ids), seat, handler.id))
    return result


def familiar_sheet(
    content: Content, entry: str, name: FigureId, seat: Seat, handler: FigureId = ""
) -> Sheet:
    """A familiar's sheet. One with no handler is an ally or a ward of the Adventure."""
    familiar = content.familiar[entry]
    return Sheet(
        id=name,
        name=familiar.name,
        side=Side.PIONEER,
        entry=entry,
        part="regular" if handler else "ward" if familiar.ward else "ally",
        seat=seat,
        handler=handler,
        size=familiar.size,
        profile=familiar.profile,
        weapons=familiar.weapons,
        abilities=familiar.abilities,
    )


def company_sheet(battle: Battle, entry: str, seat: Seat) -> Sheet | None:
    """A new ally or ward, or None if there is no id left for one."""
    sign = _WARD_SIGN if battle.content.familiar[entry].ward else _POSSE_SIGNS[seat]
    name = next((sign + n for n in _NUMERALS if sign + n not in battle.figures), None)
    return familiar_sheet(battle.content, entry, name, seat) if name else None


def has_place_for(battle: Battle, group: str) -> bool:
    """Whether one more Hostile of a sheet may take the field."""
    present = (f for f in battle.hostiles if f.sheet.entry == group and f.sheet.part != "spawn")
    if battle.content.hostile[group].lone and any(present):
        return False
    return len({group, *battle.groups}) <= _MOST_GROUPS


def _letter(battle: Battle, group: str) -> str:
    """What a Group's ids begin with, even if it is not one of the set-up's."""
    found = letters(battle.content, battle.setup)
    for figure in battle.figures.values():
        if figure.side is Side.HOSTILE:
            found[figure.sheet.first_entry or figure.sheet.entry] = figure.id[0]
    choices = battle.content.hostile[group].letter + ascii_letters
    return found.get(group) or next(each for each in choices if each not in found.values())


def summoned_sheet(battle: Battle, group: str) -> Sheet | None:
    """A summoned Hostile's sheet, or None if there are as many as there may be."""
    hostile, letter = battle.content.hostile[group], _letter(battle, group)
    if not has_place_for(battle, group):
        return None
    marks = _LONER_MARK if hostile.lone else _spawn_numerals(battle, group)
    for name in (letter + mark for mark in marks):
        old = battle.figures.get(name)
        if old is None or not (old.on_board or old.sheet.part == "quarry"):
            sheet = hostile_sheet(battle.content, group, name)
            return sheet if hostile.lone else evolve(sheet, part="spawn")
    return None


def _spawn_numerals(battle: Battle, group: str) -> str:
    players = len(battle.seats)
    first = battle.content.hostile[group].per_player * players
    return _NUMERALS[first : first + _MOST_SPAWN * players]


def changed_sheet(content: Content, old: Sheet, group: str) -> Sheet:
    """What a Hostile is once it has become another. Quarry is still quarry."""
    new = hostile_sheet(content, group, old.id)
    new = evolve(new, first_entry=old.first_entry or old.entry)
    if old.part == "quarry":
        return evolve(new, part="quarry")
    return evolve(new, part="spawn") if new.part == "regular" else new


def _quarry_group(battle: Battle, quarry: Quarry) -> str | None:
    listed = ((name, battle.content.hostile[name]) for name in battle.adventure.hostiles)
    namesakes = [name for name, sheet in listed if sheet.lone and sheet.name == quarry.name]
    groups = namesakes or battle.common_groups[: quarry.group]
    return quarry.hostile or (groups[-1] if groups else None)


def quarry_sheet(battle: Battle, quarry: Quarry, number: int) -> Sheet | None:
    """None if there is no Group to make it from."""
    if (group := _quarry_group(battle, quarry)) is None:
        return None
    kin = hostile_sheet(battle.content, group, _letter(battle, group))
    health = battle.adventure.scaled(quarry.gain.health, len(battle.seats))
    gain = evolve(quarry.gain, health=health, moxie=0)
    return evolve(
        kin,
        id=kin.id[0] + _QUARRY_MARKS[number],
        name=quarry.name,
        part="quarry",
        size=quarry.size or kin.size,
        profile=kin.profile.plus(gain),
        abilities=(*kin.abilities, *quarry.abilities),
    )


def spawn_sheet(battle: Battle, parent: Figure, name: str, health: int) -> Sheet | None:
    """A new spawn's sheet, or None if the Group has as many as it may.

    A Nixed one's id is used again.
    """
    sheet = battle.hostile_sheet(parent)
    for numeral in _spawn_numerals(battle, parent.sheet.first_entry or parent.sheet.entry):
        old = battle.figures.get(parent.id[0] + numeral)
        if old is None or not (old.on_board or old.id == parent.id):
            profile = evolve(sheet.profile, health=health, armor=0, shield=0, special=0)
            return evolve(
                parent.sheet,
                id=parent.id[0] + numeral,
                name=name,
                part="spawn",
                size=1,
                profile=profile,
                abilities=(),
            )
    return None


def prop_id(number: int) -> FigureId:
    return f"#{number}"


def prop_sheet(content: Content, entry: str, number: int, terrain: str = "") -> Sheet:
    prop = content.prop[entry]
    profile = Profile(speed=0, armor=prop.armor, shield=prop.shield, health=max(prop.structure, 1))
    return Sheet(
        id=prop_id(number),
        name=prop.name,
        side=Side.PROP,
        entry=entry,
        terrain=terrain,
        profile=profile,
        abilities=prop.abilities,
    )
