"""Melee (Combat, Multiple Combats)."""

from fractions import Fraction

from engine.board.cells import holds
from engine.kernel.decisions import NOBODY
from engine.kernel.rules import Rule, Table
from engine.salvage import answers as say
from engine.salvage import events as ev
from engine.salvage.queries import attacks, moves, sight, sites, stats
from engine.salvage.queries.attacks import WAYS, Attack
from engine.salvage.rules import harm, shooting, shoving
from engine.salvage.rules.asking import accepts, choose, tested
from engine.salvage.state import Battle
from engine.skirmish.definitions import total
from engine.skirmish.events import Removed
from engine.skirmish.state import FigureId

SPLASHED_ON = 5
SPLASH = 2
SCRAMBLE = 20


def fight(
    table: Table[Battle], name: FigureId, target: FigureId, rider: bool = False
) -> Rule[None]:
    battle = table.state
    attack = attacks.fight(battle, battle.figures[name], battle.figures[target], rider)
    own, other = yield from shooting.contest(table, attack)
    bonuses = total(attack.roll.modifiers), total(attack.defence.modifiers)
    won = attacks.lands(own, other, *bonuses, melee=True)
    lost = attacks.lands(other, own, bonuses[1], bonuses[0], melee=True)
    if not won and not attack.back:
        yield ev.Missed(name, target)
    blows = [(attack, own)] if won else []
    if lost and attack.back:
        blows.append((attack.back, other))
    damage = 0
    for blow, face in blows:
        damage = yield from _land(table, blow, face)
    for splashed, face, by in ((name, own, attack.target.id), (attack.target.id, other, name)):
        if face <= SPLASHED_ON and "lava_splash" in battle.figures[by].grants:
            yield from harm.hurt(table, splashed, SPLASH, "lava_splash", by)
    if len(blows) == 1 and won != lost and blows[0][0].attacker:
        yield from _follow_up(table, blows[0][0].attacker.id, blows[0][0].target.id, damage, won)


def _land(table: Table[Battle], blow: Attack, face: int) -> Rule[int]:
    winner, loser = blow.attacker, blow.target
    assert winner is not None
    if "scrambler" in winner.grants and "robot" in loser.grants and loser.on_board:
        kills = (
            blow.harm.stages(face + total(blow.roll.modifiers), face == stats.D20)[-1]
            >= loser.health
        )
        resists = stats.chance(stats.stat_roll(table.state, loser, "will", SCRAMBLE, "resist"))
        if (yield from accepts(table, winner, "scramble", (1 - resists) * (not kills), loser.id)):
            if (yield from tested(table, loser.id, "will", SCRAMBLE, "resist")):
                yield from harm.remove(table, loser.id, "shut_down", winner.id)
            return 0
    damage = yield from harm.strike(table, blow, face)
    yield from shooting.count_coup(table, blow)
    return damage


def _follow_up(
    table: Table[Battle], name: FigureId, beaten: FigureId, damage: int, active: bool
) -> Rule[None]:
    """The winner stays, pushes or steps back; or takes the loser over."""
    battle = table.state
    winner, loser = battle.figures[name], battle.figures[beaten]
    if not (winner.on_board and loser.on_board) or "inert" in loser.grants:
        return
    if "possess" in winner.grants and damage and winner.seat == NOBODY:
        yield from harm.drop(table, beaten)
        for each in loser.conditions:
            if "controlled" in each.condition.grants:
                yield ev.Lapsed(beaten, each.id)
        yield ev.Finished(beaten)
        yield Removed(name, "riding")
        yield ev.Gripped(beaten, name)
    elif damage or "ensnare" not in loser.grants:
        teeters = holds(sites.brink(battle, loser), loser.at)
        can_push = teeters or moves.pushed_to(battle, loser, winner.at)
        words = ["stay", "push"] if can_push else ["stay"]
        if len(sight.foes(battle, winner)) == 1 and moves.pushed_to(battle, winner, loser.at):
            words.append("step_back")
        # Breaking off spares it the next fight, so that is worth the chance of losing one.
        risk = Fraction(attacks.tally(attacks.fight(battle, loser, winner)).hit, WAYS)
        listed, subject = [say.Option(word) for word in words], "won" if active else "held"
        answer = yield from choose(table, winner.seat, subject, listed, [risk] * 2, name, beaten)
        if answer == say.Option("push"):
            yield from shoving.push(table, beaten, name, name)
        elif answer == say.Option("step_back"):
            yield from shoving.push(table, name, beaten, "")
