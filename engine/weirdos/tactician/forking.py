"""The uses that have no price, which are tried on forks."""

from collections.abc import Iterator

from engine.board.cells import nearest
from engine.kernel.decisions import Answer
from engine.kernel.game_rules import View
from engine.kernel.strategist import try_on_forks
from engine.skirmish.decisions import CellOffer, Orders
from engine.weirdos.answers import Invoke
from engine.weirdos.queries import uses
from engine.weirdos.rulebook import RULEBOOK
from engine.weirdos.state import Battle, Figure
from engine.weirdos.tactician.deeds import Deed, has_price

_WHOLE_GAME = 60
"""The points that would turn a sure loss into a sure win, at the rate of an even game."""


def tried(view: View[Battle], figure: Figure) -> Iterator[Deed]:
    """Each such use that a figure could make where it stands, and what it gains."""
    for answer in _unpriced(view, figure):
        yield _WHOLE_GAME * try_on_forks(RULEBOOK, RULEBOOK.strategy(), view, answer), answer


def _unpriced(view: View[Battle], figure: Figure) -> Iterator[Answer]:
    battle, orders = view.state, view.decision
    assert isinstance(orders, Orders)
    if all(has_price(way.use) for way in uses.ways(figure)):
        return
    for offer in orders.offers(figure.id):
        if not isinstance(offer.answer, Invoke) or has_price(uses.way_of(battle, offer.answer).use):
            continue
        if isinstance(offer, CellOffer):
            marks = [each.at for each in battle.present] + [each.at for each in battle.lying()]
            places = dict.fromkeys(nearest(offer.area, mark) for mark in marks)
            yield from (offer.at(cell) for cell in places if cell)
        else:
            yield from offer.options()
