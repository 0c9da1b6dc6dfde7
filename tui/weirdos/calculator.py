"""`posse odds weirdos`."""

import click

from engine.weirdos.queries import tables
from engine.weirdos.queries.dice import TYPES, Pair, shifted
from engine.weirdos.queries.tables import Condition, TableName
from tui.toolkit import command_line
from tui.toolkit.odds_output import flag, number, report
from tui.weirdos.cards import pair

_DIE = click.Choice([f"{way}{sides}" for way in ("2d", "") for sides in TYPES])


@click.command(
    "weirdos",
    epilog=command_line.examples(
        "posse odds weirdos --attack 2d8 --defence 2d6 --defence-steps 1",
        "posse odds weirdos --fight --attack 10 --reroll 1 --defence 8 --table 1 --staggered",
    ),
)
@click.option(
    "--attack", type=_DIE, metavar="2dN", required=True, help="The attacker's dice, or their sides."
)
@number("--attack-steps", -9, 9, 0, "Its steps of die type, added up.")
@number("--attack-plus", -12, 12, 0, "What is added to its total.")
@number("--reroll", 0, 12, 0, "The highest face that it throws again.")
@click.option("--defence", type=_DIE, metavar="2dN", required=True, help="The target's.")
@number("--defence-steps", -9, 9, 0, "Its steps of die type, but for those of its condition.")
@number("--defence-plus", -12, 12, 0, "What is added to its total.")
@number("--table", -12, 12, 0, "What the weapon adds to the table roll.")
@flag("--fight", "It is a blow, and not a shot.")
@flag("--down", "The target is down.")
@flag("--staggered", "The target is staggered.")
@flag("--undying", "A second stagger does not put the target out of action.")
@command_line.json_option
def command(as_json: bool, attack: str, defence: str, **given: int) -> None:
    """The odds of one shot or blow. To be hurt is to end in any worse condition."""
    condition = Condition(*(bool(given[each]) for each in Condition._fields))
    table: TableName = "under_attack" if given["fight"] else "under_fire"
    steps = given["defence_steps"] - condition.staggered - (condition.down and given["fight"])
    own = Pair(
        shifted(int(attack.removeprefix("2d")), given["attack_steps"]),
        given["attack_plus"],
        given["reroll"],
    )
    other = Pair(shifted(int(defence.removeprefix("2d")), steps), given["defence_plus"])
    chances = tables.chances(own, other, table, given["table"], condition)
    report(chances._asdict(), as_json, [f"{pair(own)} against {pair(other)}."])
