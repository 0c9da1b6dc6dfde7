"""Which figure gets a card, and what an Ace should be. It knows only its own hand."""

from collections.abc import Sequence

from engine.board.cells import distance
from engine.heroes import cards
from engine.heroes.queries import activation, fights, moves, shots, sight
from engine.heroes.state import Battle, Figure
from engine.heroes.tactician.stands import likes_to_fight
from engine.kernel.decisions import Seat

_WORTH_AN_ACE = 0.25


def has_target(battle: Battle, figure: Figure) -> bool:
    reach = max((figure.kit.guns[name].long for name in shots.ready(figure)), default=0)
    return any(
        distance(figure.at, each.at) <= reach and not sight.why_unseen(battle, figure, each)
        for each in battle.enemies(figure.seat)
    )


def fit(battle: Battle, figure: Figure, card: str) -> float:
    """What a card's bonus would do for a figure."""
    third = 0.3 * (figure.kit.role.third_action == cards.colour(card))
    match cards.bonus(card):
        case "heal":
            return third + 0.5 * bool(figure.wounds) + 0.5 * figure.prone
        case "calm":
            return third + 0.3 * figure.shock
        case "reload":
            return third + 0.5 * (figure.in_hand in activation.reloadable(figure))
        case "shoot":
            return third + 0.15 * (figure.stands_guard and has_target(battle, figure))
        case "close":
            near = moves.gap(battle, figure, figure.at) <= 2 * moves.pace(battle, figure)
            fighting = fights.foes(battle, figure) or (near and likes_to_fight(figure))
            return third + 0.15 * bool(fighting)
        case "two_dice" | "reroll":
            shooting = figure.stands_guard and has_target(battle, figure)
            return third + 0.2 * shooting + 0.25 * figure.prone
    return third


def _group_fit(battle: Battle, figure: Figure, card: str) -> float:
    mates = (f for f in activation.waiting(battle, figure.seat) if f.group == figure.group)
    return sum(fit(battle, each, card) for each in mates)


def urgency(battle: Battle, figure: Figure) -> float:
    """Whoever can shoot or be shot wants to go early, and whoever is down can wait."""
    if not figure.stands_guard:
        return -0.05
    gap = moves.gap(battle, figure, figure.at)
    return 0.12 * has_target(battle, figure) + 0.08 * (gap <= moves.WALK) - gap / 1000


def pick(battle: Battle, figures: Sequence[Figure]) -> Figure:
    """A figure that a later card would suit better is kept for it."""
    assert battle.play is not None
    seat, now = battle.play.seat, battle.play.stands_for
    if battle.play.group or len(figures) == 1:
        return max(figures, key=lambda each: urgency(battle, each))
    later = [card for card in battle.hands[seat] if not cards.is_wild(card)]
    if battle.plans[seat]:
        later.append(battle.plans[seat])
    later = [card for card in later if cards.bonus(card) or any(_has_third(f) for f in figures)]
    fits = {card: {f.id: _group_fit(battle, f, card) for f in figures} for card in later}

    def forgone(figure: Figure) -> float:
        def loss(by_figure: dict[str, float]) -> float:
            others = (by_figure[f.id] for f in figures if f.group != figure.group)
            return by_figure[figure.id] - max(others, default=0)

        return max([0, *map(loss, fits.values())])

    return max(figures, key=lambda f: _group_fit(battle, f, now) + urgency(battle, f) - forgone(f))


def _has_third(figure: Figure) -> bool:
    return figure.kit.role.third_action != "never"


def ace(battle: Battle, seat: Seat) -> str:
    """A cure that the hand lacks, or else the earliest card that there is."""
    ready, open_ = activation.waiting(battle, seat), activation.declarations(battle, seat)
    play = battle.play
    unspent = [play.stands_for] if play and play.seat == seat and not play.group else []
    for card in unspent:
        # Whoever the card on the table suits best will be seen to by that.
        ready = sorted(ready, key=lambda each: fit(battle, each, card))[:-1]
    held = {cards.bonus(card) for card in battle.hands[seat]} - {None}
    lacking = [card for card in open_ if cards.bonus(card) not in held]
    fits = {card: max((fit(battle, f, card) for f in ready), default=0) for card in lacking}
    best = max(fits, key=fits.__getitem__, default="")
    if best and fits[best] >= _WORTH_AN_ACE:
        return best
    return next((card for card in open_ if card not in unspent or not cards.bonus(card)), "")


def keeping(battle: Battle, seat: Seat, card: str) -> float:
    """What a card is worth to keep."""
    if cards.is_wild(card):
        return 2
    best = max((fit(battle, f, card) for f in activation.waiting(battle, seat)), default=0)
    return best - cards.place(card)[0] / 50
