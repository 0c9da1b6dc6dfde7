"""How each event changes a battle."""

from itertools import pairwise
from typing import Any

from engine.board.board import Board
from engine.board.cells import area_of, distance
from engine.kernel.decisions import NOBODY
from engine.kernel.derived import fast_evolve
from engine.kernel.events import Conceded
from engine.kernel.reducing import Reducer
from engine.salvage import events as ev
from engine.salvage import mustering
from engine.salvage.state import DOWN, LOCK, Battle, Deed, Loot, Phase, Turn, Veil
from engine.skirmish import events as shared
from engine.skirmish.events import on_board
from engine.skirmish.state import NOWHERE, FigureId

REDUCER = Reducer[Battle](shared.REDUCER)

_PLAYED = (Phase.PREPARATION, Phase.CAPTAIN, Phase.FIRST_MATE, Phase.SOLDIER)
_WILLED = ("move", "run", "jump", "power_move")
_FLAGS = {"stun": "stunned", "poison": "poisoned"}


def _turn(battle: Battle, figure: FigureId, **changes: Any) -> Battle:
    return battle.changed(figure, turn=battle.figures[figure].turn._replace(**changes))


def _token(battle: Battle, number: int, **changes: Any) -> Battle:
    loot = list(battle.loot)
    loot[number] = loot[number]._replace(**changes)
    return fast_evolve(battle, loot=tuple(loot))


@REDUCER.to
def homes_chosen(battle: Battle, event: ev.HomesChosen) -> Battle:
    return fast_evolve(battle, order=event.order, homes=event.homes)


@REDUCER.to
def round_begun(battle: Battle, event: shared.RoundBegun) -> Battle:
    figures = {name: fast_evolve(each, turn=Turn()) for name, each in battle.figures.items()}
    return fast_evolve(battle, round=event.number, figures=figures)


@REDUCER.to
def initiative_set(battle: Battle, event: ev.InitiativeSet) -> Battle:
    return fast_evolve(battle, order=event.order, faces=event.faces)


@REDUCER.to
def phase_begun(battle: Battle, event: ev.PhaseBegun) -> Battle:
    return fast_evolve(
        battle, phase=event.phase, waiting=battle.order if event.phase in _PLAYED else ()
    )


@REDUCER.to
def part_begun(battle: Battle, event: ev.PartBegun) -> Battle:
    return fast_evolve(battle, followers=event.followers, activated=())


@REDUCER.to
def passed(battle: Battle, event: ev.Passed) -> Battle:
    waiting = tuple(seat for seat in battle.waiting if seat != event.seat)
    return fast_evolve(battle, waiting=waiting, followers=None, rallied=(), activated=(), group="")


@REDUCER.to
def grouped(battle: Battle, event: ev.Grouped) -> Battle:
    return fast_evolve(battle, group=event.stage)


@REDUCER.to
def rallied(battle: Battle, event: ev.Rallied) -> Battle:
    return fast_evolve(battle, rallied=(*battle.rallied, event.figure))


@REDUCER.to
def activated(battle: Battle, event: ev.Activated) -> Battle:
    dazed = battle.figures[event.figure].stunned
    battle = _turn(battle, event.figure, begun=True, actions=event.actions, dazed=dazed)
    return fast_evolve(battle, activated=(*battle.activated, event.figure))


@REDUCER.to
def actions_changed(battle: Battle, event: ev.ActionsChanged) -> Battle:
    return _turn(battle, event.figure, actions=event.actions)


@REDUCER.to
def spent(battle: Battle, event: ev.Spent) -> Battle:
    turn = battle.figures[event.figure].turn
    deed = {"taken": turn.taken + 1, "deeds": turn.deeds + 1}
    changes: dict[str, Any] = {"power_move": ""}
    match event.on:
        case "move":
            changes |= {"taken": turn.taken + 1, "moves": turn.moves + 1, "odd": event.odd}
        case "either":
            changes |= {"taken": turn.taken + 1}
        case "action":
            changes |= deed
        case "power":
            changes |= {"powered": True, **({} if turn.power_move == "made" else deed)}
        case "free_power":
            changes = {"powered": True}
        case "power_move" if not turn.power_move:
            changes = {"power_move": "made", **deed}
        case "everything":
            changes |= {"taken": turn.actions}
    return _turn(battle, event.figure, **changes)


