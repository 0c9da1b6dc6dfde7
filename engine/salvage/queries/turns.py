"""Who can activate, and what actions they have left (Phases, Activation)."""

from engine.kernel.decisions import NOBODY, Seat
from engine.kernel.derived import fast_evolve
from engine.salvage.queries import sight, sites, stats
from engine.salvage.state import Battle, Figure, Phase
from engine.skirmish.definitions import total
from engine.skirmish.state import FigureId, figure_id

FOLLOWING = 3
OFFICERS_PHASES = (Phase.CAPTAIN, Phase.FIRST_MATE)


def actions(figure: Figure) -> int:
    """What it would have if it activated now."""
    if figure.grants & {"stalled", "inert"}:
        return 0
    count = (1 if figure.wounded or figure.poisoned else 2) + total(stats.boosts(figure, "actions"))
    return max(0, min(count, 1 if figure.stunned else 4))


def begun(figure: Figure) -> Figure:
    """As it is once it has activated, if no roll for that goes wrong."""
    if figure.turn.begun:
        return figure
    turn = figure.turn._replace(begun=True, actions=actions(figure), dazed=figure.stunned)
    return fast_evolve(figure, turn=turn, stunned=False)


def is_tested(battle: Battle, figure: Figure) -> bool:
    """Whether the ground that it stands on makes it roll when it activates."""
    stranded = "aquatic" in figure.grants and battle.board.terrain(figure.at).water == "none"
    burning = battle.board.terrain(figure.at).burns and sites.lava(battle, figure)
    return not figure.turn.begun and bool(stranded or burning or stats.is_swimming(battle, figure))


def left(figure: Figure) -> int:
    return 0 if figure.turn.over else max(0, figure.turn.actions - figure.turn.taken)


def can_act(figure: Figure) -> bool:
    """Whether it has an action for anything but a move. Of two or more, one must be a move."""
    return left(figure) > 0 and figure.turn.deeds < max(1, figure.turn.actions - 1)


def officer(battle: Battle, seat: Seat) -> Figure | None:
    """Whose phase it is, if that officer is there to lead it."""
    if battle.phase not in OFFICERS_PHASES:
        return None
    figure = battle.figures.get(figure_id(seat, OFFICERS_PHASES.index(battle.phase)))
    return figure if figure and figure.on_board and figure.seat == seat else None


def followers(battle: Battle, seat: Seat) -> tuple[FigureId, ...]:
    """The soldiers who could activate with the officer, if its part began now."""
    leader = officer(battle, seat)

    def follows(soldier: Figure, leader: Figure) -> bool:
        if any("guided" in c.condition.grants and c.by == leader.id for c in soldier.conditions):
            return True
        near = sight.gap(battle, leader.at, soldier.at) <= FOLLOWING
        return near and sight.is_visible(battle, leader.at, soldier.at)

    waiting = (each for each in battle.friends(seat) if not (each.is_officer or each.turn.begun))
    return tuple(each.id for each in waiting if leader and follows(each, leader))


def active(battle: Battle, seat: Seat) -> list[Figure]:
    return [each for each in battle.friends(seat) if each.active]


def may_begin(battle: Battle, seat: Seat) -> list[Figure]:
    """Who could activate in this part, once whoever is active has finished."""
    waiting = [each for each in battle.friends(seat) if not each.turn.begun]
    if battle.phase is Phase.SOLDIER:
        return waiting
    leader, group = officer(battle, seat), battle.followers or ()
    led = sum(name in group and name not in battle.rallied for name in battle.activated)
    room = leader is not None and led < stats.limit(leader, "followers")
    joining = battle.group != "acting"
    return [
        each
        for each in waiting
        if each.id in battle.rallied
        or (joining and (each is leader or (room and each.id in group)))
    ]


def creatures(battle: Battle) -> list[Figure]:
    """The creatures that have yet to act."""
    wild = battle.friends(NOBODY)
    return [each for each in wild if not each.turn.begun and "inert" not in each.grants]


def crews_left(battle: Battle) -> list[Seat]:
    homes = {each.home for each in battle.present}
    return [seat for seat in battle.seats if seat in homes]
