"""What each event of a frontier battle means to someone watching."""

from engine.board.cells import Cell, distance
from engine.frontier import events as ev
from engine.frontier.state import Battle, Side
from engine.kernel.events import Event
from tui.frontier import bosses, words
from tui.presenting.happenings import (
    Arrival,
    Attack,
    Change,
    Happening,
    Harm,
    Recovery,
    Speech,
    Walk,
)
from tui.toolkit.text import Span

_CHANGES = (
    ev.Moved,
    ev.Swapped,
    ev.Deployed,
    ev.RoundBegun,
    ev.ActivationBegun,
    ev.Exploded,
    ev.TerrainChanged,
    ev.Exited,
    ev.Fled,
    ev.Removed,
    ev.Became,
)


def happening(battle: Battle, event: Event) -> Happening:
    figure = battle.figures.get(event.figure)
    match event:
        case ev.Moved(forced=False) if figure and figure.side is Side.HOSTILE and event.path:
            closes_in = _to_the_posse(battle, event.path[-1]) < _to_the_posse(battle, figure.at)
            return Walk(figure.id, event.path, _group(battle, figure.id), closes_in)
        case ev.Attacked():
            names = words.name(battle, event.attacker), words.name(battle, event.target)
            return Attack(event.attacker, event.target, *names)
        case ev.Wounded() | ev.Stunned() | ev.Nixed():
            return _harm(battle, event)
        case ev.Healed() if figure and bosses.is_notable(figure):
            return Recovery(words.name(battle, figure.id), event.amount)
        case ev.Rose():
            return Recovery(words.name(battle, event.figure), event.health)
        case ev.Deployed() if battle.round and figure and not figure.on_board:
            return Arrival(figure.id, _group(battle, figure.id))
        case ev.Said():
            return Speech(bosses.speech(battle, event))
        case ev.StageBegun():
            return Change(is_new_board=True)
    return Change() if isinstance(event, _CHANGES) else None


def _harm(battle: Battle, event: ev.Wounded | ev.Stunned | ev.Nixed) -> Harm:
    figure = battle.figures[event.figure]
    who = figure.id, words.name(battle, figure.id), figure.side is Side.PIONEER
    if isinstance(event, ev.Stunned):
        return Harm(*who, condition="Stunned")
    by = words.name(battle, event.by) if event.by else Span(words.rule(battle, event.cause))
    if isinstance(event, ev.Wounded):
        dealer = battle.figures.get(event.by)
        is_weapon = event.cause in battle.content.weapon or (
            dealer and event.cause in dealer.weapons
        )
        return Harm(*who, amount=event.amount, by=by, is_indirect=not is_weapon)
    fate = "destroyed" if figure.side is Side.PROP else "Nixed"
    return Harm(*who, condition=fate, by=by, fell_on=figure.area if figure.on_board else 0)


def _group(battle: Battle, figure: str) -> Span:
    member = battle.figures[figure]
    return Span(member.sheet.name, words.role(battle, member))


def _to_the_posse(battle: Battle, cell: Cell) -> int:
    return min((distance(cell, each.at) for each in battle.pioneers), default=0)
