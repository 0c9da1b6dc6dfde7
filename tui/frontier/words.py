"""Names for figures, rules and numbers, the same wherever they are shown."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import get_args

from engine.frontier.definitions.effects import Trait
from engine.frontier.definitions.kit import FISTICUFFS_ID, Weapon
from engine.frontier.definitions.sheets import Profile
from engine.frontier.definitions.world import Accolades
from engine.frontier.queries.stats import Check
from engine.frontier.state import Battle, Figure, FigureId, Side, seat_of
from engine.kernel.events import Modifier
from tui.frontier import figure_look
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

FRIEND = Span("FRIEND ", "strong bad")
BETWEEN_IDS = Span(" ", spoken=", ")

_TRAITS = get_args(Trait)
_STATS = {
    "actions": "Action Points",
    "dare": "daring",
    "most_moxie": "most Moxie",
    "moxie_a_round": "Moxie a Round",
    "frak_rerolls": "FRAK rerolls",
}

_RULES = {
    "armor": "Armor",
    "shield": "Shield",
    "armor_piercing": "piercing",
    "shield_phasing": "phasing",
    "under_range": "too near",
    "over_range": "long range",
    "double_range": "extreme range",
    "hostiles_in_brawl": "Hostiles in the Brawl",
    "face_off": "standing in the open",
    "nix": "the Nix",
    "charge": "Charge",
    "outnumber": "Outnumber",
    "withdraw": "a failed Withdraw",
    "audacious": "a bad stumble",
    "jump": "the jump",
    "fall": "the fall",
    FISTICUFFS_ID: "Fisticuffs",
}


def role(battle: Battle, figure: Figure) -> str:
    if figure.side is Side.HOSTILE:
        return f"hostile {battle.hostile_sheet(figure).colour}"
    if figure.side is Side.PROP:
        return "strong"
    if figure.is_ward:
        return "ward"
    return seat_role(figure.sheet.seat)


def seat_role(seat: int | None) -> str:
    return "partner" if seat else "pioneer"


def name(battle: Battle, figure: FigureId) -> Span:
    """A figure's name. Hostiles share names, so all but a loner's come with the id."""
    if (who := battle.figures.get(figure)) is None:
        return Span("Something")
    if who.side is not Side.HOSTILE or who.is_loner:
        return Span(who.sheet.name, role(battle, who))
    spoken = None if _has_spoken_id(who) else who.sheet.name
    return Span(f"{who.sheet.name} {who.id}", role(battle, who), spoken)


def spoken_name(battle: Battle, figure: FigureId) -> str:
    """A figure's name, with its id only if that can be said."""
    who = battle.figures[figure]
    return name(battle, figure).text if _has_spoken_id(who) else who.sheet.name


def _has_spoken_id(figure: Figure) -> bool:
    """Whether its id is like "k3". Those like "@3" and "t+" belong to figures with own names."""
    return figure.id.isalnum()


def badge(battle: Battle, figure: Figure) -> Span:
    """A figure as the board labels it. A listener hears what can be typed: an id or a name."""
    spoken = None if _has_spoken_id(figure) else figure.sheet.name
    return Span(figure_look.badge(battle, figure), role(battle, figure), spoken)


def ids(battle: Battle, figures: Iterable[FigureId]) -> Line:
    return text.joined((badge(battle, battle.figures[each]) for each in figures), BETWEEN_IDS)


def side_name(battle: Battle, side: str) -> Span:
    if (seat := seat_of(side)) is not None:
        return Span(battle.setup.posses[seat].name, seat_role(seat))
    hostile = battle.content.hostile[side]
    return Span(hostile.name, f"hostile {hostile.colour}")


