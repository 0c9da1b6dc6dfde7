"""The Activation Phase: one action of a figure's three."""

from engine.kernel.decisions import Answer, Seat
from engine.kernel.rules import Rule, Table, ask
from engine.skirmish.events import TokenTaken
from engine.weirdos import answers as say
from engine.weirdos import events as ev
from engine.weirdos.orders import Commanding
from engine.weirdos.queries import dice, scoring, uses
from engine.weirdos.queries.uses import ITEM_ACTIONS
from engine.weirdos.rules import combat, command, effects, harm, moving
from engine.weirdos.state import DISENGAGE_ACTIONS, Battle, Figure


def act(table: Table[Battle], seat: Seat) -> Rule[None]:
    decision = Commanding(battle=table.state, seat=seat)
    answer = next(decision.answers()) if decision.is_forced() else (yield from ask(decision))
    name = answer.figure
    if table.state.activation is None:
        yield ev.Activated(name)
    yield from _carry_out(table, table.state.figures[name], answer)
    figure = table.state.figures[name]
    if isinstance(answer, say.Hold) or figure.fate or not table.state.activation_of(figure).left:
        yield ev.ActivationEnded(name)


def _carry_out(table: Table[Battle], figure: Figure, answer: Answer) -> Rule[None]:
    battle, name = table.state, figure.id
    match answer:
        case say.Move(at=goal) | say.MoveAndDrop(at=goal):
            yield ev.Acted(name, "move")
            yield from moving.move(table, name, goal)
            yield ev.MoveCounted(name)
            if isinstance(answer, say.MoveAndDrop) and table.state.figures[name].ready:
                yield ev.ConditionSet(name, down=True, staggered=False)
        case say.Escape():
            yield ev.Acted(name, "move")
            yield from moving.escape(table, name)
            yield ev.MoveCounted(name)
        case say.Disengage(at=goal):
            yield ev.Acted(name, "disengage", DISENGAGE_ACTIONS)
            yield from harm.slide(figure, goal, "disengage")
            yield ev.MoveCounted(name)
        case say.Hustle():
            yield ev.CommandSpent(figure.seat, "hustle", name)
            yield ev.Acted(name, "hustle", 0)
        case say.Aim():
            yield ev.Acted(name, "aim")
        case say.Shoot(target=target):
            yield ev.Acted(name, "shoot")
            yield from combat.shoot(table, name, target, battle.activation_of(figure).aim)
        case say.Fight(target=target):
            yield ev.Acted(name, "fight")
            yield from combat.fight(table, name, target)
        case say.Recover():
            yield ev.Acted(name, "recover")
            yield from harm.recover(table, figure)
        case say.Stand():
            yield ev.Acted(name, "stand")
            yield from harm.make_ready(figure)
        case say.Lift():
            yield ev.Acted(name, "item", ITEM_ACTIONS)
            yield from _lift(table, figure)
        case say.Invoke():
            way = uses.way_of(battle, answer)
            yield ev.Acted(name, "power" if way.is_power else "item", way.takes)
            yield from effects.invoke(table, answer)


def _lift(table: Table[Battle], figure: Figure) -> Rule[None]:
    battle = table.state
    loot, will = scoring.loot_at_hand(battle, figure), dice.will(battle, figure)
    assert loot is not None
    if not battle.scenario.lift_roll or (yield from command.unopposed(table, figure, will, "lift")):
        yield TokenTaken(loot.id, figure.id)
