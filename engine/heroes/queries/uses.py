"""When a trait, a piece of gear or a power can be used, and on whom."""

from fractions import Fraction

from engine.board.cells import Area, Cell, area_of, cells, disc, distance, holds
from engine.heroes import cards
from engine.heroes.definitions import effects as fx
from engine.heroes.definitions.kit import Ability
from engine.heroes.definitions.words import RollKind
from engine.heroes.queries import checks, fights, ground, moves, sight
from engine.heroes.state import Battle, Figure
from engine.skirmish.odds import Check

CARD, RENOWN, JINX = "card", "renown", "jinx"
"""Where a reroll comes from, if not from an ability."""


def has_uses(figure: Figure, name: str) -> bool:
    ability = figure.kit.abilities[name]
    if ability.when == "used" and not ability.actions and name in figure.used_this_turn:
        return False
    most = ability.uses or int(bool(ability.rerolls or ability.spare_die))
    spent = figure.used if ability.per == "game" else figure.used_this_turn
    return not most or spent.count(name) < most


def avoids(ability: Ability) -> bool:
    return any(isinstance(each, fx.Avoid) for each in ability.effects)


def check(battle: Battle, figure: Figure, name: str, ability: Ability) -> Check:
    """The roll that an ability `needs`. A reflex is no harder for an enemy being near."""
    harder = ability.when == "used" and checks.is_pressed(battle, figure)
    return checks.task(figure, name, ability.needs, harder)


def reliability(battle: Battle, figure: Figure, name: str, ability: Ability) -> Fraction:
    if ability.needs:
        return checks.chance(check(battle, figure, name, ability))
    return 1 - Fraction(ability.risk, checks.D10)


def trait_reroll(figure: Figure, kind: RollKind) -> str | None:
    """Of its abilities that can reroll such a die, the one with the fewest other uses."""
    found = [n for n, each in figure.kit.abilities.items() if kind in each.rerolls]
    found.sort(key=lambda name: len(figure.kit.abilities[name].rerolls))
    return next((name for name in found if has_uses(figure, name)), None)


def reroll(
    battle: Battle, figure: Figure, kind: RollKind, against: Figure | None, card: bool
) -> str | None:
    """The cheapest way that it has to reroll a die."""
    if (
        against
        and against.has("jinxed")
        and battle.opposed(figure, against)
        and JINX not in figure.used_this_turn
    ):
        return JINX
    if name := trait_reroll(figure, kind):
        return name
    if card and cards.bonus(figure.card) == "reroll" and CARD not in figure.used_this_turn:
        return CARD
    fresh = battle.tallies[figure.seat].spent_in != battle.round
    return RENOWN if fresh and battle.renown_left(figure.seat) > 0 else None


def stand_ins(battle: Battle, figure: Figure, within: int) -> list[Figure]:
    return [
        each
        for each in battle.friends(figure.seat)
        if each.id != figure.id and distance(each.at, figure.at) <= within
    ]


def fallen(battle: Battle, figure: Figure) -> list[Figure]:
    """The lost of its own group of Grunts, unless one has come back this turn."""
    group = [f for f in battle.figures.values() if f.group == figure.group and f.kit.role.frail]
    if any("regrown" in each.used_this_turn for each in group):
        return []
    return [each for each in group if each.fate and each.fate != "left"]


def is_idle(battle: Battle, figure: Figure, effect: fx.Effect, target: Figure | None) -> bool:
    """Whether an effect would do nothing at all."""
    whom = target if effect.to == "target" else figure
    if effect.to in ("all_near", "enemies_near_target"):
        return False
    if whom is None or whom.fate:
        return True
    match effect:
        case fx.Heal():
            cured = effect.cures and "poisoned" in whom.marks
            risen, calmed = effect.stands and whom.prone, effect.or_calms and whom.shock
            return not (whom.wounds or cured or risen or calmed)
        case fx.Calm():
            return not whom.shock
        case fx.Rally():
            return not (whom.shock and whom.stands_guard)
        case fx.Poison():
            return "poisoned" in whom.marks
        case fx.Shield():
            return "shielding" in whom.marks
        case fx.PassOn():
            return not stand_ins(battle, whom, effect.within)
        case fx.Regrow():
            return not fallen(battle, whom)
    if not whom.on_board:
        return not isinstance(effect, fx.FindGear | fx.Learn | fx.Lose | fx.Earn)
    match effect:
        case fx.Hide():
            exposed = battle.round and not holds(ground.sheltered(battle.board), whom.at)
            return bool(exposed) or "hiding" in whom.marks
        case fx.Dash() | fx.Leap() | fx.Teleport() | fx.Charge():
            held = whom.prone or whom.helpless or fights.is_engaged(battle, whom)
            return bool(held or moves.why_rooted(battle, whom))
        case fx.TakeCover():
            return not (target and target.on_board) or not moves.run_for_cover(
                battle, whom, target.at, effect.cells
            )
        case fx.FightAgain():
            return not (target and target.on_board and fights.in_reach(battle, whom, target))
        case fx.ReturnShot():
            near = target and target.on_board and distance(whom.at, target.at) <= effect.within
            return not near or whom.helpless
    return False


def does_nothing(battle: Battle, figure: Figure, ability: Ability, target: Figure | None) -> bool:
    effects = ability.effects
    return bool(effects) and all(is_idle(battle, figure, each, target) for each in effects)


def why_not_on(battle: Battle, figure: Figure, name: str, target: Figure) -> str | None:
    ability = figure.kit.abilities[name]
    if battle.opposed(figure, target) != (ability.target == "enemy"):
        return "That is for an enemy." if ability.target == "enemy" else "That is for a friend."
    if target.id == figure.id and ability.target == "friend":
        return "That is for someone else."
    if distance(figure.at, target.at) > ability.range:
        return f"Out of range: that reaches {ability.range}."
    if (
        ability.range == 1
        and target.id != figure.id
        and not moves.is_beside(battle, figure, target)
    ):
        return "A wall or a drop lies between them."
    if ability.target == "enemy" and (unseen := sight.why_unseen(battle, figure, target)):
        return unseen
    if f"immune:{figure.id}:{name}" in target.used:
        return "It has resisted that once, and is immune."
    return (
        "That would do nothing for it." if does_nothing(battle, figure, ability, target) else None
    )


def why_not_at(battle: Battle, figure: Figure, name: str, cell: Cell) -> str | None:
    ability = figure.kit.abilities[name]
    if cell not in battle.board or distance(figure.at, cell) > ability.range:
        return f"Out of range: that reaches {ability.range}."
    there = battle.figure_at(cell)
    if any(isinstance(each, fx.Grab) for each in ability.effects):
        loose = there and not (there.kit.role.fixed or sight.why_unfound(figure, there))
        if not (loose or (not there and battle.board.terrain(cell).size)):
            return "There is nothing there to seize."
    elif not holds(battle.board.ground, cell):
        return "That is not open ground."
    return None if sight.sees(battle, figure, cell) else "No line of sight."


def cells_for(battle: Battle, figure: Figure, name: str) -> Area:
    near = cells(disc(figure.at, figure.kit.abilities[name].range) & battle.board.all)
    return area_of(cell for cell in near if not why_not_at(battle, figure, name, cell))