@REDUCER.to
def finished(battle: Battle, event: ev.Finished) -> Battle:
    figure = battle.figures[event.figure]
    turn = figure.turn._replace(begun=True, over=True, charged=False, startled=(), power_move="")
    return battle.changed(figure.id, turn=turn)


@REDUCER.to
def moved(battle: Battle, event: shared.Moved) -> Battle:
    figure = battle.figures[event.figure]
    at = on_board(battle, event.path[-1])
    if event.how not in _WILLED:
        return battle.changed(figure.id, at=at)
    steps = list(pairwise((figure.at, *event.path)))
    parted = tuple(
        other.id
        for other in map(battle.figures.__getitem__, figure.parted)
        if all(distance(b, other.at) >= distance(a, other.at) for a, b in steps)
    )
    return battle.changed(figure.id, at=at, turn=figure.turn._replace(moved=True), parted=parted)


@REDUCER.to
def attacked(battle: Battle, event: shared.Attacked) -> Battle:
    shot = event.odds.checks and event.odds.checks[0].purpose == "shoot"
    return _turn(battle, event.figure, fired=True) if shot else battle


@REDUCER.to
def lobbed(battle: Battle, event: ev.Lobbed) -> Battle:
    return _turn(battle, event.figure, fired=True)


@REDUCER.to
def removed(battle: Battle, event: shared.Removed) -> Battle:
    figure, down = battle.figures[event.figure], event.fate == DOWN
    turn = figure.turn._replace(over=figure.turn.begun)
    ailing = {"stunned": False, "poisoned": False} if down else {}
    return battle.changed(
        figure.id, at=NOWHERE, fate=event.fate, downs=figure.downs + down, turn=turn, **ailing
    )


@REDUCER.to
def engaged(battle: Battle, event: ev.Engaged) -> Battle:
    turn = battle.figures[event.figure].turn
    if not turn.begun or turn.over:
        return battle
    startled = (*turn.startled, *([event.target] if event.startled else []))
    return _turn(battle, event.figure, charged=True, startled=startled)


@REDUCER.to
def parted(battle: Battle, event: ev.Parted) -> Battle:
    for one, other in ((event.figure, event.target), (event.target, event.figure)):
        battle = battle.changed(one, parted=(*battle.figures[one].parted[-7:], other))
    return battle


@REDUCER.to
def surprised(battle: Battle, event: ev.Surprised) -> Battle:
    before = battle.figures[event.figure].turn.surprised
    return _turn(battle, event.figure, surprised=(*before, event.target))


@REDUCER.to
def rerolled(battle: Battle, event: ev.Rerolled) -> Battle:
    spender = battle.figures[event.figure].seat if event.balancing else NOBODY
    return fast_evolve(
        battle, rerolls=tuple(n - (s == spender) for s, n in enumerate(battle.rerolls))
    )


@REDUCER.to
def hurt(battle: Battle, event: ev.Hurt) -> Battle:
    health = max(0, battle.figures[event.figure].health - event.amount)
    return battle.changed(event.figure, health=health, patched=False)


@REDUCER.to
def healed(battle: Battle, event: ev.Healed) -> Battle:
    figure = battle.figures[event.figure]
    turn = figure.turn._replace(treated=(*figure.turn.treated, event.using))
    return battle.changed(figure.id, health=figure.health + event.amount, turn=turn)


@REDUCER.to
def absorbed(battle: Battle, event: ev.Absorbed) -> Battle:
    conditions = tuple(
        each._replace(absorbs=max(0, each.absorbs - event.amount))
        if each.id == event.using
        else each
        for each in battle.figures[event.figure].conditions
    )
    return battle.changed(event.figure, conditions=conditions)


