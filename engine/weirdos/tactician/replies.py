"""Every decision that is not an action of its own."""

from engine.board.cells import Cell, cells, distance
from engine.kernel.decisions import Answer
from engine.kernel.derived import fast_evolve
from engine.kernel.dice import Stream
from engine.skirmish.decisions import Choice, Decline
from engine.skirmish.state import NOWHERE
from engine.weirdos import answers as say
from engine.weirdos import maps
from engine.weirdos.orders import Controlling, PlacingToken, Sending
from engine.weirdos.queries import attacks
from engine.weirdos.state import Battle, Phase, rival
from engine.weirdos.tactician import assignments
from engine.weirdos.tactician.prices import attack_worth, danger, worth
from engine.weirdos.tactician.sampling import Sampler
from engine.weirdos.tactician.styles import Style

_FREE = ("reply", "regroup", "free_use")
_A_COMMAND_POINT = 2.0
_ACTIVATIONS_TO_SPEND_ONE = 4
_A_ROLL = 5
"""What is at stake in a Will roll, or in spoiling a blow."""
_MOST_OF_THEM = 0.4


def choose(choice: Choice, style: Style) -> Answer:
    battle = choice.battle
    assert isinstance(battle, Battle)
    if choice.subject == "edge":
        return min(choice.listed, key=lambda edge: _remoteness(battle, edge))
    if choice.subject == "start":
        # In the last rounds, the last word on the objectives is worth more than the first shot.
        late = battle.scenario.goal == "objectives" and battle.round >= battle.scenario.rounds
        return say.Start(first=not late)
    if not choice.gains:
        return choice.declined
    gain = max(choice.gains)
    if choice.subject in _FREE or choice.subject == "sacrifice":
        wanted = gain > (0 if choice.subject in _FREE else _MOST_OF_THEM)
    else:
        wanted = gain * _stake(battle, choice, style) > _price(battle, choice.seat)
    return choice.listed[1 + choice.gains.index(gain)] if wanted else choice.declined


def _stake(battle: Battle, choice: Choice, style: Style) -> float:
    if choice.subject == "dodge":
        return style.dodge * worth(battle, battle.figures[choice.figure])
    if choice.subject == "power_defence":
        return 1.4 * worth(battle, battle.figures[choice.figure])
    if choice.subject in ("overwatch", "power_attack"):
        return 1.2 * worth(battle, battle.figures[choice.target])
    return _A_ROLL


def _price(battle: Battle, seat: int) -> float:
    """Command Points are lost with the round, so they grow cheap as it runs out."""
    if battle.phase is Phase.MAINTENANCE:
        return 0
    left = len(battle.waiting(seat)) + len(battle.waiting(rival(seat))) - 1
    enough = _ACTIVATIONS_TO_SPEND_ONE * battle.sides[seat].command_points
    return _A_COMMAND_POINT * min(1, left / enough)


def _remoteness(battle: Battle, answer: Answer) -> int:
    assert isinstance(answer, say.TakeEdge)
    return sum(maps.depth(battle.board.width, answer.edge, each.at) for each in battle.lying())


def send(decision: Sending, stream: Stream, style: Style) -> Answer:
    battle, figure = decision.battle, decision.battle.figures[decision.figure]
    if decision.obstacle != NOWHERE:
        return say.Send(figure.id, min(cells(decision.area), key=lambda c: distance(c, figure.at)))
    assignment = assignments.assignment(battle, figure, style)
    places = list(Sampler(stream, style.breadth).sample(battle, figure, decision.area, assignment))
    threat = battle.figures[decision.threat] if decision.why == "dodge" else None

    def merit(cell: Cell) -> float:
        there = fast_evolve(figure, at=cell)
        risk = 0.0
        if threat and not attacks.why_no_shot(battle, threat, there):
            risk = 2 * attack_worth(battle, attacks.shot(battle, threat, there))
        return assignment.worth(cell) - 2 * danger(battle, there, style) - risk

    if threat:
        unseen = (
            cell
            for cell in cells(decision.area)
            if attacks.why_no_shot(battle, threat, fast_evolve(figure, at=cell))
        )
        places += sorted(unseen, key=assignment.length)[:3]
    if figure.seat != decision.seat:
        places.append(max(cells(decision.area), key=assignment.length))
        return say.Send(figure.id, min(places, key=merit))
    best = max(places + ([figure.at] if decision.optional else []), key=merit)
    return Decline() if best == figure.at else say.Send(figure.id, best)


def control(decision: Controlling) -> Answer:
    """A controlled figure turns on its friends if it can, and otherwise walks away from them."""
    battle, puppet = decision.battle, decision.battle.figures[decision.figure]
    friends = battle.enemies(puppet.seat)

    def merit(answer: Answer) -> float:
        match answer:
            case say.Shoot(target=target):
                return 1 + attack_worth(
                    battle, attacks.shot(battle, puppet, battle.figures[target])
                )
            case say.Fight(target=target):
                return 1 + attack_worth(
                    battle, attacks.fight(battle, puppet, battle.figures[target])
                )
            case say.Move(at=cell):
                marks = [each.at for each in battle.lying()] or [each.at for each in friends]
                return min((distance(cell, each) for each in marks), default=0) / 100
        return 0

    return max(decision.answers(), key=merit)


def place_token(decision: PlacingToken, stream: Stream) -> Answer:
    """Edges are not chosen yet, so loot goes by a way off the board, and an objective in cover."""
    board = decision.battle.board
    sites = stream.shuffled(
        list(cells(decision.area & assignments.sheltered(board) or decision.area))
    )
    if decision.battle.scenario.goal == "loot":
        exits = assignments.way_off(board)
        return say.PlaceToken(min(sites, key=exits.length))
    return say.PlaceToken(sites[0])
