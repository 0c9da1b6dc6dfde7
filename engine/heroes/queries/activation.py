"""Whose card it is, and what it does for them (Turn Sequence, Special Cards)."""

from collections.abc import Iterator

from engine.heroes import cards
from engine.heroes import events as ev
from engine.heroes.queries import fights, moves
from engine.heroes.reducer import REDUCER
from engine.heroes.state import SPENT, Battle, Figure, Play
from engine.kernel.decisions import Seat
from engine.kernel.events import Event
from engine.skirmish.state import FigureId

ACTIONS = 2


def waiting(battle: Battle, seat: Seat) -> list[Figure]:
    """The figures that a card could still activate."""
    return [f for f in battle.friends(seat) if not (f.card or f.done or f.kit.role.machine)]


def cards_due(battle: Battle, seat: Seat) -> int:
    return len({each.group for each in waiting(battle, seat)})


def under_way(battle: Battle) -> list[Figure]:
    """The figures that the card on the table has activated, and that have not finished."""
    return [each for each in battle.figures.values() if each.card and not each.done]


def is_idle_helper(battle: Battle, figure: Figure) -> bool:
    """Whether it has nothing to do but keep up with its team."""
    troubled = figure.shock or not figure.stands_guard or fights.foes(battle, figure)
    return moves.is_serving(battle, figure) and not troubled


def choices(battle: Battle) -> list[FigureId]:
    """Who can be given an order now."""
    assert battle.play is not None
    if battle.active:
        return [battle.active]
    if battle.play.group:
        return [each.id for each in under_way(battle)]
    ready = waiting(battle, battle.play.seat)
    named = {each.id for each in ready}
    return [f.id for f in ready if not (f.serves in named and is_idle_helper(battle, f))]


def events(battle: Battle, chosen: FigureId) -> Iterator[Event]:
    """What giving the card on the table to a figure does, to it and to its group."""
    if (play := battle.play) is None or play.group:
        return
    for figure in waiting(battle, play.seat):
        if figure.group == battle.figures[chosen].group:
            third = figure.kit.role.third_action == cards.colour(play.stands_for)
            yield ev.Activated(figure.id, ACTIONS + third)
            yield from boons(figure, play.stands_for)
            if figure.id != chosen and is_idle_helper(battle, figure):
                yield ev.Finished(figure.id)


def boons(figure: Figure, card: str) -> Iterator[Event]:
    """What a special card does for a figure at once."""
    match cards.bonus(card):
        case "heal":
            yield from mending(figure, stands=True, cures=True)
        case "calm" if figure.shock:
            yield ev.ShockSet(figure.id, 0)
        case "reload":
            yield from (ev.AmmoSet(figure.id, gun, 0) for gun in reloadable(figure))


def mending(figure: Figure, stands: bool, cures: bool) -> Iterator[Event]:
    if figure.wounds:
        yield ev.Healed(figure.id)
    if stands and figure.prone:
        yield ev.Marked(figure.id, "prone", on=False)
    if cures and "poisoned" in figure.marks:
        yield ev.Marked(figure.id, "poisoned", on=False)


def reloadable(figure: Figure) -> list[str]:
    empty = () if "dry" in figure.marks else figure.empty.items()
    return [gun for gun, markers in empty if markers != SPENT and gun in figure.kit.guns]


def supposing(battle: Battle, chosen: FigureId) -> Battle:
    """The battle once the card on the table has gone to a figure."""
    if battle.play and not battle.play.group and not battle.figures[chosen].done:
        for event in list(events(battle, chosen)):
            battle = REDUCER.apply(battle, event)
    return battle


def has_ace(battle: Battle, seat: Seat) -> bool:
    return any(map(cards.is_wild, battle.hands[seat]))


def declarations(battle: Battle, seat: Seat) -> list[str]:
    """What an Ace could yet stand for: nothing that the call has passed."""
    favoured = {each.kit.role.third_action for each in battle.friends(seat)}
    now = cards.place(battle.play.stands_for if battle.play else f"{battle.call or 'K'}S")
    return [each for each in cards.worth_declaring(favoured) if cards.place(each) >= now]


def next_play(battle: Battle) -> Play | None:
    """The card that answers the call. An Ace with no plan waits for the Twos."""
    plays = []
    for seat in (each for each in battle.seats if waiting(battle, each)):
        plays += [Play(seat, card, card) for card in battle.hands[seat] if not cards.is_wild(card)]
        if aces := sorted(filter(cards.is_wild, battle.hands[seat]), key=cards.place):
            plays.append(Play(seat, aces[0], battle.plans[seat] or cards.LAST))
    due = (
        each
        for each in plays
        if battle.call and cards.place(each.stands_for) <= cards.place(f"{battle.call}C")
    )
    return min(due, key=lambda each: cards.precedence(each.card, each.stands_for), default=None)