@REDUCER.to
def afflicted(battle: Battle, event: ev.Afflicted) -> Battle:
    flag = _FLAGS.get(event.ailment)
    return battle.changed(event.figure, **{flag: True}) if flag else battle


@REDUCER.to
def recovered(battle: Battle, event: ev.Recovered) -> Battle:
    flag = _FLAGS.get(event.ailment)
    return battle.changed(event.figure, **({flag: False} if flag else {"patched": True}))


@REDUCER.to
def bestowed(battle: Battle, event: ev.Bestowed) -> Battle:
    new = mustering.lasting(battle.content, event.condition, event.source, event.by, event.strength)
    others = (each for each in battle.figures[event.figure].conditions if each.id != new.id)
    return battle.changed(event.figure, conditions=(*others, new))


@REDUCER.to
def lapsed(battle: Battle, event: ev.Lapsed) -> Battle:
    had = battle.figures[event.figure].conditions
    return battle.changed(event.figure, conditions=tuple(c for c in had if c.id != event.condition))


@REDUCER.to
def jammed(battle: Battle, event: ev.Jammed) -> Battle:
    return battle.changed(event.figure, jammed=(*battle.figures[event.figure].jammed, event.weapon))


def _without(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    at = names.index(name) if name in names else len(names)
    return names[:at] + names[at + 1 :]


@REDUCER.to
def cleared(battle: Battle, event: ev.Cleared) -> Battle:
    left = _without(battle.figures[event.figure].jammed, event.weapon)
    return _turn(battle.changed(event.figure, jammed=left), event.figure, cleared=True)


@REDUCER.to
def gear_used(battle: Battle, event: ev.GearUsed) -> Battle:
    return battle.changed(event.figure, used=(*battle.figures[event.figure].used, event.gear))


@REDUCER.to
def gear_lost(battle: Battle, event: ev.GearLost) -> Battle:
    figure = battle.figures[event.figure]
    names = [each.id for each in figure.gear]
    at = names.index(event.gear) if event.gear in names else len(names)
    return battle.changed(
        figure.id,
        gear=figure.gear[:at] + figure.gear[at + 1 :],
        jammed=_without(figure.jammed, event.gear),
        broken=(*figure.broken, *([event.gear] if event.for_good else [])),
    )


@REDUCER.to
def power_tried(battle: Battle, event: ev.PowerTried) -> Battle:
    if battle.phase is not Phase.PREPARATION:
        return battle
    return battle.changed(event.figure, tried=(*battle.figures[event.figure].tried, event.power))


@REDUCER.to
def power_settled(battle: Battle, event: ev.PowerSettled) -> Battle:
    return _turn(battle, event.figure, power_move="due") if event.power_move else battle


@REDUCER.to
def arrived(battle: Battle, event: ev.Arrived) -> Battle:
    seat = battle.figures[event.master].seat if event.master else NOBODY
    new = mustering.creature(battle.content, event.creature, event.figure, seat)
    health = max(1, new.health - event.damage)
    new = fast_evolve(new, at=on_board(battle, event.at), master=event.master, health=health)
    placed = [(event.placed_by, event.creature)] if event.placed_by != NOBODY else []
    return fast_evolve(battle.with_figure(new), placed=(*battle.placed, *placed))


@REDUCER.to
def turned(battle: Battle, event: ev.Turned) -> Battle:
    home = event.seat if event.for_good else battle.figures[event.figure].home
    return battle.changed(event.figure, seat=event.seat, home=home)


@REDUCER.to
def gripped(battle: Battle, event: ev.Gripped) -> Battle:
    seat = NOBODY if event.rider else battle.figures[event.figure].home
    return battle.changed(event.figure, rider=event.rider, seat=seat)


@REDUCER.to
def picked(battle: Battle, event: ev.Picked) -> Battle:
    return battle.changed(event.figure, picked_in=battle.round)


@REDUCER.to
def loot_placed(battle: Battle, event: ev.LootPlaced) -> Battle:
    token = Loot(event.loot, on_board(battle, event.at), event.by, event.hidden)
    return fast_evolve(battle, loot=(*battle.loot, token))


@REDUCER.to
def loot_found(battle: Battle, event: ev.LootFound) -> Battle:
    lock, at = LOCK * (event.loot == "data"), on_board(battle, event.at)
    return _token(battle, event.token, kind=event.loot, at=at, hidden=False, lock=lock)


@REDUCER.to
def unlocked(battle: Battle, event: ev.Unlocked) -> Battle:
    return fast_evolve(_token(battle, event.token, lock=0), unlocks=battle.unlocks + 1)


@REDUCER.to
def unlock_answered(battle: Battle, event: ev.UnlockAnswered) -> Battle:
    return fast_evolve(battle, unlocks=battle.unlocks - 1)


@REDUCER.to
def tampered(battle: Battle, event: ev.Tampered) -> Battle:
    return _token(battle, event.token, lock=event.lock, weightless=event.weightless)


@REDUCER.to
def picked_up(battle: Battle, event: ev.PickedUp) -> Battle:
    carrier = battle.figures[event.figure].id
    return _token(battle, event.token, at=NOWHERE, carrier=carrier, lifted=True)


@REDUCER.to
def loot_moved(battle: Battle, event: ev.LootMoved) -> Battle:
    return _token(battle, event.token, at=on_board(battle, event.at), carrier="")


@REDUCER.to
def secured(battle: Battle, event: ev.Secured) -> Battle:
    return _token(battle, event.token, at=NOWHERE, carrier="", secured_by=event.seat)


@REDUCER.to
def conceded(battle: Battle, event: Conceded) -> Battle:
    """Ruling: a crew that is left alone secures what it carries, as if the other had walked off."""
    after = shared.conceded(battle, event)
    assert isinstance(after, Battle)
    for name, token in battle.carried.items():
        if after.outcome and (seat := battle.figures[name].seat) in after.outcome.winners:
            after = secured(after, ev.Secured(seat, token))
    return after


@REDUCER.to
def earned(battle: Battle, event: ev.Earned) -> Battle:
    deed = Deed(event.seat, event.deed, event.experience, event.credits)
    return fast_evolve(battle, deeds=(*battle.deeds, deed))


@REDUCER.to
def veil_raised(battle: Battle, event: ev.VeilRaised) -> Battle:
    area = area_of(on_board(battle, cell) for cell in event.cells)
    veil = Veil(event.name, area, event.solid, event.clears, event.from_turn, event.power)
    return fast_evolve(battle, veils=(*battle.veils, veil))


@REDUCER.to
def veil_lifted(battle: Battle, event: ev.VeilLifted) -> Battle:
    return fast_evolve(
        battle, veils=battle.veils[: event.number] + battle.veils[event.number + 1 :]
    )


@REDUCER.to
def reshaped(battle: Battle, event: ev.Reshaped) -> Battle:
    layout = battle.board.layout
    for cell in event.cells:
        layout = layout.with_terrain(on_board(battle, cell), event.terrain)
    return fast_evolve(battle, board=Board(layout, battle.content.terrain))


@REDUCER.to
def flagged(battle: Battle, event: ev.Flagged) -> Battle:
    return fast_evolve(battle, flags=tuple(dict.fromkeys((*battle.flags, event.name))))


@REDUCER.to
def timer_set(battle: Battle, event: ev.TimerSet) -> Battle:
    others = tuple(each for each in battle.timers if each[0] != event.name)
    own = () if event.turn is None else ((event.name, event.turn),)
    return fast_evolve(battle, timers=others + own)


@REDUCER.to
def lights_changed(battle: Battle, event: ev.LightsChanged) -> Battle:
    return fast_evolve(battle, darkness=event.sight)
