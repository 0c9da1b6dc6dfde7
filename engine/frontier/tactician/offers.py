"""Answering the out-of-turn questions: is what an answer gains worth what it spends?"""

from engine.frontier import answers as an
from engine.frontier.decisions.offers import Offer
from engine.frontier.queries import attacks, odds
from engine.frontier.queries.strikes import Strike
from engine.frontier.rules.checks import locked
from engine.frontier.state import Held
from engine.frontier.tactician import weights
from engine.frontier.tactician.effects import Cast
from engine.frontier.tactician.expected_harm import ExpectedHarm, summary
from engine.frontier.tactician.forking import ability_worth
from engine.frontier.tactician.prices import Prices
from engine.kernel.decisions import Answer


def answer_offer(prices: Prices, offer: Offer) -> Answer:
    if offer.topic == "tie":
        # The Posses are listed first, and whoever shoots first is shot at less.
        return offer.declined
    if offer.topic == "sequence":
        return offer.declined
    if offer.topic == "defence" and (blow := _incoming(prices, offer)):
        return _brace(prices, offer, blow)
    if offer.stakes == "none" and (held := _offered(prices, offer)):
        figures = prices.battle.figures
        cast = Cast(prices, figures[offer.figure], figures.get(offer.other))
        worth = ability_worth(cast, held, an.Accept(), prices.battle)
        # Something free is taken on trust, even if its effects mean nothing to the tactician.
        return an.Accept() if worth >= 0 else offer.declined
    stake = _stake(prices, offer)

    def net(answer: Answer) -> float:
        return stake * float(offer.chances[answer]) - _price(prices, offer, answer)

    return max(offer.chances, key=net)


def _stake(prices: Prices, offer: Offer) -> float:
    """What the thing that the chances are of is worth."""
    if offer.stakes == "survive":
        return weights.PIONEER_WOUND + weights.PIONEER_NIX
    if offer.stakes == "nix":
        # The one at risk is the other figure, unless the dice are its own Dodge.
        return prices.harm(offer.other or offer.figure, ExpectedHarm(wounds=1, nix=1))
    return weights.PASSED_CHECK


def _price(prices: Prices, offer: Offer, answer: Answer) -> float:
    if isinstance(answer, an.Spend):
        return weights.MOXIE * answer.moxie + prices.frak * answer.frak
    if isinstance(answer, an.Accept) and (held := _offered(prices, offer)):
        return weights.MOXIE * held.ability.moxie + weights.ITEM * bool(held.gear)
    return 0


def _offered(prices: Prices, offer: Offer) -> Held | None:
    battle = prices.battle
    if (figure := battle.figures.get(offer.figure)) is None:
        return None
    known = (*figure.abilities.values(), *battle.rules.values())
    return next((held for some in known for held in some if held.id == offer.about), None)


def _incoming(prices: Prices, offer: Offer) -> Strike | None:
    """The strike whose dice are on the table. A Blast or a stray shot has none."""
    battle = prices.battle
    attacker, victim = battle.figures.get(offer.other), battle.figures[offer.figure]
    if not (offer.faces and attacker and offer.about in attacker.weapons):
        return None
    strikes = attacks.strikes(battle, attacker, offer.about, victim)
    blow = next((each for each in strikes if each.guard.target == victim.id), None)
    return blow._replace(dice=len(offer.faces)) if blow else None


def _brace(prices: Prices, offer: Offer, blow: Strike) -> Answer:
    """The offer gives only the chance to live, but a Wound is worth stopping too."""
    moxie = prices.battle.figures[offer.figure].moxie

    def net(answer: Answer) -> float:
        assert isinstance(answer, an.Spend)
        kept = locked(offer.faces) if answer.frak else offer.faces
        expected = summary(odds.odds_from(blow, kept, dodge_moxie=answer.moxie), blow.guard.health)
        # Wounds knock out Moxie, so saving it may not keep it.
        lost = weights.MOXIE * min(moxie - answer.moxie, expected.wounds)
        return prices.harm(offer.figure, expected) - lost - _price(prices, offer, answer)

    return max(offer.chances, key=net)
