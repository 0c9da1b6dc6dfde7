"""The arithmetic of rolls and attacks, laid out from what was recorded."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

from engine.frontier import events as ev
from engine.frontier.queries.stats import D12, total
from engine.frontier.state import Battle, Side
from engine.kernel.events import Roll
from tui.frontier import attack_wording, words
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

REROLLS = ("reroll", "frak")
_DICE_IN_A_ROW = 6
_READABLE = D12 * D12
"""The largest denominator that is shown."""
_CHECKS = {
    "aim": ("aim", "rolls"),
    "fight": ("fight", "rolls"),
    "agility": ("agility", "makes a check"),
    "grit": ("grit", "makes a check"),
    "dodge": ("agility", "tries to Dodge"),
    "audacious": ("grit", "dares an Audacious Action"),
    "autofocus": ("grit", "tries to act through the Stun"),
    "rough": ("agility", "enters rough ground"),
    "withdraw": ("agility", "tries to Withdraw"),
    "reroll": ("", "rerolls the misses"),
    "frak": ("", "must reroll"),
}
_DRAWS = {
    "initiative": "rolls initiative. The lowest goes first",
    "scatter": "rolls for the way it Scatters, as a clock hour",
    "scatter_distance": "rolls for how far it Scatters",
    "drift": "rolls for the way a shell drifts, as a clock hour",
    "chance": "rolls for an effect that works only on a low die",
    "target": "picks among equal targets",
    "activation": "settles a tie for which Hostile acts next",
    "bystander": "rolls for whom the misses hit",
    "deployment": "rolls for a cell to appear on",
    "entry": "settles where the Hostiles come in",
}


class Pool(NamedTuple):
    """The dice of one check as they lie. `first` is its roll before any reroll."""

    first: Roll
    faces: tuple[int, ...]
    kept: tuple[int, ...] = ()

    def passing(self) -> list[int]:
        return [face for face in self.faces if face <= (self.first.target_number or 0)]

    def after(self, reroll: Roll) -> "Pool":
        safe = self.passing() if reroll.purpose == "reroll" else [1]
        kept = tuple(face for face in self.faces if face in safe or face == D12)
        return Pool(self.first, kept + reroll.faces, kept)


def exactly(chance: Fraction) -> Line:
    """A percentage, with its fraction if that is short enough to take in."""
    fraction = f" ({chance})" if 1 < chance.denominator <= _READABLE else ""
    return line(text.chance(chance, "strong"), Span(fraction, "dim"))


def _die(roll: Roll, place: int) -> tuple[Span, Span, Span]:
    face, number = roll.faces[place], roll.target_number
    shown = f"{face}*" if place < roll.fixed else str(face)
    if number is None:
        role, rows = "strong", ("┌────┐", f"│{shown:^4}│", "└────┘")
    elif face <= number:
        role = "moxie" if place < roll.fixed else "good"
        rows = ("╔════╗", f"║{shown:^4}║", "╚pass╝")
    else:
        role, rows = "dim", ("┌────┐", f"│{shown:^4}│", "└fail┘")
    return Span(rows[0], role), Span(rows[1], role), Span(rows[2], role)


def _dice(roll: Roll, notes: Sequence[Line]) -> Iterator[Line]:
    """The faces, with up to three short notes beside them."""
    dice = [_die(roll, place) for place in range(len(roll.faces))]
    rows = [
        text.joined(row, " ")
        for start in range(0, len(dice), _DICE_IN_A_ROW)
        for row in zip(*dice[start : start + _DICE_IN_A_ROW], strict=True)
    ]
    for row, note in zip_longest(rows, notes, fillvalue=()):
        yield line("  ", row, "  " if note else "", note)


def draw(battle: Battle, roll: Roll) -> Iterator[Line]:
    """A roll with nothing to pass."""
    if roll.purpose == "initiative":
        who = words.side_name(battle, roll.by)
    else:
        who = words.name(battle, roll.by) if roll.by in battle.figures else Span("The game")
    what = _DRAWS.get(roll.purpose, f"rolls for {roll.purpose.replace('_', ' ')}")
    if roll.purpose == "initiative" and battle.stage.orders_first:
        what = "rolls for its Order. The lowest goes first, after the Posse"
    yield line(who, f" {what}.")
    yield from _dice(roll, [(), line(Span(f"1 to {roll.sides}, all equally likely", "dim"))])


def check(battle: Battle, roll: Roll, pool: Pool, highest_hit: int | None) -> Iterator[Line]:
    """`pool` includes this roll, and `highest_hit` is of the attack that is being dodged."""
    number = roll.target_number or 0
    _, deed = _CHECKS.get(roll.purpose, ("", f"checks {roll.purpose.replace('_', ' ')}"))
    sums = _build_up(battle, roll, pool.first.purpose, highest_hit)
    yield line(
        words.name(battle, roll.by), f" {deed}: ", sums, f" → {number}" if roll.modifiers else ""
    )

    passed, dice = len(pool.passing()), len(pool.faces)
    verdict = f"{passed} of {dice} passed" if dice > 1 else "passed" if passed else "failed"
    aside = Span("* set to 1 by Moxie" if roll.fixed else "", "moxie")
    kept = line("kept ", words.faces(pool.kept, number)) if pool.kept else ()
    needs = Span(f"{number} or less", "strong")
    chance = line(needs, ": ", exactly(Fraction(number, roll.sides)), " a die")
    yield from _dice(roll, [chance, line(Span(verdict, "strong")), line(aside, kept)])


def _build_up(battle: Battle, roll: Roll, purpose: str, highest_hit: int | None) -> Line:
    number, change = roll.target_number or 0, total(roll.modifiers)
    skill, _ = _CHECKS.get(purpose, ("", ""))
    figure = battle.figures.get(roll.by)
    base = getattr(figure.sheet.profile, skill) if figure and skill else number - change
    opening = f"{skill.title() or 'base'} {base}"
    if purpose == "dodge" and highest_hit is not None and highest_hit < base:
        base, opening = highest_hit, f"{opening}, cut to {highest_hit} by the highest Hit"
    limit = "" if base + change == number else f"makes {base + change}, kept within 1 to {D12 - 1}"
    return text.joined([opening, words.modifiers(battle, roll.modifiers), limit], ", ")


def attack(battle: Battle, event: ev.Attacked) -> Iterator[Line]:
    target, name = battle.figures[event.target], words.name(battle, event.target)
    weapon = Span(words.rule(battle, event.weapon, event.attacker), "strong")
    if verb := attack_wording.deed(event.manner):
        yield line(words.name(battle, event.attacker), f" {verb} ", name, " with ", weapon)
    elif event.manner == "blast":
        yield line(name, " is caught in the Blast of ", weapon, ": every die Hits")
    elif event.cause:
        yield line(words.rule(battle, event.cause), " sends a stray shot of ", weapon, " at ", name)
    else:
        yield line("The misses of ", weapon, " Hit ", name)
    odds = (("hit ", event.hit), ("wound ", event.wound), ("Nix ", event.nix))
    chances = text.joined(line(label, exactly(chance)) for label, chance in odds)
    yield line("  ", Span("Odds: ", "dim"), chances)
    if event.extra_dice:
        own = battle.weapon(event.attacker, event.weapon).dice
        named = words.modifiers(battle, event.extra_dice)
        yield line("  ", Span("Dice: ", "dim"), f"{own} for the weapon, ", named)
    if event.extra_lethal:
        own = battle.weapon(event.attacker, event.weapon).lethal
        named = words.modifiers(battle, event.extra_lethal)
        yield line("  ", Span("Lethal: ", "dim"), f"{own} for the weapon, ", named)
    profile = target.sheet.profile
    source = f" from {battle.content.terrain[event.shelter].name}" if event.shelter else ""
    health = "Structure" if target.side is Side.PROP else "Health"
    facts = [
        f"{health} {target.health_left} of {profile.health}",
        f"Armor {profile.armor}",
        f"Shield {profile.shield}",
        *(words.rule(battle, rule) + source for rule in event.rules if rule.endswith("_cover")),
        "Stunned, so no Dodge" if target.stunned else "",
    ]
    yield line("  ", Span("Target: ", "dim"), text.joined(facts))


def launch(battle: Battle, event: ev.Launched) -> Iterator[Line]:
    weapon = Span(words.rule(battle, event.weapon, event.figure), "strong")
    cell = line(f" at {event.at.x},{event.at.y}")
    aim = line(" at ", words.name(battle, event.target)) if event.target else cell
    yield line(words.name(battle, event.figure), " aims ", weapon, aim)
    yield line("  ", Span("Odds: ", "dim"), "on target ", exactly(event.hit))


def blow(battle: Battle, event: ev.Struck, lethal: int) -> Line:
    """From Hits to Wounds."""
    opening = Span("Result: ", "title")
    if not event.hits:
        return line(opening, "no die passed, so it is a miss.")
    dodged = event.hits - event.damage // lethal
    hits = f"{text.counted(event.hits, 'Hit')}, {dodged or 'none'} dodged"
    if not event.damage:
        return line(opening, hits, ", so no Damage.")
    damage = f"{event.damage} Damage" + (f" at Lethal {lethal}" if lethal > 1 else "")
    stopped = total(event.soak)
    soak = line(f", less {stopped} (", words.soak(battle, event.soak), ")") if event.soak else ()
    harm = "Fault" if battle.figures[event.target].side is Side.PROP else "Wound"
    wounds = Span(text.counted(max(0, event.damage - stopped), harm), "strong")
    return line(opening, hits, " → ", damage, soak, " → ", wounds)
