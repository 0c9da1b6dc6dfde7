"""`posse odds weirdos`."""

from collections.abc import Iterable, Iterator

import click

from engine.skirmish.matchups import Priced
from engine.weirdos.answers import Shoot
from engine.weirdos.definitions.content import Content
from engine.weirdos.matchups import WeirdosMatchups
from engine.weirdos.queries import tables
from engine.weirdos.queries.dice import TYPES, Pair, shifted
from engine.weirdos.queries.tables import Condition, TableName
from engine.weirdos.state import Figure
from tui.presenting.calculator import MELEE, Given, flag, number
from tui.skirmish.calculator import SkirmishCalculator
from tui.toolkit.odds_output import Report, Working
from tui.weirdos.cards import pair
from tui.weirdos.screens import SCREENS

_DIE = click.Choice([f"{way}{sides}" for way in ("2d", "") for sides in TYPES])
_MEANINGS = {
    "hit": "the attack beats the defence",
    "hurt": "the target ends in any worse condition, out of action included",
    "kill": "the target is put out of action",
    "reply": "the table lets the target hit back",
    "friendly_fire": "the blast hits the attacker itself",
}
_ONE_ACTION = "It is one action, and nobody spends a Command Point."


class WeirdosCalculator(SkirmishCalculator):
    rules = "weirdos"
    screens = SCREENS
    meanings = _MEANINGS
    about = "The odds of one shot or blow."
    examples = (
        "posse odds weirdos --attacker bug_hunters.ranger --target bug_hunters.heavy --cover light",
        "posse odds weirdos --attack 2d8 --defence 2d6 --defence-steps 1",
        "posse odds weirdos --melee --attack 10 --reroll 1 --defence 8 --table 1 --staggered",
    )
    with_either = (
        click.Option([*MELEE.opts, "--fight"], is_flag=True, help=MELEE.help),
        flag("--down", "The target is down."),
        flag("--staggered", "The target is staggered."),
    )
    with_numbers = (
        click.Option(["--attack"], type=_DIE, metavar="2dN", help="The attacker's dice, or sides."),
        number("--attack-steps", -9, 9, 0, "Its steps of die type, added up."),
        number("--attack-plus", -12, 12, 0, "What is added to its total."),
        number("--reroll", 0, 12, 0, "The highest face that it throws again."),
        click.Option(["--defence"], type=_DIE, metavar="2dN", help="The target's."),
        number("--defence-steps", -9, 9, 0, "Its steps, but for those of its condition."),
        number("--defence-plus", -12, 12, 0, "What is added to its total."),
        number("--table", -12, 12, 0, "What the weapon adds to the table roll."),
        flag("--undying", "A second stagger does not put the target out of action."),
    )
    needed = ("attack", "defence")

    def matchups(self, content: Content, given: Given) -> WeirdosMatchups:
        return WeirdosMatchups(content, given["down"], given["staggered"])

    def kit(self, figure: Figure) -> Iterable[str]:
        return (each.name for each in figure.kit.abilities.values())

    def assumes(self, found: Priced) -> Iterator[str]:
        yield _state(Condition.of(found.battle.figures[found.target]))
        yield _ONE_ACTION
        if isinstance(found.answer, Shoot):
            yield "The attacker has not Aimed. Light and heavy cover are the same in these rules."

    def by_numbers(self, given: Given) -> Report:
        condition = Condition(*(given[each] for each in Condition._fields))
        table: TableName = "under_attack" if given["melee"] else "under_fire"
        steps = given["defence_steps"] - condition.staggered - (condition.down and given["melee"])
        own = Pair(
            shifted(int(given["attack"].removeprefix("2d")), given["attack_steps"]),
            given["attack_plus"],
            given["reroll"],
        )
        sides = shifted(int(given["defence"].removeprefix("2d")), steps)
        other = Pair(sides, given["defence_plus"])
        return Report(
            chances=tables.chances(own, other, table, given["table"], condition)._asdict(),
            meanings=_MEANINGS,
            workings=[Working(table, f"{pair(own)} against {pair(other)}.")],
            assumes=[
                _state(condition),
                _ONE_ACTION,
                "Cover, Aim and movement count only as far as the steps have them.",
            ],
        )


def _state(condition: Condition) -> str:
    marks = [name for name, holds in condition._asdict().items() if holds]
    return f"The target is {' and '.join(marks) or 'neither down nor staggered'}."


command = WeirdosCalculator().command()
