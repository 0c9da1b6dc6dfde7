"""The texts of the rules that bear on a step: the manual's, and the content's own."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from engine.frontier.definitions.kit import FISTICUFFS_ID, Weapon
from engine.frontier.queries.pieces import giver
from engine.frontier.state import Battle, FigureId
from engine.kernel.spelling import capitalised
from tui.frontier import statuses, vocabulary
from tui.toolkit import text
from tui.toolkit.markdown import manual_sections
from tui.toolkit.text import Line, Span, line


class Passage(NamedTuple):
    """What stands under a heading of the manual, or only its paragraphs with some words."""

    heading: str
    words: str = ""


_RANGE = Passage("Range")
_SOAK = Passage("Damage, Armor and Shield")
_PIERCING = Passage("Armor Piercing X and Shield Phasing X")
_FALL = Passage("Jump and Fall")
_CHECKS = Passage("Checks")
_MOXIE = Passage("Moxie")
_ORDERS = Passage("Orders and Conditions")
_REACTIONS = "Reactions: Engaged and Provoked"

_CAUSES = {
    "clear_sight": Passage("Line of Sight: Clear, Obscured, Blocked"),
    "under_range": _RANGE,
    "over_range": _RANGE,
    "double_range": _RANGE,
    "blind_throw": Passage("Grenade"),
    "indirect": Passage("Indirect"),
    "charge": Passage("Charge"),
    "outnumber": Passage("Outnumber"),
    "hostiles_in_brawl": Passage("Withdraw"),
    "light_cover": Passage("Cover"),
    "heavy_cover": Passage("Cover"),
    "armor": _SOAK,
    "shield": _SOAK,
    "armor_piercing": _PIERCING,
    "shield_phasing": _PIERCING,
    "jump": _FALL,
    "fall": _FALL,
    "face_off": _MOXIE,
    "nix": _MOXIE,
    "withdraw": Passage("Withdraw"),
    "audacious": Passage("Audacious Actions"),
}
"""The ids of core rules that a modifier or a Wound may name, where others name content."""

CORE = _CAUSES | {
    # What dice are rolled for
    "aim": _CHECKS,
    "fight": _CHECKS,
    "agility": _CHECKS,
    "grit": _CHECKS,
    "reroll": _CHECKS,
    "dodge": Passage("Dodge"),
    "frak": Passage("FRAK"),
    "autofocus": Passage("Autofocus"),
    "rough": Passage("Rough"),
    "initiative": Passage("Initiative"),
    "scatter": Passage("Scatter"),
    "scatter_distance": Passage("Scatter"),
    "drift": Passage("Scatter"),
    "target": Passage("Target Priority"),
    "activation": _ORDERS,
    "bystander": Passage("Friendly Fire"),
    "deployment": Passage("Rulings", "never deploy"),
    "entry": Passage("Hideout and Reinforcements"),
    # Actions, and manners of attack
    "move": Passage("Move"),
    "leave": Passage("Move"),
    "lob": Passage("Grenade"),
    "interact": Passage("Interact"),
    "reload": Passage("Reload X"),
    "focus": Passage("Focus"),
    "rally": Passage("Rally"),
    "overwatch": Passage("Overwatch"),
    "ranged": Passage("Ranged Attack"),
    "brawl": Passage("Brawl"),
    "blast": Passage("Blast X"),
    "stray": Passage("Friendly Fire"),
    # Weapon keywords
    "beam": Passage("Beam"),
    "burst": Passage("Burst"),
    "cone": Passage("Conical"),
    "grenade": Passage("Grenade"),
    "missile": Passage("Missile"),
    "delay": Passage("Kaboom"),
    "lethal": Passage("Lethal X"),
    "reach": Passage("Reach"),
    "limit": Passage("Limit X and Consumable"),
    "split": Passage("Split"),
    "triggers": Passage("Die triggers: If (X) and Each (X)"),
    # The rest
    "checks": _CHECKS,
    "odds": Passage("The odds: hit, wound, Nix"),
    "moxie": _MOXIE,
    "order": _ORDERS,
    "engaged": Passage(_REACTIONS, "Engaged"),
    "provoked": Passage(_REACTIONS, "Provoked"),
    "manoeuvre": Passage("Approach, Blitz and Retreat"),
    "linear": Passage("Linear"),
    "hazard": Passage("Hazardous"),
    "climb": Passage("Climb"),
    "nixed": Passage("Wounds and being Nixed"),
    "stunned": Passage("Stunned"),
    "fisticuffs": Passage("Fisticuffs"),
    "destructible": Passage("Destructible"),
    "action_points": Passage("Activation and Action Points"),
    "round": Passage("The Round"),
    "stage": Passage("Adventures and Stages"),
    "victory": Passage("Victory and Defeat"),
}

_KEYWORDS = (
    *("blast", "delay", "armor_piercing", "shield_phasing"),
    *("reload", "indirect", "reach", "limit", "split", "triggers"),
)


@cache
def _sections() -> dict[str, list[Line]]:
    sections: dict[str, list[Line]] = {}
    for section in manual_sections("frontier"):
        sections.setdefault(section.title, []).extend(filter(None, section.body))
    return sections


def _without_keys(paragraph: Line) -> Line:
    """The manual also says which keys to press, and they mean other things in a replay."""
    sentences: list[list[Span]] = [[]]
    for words, role, _ in paragraph:
        for piece in re.split(r"(?<=\D\. )|(?<=\d\. )(?=[A-Z]|$)|(?<=^\. )", words):
            sentences[-1].append(Span(piece, role))
            if piece.endswith(". "):
                sentences.append([])
    kept = (each for each in sentences if all(span.role != "key" for span in each))
    return line(*(span for each in kept for span in each))


@cache
def quoted(passage: Passage) -> tuple[Line, ...]:
    paragraphs = _sections().get(passage.heading, [])
    wanted = (each for each in paragraphs if passage.words in text.plain(each))
    return tuple(filter(None, map(_without_keys, wanted)))


class Citations:
    """Rules in the order first cited, each once."""

    def __init__(self) -> None:
        self._texts: dict[str, list[Line]] = {}

    def _add(self, title: str, *paragraphs: Line) -> None:
        for each in filter(None, paragraphs):
            if each not in self._texts.setdefault(title, []):
                self._texts[title].append(each)

    def core(self, *names: str) -> None:
        for passage in (CORE[name] for name in names if name in CORE):
            self._add(passage.heading, *quoted(passage))

    def rule(self, battle: Battle, name: str, owner: FigureId = "") -> None:
        """Whatever is behind a modifier or a cause."""
        figure = battle.figures.get(owner)
        if figure and name in figure.weapons:
            self.weapon(battle, figure.weapons[name])
            self.core(name if name == FISTICUFFS_ID else "")
        elif name in _CAUSES:
            self.core(name)
        elif name in battle.content.ability:
            self.ability(battle, name)
        elif name in battle.content.weapon:
            self.weapon(battle, battle.content.weapon[name])
        elif name in battle.content.terrain:
            self.terrain(battle, name)

    def ability(self, battle: Battle, name: str) -> None:
        ability = battle.content.ability[name]
        source = ""
        if found := giver(battle, name):
            named = "" if found.piece.name == ability.name else f" {found.piece.name}"
            source = f" (From the {found.kind.title()}{named}.)"
        self._add(ability.name, line(ability.text, source))

    def status(self, battle: Battle, name: str) -> None:
        status = battle.content.status[name]
        self._add(status.name, line(statuses.rule(status)))

    def terrain(self, battle: Battle, name: str) -> None:
        ground = battle.content.terrain[name]
        self._add(ground.name, line(ground.text))
        self.core(ground.passage, "hazard" if ground.hazard else "")

    def weapon(self, battle: Battle, arm: Weapon) -> None:
        numbers = vocabulary.weapon(battle.content, arm)
        self._add(arm.name, line(capitalised(numbers), f". {arm.text}".rstrip()))
        self.core(arm.pattern, "lethal" if arm.lethal > 1 else "")
        self.core(*(keyword for keyword in _KEYWORDS if getattr(arm, keyword)))

    def lines(self) -> Iterator[Line]:
        for title, paragraphs in self._texts.items():
            yield ()
            yield line(Span(title, "strong"))
            yield from paragraphs
