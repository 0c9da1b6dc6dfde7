"""`posse odds frontier`."""

import json

import click

from engine.frontier.definitions.kit import Weapon
from engine.frontier.queries.odds import odds
from engine.frontier.queries.stats import Check
from engine.frontier.queries.strikes import Guard, Strike, soak
from engine.kernel.events import Modifier
from tui.toolkit import command_line, text
from tui.toolkit.odds_output import bar, number


@click.command(
    "frontier",
    epilog=command_line.examples("posse odds frontier --dice 3 --aim 6 --agility 5 --armor 1"),
)
@number("--dice", 1, 24, None, "The weapon's dice.")
@number("--aim", 1, 12, None, "The attacker's Aim.")
@number("--agility", 1, 12, None, "The target's Agility.")
@number("--modifier", -24, 24, 0, "All modifiers to Aim, added up.")
@number("--armor", 0, 24, 0, "The target's Armor, with its Cover.")
@number("--shield", 0, 24, 0, "The target's Shield.")
@number("--armor-piercing", 0, 24, 0, "Armor that the weapon ignores.")
@number("--shield-phasing", 0, 24, 0, "Shield that the weapon ignores.")
@number("--lethal", 1, 24, 1, "Damage for each failed Dodge.")
@number("--moxie", 0, 6, 0, "Attack dice set to 1.")
@command_line.json_option
def command(as_json: bool, **given: int) -> None:
    """The odds of one ranged attack, not capped by Health."""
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
    if as_json:
        click.echo(
            json.dumps({"wounds": {str(n): str(chance) for n, chance in result.wounds.items()}})
        )
        return
    command_line.say(f"{text.counted(weapon.dice, 'die', 'dice')} at {aim.number} or less")
    command_line.say(f"hit {float(result.hit):.1%}, wound {float(result.wound):.1%}")
    command_line.say("")
    command_line.say("Wounds  chance")
    for wounds, chance in result.wounds.items():
        command_line.say(f"{wounds:6}  {bar(chance)}")
