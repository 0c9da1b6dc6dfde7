"""`posse odds frontier`."""

from collections.abc import Iterator
from fractions import Fraction

import click

from engine.frontier.definitions.content import Content
from engine.frontier.definitions.kit import Weapon
from engine.frontier.matchups import FrontierMatchups, Priced
from engine.frontier.queries.odds import odds
from engine.frontier.queries.stats import Check
from engine.frontier.queries.strikes import Guard, Strike, soak
from engine.frontier.state import Battle, Figure, Side
from engine.kernel.decisions import RefusedError
from engine.kernel.events import Modifier
from tui.frontier import attack_wording, words
from tui.presenting.calculator import HEALTH, MELEE, Calculator, Given, having, number
from tui.toolkit import text
from tui.toolkit.odds_output import Report, Working

_MEANINGS = {
    "on_target": "it lands as aimed. The other chances take that for granted.",
    "hit": "at least one die hits, dodged or not",
    "wound": "the target takes at least one Wound, a Nix included",
    "nix": "the target is Nixed, and stays down",
}
_UNCAPPED = "The count of Wounds is not capped by Health."
_NO_REROLLS = "Nobody rerolls, and the target spends no Moxie on its Dodge."


class FrontierCalculator(Calculator[Priced]):
    rules = "frontier"
    about = "The odds of one attack."
    examples = (
        "posse odds frontier --attacker ranger --target scornid --range 14 --cover light",
        "posse odds frontier --attacker scornid --target medic --melee",
        "posse odds frontier --dice 3 --aim 6 --agility 5 --armor 1",
    )
    with_ids = (MELEE, HEALTH)
    with_either = (number("--moxie", 0, 6, 0, "Attack dice set to 1."),)
    with_numbers = (
        number("--dice", 1, 24, None, "The weapon's dice."),
        number("--aim", 1, 12, None, "The attacker's Aim."),
        number("--agility", 1, 12, None, "The target's Agility."),
        number("--modifier", -24, 24, 0, "All modifiers to Aim, added up."),
        number("--armor", 0, 24, 0, "The target's Armor, with its Cover."),
        number("--shield", 0, 24, 0, "The target's Shield."),
        number("--armor-piercing", 0, 24, 0, "Armor that the weapon ignores."),
        number("--shield-phasing", 0, 24, 0, "Shield that the weapon ignores."),
        number("--lethal", 1, 24, 1, "Damage for each failed Dodge."),
    )
    needed = ("dice", "aim", "agility")

    def matchups(self, content: Content, given: Given) -> FrontierMatchups:
        return FrontierMatchups(content)

    def report(self, found: Priced, given: Given) -> Report:
        battle, attacker, _, strike, launch = found
        moxie = given["moxie"]
        if moxie and (attacker.side is Side.HOSTILE or attacker.is_familiar):
            raise RefusedError(f"{attacker.sheet.name} has no Moxie.")
        if moxie > (dice := strike.dice if strike and not launch else 1):
            raise RefusedError(f"Moxie can set only {text.counted(dice, 'die', 'dice')} here.")
        chances: dict[str, Fraction] = {}
        workings = []
        if launch:
            chances["on_target"] = launch.chance_with(moxie)
            aim = text.plain(words.check(battle, launch))
            workings.append(Working("aim", aim, launch.modifiers))
        if exact := strike and odds(strike, 0 if launch else moxie):
            chances |= {"hit": exact.hit, "wound": exact.wound, "nix": exact.nix}
        return Report(
            chances=chances,
            wounds=exact.wounds if exact else {},
            meanings=_MEANINGS,
            workings=[*workings, *(_workings(battle, strike, moxie) if strike else ())],
            assumes=list(_assumes(found, moxie)),
        )

    def by_numbers(self, given: Given) -> Report:
        if given["moxie"] > given["dice"]:
            raise click.BadParameter("it cannot be more than --dice", param_hint="--moxie")
        weapon = Weapon(
            name="Weapon",
            dice=given["dice"],
            armor_piercing=given["armor_piercing"],
            shield_phasing=given["shield_phasing"],
        )
        parts = soak(
            weapon, (Modifier("armor", given["armor"]),), (Modifier("shield", given["shield"]),)
        )
        guard = Guard("", 1, Check("agility", given["agility"]), given["lethal"], parts)
        aim = Check("aim", given["aim"], (Modifier("given", given["modifier"]),))
        result = odds(Strike("", "", "ranged", weapon.dice, aim, guard), given["moxie"])
        roll = f"{text.counted(weapon.dice, 'die', 'dice')} at {aim.number} or less"
        return Report(
            chances={"hit": result.hit, "wound": result.wound},
            wounds=result.wounds,
            meanings=_MEANINGS,
            workings=[Working("aim", roll, aim.modifiers)],
            assumes=[
                "It is a shot, at a target that can Dodge.",
                "Clear sight and range count only through --modifier, and Cover through --armor.",
                _NO_REROLLS,
                _UNCAPPED,
            ],
        )


def _workings(battle: Battle, strike: Strike, moxie: int) -> Iterator[Working]:
    guard = strike.guard
    if strike.check:
        roll = text.plain(words.check(battle, strike.check, strike.dice))
        yield Working(strike.check.skill, roll, strike.check.modifiers)
    else:
        yield Working("blast", text.counted(strike.dice, "automatic Hit"))
    if strike.extra_dice:
        named = text.plain(words.modifiers(battle, strike.extra_dice))
        yield Working("dice", f"dice: {named}", strike.extra_dice)
    for purpose, wording, parts in attack_wording.defence(battle, guard):
        yield Working(purpose, text.plain(wording), parts)
    for each in strike.triggers:
        yield Working("trigger", f"the weapon's trigger on {each.at_most} or less")
    for wording in attack_wording.on_faces(battle, strike, moxie, show_odds=True):
        yield Working("trigger", text.plain(wording))


def _assumes(found: Priced, moxie: int) -> Iterator[str]:
    battle, attacker, target, strike, _ = found
    yield f"The target has {target.health_left} Health left, and is not Stunned."
    if not strike:
        yield "The attack does the target no harm."
    elif strike.guard.health > target.health_left:
        yield "No one attack can Nix it, since it rises, holds on or begins a new phase."
    yield f"The attacker spends {moxie or 'no'} Moxie. {_NO_REROLLS}"
    yield "No Adventure, Setting, trail, promotion, Talent or Keepsake adds anything."
    yield "What abilities do before or after the roll is not priced."
    if strike:
        yield _UNCAPPED
    for figure in (attacker, target):
        yield from having(figure.sheet.name, _abilities(battle, figure))


def _abilities(battle: Battle, figure: Figure) -> Iterator[str]:
    return (words.rule(battle, held.id) for each in figure.abilities.values() for held in each)


command = FrontierCalculator().command()
