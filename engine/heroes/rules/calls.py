"""The deal and the call (Turn Sequence, Special Cards).

Waiting on a side must not show that it holds an Ace. So every side says at the deal what its next
Ace will stand for, whether it has one or not, and may change that while a card of its own is on
the table. One person against the computer has nobody to give it away to, and is asked when it
matters.
"""

from fractions import Fraction

from engine.heroes import cards
from engine.heroes import events as ev
from engine.heroes.answers import Declare, Discard
from engine.heroes.queries import activation
from engine.heroes.rules import goals
from engine.heroes.state import Battle
from engine.kernel.decisions import Seat
from engine.kernel.rules import Rule, Table, Throw, ask, throw
from engine.skirmish.decisions import Choice

_FIRST_MOVE = Fraction(3, 10)
_A_CURE = Fraction(1, 2)
_AN_EDGE = Fraction(1, 10)


def deal(table: Table[Battle]) -> Rule[None]:
    """A card at a time to each side. If the deck runs out, a second is opened."""
    battle = table.state
    spare = [_extra_cards(battle, seat) for seat in battle.seats]
    due = [activation.cards_due(battle, seat) + spare[seat] for seat in battle.seats]
    hands: list[list[str]] = [[] for _ in battle.seats]
    deck: list[str] = []
    for count in range(max(due)):
        for seat in (each for each in battle.seats if count < due[each]):
            deck = deck or cards.deck(battle.scenario.jokers)
            (face,) = yield from throw(Throw(1, len(deck), "deal", secret=True))
            hands[seat].append(deck.pop(face - 1))
    for seat, hand in enumerate(hands):
        yield ev.Dealt(seat, tuple(sorted(hand, key=cards.place)))
    for seat in (each for each in battle.seats if due[each]):
        for _ in range(spare[seat]):
            # The lowest plain card comes first, so that a hasty answer loses nothing special.
            held = reversed(dict.fromkeys(table.state.hands[seat]))
            listed = tuple(map(Discard, sorted(held, key=cards.is_special)))
            answer = yield from ask(Choice(table.state.seen_by(seat), seat, "discard", listed))
            assert isinstance(answer, Discard)
            yield ev.Discarded(seat, answer.card)
        if not _is_alone(battle, seat):
            yield from plan(table, seat)


def _extra_cards(battle: Battle, seat: Seat) -> int:
    crew = [each for each in battle.friends(seat) if not each.kit.role.machine]
    jammed = any(each.has("jams_comms") for each in battle.enemies(seat))
    return 0 if jammed or len(crew) < 2 else battle.crew_trait(seat).extra_cards


def _is_alone(battle: Battle, seat: Seat) -> bool:
    """Whether it is the only person at the table."""
    return seat == 0 and battle.setup.people == 1


def plan(table: Table[Battle], seat: Seat) -> Rule[None]:
    battle = table.state
    options = activation.declarations(battle, seat) if activation.has_ace(battle, seat) else []
    listed = (Declare(), *map(Declare, options))
    yield from _declared(Choice(battle.seen_by(seat), seat, "plan", listed))


def _declared(choice: Choice) -> Rule[None]:
    answer = yield from ask(choice)
    assert isinstance(answer, Declare)
    yield ev.AcePlanned(choice.seat, answer.card)


def worth(battle: Battle, seat: Seat, card: str) -> Fraction:
    """Roughly what playing an Ace as a card would gain, for a standing order to go by."""
    ready = activation.waiting(battle, seat)
    if any(any(activation.boons(each, card)) for each in ready):
        return _A_CURE
    return _FIRST_MOVE if card in ("KS", "JS") else _AN_EDGE


def _remind(table: Table[Battle]) -> Rule[None]:
    battle = table.state
    if not (_is_alone(battle, 0) and activation.has_ace(battle, 0)) or battle.plans[0]:
        return
    now = [each for each in activation.declarations(battle, 0) if each[0] == battle.call]
    if activation.waiting(battle, 0):
        gains = tuple(worth(battle, 0, each) for each in now)
        yield from _declared(
            Choice(battle.seen_by(0), 0, "ace", (Declare(), *map(Declare, now)), gains)
        )


def is_over(battle: Battle) -> bool:
    """Cards that are left with nobody to activate are never shown."""
    return not any(battle.hands[seat] and activation.waiting(battle, seat) for seat in battle.seats)


def call(table: Table[Battle]) -> Rule[None]:
    """Play the next card of the rank that is called, or else call the next rank."""
    battle = table.state
    if (play := activation.next_play(battle)) is None:
        yield ev.RankCalled(cards.RANKS[cards.RANKS.find(battle.call) + 1 if battle.call else 0])
        yield from _remind(table)
        return
    yield ev.CardPlayed(play.seat, play.card, play.stands_for)
    if battle.armed and cards.is_court(play.stands_for):
        yield from goals.detonate(table)
        return
    another = cards.is_wild(play.card) and activation.has_ace(table.state, play.seat)
    if another and activation.cards_due(table.state, play.seat) > 1:
        # Everyone is waiting on this side now, so asking gives nothing away.
        yield from plan(table, play.seat)
