"""Who is in a Close Combat, and its odds (Close Combat, Multiple Combatants)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import attrs

from engine.board.cells import Cell, disc, distance
from engine.heroes import cards
from engine.heroes.events import Result
from engine.heroes.queries import checks, ground, moves, sight
from engine.heroes.queries.checks import D10, NATURAL_BEST
from engine.heroes.state import Battle, Figure
from engine.kernel.derived import fast_evolve
from engine.kernel.events import Modifier
from engine.skirmish.odds import Check, Odds, Spread
from engine.skirmish.state import FigureId

NERVE = Check("nerve", D10, (Modifier("needs", 5),), 5)
_MOST_DICE = 6


class Melee(NamedTuple):
    """Each of the `pairs` compares its dice. The first is the attacker and its target."""

    pairs: Sequence[tuple[Figure, Figure]]

    @property
    def fighters(self) -> list[Figure]:
        return list({each.id: each for pair in self.pairs for each in pair}.values())

    def opponents(self, figure: FigureId) -> list[Figure]:
        return [b if a.id == figure else a for a, b in self.pairs if figure in (a.id, b.id)]


def foes(battle: Battle, figure: Figure) -> list[Figure]:
    """The enemies next to it that are on their feet."""
    near = battle.figures_in(ground.touching(battle.board, figure.at))
    return [each for each in near if each.stands_guard and battle.opposed(each, figure)]


def is_engaged(battle: Battle, figure: Figure) -> bool:
    """Whether it is held in Close Combat."""
    free = figure.has("slippery") or "buried" in figure.marks or figure.kit.role.machine
    return not free and bool(foes(battle, figure))


def mates(battle: Battle, figure: Figure) -> list[Figure]:
    """The rest of its team, if they are together."""
    mate = battle.figures[figure.serves] if figure.serves else moves.helper(battle, figure)
    return [mate] if mate and moves.is_beside(battle, figure, mate) else []


def reach(figure: Figure) -> int:
    return 1 + max(0, *(each.by for each in figure.kit.modifiers("reach")), 0)


def in_reach(battle: Battle, figure: Figure, target: Figure) -> bool:
    if moves.is_beside(battle, figure, target):
        return True
    near = 1 < reach(figure) >= distance(figure.at, target.at)
    return near and sight.sees(battle, figure, target.at)


def approach(battle: Battle, figure: Figure, target: Figure, ways: moves.Ways) -> Cell | None:
    """The nearest cell from which to attack: clear of all enemies, if its reach allows."""
    near = ways.area & disc(target.at, reach(figure))
    if not near:
        return None
    for goals in (near & ~moves.contact(battle, figure), near):
        for cell in ways.cheapest_first(goals):
            there = fast_evolve(figure, at=cell)
            if in_reach(battle, there, target) and not sight.why_unfound(there, target):
                return cell
    return None


def melee(battle: Battle, attacker: Figure, target: Figure) -> Melee:
    """A newcomer makes everyone who is locked with either of them roll again."""
    pairs = [(attacker, target)]
    pairs += [(attacker, mate) for mate in mates(battle, target) if mate.stands_guard]
    waiting, seen = [attacker, *(foe for _, foe in pairs)], set[FigureId]()
    while waiting:
        if (figure := waiting.pop(0)).id in seen:
            continue
        seen.add(figure.id)
        for foe in foes(battle, figure):
            known = any({a.id, b.id} == {figure.id, foe.id} for a, b in pairs)
            if not known and foe.id != attacker.id:
                pairs.append((figure, foe))
                waiting.append(foe)
    return Melee(pairs)


def check(battle: Battle, figure: Figure, foe: Figure, fight: Melee) -> Check:
    """A figure's roll against one of its opponents. The helpless roll nothing, and count 0."""
    if figure.helpless:
        return Check("fight", D10, dice=0)
    attacker, board = fight.pairs[0][0].id, battle.board
    facts = checks.facts(figure, foe, *(["attacking"] if figure.id == attacker else []))
    theirs = checks.facts(foe, figure, *(["attacking"] if foe.id == attacker else []))
    extra = 0 if figure.has("never_outnumbered") else len(fight.opponents(figure.id)) - 1
    below = board.elevation(foe.at) < board.elevation(figure.at) or board.terrain(foe.at).hurdle
    parts = (
        *own_modifiers(figure),
        Modifier("outnumbered", -extra),
        Modifier("defending", int(foe.id == attacker and bool(below))),
        *figure.kit.modifiers("close", facts, foe.markers),
        *foe.kit.modifiers("close_against", theirs, figure.markers),
    )
    sides = min(checks.die(figure, "close_die", each) for each in fight.opponents(figure.id))
    return Check("fight", sides, checks.named(parts), dice=dice(figure))


def dice(figure: Figure) -> int:
    """How many it rolls, to keep the best."""
    extra = max(0, figure.kit.total("close_dice")) + checks.has_two_dice(figure, "close")
    return min(1 + extra, _MOST_DICE)


