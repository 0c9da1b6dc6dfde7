"""Mustering, placing figures, and those who join later (Crew Traits, Gear, Scenarios)."""

from collections.abc import Sequence

import attrs

from engine.board.cells import Area, Cell, cells, disc, distance, first, holds, nearest
from engine.heroes import crews, maps
from engine.heroes import events as ev
from engine.heroes.definitions import effects as fx
from engine.heroes.definitions.crews import Member
from engine.heroes.mustering import with_side_traits
from engine.heroes.orders import Placing
from engine.heroes.queries import ground, moves, uses
from engine.heroes.queries.checks import D10
from engine.heroes.rules import asking, duties, moving, triggers
from engine.heroes.state import Battle, Figure, Phase
from engine.kernel.decisions import Seat
from engine.kernel.rules import Rule, Table, Throw, ask, throw
from engine.skirmish.decisions import Place
from engine.skirmish.events import Deployed, Placed, Removed
from engine.skirmish.rolling import roll_off
from engine.skirmish.state import MOST_FIGURES, FigureId, figure_id

_GEAR_ROLLS = 5


def muster(table: Table[Battle]) -> Rule[None]:
    """What is rolled for before the game, and then the roll-off for placing figures."""
    for seat in table.state.seats:
        trait, first_figure = table.state.crew_trait(seat), table.state.force(seat)[0].id
        if trait.relief:
            comes = (yield from asking.d10("relief", "", trait.relief_needs)) >= trait.relief_needs
            yield ev.Tested(first_figure, "relief", comes)
            if comes:
                reliefs = {each.name: each for each in trait.relief}
                name = yield from asking.choose(table, first_figure, "relief", list(reliefs))
                for member in reliefs[name].members:
                    yield from join(table, seat, _figures_of(table.state, member), of_crew=True)
        if trait.gear_from:
            crew = [each.id for each in table.state.force(seat)]
            yield from find_gear(table, crew, trait.gear_from)
        for figure in table.state.force(seat):
            # Gear that has just been found gets its turn as well.
            done = set[str]()
            while fresh := [
                name
                for name, _ in table.state.figures[figure.id].kit.triggered("mustered")
                if name not in done
            ]:
                done.add(fresh[0])
                yield from triggers.invoke(table, triggers.Moment(figure.id), fresh[0])
            yield from count_rounds(table, figure.id)
        yield from duties.assign(table, seat)
    order, left = [], list(table.state.seats)
    while left:
        order.append((yield from roll_off({each: Throw(1, D10, "roll_off") for each in left})))
        left.remove(order[-1])
    yield ev.OrderSet(tuple(order))
    yield ev.PhaseBegun(Phase.DEPLOYMENT)


