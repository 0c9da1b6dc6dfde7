"""What each trigger supplies to the tests and effects of an ability, and who can hold one."""

from collections.abc import Mapping
from typing import Literal

from attrs import frozen

from engine.frontier.definitions.conditions import Who
from engine.frontier.definitions.kit import Trigger
from engine.frontier.definitions.needs import (
    ANY,
    ANY_TIME,
    FIGHTER,
    FIGURE,
    LED,
    POSSE,
    Moment,
    Sort,
)


@frozen
class Supplies:
    holder: Sort = FIGURE
    """For whom it comes up. Without `NOBODY`, a rule of the battle is every figure's own."""
    target: Sort | Literal["enemy", "self"] = Sort.NOBODY
    me: Sort | None = None
    """What `self` is, if it is not the holder."""
    gone: Who | None = None
    """Which of the two has left the board."""
    moments: Moment = ANY_TIME
    during: tuple[str, ...] = ()
    """What may be under way."""
    aims: bool = False
    """Whether the ability's own `target` says who the target is."""
    lasting: bool = False
    """Whether it holds all the time, and so is never used or paid for."""


_ATTACK = ("an attack",)
_CAUSE = FIGURE | Sort.NOBODY

SUPPLIES: Mapping[Trigger, Supplies] = {
    "always": Supplies(target=_CAUSE, during=_ATTACK, lasting=True),
    "aura": Supplies(target=FIGURE, during=_ATTACK, aims=True, lasting=True),
    "interact": Supplies(LED, "self", aims=True),
    "used": Supplies(Sort.PROP, Sort.PROP, me=LED),
    "stage_start": Supplies(ANY, moments=Moment.BEFORE_INITIATIVE),
    "round_start": Supplies(ANY, moments=Moment.BEFORE_INITIATIVE),
    "initiative": Supplies(ANY, moments=Moment.INITIATIVE),
    "round_end": Supplies(ANY, moments=Moment.ROUND_END),
    "activation_end": Supplies(LED | Sort.HOSTILE, moments=Moment.TURNS),
    "attack_rolled": Supplies(FIGHTER, FIGURE, during=(*_ATTACK, "an attack roll")),
    "hits": Supplies(FIGHTER, FIGHTER, during=_ATTACK),
    "die_shows": Supplies(FIGHTER, _CAUSE, during=_ATTACK),
    "misses": Supplies(FIGHTER, FIGHTER, during=_ATTACK),
    "wounds": Supplies(target=FIGHTER, during=_ATTACK),
    "strays": Supplies(target=FIGHTER, during=_ATTACK),
    "blasts": Supplies(target=FIGHTER, during=_ATTACK),
    "detonates": Supplies(during=_ATTACK),
    "dodges": Supplies(FIGHTER, _CAUSE, during=_ATTACK),
    "blasted": Supplies(FIGHTER, _CAUSE, during=_ATTACK),
    "inflicts": Supplies(target=FIGHTER, during=_ATTACK),
    "gains_status": Supplies(FIGHTER, _CAUSE, during=_ATTACK),
    "nixes": Supplies(FIGHTER, "enemy", gone="target", during=_ATTACK),
    "attacked": Supplies(FIGHTER, FIGHTER, during=_ATTACK),
    "wounded": Supplies(target=_CAUSE, during=_ATTACK),
    "nixed": Supplies(target=_CAUSE, gone="self", during=_ATTACK),
    "enemy_moved": Supplies(FIGHTER, "enemy"),
    "gunfire": Supplies(target=FIGHTER),
    "pushes": Supplies(target=FIGURE, during=_ATTACK),
    "pushed": Supplies(target=_CAUSE, during=_ATTACK),
    "collides": Supplies(target=_CAUSE, during=_ATTACK),
    "rammed": Supplies(target=FIGURE, during=_ATTACK),
    "slams": Supplies(target=FIGURE, during=_ATTACK),
    "activation_start": Supplies(LED | Sort.HOSTILE, moments=Moment.TURNS),
    "move_ended": Supplies(FIGHTER),
    "dare_passed": Supplies(Sort.PIONEER, moments=Moment.BEFORE_INITIATIVE | Moment.TURNS),
    "dare_failed": Supplies(Sort.PIONEER, moments=Moment.BEFORE_INITIATIVE | Moment.TURNS),
    "moxie_gained": Supplies(Sort.PIONEER, during=_ATTACK),
    "moxie_spent": Supplies(Sort.PIONEER),
    "overwatch_set": Supplies(LED),
    "overwatch_spent": Supplies(LED, Sort.HOSTILE, moments=Moment.TURNS),
    "frak_spent": Supplies(LED, Sort.HOSTILE),
    "provokes": Supplies(LED, Sort.HOSTILE, moments=Moment.TURNS),
    "healed": Supplies(during=_ATTACK),
    "enemy_activates": Supplies(POSSE, Sort.HOSTILE, moments=Moment.TURNS),
    "friend_wounded": Supplies(FIGHTER, FIGHTER, during=_ATTACK),
    "friend_nixed": Supplies(FIGHTER, FIGHTER, gone="target", during=_ATTACK),
    "blocks_arrival": Supplies(FIGHTER),
}

HOLDERS: Mapping[str, Sort] = {
    **dict.fromkeys(
        ("deputy", "gear", "perk", "injury", "backstory", "marshal", "quirk"), Sort.PIONEER
    ),
    **dict.fromkeys(("adventure", "setting", "complication", "improvement"), Sort.NOBODY),
    **dict.fromkeys(("keepsake", "talent"), Sort.PIONEER),
    "trail_event": Sort.NOBODY,
    "familiar": POSSE & ~Sort.PIONEER,
    "hostile": Sort.HOSTILE,
    "prop": Sort.PROP,
    "status": FIGHTER,
}
"""Who holds the abilities that an entry of each kind names. For other kinds, anyone may."""
