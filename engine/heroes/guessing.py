"""The other sides' hands and plans, made up to agree with all that one seat has seen."""

from collections import Counter
from collections.abc import Set
from functools import cache

from engine.heroes import cards
from engine.heroes import events as ev
from engine.heroes.queries import activation
from engine.heroes.state import Battle
from engine.kernel.decisions import Seat
from engine.kernel.derived import fast_evolve
from engine.kernel.dice import Stream
from engine.kernel.game_rules import Guess, View


def guess(view: View[Battle], stream: Stream) -> Guess[Battle]:
    began, since = view.began, view.since
    if dealt := [event for event in since if isinstance(event, ev.Dealt)]:
        battle = fast_evolve(view.state, hands=tuple(each.cards for each in dealt), discards=())
        hands = _hands(battle, stream)
        return Guess(began, since, [ev.Dealt(seat, hand) for seat, hand in enumerate(hands)])
    # A call shows which cards are left, so the guess is made after it, and the card is put back.
    opening = since[0] if since else None
    battle = view.state if isinstance(opening, ev.RankCalled | ev.CardPlayed) else began
    hands = _hands(battle, stream, _has_shown_an_ace(view))
    battle = fast_evolve(battle, hands=tuple(hands))
    plans = [
        plan if seat == view.seat else _plan(battle, seat, stream)
        for seat, plan in enumerate(began.plans)
    ]
    if isinstance(opening, ev.RankCalled):
        plans[0] = ""
    elif isinstance(opening, ev.CardPlayed):
        seat, card = opening.seat, opening.card
        hands[seat] = tuple(sorted((card, *hands[seat]), key=cards.place))
        if cards.is_wild(card) and seat != view.seat:
            plans[seat] = opening.stands_for
    return Guess(fast_evolve(began, hands=tuple(hands), plans=tuple(plans)), since)


def _has_shown_an_ace(view: View[Battle]) -> Seat | None:
    """The side that the call is waiting on, which it does only for an Ace."""
    match view.since:
        case [ev.RankCalled()]:
            return 0
        case [ev.CardPlayed(seat)]:
            return seat
    return None


def _hands(battle: Battle, stream: Stream, with_ace: Seat | None = None) -> list[tuple[str, ...]]:
    """Every hand, with an unseen card for each that is face down."""
    hands, unseen = list(battle.hands), _unseen(battle)
    hidden = [seat for seat, hand in enumerate(hands) if cards.FACE_DOWN in hand]
    could_hold = {seat: _could_hold(battle, seat) for seat in hidden}
    # Those with the fewest cards to choose from draw first.
    for seat in sorted(hidden, key=lambda each: (each != with_ace, len(could_hold[each]))):
        hand: list[str] = []
        for _ in hands[seat]:
            left = [card for card in unseen if card in could_hold[seat]] or unseen
            aces = list(filter(cards.is_wild, left)) if seat == with_ace and not hand else []
            hand.append(stream.choice(aces or left))
            unseen.remove(hand[-1])
        hands[seat] = tuple(sorted(hand, key=cards.place))
    return hands


def _unseen(battle: Battle) -> list[str]:
    """The cards of this turn's decks that the seat has neither held nor seen played."""
    dealt = [card for hand in battle.hands for card in hand]
    dealt += [each.card for each in battle.played] + [card for _, card in battle.discards]
    deck = cards.deck(battle.scenario.jokers)
    decks = -(-len(dealt) // len(deck))
    return list((Counter(deck * decks) - Counter(dealt)).elements())


def _could_hold(battle: Battle, seat: Seat) -> Set[str]:
    """The cards that a side would not have had to play by now."""
    if not activation.waiting(battle, seat):
        return _still_to_come((), "")
    aces = [each.card for each in battle.played if each.seat == seat and cards.is_wild(each.card)]
    return _still_to_come(_reached(battle), aces[-1] if aces else "")


@cache
def _still_to_come(reached: tuple[int, ...], last_ace: str) -> Set[str]:
    """A side plays its Aces in the order of their suits."""
    deck = cards.deck(jokers=1)
    plain = {c for c in deck if not cards.is_wild(c) and cards.precedence(c, c) >= reached}
    aces = {c for c in deck if cards.is_wild(c) and cards.precedence(c, cards.LAST) >= reached}
    return plain | {ace for ace in aces if cards.place(ace) >= cards.place(last_ace or deck[0])}


def _reached(battle: Battle) -> tuple[int, ...]:
    """How far the call has come, as a `cards.precedence`."""
    rank = cards.place(f"{battle.call or cards.RANKS[0]}S")
    return max([rank, *(cards.precedence(each.card, each.stands_for) for each in battle.played)])


def _plan(battle: Battle, seat: Seat, stream: Stream) -> str:
    if not activation.has_ace(battle, seat):
        return ""
    ace, reached = battle.hands[seat][0], _reached(battle)
    options = activation.declarations(battle, seat)
    return stream.choice(["", *(each for each in options if cards.precedence(ace, each) > reached)])