def own_modifiers(figure: Figure) -> tuple[Modifier, ...]:
    """What counts whoever or whatever it fights."""
    unarmed = not (figure.kit.close_weapon or figure.kit.carried or figure.has("never_unarmed"))
    return (
        *checks.hindrance(figure, unless="steady_fighter"),
        Modifier("prone" if figure.prone else "unarmed", -(figure.prone or unarmed)),
        Modifier("riding", int("mounted" in figure.marks)),
        Modifier("two_eyed_jack", int(cards.bonus(figure.card) == "close")),
    )


def tiebreak(figure: Figure, foe: Figure) -> int:
    """Above 0 if the figure wins a tie, and below if its foe does."""
    own, theirs = (
        a.kit.total("ties", checks.facts(a, b)) for a, b in ((figure, foe), (foe, figure))
    )
    return own - theirs


def margin_bonus(margin: int) -> int:
    return max(0, min((margin - 1) // 2, 3))


def wound(winner: Figure, loser: Figure, margin: int, attacking: bool) -> Check:
    facts = checks.facts(winner, loser, *(["attacking"] if attacking else []))
    parts = (
        Modifier("margin", margin_bonus(margin)),
        *winner.kit.modifiers("close_wound", facts, loser.markers),
    )
    pierce = winner.kit.total("pierce", facts)
    return checks.wound(loser, parts, pierce, checks.facts(loser, winner))


def is_deadly(winner: Figure, face: int) -> bool:
    return face >= NATURAL_BEST and winner.has("deadly")


def is_safe(battle: Battle, attacker: Figure, target: Figure) -> bool:
    """Whether losing would do the attacker no harm."""
    return attacker.has("out_of_reach") and not moves.is_beside(battle, attacker, target)


def off_hand(roll: Check) -> Check:
    return Check("off_hand", max(roll.sides - 2, 2), roll.modifiers)


def qualms(attacker: Figure, target: Figure) -> list[str]:
    """The rolls of 5+ that it must pass before it can attack."""
    daunted = target.has("fearsome") and not attacker.has("fearless")
    daunted = daunted and f"faced:{target.id}" not in attacker.used
    return (["timid"] if attacker.has("timid") else []) + (["fearsome"] if daunted else [])


def _faces(roll: Check) -> Spread[int]:
    return checks.best_of(roll.dice, roll.sides) if roll.dice else {0: Fraction(1)}


def margins(own: Check, theirs: Check) -> Iterator[tuple[int, int, int, Fraction]]:
    """Each pair of faces, with the first's lead and the chance of it."""
    lead = checks.bonus(own) - checks.bonus(theirs)
    for face, chance in _faces(own).items():
        for other, also in _faces(theirs).items():
            yield face, other, face - other + lead, chance * also


def odds(battle: Battle, attacker: Figure, target: Figure, nerve: Sequence[str] = ()) -> Odds:
    """Against the target alone. With others in the fight, what it suffers is not all from this."""
    if target.kit.role.fixed:
        return Odds({"out": checks.chance(NERVE) ** len(nerve)}, (NERVE,) * len(nerve))
    fight, ties = melee(battle, attacker, target), tiebreak(attacker, target)
    own, theirs = check(battle, attacker, target, fight), check(battle, target, attacker, fight)
    wins: dict[tuple[int, bool], Fraction] = {}
    win = lose = Fraction(0)
    for face, _, lead, chance in margins(own, theirs):
        if (lead or ties) > 0:
            win += chance
            if target.has("off_hand") and theirs.dice:
                most = face + checks.bonus(own) - checks.bonus(theirs)
                chance *= Fraction(
                    max(0, min(most, off_hand(theirs).sides)), off_hand(theirs).sides
                )
            way = min(lead, 7), is_deadly(attacker, face)
            wins[way] = wins.get(way, 0) + chance
        elif (lead or ties) < 0:
            lose += chance
    harm = out = Fraction(0)
    for (lead, deadly), chance in wins.items():
        added = checks.bonus(wound(attacker, target, lead, attacking=True))
        spread: Spread[Result] = {"out": Fraction(1)} if deadly else checks.results(added)
        for result, also in spread.items():
            if not (result == "out" and attacker.has("entangles") and not deadly):
                harm += chance * also * (checks.outcome(target, result) in ("wound", "out"))
                out += chance * also * (checks.outcome(target, result) == "out")
    chances = {"win": win, "wound": harm, "out": out, "lose": lose}
    if len(fight.opponents(target.id)) > 1:
        chances = {"win": win, "lose": lose}
    dares = checks.chance(NERVE) ** len(nerve)
    rolls = (*(NERVE,) * len(nerve), own, attrs.evolve(theirs, purpose="defence"))
    return Odds({name: chance * dares for name, chance in chances.items()}, rolls)


def charge(battle: Battle, figure: Figure, target: Figure) -> moves.Route | None:
    """The move that a legal order to fight begins with, if it is not in reach already."""
    if in_reach(battle, figure, target):
        return None
    ways = moves.ways(battle, figure)
    cell = approach(battle, figure, target, ways)
    return ways.route(cell) if cell else None