def count_rounds(table: Table[Battle], figure: FigureId) -> Rule[None]:
    who = table.state.figures[figure]
    for name, gun in who.kit.guns.items():
        if gun.counted and name not in who.rounds:
            yield ev.RoundsSet(figure, name, ((yield from asking.d10("rounds", figure)) + 1) // 2)


def find_gear(table: Table[Battle], takers: Sequence[FigureId], name: str) -> Rule[None]:
    """A piece that every taker has already is rolled again, a few times."""
    gear_table, figures = table.state.content.gear_table[name], table.state.figures
    for _ in range(_GEAR_ROLLS):
        gear = gear_table.result(sum((yield from throw(Throw(2, D10, "gear", takers[0])))))
        if gear is None:
            all_gear = [row.gear for row in gear_table.rows]
            gear = yield from asking.choose(table, takers[0], "gear", all_gear)
        if lacking := [each for each in takers if gear not in figures[each].sheet.gear]:
            break
    else:
        return
    figure = yield from asking.choose(table, takers[0], "bearer", lacking, gear)
    sheet = table.state.figures[figure].sheet
    yield ev.Refitted(figure, attrs.evolve(sheet, gear=(*sheet.gear, gear)[-20:]), gear)


def deploy(table: Table[Battle]) -> Rule[None]:
    """The sides take turns to place a figure. Each is set down first where it might do well."""
    battle = table.state
    left = {s: [f for f in battle.force(s) if not (f.on_board or f.fate)] for s in battle.order}
    turns = [seat for seat in battle.order if left[seat]]
    if not turns:
        yield from (Deployed(seat) for seat in battle.order if seat not in battle.deployed)
        for figure in battle.present:
            yield from triggers.fire(table, figure.id, "deployed")
        yield ev.PhaseBegun(Phase.DEAL)
        return
    seat = min(turns, key=lambda each: len(battle.friends(each)))
    figure = min(left[seat], key=lambda each: bool(each.serves))
    zone = maps.deployment(battle, seat)
    if (cell := _suggestion(battle, figure, zone)) is None:
        yield Removed(figure.id, "left")
        return
    yield Placed(figure.id, cell)
    if seat not in battle.deployed and not figure.serves:
        seen = table.state.seen_by(seat)
        answer = yield from ask(Placing(battle=seen, seat=seat, zone=zone, figure=figure.id))
        yield Placed(figure.id, answer.at) if isinstance(answer, Place) else Deployed(seat)


def _suggestion(battle: Battle, figure: Figure, zone: Area) -> Cell | None:
    """A cell to start on: in cover, near where the side is wanted, and not all under one blast."""
    board, free = battle.board, ground.passable(battle.board, moves.gait(figure)) & ~battle.occupied
    if figure.serves and (leads := battle.figures[figure.serves]).on_board:
        return nearest(ground.touching(board, leads.at) & free or free, leads.at)
    friends, shelter = [each.at for each in battle.allies(figure.seat)], ground.sheltered(board)
    posts = maps.posts(battle, figure.seat)
    post = posts[len(friends) % len(posts)]

    def worth(cell: Cell) -> int:
        room = min((distance(cell, each) for each in friends), default=0)
        return 2 * holds(shelter, cell) + 2 * min(room, 3) - distance(cell, post)

    return max(cells(zone & free), key=worth, default=None) or nearest(free, post)


def _figures_of(battle: Battle, member: Member) -> list[Member]:
    return [member] * battle.content.role[member.role].figures


def join(
    table: Table[Battle], seat: Seat, sheets: Sequence[Member], of_crew: bool = False
) -> Rule[list[FigureId]]:
    """New figures on one card, as many as the side has room for."""
    mustered = sum(each.owner == seat for each in table.state.figures.values())
    names = [figure_id(seat, place) for place in range(mustered, MOST_FIGURES)][: len(sheets)]
    for name, sheet in zip(names, sheets, strict=False):
        own = with_side_traits(table.state, seat, sheet) if of_crew else sheet
        yield ev.Joined(name, seat, own, names[0])
    return names


def enter(
    table: Table[Battle], figures: Sequence[FigureId], by: FigureId, area: Area
) -> Rule[None]:
    """A figure's player says where the first goes, and the rest go as near to it as they can."""
    spot = None
    for figure in figures:
        battle = table.state
        free = battle.board.ground & ~battle.occupied & ~ground.having(battle.board, "opened")
        free &= ~moves.contact(battle, battle.figures[figure]) & ~ground.water(battle.board, "deep")
        spot = spot or (yield from asking.point(table, by, "arrive", area & free, optional=False))
        cell = nearest(area & free or free, spot or battle.figures[by].at)
        yield Placed(figure, cell) if cell else Removed(figure, "left")
        yield from count_rounds(table, figure)
    yield from moving.spot_creepers(table)


def summon(table: Table[Battle], who: Figure, effect: fx.Summon) -> Rule[None]:
    member = crews.summoned(table.state.content, effect.member, who.sheet.summons)
    if effect.guns and (
        not effect.armed_on
        or (yield from asking.d10("armed", who.id, effect.armed_on)) >= effect.armed_on
    ):
        gun = yield from asking.choose(table, who.id, "mounting", effect.guns)
        member = attrs.evolve(member, guns=(gun,))
    names = yield from join(table, who.seat, _figures_of(table.state, member))
    yield from enter(table, names, who.id, disc(who.at, effect.within))
    yield from map(ev.Finished, names)


def regrow(table: Table[Battle], figure: FigureId) -> Rule[None]:
    battle = table.state
    zone = maps.deployment(battle, battle.figures[figure].owner) & ~battle.occupied
    if home := zone & battle.board.edge or zone:
        yield ev.Restored(figure)
        yield ev.Used(figure, "regrown", quiet=True)
        yield Placed(
            figure,
            nearest(home, maps.posts(battle, battle.figures[figure].owner)[0]) or first(home),
        )


def regrow_the_wiped_out(table: Table[Battle]) -> Rule[None]:
    """A group with nobody left to set off its trait comes back all the same, if its side stands."""
    for figure in list(table.state.figures.values()):
        battle = table.state
        effects = (
            effect for _, each in figure.kit.triggered("turn_end") for effect in each.effects
        )
        if (
            any(isinstance(each, fx.Regrow) for each in effects)
            and not any(each.group == figure.group for each in battle.friends(figure.owner))
            and any(not each.kit.role.machine for each in battle.allies(figure.owner))
            and (fallen := uses.fallen(battle, figure))
        ):
            yield from regrow(table, fallen[0].id)


def allies(table: Table[Battle]) -> Rule[None]:
    """The allies that Jokers brought in the last turn come in at any edge."""
    due = table.state.allies_due
    yield ev.AlliesDue(0)
    for team in sorted(set(table.state.teams)):
        part, friends = table.state.part(team), table.state.allies(team)
        for _ in range(due) if part and part.allies and friends else ():
            assert part is not None
            names = yield from join(table, friends[0].seat, part.allies)
            yield from enter(table, names, friends[0].id, table.state.board.edge)
