"""Damage, conditions and rewards (Damage, Stun, Wounded, Toxins)."""

from engine.board.cells import Cell, nearest
from engine.kernel.decisions import NOBODY, Seat
from engine.kernel.rules import Rule, Table
from engine.salvage import events as ev
from engine.salvage.queries import sites, stats
from engine.salvage.queries.attacks import Attack
from engine.salvage.queries.stats import D20
from engine.salvage.rules.asking import die
from engine.salvage.state import DOWN, Battle, Figure
from engine.skirmish.definitions import total
from engine.skirmish.events import Placed, Removed
from engine.skirmish.odds import Check
from engine.skirmish.state import FigureId, figure_id


def strike(table: Table[Battle], attack: Attack, face: int) -> Rule[int]:
    """An attack that has landed. Returns the damage done."""
    harm, name = attack.harm, attack.target.id
    by, score = attack.attacker.id if attack.attacker else "", face + total(attack.roll.modifiers)
    yield ev.Struck(by, name, score + harm.bonus, harm.armour, face == D20)
    dealt, shielded, halved, _ = harm.stages(score, face == D20)
    left = dealt - shielded
    for each in table.state.figures[name].conditions:
        if soaked := min(each.absorbs, left):
            left -= soaked
            yield ev.Absorbed(name, each.id, soaked)
            if soaked == each.absorbs:
                yield from lapse(table, name, each.id)
    for each in table.state.figures[name].conditions:
        if each.condition.halves and harm.halved and shielded:
            yield ev.Absorbed(name, each.id, shielded - halved)
            yield from lapse(table, name, each.id)
            break
    damage = yield from hurt(table, name, halved, attack.using, by)
    if damage and attack.toxic:
        yield from poison(table, name)
    if 0 < harm.stuns_at <= damage:
        yield from stun(table, name)
    return damage


def hurt(
    table: Table[Battle],
    name: FigureId,
    amount: int,
    cause: str,
    by: FigureId = "",
    outside: bool = True,
) -> Rule[int]:
    """Hurt a figure, and return the damage that got through."""
    for gear, entry in table.state.figures[name].gear if outside else ():
        left = stats.uses_left(table.state.figures[name], gear, entry) if entry.absorbs else 0
        if soaked := min(amount, left or 0):
            amount -= soaked
            yield ev.Absorbed(name, gear, soaked)
            for _ in range(soaked):
                yield ev.GearUsed(name, gear)
    figure = table.state.figures[name]
    if amount <= 0 or not figure.health:
        return 0
    yield ev.Hurt(name, min(amount, 999), cause, by)
    if by and figure.rank == "creature":
        yield from reward(table, table.state.figures[by].seat, "hurt", figure.kind)
    if amount >= figure.health:
        yield from _go_down(table, figure, by)
    else:
        if table.state.figures[name].wounded and not figure.wounded:
            yield ev.Afflicted(name, "wound")
        yield from _lose_grip(table, name)
    return amount


def _go_down(table: Table[Battle], figure: Figure, by: FigureId) -> Rule[None]:
    yield from remove(table, figure.id, DOWN, by)
    battle = table.state
    seat = battle.figures[by].seat if by else NOBODY
    if figure.home == NOBODY and figure.rank == "creature" and seat != NOBODY:
        rewarded = yield from reward(table, seat, "kill", figure.kind)
        if not rewarded and "inert" not in figure.grants:
            yield ev.Earned(seat, "creature")
        if "bounty" in figure.grants:
            yield ev.Earned(seat, "bounty", credits=battle.content.creature[figure.kind].bounty)
    elif NOBODY not in (seat, figure.home) and seat != figure.home:
        yield ev.Earned(seat, "rival")
    for each in figure.conditions if figure.master else ():
        gear = battle.content.gear.get(each.source)
        check = Check("salvage", D20, target_number=gear.fragile + 1) if gear else None
        if gear and check and gear.fragile and (yield from die(check)) <= gear.fragile:
            yield ev.GearLost(figure_id(figure.home, 0), each.source, for_good=True)


def remove(table: Table[Battle], name: FigureId, fate: str, by: FigureId = "") -> Rule[None]:
    """Take a figure off. Its loot stays where it stood, and so does whatever had possessed it."""
    figure = table.state.figures[name]
    yield from drop(table, name)
    yield Removed(name, fate, by)
    yield from _lose_grip(table, name)
    if figure.rider:
        yield ev.Gripped(name)
        yield Placed(figure.rider, figure.at)


def _lose_grip(table: Table[Battle], rider: FigureId) -> Rule[None]:
    if "possess" not in table.state.figures[rider].grants:
        return
    for host in table.state.present:
        if host.rider == rider:
            yield ev.Gripped(host.id)
            spot = nearest(sites.free(table.state), host.at)
            if spot and table.state.figures[rider].fate != DOWN:
                yield Placed(rider, spot)


def drop(table: Table[Battle], name: FigureId, at: Cell | None = None) -> Rule[None]:
    if (number := table.state.carried.get(name)) is not None:
        yield ev.LootMoved(number, at or table.state.figures[name].at, name)


def heal(table: Table[Battle], name: FigureId, most: int, using: str = "") -> Rule[None]:
    figure = table.state.figures[name]
    if amount := min(most, figure.lost_health):
        yield ev.Healed(name, amount, using)
        if figure.poisoned and amount == figure.lost_health:
            yield ev.Recovered(name, "poison")


def stun(table: Table[Battle], name: FigureId) -> Rule[None]:
    figure = table.state.figures[name]
    if figure.on_board and not figure.stunned and "never_stunned" not in figure.grants:
        yield ev.Afflicted(name, "stun")
        yield from expire(table, name, "stun")


def poison(table: Table[Battle], name: FigureId) -> Rule[None]:
    figure = table.state.figures[name]
    if figure.on_board and not figure.poisoned and not figure.grants & {"robot", "immune_to_toxin"}:
        yield ev.Afflicted(name, "poison")


def expire(table: Table[Battle], name: FigureId, on: str) -> Rule[None]:
    for each in table.state.figures[name].conditions:
        if on in each.condition.ends_on:
            yield from lapse(table, name, each.id)


def lapse(table: Table[Battle], name: FigureId, condition: str) -> Rule[None]:
    yield ev.Lapsed(name, condition)
    figure = table.state.figures[name]
    if figure.seat != figure.home and not figure.rider and "controlled" not in figure.grants:
        yield from turn_coat(table, name, figure.home)


def turn_coat(
    table: Table[Battle], name: FigureId, seat: Seat, for_good: bool = False
) -> Rule[None]:
    if table.state.figures[name].active:
        yield ev.Finished(name)
    if seat == NOBODY:
        yield from drop(table, name)
    yield ev.Turned(name, seat, for_good)


def reward(table: Table[Battle], seat: Seat, when: str, about: str = "") -> Rule[bool]:
    """`about` is a creature or, for what is `earned`, a reward. It says if the scenario has any."""
    battle, found = table.state, False
    for name, each in battle.scenario.rewards.items():
        meant = name == about if when == "earned" else not each.creatures or about in each.creatures
        if each.when != when or not meant or seat == NOBODY:
            continue
        found = True
        timely = battle.round >= each.first_turn and not battle.is_set(each.unless_flag)
        had = sum(deed[:2] == (seat, name) for deed in battle.deeds)
        if timely and had < each.times and (each.flag is None or battle.is_set(each.flag)):
            yield ev.Earned(seat, name, each.experience, each.credits)
    return found
