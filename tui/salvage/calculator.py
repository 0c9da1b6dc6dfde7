"""`posse odds salvage`."""

import click

from engine.salvage.queries import attacks
from tui.toolkit import command_line
from tui.toolkit.odds_output import flag, number, report


@click.command(
    "salvage",
    epilog=command_line.examples(
        "posse odds salvage --attack 3 --defence 6 --armour 10",
        "posse odds salvage --melee --attack 4 --defence 2 --armour 11 --damage -1 --health 4",
    ),
)
@number("--attack", -20, 30, None, "All that the attacker adds: Shoot, or Fight and support.")
@number("--defence", -20, 30, None, "All that the target adds: Fight, cover and the rest.")
@number("--armour", 0, 30, None, "The target's Armour.")
@number("--damage", -10, 20, 0, "The weapon's damage modifier.")
@number("--health", 1, 60, 14, "The Health that the target has left.")
@flag("--melee", "It is a fight, and not a shot.")
@command_line.json_option
def command(as_json: bool, melee: bool, **given: int) -> None:
    """The odds of a shot or a blow, by opposed d20s. A 20 is a critical hit, for 5 more damage."""
    harm = attacks.Harm(given["damage"], given["armour"], stuns_at=0 if melee else attacks.STUN)
    ways = attacks.count(given["attack"], given["defence"], melee, harm, given["health"])
    notes = [f"It does {ways.damage / attacks.WAYS:.2f} damage on average."]
    report(attacks.chances(ways, melee), as_json, notes)
