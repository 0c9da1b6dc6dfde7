"""`posse odds hexwar`."""

import click

from engine.hexwar import attacks
from tui.toolkit import command_line
from tui.toolkit.odds_output import number, report


@click.command(
    "hexwar",
    epilog=command_line.examples(
        "posse odds hexwar --skill 5 --modifier -1 --power 7 --armour 6",
        "posse odds hexwar --skill 6 --enemy-skill 5 --power 4 --armour 7 --health 1",
    ),
)
@number("--skill", 0, 10, None, "The attacker's Ballistic Skill, or its Melee Skill.")
@click.option("--enemy-skill", type=click.IntRange(0, 10), metavar="N", help="Makes it melee.")
@number("--modifier", -20, 20, 0, "All modifiers to hit, added up.")
@number("--power", 1, 10, None, "The attacker's Weapon Power.")
@number("--armour", 0, 10, None, "The target's Armour.")
@number("--health", 1, 10, 1, "The Health that the target has left.")
@command_line.json_option
def command(as_json: bool, enemy_skill: int | None, **given: int) -> None:
    """The odds of a shot or a melee attack. The chance to wound is that of a hit doing so."""
    skill = given["skill"] + given["modifier"]
    needed = (
        attacks.shot_number(skill)
        if enemy_skill is None
        else attacks.melee_number(attacks.EVEN_CHANCE + skill - enemy_skill)
    )
    saves = attacks.save_against(given["power"], given["armour"])
    notes = [f"It hits on {needed} or less, and is saved on {saves} or less."]
    report(attacks.chances(needed, saves, given["health"]), as_json, notes)
