"""What an entry does when it is used or set off, written `{ do = "..." }`."""

from typing import Annotated, Any, ClassVar, Literal

from attrs import frozen

from engine.heroes.definitions.crews import Form, Member
from engine.heroes.definitions.words import Cells, Face, GearTableId, GunId, PowerId
from engine.kernel.marks import Between, Shift, Tagged

Whom = Literal["self", "target", "all_near", "enemies_near_target"]
"""Who an effect falls on.

self: The figure that has the entry.
target: The figure that it was used on, or that set it off.
all_near: Everyone else `within` so many cells of the figure.
enemies_near_target: The figure's enemies `within` so many cells of where the target is, or fell.
"""
Dismay = Literal["recoils", "shock", "helpless", "flees", "enthralled"]
"""What can come of losing a contest of wills.

recoils: It goes one move straight back.
shock: It takes a Shock.
helpless: It is Helpless.
flees: It leaves the game.
enthralled: From the next turn it fights for the winner, until the winner is gone.
"""
_Pace = Annotated[int, Between(0, 24)]


@frozen(kw_only=True)
class Effect(Tagged):
    """One thing that happens."""

    tag_key = "do"
    variants: ClassVar[dict[str, Any]] = {}

    to: Whom = "self"
    """Who it falls on."""
    within: Cells = 0
    """How near is near."""


@frozen(kw_only=True)
class Heal(Effect):
    """Takes away a Wound."""

    stands: bool = False
    """Whether it also stands up."""
    cures: bool = False
    """Whether it also ends poison."""
    or_calms: bool = False
    """Whether its player may take away all Shock instead."""


@frozen(kw_only=True)
class Calm(Effect):
    """Takes away all Shock."""


@frozen(kw_only=True)
class Rally(Effect):
    """Makes a Recovery roll against Shock."""

    by: Shift = 0
    """What is added to it."""


@frozen(kw_only=True)
class Shock(Effect):
    """Gives a Shock."""


@frozen(kw_only=True)
class Wound(Effect):
    """Gives a Wound."""


@frozen(kw_only=True)
class WoundRoll(Effect):
    """Makes a Wound roll against it."""


@frozen(kw_only=True)
class Poison(Effect):
    """It takes a Wound roll at the end of each turn, until it is cured."""


@frozen(kw_only=True)
class Hide(Effect):
    """Until it acts, only enemies near enough to spot it can attack it. Using this needs cover."""


@frozen(kw_only=True)
class Shield(Effect):
    """It and those next to it have heavy cover, until it moves or attacks."""


@frozen(kw_only=True)
class Lose(Effect):
    """This entry is gone for the rest of the game."""


@frozen(kw_only=True)
class Avoid(Effect):
    """What was about to happen does not."""


@frozen(kw_only=True)
class Soften(Effect):
    """The Out of Action result that was about to land is a Wound instead."""


@frozen(kw_only=True)
class PassOn(Effect):
    """A friend `within` reach takes the result that was about to land, and cannot pass it on."""


@frozen(kw_only=True)
class Earn(Effect):
    """Its side earns a point of Renown."""


@frozen(kw_only=True)
class Dash(Effect):
    """It may make a move, free."""

    cells: _Pace
    """How far."""


@frozen(kw_only=True)
class TakeCover(Effect):
    """If it is in the open, it runs for cover from the target."""

    cells: _Pace = 5
    """How far."""


@frozen(kw_only=True)
class Charge(Effect):
    """It may charge another enemy, free."""

    cells: _Pace = 0
    """How far; with 0, what was left of its last move."""
    chains: bool = False
    """Whether a free attack can set this off too."""


@frozen(kw_only=True)
class FightAgain(Effect):
    """It attacks the target in Close Combat, free. A free attack does not set this off."""


@frozen(kw_only=True)
class ReturnShot(Effect):
    """A missed shot goes back at a shooter `within` reach. On a 1, the shooter aims it."""

    needs: Face = 5
    """The roll that hits."""


@frozen(kw_only=True)
class Spray(Effect):
    """Everyone next to it is rolled against, as by a Burst."""

    gun: GunId
    """What they are hit with."""


@frozen(kw_only=True)
class Repel(Effect):
    """Each enemy on or next to the chosen cell may take a Shock and be thrown back.

    A natural 1 gives the user a Shock.
    """

    needs: Face = 5
    """The roll that hits each."""
    cells: _Pace = 6
    """How far they are thrown."""


@frozen(kw_only=True)
class Leap(Effect):
    """It jumps, up to a d10 farther than it otherwise could."""


@frozen(kw_only=True)
class Grab(Effect):
    """It seizes the figure or loose object in the chosen cell, to move with each further action."""

    needs: Face = 8
    """The roll for a figure, or an object of size 1. Each size more needs 1 more."""
    cells: _Pace = 5
    """How far an action moves it."""


@frozen(kw_only=True)
class Teleport(Effect):
    """It lands a d10 away from the chosen cell. Arriving in a wall is a Wound roll."""

    far: Cells = 24
    """Beyond this, it strays twice as far."""


@frozen(kw_only=True)
class Band:
    """A row of the table for a contest of wills."""

    margin: Annotated[int, Between(1, 20)]
    """The least margin that gives it."""
    results: Annotated[tuple[Dismay, ...], Between(1, 5)]
    """What happens to the loser."""


@frozen(kw_only=True)
class Daunt(Effect):
    """Both roll their Close Combat dice. A target that rolls higher is immune from then on."""

    against: Literal["courage", "will"]
    """The stat that the target adds."""
    bands: Annotated[tuple[Band, ...], Between(1, 10)]
    """What losing does to the target."""


@frozen(kw_only=True)
class Summon(Effect):
    """Figures join its side, near it. They are dealt a card from the next turn."""

    member: Member
    """Who comes. Grunts give way to those that the summoner's own `summons` describes."""
    guns: Annotated[tuple[GunId, ...], Between(0, 6)] = ()
    """Guns that they may have. Its player picks one."""
    armed_on: Face = 0
    """The d10 roll that they need to have that gun."""


@frozen(kw_only=True)
class Regrow(Effect):
    """One of its group that has been lost comes back, at its side's edge. Once a turn a group."""


@frozen(kw_only=True)
class ShiftShape(Effect):
    """It takes its other form for the rest of the game, and keeps its markers."""

    form: Form
    """The form of a figure whose roster gives none."""


@frozen(kw_only=True)
class FindGear(Effect):
    """It gets a piece of gear for this game."""

    table: GearTableId
    """What it rolls on."""


@frozen(kw_only=True)
class Learn(Effect):
    """It knows one more power for this game."""

    powers: Annotated[tuple[PowerId, ...], Between(1, 20)]
    """Its player picks one."""