def rule(battle: Battle, rule_id: str, figure: FigureId = "") -> str:
    """The name of a rule, or of the ability, weapon or terrain with that id."""
    content, owner = battle.content, battle.figures.get(figure)
    if owner and rule_id in owner.weapons:
        return owner.weapons[rule_id].name
    if owner and owner.side is Side.HOSTILE and rule_id in battle.hostile_sheet(owner).orders:
        return battle.hostile_sheet(owner).orders[rule_id].name
    if rule_id in _RULES:
        return _RULES[rule_id]
    entry = (
        content.ability.get(rule_id) or content.weapon.get(rule_id) or content.terrain.get(rule_id)
    )
    return entry.name if entry else rule_id.replace("_", " ")


def one(noun: str) -> str:
    """A noun with "a" or "an", unless it has an article already."""
    if noun.startswith(("The ", "A ", "An ")):
        return noun
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def modifiers(battle: Battle, parts: Sequence[Modifier]) -> Line:
    return text.joined((f"{rule(battle, part.rule)} {part.by:+}" for part in parts), ", ")


def soak(battle: Battle, parts: Sequence[Modifier]) -> Line:
    def shown(part: Modifier) -> str:
        return (
            f"{rule(battle, part.rule)} {part.by:{'' if part.rule in ('armor', 'shield') else '+'}}"
        )

    return text.joined(map(shown, parts), ", ")


def check(battle: Battle, test: Check, dice: int = 1) -> Line:
    """As in "3 dice at 7 or less: Aim 6, clear sight +1"."""
    parts = text.joined(
        [f"{test.skill.title()} {test.base}", modifiers(battle, test.modifiers)], ", "
    )
    needs = Span(f"{test.number} or less", "strong")
    return line(text.counted(dice, "die", "dice"), " at ", needs, Span(": ", "dim"), parts)


def faces(thrown: Sequence[int], number: int | None = None, fixed: int = 0, tick: str = "") -> Line:
    """Dice in brackets. One that Moxie set has a star, and any other that passes has `tick`."""

    def face(place: int, value: int) -> Span:
        if place < fixed:
            return Span(f"{value}*", "moxie", f"{value} by choice")
        if number is None:
            return Span(str(value), "strong")
        return Span(f"{value}{tick}", "good") if value <= number else Span(str(value), "dim")

    shown = text.joined((face(place, value) for place, value in enumerate(thrown)), " ")
    return text.dice(shown)


def chance(label: str, odds: Fraction, role: str = "strong") -> Line:
    return line(f"{label} ", text.chance(odds, role))


def hearts(figure: Figure, most: int = 6) -> Line:
    return text.hearts(figure.health_left, figure.wounds, most)


def profile(numbers: Profile) -> Line:
    names = ["speed", "aim", "fight", "agility", "grit", "health"]
    names += [each for each in ("armor", "shield", "moxie", "special") if getattr(numbers, each)]
    parts = (
        line(f"{each.title()} ", Span(str(getattr(numbers, each)), "strong")) for each in names
    )
    return text.joined(parts, "  ")


def boon(what: str, by: int) -> str:
    spaced = what.replace("_", " ")
    return spaced if what in _TRAITS else f"{_STATS.get(what, spaced.title())} {by:+}"


def fuse(battle: Battle, weapon: Weapon) -> str:
    """When a grenade or missile that is launched now would go off."""
    if weapon.pattern != "grenade":
        return "at once"
    due = battle.next_kaboom + weapon.delay
    if due > battle.last_round:
        return "only after the last Round"
    return "when the Round ends" if due == battle.round else f"when Round {due} ends"


def accolades(reward: Accolades) -> str:
    return f"pays {reward.coin} Coin and {reward.rep} Rep" if reward.coin or reward.rep else ""


def calling(battle: Battle, figure: Figure) -> str:
    """What a Pioneer is: Marshal, Veteran Sniper, or a familiar's kind."""
    sheet = figure.sheet
    if figure.is_familiar:
        return "familiar" if figure.sheet.handler else figure.sheet.part
    if not sheet.entry:
        return "Marshal"
    discipline = battle.content.deputy[sheet.entry].name
    return discipline if sheet.rank == "regular" else f"{sheet.rank.title()} {discipline}"
