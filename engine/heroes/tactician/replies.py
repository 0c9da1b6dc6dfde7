"""Every decision that is not an action of its own."""

from fractions import Fraction

from engine.board.cells import Cell, cells, distance, holds
from engine.heroes import answers as say
from engine.heroes.definitions import effects as fx
from engine.heroes.orders import Pointing
from engine.heroes.queries import moves, shots
from engine.heroes.state import Battle, Figure
from engine.heroes.tactician import hand, prices
from engine.heroes.tactician.stands import Stands
from engine.kernel.decisions import Answer
from engine.kernel.dice import Stream
from engine.skirmish.decisions import Choice, Decline

_THRESHOLDS = {"renown": Fraction(2, 5), "overwatch": Fraction(1, 5), "reroll": Fraction(3, 20)}
_SAFE_FROM_A_STRAFE = 9


def point(asked: Pointing, stream: Stream) -> Answer:
    battle = asked.battle
    who = battle.figures[asked.figure]
    enemies = [each for each in battle.enemies(who.seat) if holds(asked.area, each.at)]
    worths: dict[Cell, float]
    if asked.purpose == "strafe":
        friends = battle.allies(who.seat)
        worths = {
            each.at: min(distance(each.at, f.at) for f in friends) - _SAFE_FROM_A_STRAFE
            for each in enemies
        }
    elif enemies:
        worths = {each.at: _against(battle, who, asked.purpose, each) for each in enemies}
    elif asked.purpose in ("hurl", "lift"):
        worths = {}
    else:
        stands = Stands(battle, who)
        here = stands.here if asked.optional else -99
        area = asked.area & ~moves.contact(battle, who) or asked.area
        worths = {c: stands.weigh(c)[1] - here for c in stands.sample(area, stream)}
    best = max(worths, key=worths.__getitem__, default=None)
    if asked.optional and (best is None or worths[best] <= 0):
        return Decline()
    return say.Point(who.id, best or next(cells(asked.area)))


def _against(battle: Battle, who: Figure, purpose: str, enemy: Figure) -> float:
    """Of pointing at an enemy."""
    if purpose == "machine_shot":
        return prices.shot(battle, shots.shot(battle, who, shots.ready(who)[0], enemy))
    ability = who.kit.abilities.get(purpose)
    if ability and any(isinstance(each, fx.Charge) for each in ability.effects):
        return prices.fight(battle, who, enemy)
    return prices.worth(battle, enemy)


def choose(battle: Battle, choice: Choice) -> Answer:
    seat, listed = choice.seat, choice.listed

    def named(answer: Answer) -> Figure:
        assert isinstance(answer, say.Choose)
        return battle.figures[answer.option]

    match choice.subject:
        case "plan" | "ace":
            wanted = say.Declare(hand.ace(battle, seat) if len(listed) > 1 else "")
            return wanted if wanted in listed else listed[0]
        case "discard":
            discards = (each for each in listed if isinstance(each, say.Discard))
            return min(discards, key=lambda each: hand.keeping(battle, seat, each.card))
        case "stand_in":
            return min(listed, key=lambda each: prices.worth(battle, named(each)))
        case "ricochet" | "bearer":
            return max(listed, key=lambda each: prices.worth(battle, named(each)))
    if not choice.gains:
        return listed[0]
    threshold = _THRESHOLDS.get(choice.subject, Fraction(1, 10))
    advice = choice.advice(threshold)
    return advice.answer if advice.gain >= threshold else choice.declined
