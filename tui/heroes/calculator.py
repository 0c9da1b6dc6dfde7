"""`posse odds heroes`."""

from fractions import Fraction

import click

from engine.heroes.queries import checks, fights, shots
from engine.kernel.events import Modifier
from engine.skirmish.odds import Check, gathered
from tui.toolkit import command_line
from tui.toolkit.odds_output import number, report

_DIE = click.Choice(checks.DICE)


@click.command(
    "heroes",
    epilog=command_line.examples(
        "posse odds heroes --long --modifier 1 --wound 1",
        "posse odds heroes --die 12 --dice 2 --enemy-die 10 --modifier -1",
    ),
)
@click.option("--die", type=_DIE, metavar="N", default=10, help="The sides of the attacker's die.")
@number("--dice", 1, 6, 1, "How many it rolls, keeping the best.")
@click.option("--long", "is_long", is_flag=True, help="The shot is at long range.")
@click.option("--enemy-die", type=_DIE, metavar="N", help="Makes it Close Combat.")
@number("--modifier", -20, 20, 0, "All modifiers to its die, less any to the enemy's.")
@number("--wound", -20, 20, 0, "All modifiers to the Wound roll, but for the margin.")
@command_line.json_option
def command(as_json: bool, is_long: bool, enemy_die: int | None, **given: int) -> None:
    """The odds of a shot or a Close Combat, and of each result on the Wound table."""
    if is_long and enemy_die:
        raise click.UsageError("--long is for a shot, and --enemy-die for a Close Combat.")
    parts = (Modifier("modifier", given["modifier"]),)
    if enemy_die is None:
        band = shots.LONG if is_long else shots.SHORT
        check = checks.needing("shoot", given["die"], band, parts, given["dice"])
        chances, note = {"hit": checks.chance(check)}, f"It hits on {check.target_number} or more."
        blows = [(0, chances["hit"])]
    else:
        own = Check("fight", given["die"], parts, dice=given["dice"])
        leads = [(lead, each) for *_, lead, each in fights.margins(own, Check("fight", enemy_die))]
        signs = gathered(((lead > 0) - (lead < 0), each) for lead, each in leads)
        names = {"win": 1, "tie": 0, "lose": -1}
        chances = {name: signs.get(sign, Fraction(0)) for name, sign in names.items()}
        blows = [(fights.margin_bonus(lead), each) for lead, each in leads if lead > 0]
        note = "The results are those that the attacker deals."
    results = gathered(
        (result, chance * also)
        for added, chance in blows
        for result, also in checks.results(given["wound"] + added).items()
    )
    chances |= {name: results.get(name, Fraction(0)) for name in ("shock", "wound", "out")}
    report(chances, as_json, [note])
