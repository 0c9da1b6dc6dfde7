"""`posse odds hexwar`."""

from collections.abc import Iterator

from engine.hexwar import attacks
from engine.hexwar.definitions import Content
from engine.hexwar.matchups import HexwarMatchups
from engine.skirmish.matchups import Priced
from tui.hexwar.screens import SCREENS
from tui.presenting.calculator import HEALTH, MELEE, Given, number
from tui.skirmish.calculator import SkirmishCalculator
from tui.toolkit.odds_output import Report, Working

_USUAL_HEALTH = 1
_MEANINGS = {
    "hit": "the attack hits",
    "wound": "a hit is not saved. This alone takes the hit for granted.",
    "kill": "the attack hits, wounds, and takes the target's last Health",
}


class HexwarCalculator(SkirmishCalculator):
    rules = "hexwar"
    screens = SCREENS
    meanings = _MEANINGS
    about = "The odds of a shot or a melee attack."
    examples = (
        "posse odds hexwar --attacker starsapien_trooper --target vesper_dart --range 5",
        "posse odds hexwar --attacker orrum_breaker --target rootkin_oakhide --melee --health 1",
        "posse odds hexwar --skill 5 --modifier -1 --power 7 --armour 6",
    )
    with_ids = (MELEE,)
    with_either = (HEALTH,)
    with_numbers = (
        number("--skill", 0, 10, None, "The attacker's Ballistic Skill, or its Melee Skill."),
        number("--enemy-skill", 0, 10, None, "Makes it melee."),
        number("--modifier", -20, 20, 0, "All modifiers to hit, added up."),
        number("--power", 1, 10, None, "The attacker's Weapon Power."),
        number("--armour", 0, 10, None, "The target's Armour."),
    )
    needed = ("skill", "power", "armour")

    def matchups(self, content: Content, given: Given) -> HexwarMatchups:
        return HexwarMatchups(content)

    def assumes(self, found: Priced) -> Iterator[str]:
        yield f"The target has {found.battle.figures[found.target].health_left} Health left."

    def by_numbers(self, given: Given) -> Report:
        skill, enemy_skill = given["skill"] + given["modifier"], given["enemy_skill"]
        needed = (
            attacks.shot_number(skill)
            if enemy_skill is None
            else attacks.melee_number(attacks.EVEN_CHANCE + skill - enemy_skill)
        )
        saves = attacks.save_against(given["power"], given["armour"])
        health = given["health"] or _USUAL_HEALTH
        rolls = f"It hits on {needed} or less, and is saved on {saves} or less."
        return Report(
            chances=attacks.chances(needed, saves, health),
            meanings=_MEANINGS,
            workings=[Working("shot" if enemy_skill is None else "melee", rolls)],
            assumes=[
                f"The target has {health} Health left (--health).",
                "Range, cover and all else count only as far as --modifier has them.",
            ],
        )


command = HexwarCalculator().command()
