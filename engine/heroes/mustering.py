"""A battle's figures and props, made from its crews and its scenario."""

from collections.abc import Iterator

import attrs

from engine.board.board import Board
from engine.heroes.definitions.content import Content
from engine.heroes.definitions.crews import Member
from engine.heroes.kit import kit_of
from engine.heroes.state import Battle, Figure, RenownTally, Setup
from engine.kernel.decisions import Seat
from engine.kernel.derived import fast_evolve
from engine.skirmish.state import FigureId, Token, figure_id


def start(content: Content, setup: Setup) -> Battle:
    board, sides = Board(setup.layout, content.terrain), len(setup.forces)
    props = content.scenario[setup.scenario].props
    standing = [(name, zone.centre) for name, prop in props.items() for zone in prop.among]
    tokens = [Token(prop_id(place), *each) for place, each in enumerate(standing)]
    battle = Battle(
        content=content,
        setup=setup,
        board=board,
        site=board,
        figures={},
        tokens={each.id: each for each in tokens},
        unsearched=tuple(each.id for each in tokens),
        hands=((),) * sides,
        plans=("",) * sides,
        tallies=(RenownTally(),) * sides,
    )
    for seat in battle.seats:
        for figure in _roster(battle, seat):
            battle = battle.with_figure(figure)
    return battle


def prop_id(place: int) -> str:
    return f"prop_{place + 1}"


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
    return fast_evolve(figure, wounds=max(0, min(wounds, figure.most_wounds - 1)))


def _roster(battle: Battle, seat: Seat) -> Iterator[Figure]:
    place = 0
    for number, member in enumerate(battle.setup.forces[seat].members):
        sheet, group = with_side_traits(battle, seat, member), figure_id(seat, place)
        for _ in range(battle.content.role[member.role].figures):
            figure = figure_of(battle.content, figure_id(seat, place), seat, sheet, group)
            yield fast_evolve(figure, member=number)
            place += 1
