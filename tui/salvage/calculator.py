"""`posse odds salvage`."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from attrs import evolve

from engine.salvage import answers as say
from engine.salvage.definitions.content import Content
from engine.salvage.matchups import SalvageMatchups, attack_on
from engine.salvage.queries import attacks
from engine.salvage.queries.attacks import Harm, Tally
from engine.salvage.state import Battle, Figure
from engine.skirmish.definitions import named
from engine.skirmish.matchups import Priced
from tui.presenting.calculator import HEALTH, MELEE, Given, number
from tui.salvage.screens import SCREENS
from tui.skirmish.calculator import SkirmishCalculator
from tui.toolkit.odds_output import Report, Working

_USUAL_HEALTH = 14
_MEANINGS = {
    "on_target": "the grenade lands as aimed. The other chances take that for granted.",
    "hit": "the shot beats the target's roll",
    "win": "the attacker wins the fight or ties it, and so strikes",
    "hurt": "the target takes any damage, a kill included",
    "stun": "the target is stunned and lives, so this leaves out kills",
    "kill": "the target loses all its Health",
    "stun_or_kill": "either of those two",
    "hurt_back": "the attacker takes any damage, its death included",
    "killed": "the attacker loses all its Health",
}


class SalvageCalculator(SkirmishCalculator):
    rules = "salvage"
    screens = SCREENS
    meanings = _MEANINGS
    about = "The odds of a shot or a blow, by opposed d20s."
    examples = (
        "posse odds salvage --attacker sniper --target trooper --range 18 --cover heavy",
        "posse odds salvage --attacker commando --target ferrox --melee --health 4",
        "posse odds salvage --attack 3 --defence 6 --armour 10 --health 12",
    )
    with_either = (MELEE, HEALTH)
    with_numbers = (
        number("--attack", -20, 30, None, "All that the attacker adds: Shoot, or Fight and more."),
        number("--defence", -20, 30, None, "All that the target adds: Fight, cover and the rest."),
        number("--armour", 0, 30, None, "The target's Armour."),
        number("--damage", -10, 20, 0, "The weapon's damage modifier."),
    )
    needed = ("attack", "defence", "armour")

    def matchups(self, content: Content, given: Given) -> SalvageMatchups:
        return SalvageMatchups(content)

    def kit(self, figure: Figure) -> Iterable[str]:
        return (trait.name for _, trait in figure.sources)

    def assumes(self, found: Priced) -> Iterator[str]:
        target = found.battle.figures[found.target]
        yield f"The target has {target.health} Health left, and is not stunned."
        yield "No power is at work, and nobody rerolls."
        if isinstance(found.answer, say.Shoot):
            yield "It is one plain shot, at one target."

    def report(self, found: Priced, given: Given) -> Report:
        assert isinstance(found.battle, Battle)
        report = super().report(found, given)
        attack = attack_on(found.battle, found.answer, found.target)
        blows = {"damage": attack, "damage_back": attack.back}
        sums = (_damage(k, each.harm, attacks.tally(each)) for k, each in blows.items() if each)
        chances = _with_stun_or_kill(report.chances)
        return evolve(report, chances=chances, workings=[*report.workings, *sums])

    def by_numbers(self, given: Given) -> Report:
        melee, health = given["melee"], given["health"] or _USUAL_HEALTH
        harm = Harm(given["damage"], given["armour"], stuns_at=0 if melee else attacks.STUN)
        ways = attacks.count(given["attack"], given["defence"], melee, harm, health)
        return Report(
            chances=_with_stun_or_kill(attacks.chances(ways, melee)),
            meanings=_MEANINGS,
            workings=[_damage("damage", harm, ways)],
            assumes=[
                f"The target has {health} Health left (--health).",
                "No shield, power or attribute changes the damage, and nobody rerolls.",
                *(["The target's blow back is not priced."] if melee else []),
            ],
        )


def _with_stun_or_kill(chances: Mapping[str, Fraction]) -> Mapping[str, Fraction]:
    if "stun" not in chances:
        return chances
    return {**chances, "stun_or_kill": chances["stun"] + chances["kill"]}


def _damage(purpose: str, harm: Harm, ways: Tally) -> Working:
    stages = {
        f"the winning score {harm.bonus:+}, less Armour {harm.armour}": True,
        f"times {harm.times}": harm.times > 1,
        f"{harm.critical} more on a 20": harm.critical,
        f"less a shield's {harm.shield}": harm.shield,
        "halved": harm.halved,
        f"less plates' {harm.plates}": harm.plates,
    }
    words = ", ".join(stage for stage, applies in stages.items() if applies)
    stuns = f" {harm.stuns_at} or more stuns." if harm.stuns_at else ""
    mean = f"It does {ways.damage / attacks.WAYS:.2f} damage on average."
    parts = named(damage=harm.bonus, armour=-harm.armour, shield=-harm.shield, plates=-harm.plates)
    title = purpose.replace("_", " ").capitalize()
    return Working(purpose, f"{title}: {words}.{stuns} {mean}", parts)


command = SalvageCalculator().command()
