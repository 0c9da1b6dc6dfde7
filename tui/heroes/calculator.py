"""`posse odds heroes`."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

import click

from engine.heroes import answers as say
from engine.heroes.definitions.content import Content
from engine.heroes.matchups import HeroesMatchups
from engine.heroes.queries import blasts, checks, fights, shots
from engine.heroes.state import Battle, Figure
from engine.kernel.events import Modifier
from engine.skirmish.matchups import Priced
from engine.skirmish.odds import Check, Spread, gathered
from tui.heroes.screens import SCREENS
from tui.presenting.calculator import HEALTH, MELEE, Given, flag, number
from tui.skirmish.calculator import SkirmishCalculator
from tui.toolkit import text
from tui.toolkit.odds_output import Report, Working

_DIE = click.Choice(checks.DICE)
_MEANINGS = {
    "hit": "the shot hits",
    "on_target": "a blast lands on its mark, or a grenade near enough to cover it",
    "caught": "the blast covers the target, even by a stray or a misfire",
    "win": "the attacker wins the Close Combat",
    "tie": "neither wins",
    "lose": "the attacker loses the Close Combat",
    "wound": "the target takes a Wound or worse",
    "out": "the target is put Out of Action",
}
_TABLE_MEANINGS = {
    "shock": "the attacker's Wound roll gives Shock, and no worse",
    "wound": "it gives a Wound, and no worse. A target's last Wound would put it out.",
    "out": "it gives Out of Action",
}
_NO_HELP = "No card gives a bonus, and nobody rerolls or chooses to use an ability."


class HeroesCalculator(SkirmishCalculator):
    rules = "heroes"
    screens = SCREENS
    meanings = _MEANINGS
    about = "The odds of a shot or a Close Combat, and of the harm that it does."
    examples = (
        "posse odds heroes --attacker regular --weapon auto_rifle --target leader --cover light",
        "posse odds heroes --attacker ninth_survey.tam --target monster --melee",
        "posse odds heroes --die 12 --dice 2 --enemy-die 10 --modifier -1",
    )
    with_ids = (MELEE, HEALTH)
    with_numbers = (
        click.Option(["--die"], type=_DIE, metavar="N", default=10, help="The attacker's die."),
        number("--dice", 1, 6, 1, "How many it rolls, keeping the best."),
        flag("--long", "The shot is at long range."),
        click.Option(["--enemy-die"], type=_DIE, metavar="N", help="Makes it Close Combat."),
        number("--modifier", -20, 20, 0, "All modifiers to its die, less any to the enemy's."),
        number("--wound", -20, 20, 0, "All modifiers to the Wound roll, but for the margin."),
    )

    def matchups(self, content: Content, given: Given) -> HeroesMatchups:
        return HeroesMatchups(content)

    def kit(self, figure: Figure) -> Iterable[str]:
        return (each.name for each in figure.kit.abilities.values() if each.name != figure.name)

    def assumes(self, found: Priced) -> Iterator[str]:
        battle = found.battle
        assert isinstance(battle, Battle)
        own, other = battle.figures[found.answer.figure], battle.figures[found.target]
        left = text.counted(other.health_left, "more Wound")
        yield f"The target has no Shock, and {left} would put it Out of Action."
        yield _NO_HELP
        if not isinstance(aimed := found.answer, say.Fight):
            yield "The gun is in hand and set up, and is fired once with no Aim."
            if "wound" in found.odds.chances and "caught" in found.odds.chances:
                yield f"A blast that is centred on the target adds {blasts.CENTRE.by} to wound."
            if isinstance(aimed, say.Launch) and own.kit.guns[aimed.gun].pattern == "blast":
                yield "What strays stops at the board's edge, which is just behind the attacker."
            if "hit" in found.odds.chances and (evades := shots.evasion(battle, other)):
                yield f"The target's traits turn {text.percent(evades)} of hits into misses."
            return
        if not fights.in_reach(battle, own, other):
            yield "The attack begins with a move into reach."
        if ties := fights.tiebreak(own, other):
            yield f"The {'attacker' if ties > 0 else 'target'} wins ties."
        yield "A wide margin adds to the Wound roll."

    def by_numbers(self, given: Given) -> Report:
        if given["long"] and given["enemy_die"]:
            raise click.UsageError("--long is for a shot, and --enemy-die for a Close Combat.")
        parts = (Modifier("modifier", given["modifier"]),)
        rolls = f"The attacker rolls {given['dice']}d{given['die']} and keeps the best"
        if given["enemy_die"] is None:
            band = shots.LONG if given["long"] else shots.SHORT
            check = checks.needing("shoot", given["die"], band, parts, given["dice"])
            chances, note = (
                {"hit": checks.chance(check)},
                f"It hits on {check.target_number} or more.",
            )
            blows = [(0, chances["hit"])]
            rolls += f", at {'long' if given['long'] else 'short'} range."
        else:
            check = Check("fight", given["die"], parts, dice=given["dice"])
            margins = fights.margins(check, Check("fight", given["enemy_die"]))
            leads = [(lead, each) for *_, lead, each in margins]
            signs = gathered(((lead > 0) - (lead < 0), each) for lead, each in leads)
            names = {"win": 1, "tie": 0, "lose": -1}
            chances = {name: signs.get(sign, Fraction(0)) for name, sign in names.items()}
            blows = [(fights.margin_bonus(lead), each) for lead, each in leads if lead > 0]
            note = "The results are those that the attacker deals."
            rolls += ", against one die. No trait breaks a tie."
        results: Spread[str] = gathered(
            (result, chance * also)
            for added, chance in blows
            for result, also in checks.results(given["wound"] + added).items()
        )
        return Report(
            chances=chances | {name: results.get(name, Fraction(0)) for name in _TABLE_MEANINGS},
            meanings=_MEANINGS | _TABLE_MEANINGS,
            workings=[Working(check.purpose, note, check.modifiers)],
            assumes=[
                rolls,
                _NO_HELP,
                "Cover, armour and earlier Wounds count only through --modifier and --wound.",
            ],
        )


command = HeroesCalculator().command()
