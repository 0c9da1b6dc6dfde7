"""A battle's figures and props, made from its crews and its scenario."""

from collections.abc import Iterator

import attrs

from engine.board.board import Board
from engine.board.cells import Cell
from engine.heroes.definitions.content import Content
from engine.heroes.definitions.crews import Member
from engine.heroes.kit import kit_of
from engine.heroes.state import Battle, Figure, Purse, Setup
from engine.kernel.decisions import Seat
from engine.kernel.derived import evolve
from engine.skirmish.state import NOWHERE, FigureId, Token, figure_id


def start(content: Content, setup: Setup) -> Battle:
    board, sides = Board(setup.layout, content.terrain), len(setup.forces)
    battle = Battle(
        content=content,
        setup=setup,
        board=board,
        site=board,
        figures={},
        hands=((),) * sides,
        plans=("",) * sides,
        purses=(Purse(),) * sides,
    )
    for seat in battle.seats:
        for figure in _roster(battle, seat):
            battle = battle.with_figure(figure)
        for gunner in battle.force(seat):
            if gunner.team_gun:
                battle = _helped(battle, gunner)
    return _with_props(battle)


def with_side_traits(battle: Battle, seat: Seat, member: Member) -> Member:
    """A sheet with what its crew and its part give everyone. Hired hands are not of the crew."""
    part = battle.part(seat)
    of_crew = () if member.hired else battle.crew_trait(seat).traits
    traits = (*member.traits, *of_crew, *(part.traits if part else ()))
    return attrs.evolve(member, traits=tuple(dict.fromkeys(traits))[:40])


def figure_of(
    content: Content, name: FigureId, seat: Seat, sheet: Member, group: FigureId
) -> Figure:
    kit = kit_of(content, sheet)
    figure = Figure(
        id=name,
        seat=seat,
        owner=seat,
        name=sheet.name,
        sheet=sheet,
        kit=kit,
        group=group,
        in_hand=next(iter(kit.carried), ""),
        marks=frozenset(["mounted"] if "mounted" in kit.knacks else []),
    )
    wounds = sheet.wounds + kit.total("starting_wounds")
    return evolve(figure, wounds=max(0, min(wounds, figure.most_wounds - 1)))


def _roster(battle: Battle, seat: Seat) -> Iterator[Figure]:
    place = 0
    for number, member in enumerate(battle.setup.forces[seat].members):
        sheet, group = with_side_traits(battle, seat, member), figure_id(seat, place)
        for _ in range(battle.content.role[member.role].figures):
            figure = figure_of(battle.content, figure_id(seat, place), seat, sheet, group)
            yield evolve(figure, member=number)
            place += 1


def _free_hands(battle: Battle, seat: Seat) -> list[Figure]:
    """Those in no team, from the bottom of the roster up, and Regulars first."""
    force = battle.force(seat)
    busy = {each.serves for each in force} | {each.carrier for each in battle.tokens.values()}
    free = [f for f in reversed(force) if not (f.serves or f.id in busy or f.team_gun)]
    return sorted(free, key=lambda each: each.kit.role.slot != "regular")


def _helped(battle: Battle, figure: Figure) -> Battle:
    for mate in _free_hands(battle, figure.seat):
        if mate.id != figure.id and mate.kit.role.slot == "regular":
            return battle.changed(mate.id, serves=figure.id, group=figure.group)
    return battle


def _with_props(battle: Battle) -> Battle:
    def added(sort: str, at: Cell = NOWHERE, carrier: FigureId = "") -> Battle:
        token = Token(f"prop_{len(battle.tokens) + 1}", sort, at, carrier)
        unsearched = battle.unsearched if carrier else (*battle.unsearched, token.id)
        return evolve(battle, tokens={**battle.tokens, token.id: token}, unsearched=unsearched)

    for name, prop in battle.scenario.props.items():
        for seat in [each for each in battle.seats if battle.part_id(each) == prop.starts_with][:1]:
            for bearer in (_free_hands(battle, seat) or battle.force(seat))[:1]:
                battle = added(name, carrier=bearer.id)
                battle = _helped(battle, bearer) if prop.team else battle
        for zone in prop.among:
            battle = added(name, zone.centre)
    return battle
