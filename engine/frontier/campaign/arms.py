"""How much good a weapon would do a Pioneer, and who should carry it."""

from fractions import Fraction

from attrs import evolve

from engine.frontier.campaign import roster
from engine.frontier.campaign.state import Campaign, Pioneer, Ware
from engine.frontier.definitions.kit import FISTICUFFS, Weapon
from engine.frontier.definitions.sheets import Profile
from engine.frontier.queries.odds import odds
from engine.frontier.queries.stats import Check
from engine.frontier.queries.strikes import Guard, Strike
from engine.kernel.decisions import Seat

PLAIN = Profile()
_CLOSE_RANGE = 4
"""A small fight is over before a weapon that cannot fire this close finds a target."""


def wound_chance(profile: Profile, arm: Weapon) -> Fraction:
    """The chance that one plain attack wounds a target of ordinary Agility with no soak."""
    guard = Guard("", PLAIN.health, Check("agility", PLAIN.agility), arm.lethal, ())
    if arm.blast:
        strike = Strike("", "", "blast", arm.dice, None, guard)
    elif arm.shoots:
        strike = Strike("", "", "ranged", arm.dice, Check("aim", profile.aim), guard, arm.triggers)
    else:
        check = Check("fight", profile.fight)
        strike = Strike("", "", "brawl", arm.dice, check, guard, arm.triggers)
    return odds(strike).wound


def rival(run: Campaign, pioneer: Pioneer, arm: Weapon) -> Weapon | None:
    """A Pioneer's best weapon for the same work as this one: blasting, shooting or brawling."""
    sheet = roster.sheet(run, pioneer)
    owned = [run.content.weapon[name] for name in sheet.weapons]
    if arm.blast or arm.shoots:
        alike = [w for w in owned if bool(w.blast) == bool(arm.blast) and (w.blast or w.shoots)]
    else:
        alike = [each for each in (*owned, FISTICUFFS) if each.brawls]
    return max(alike, key=lambda each: _chance(sheet.profile, each, arm), default=None)


def _chance(profile: Profile, arm: Weapon, like: Weapon) -> Fraction:
    """A pistol that stands in for a blade is used as one."""
    return wound_chance(profile, arm if like.shoots or like.blast else evolve(arm, max_range=0))


def chances(run: Campaign, pioneer: Pioneer, arm: Weapon) -> tuple[Fraction, Fraction]:
    """A Pioneer's chances to wound: with their best weapon of this kind, and with this one."""
    profile, old = roster.sheet(run, pioneer).profile, rival(run, pioneer, arm)
    return _chance(profile, old, arm) if old else Fraction(0), wound_chance(profile, arm)


def improvement(run: Campaign, pioneer: Pioneer, weapon: str) -> Fraction:
    """How much more damage a weapon would deal than a Pioneer's best of its kind.

    It is 0 if they cannot carry it, or would wound less often, or are better at the other skill,
    or could not fire it at close range.
    """
    arm, profile = run.content.weapon[weapon], roster.sheet(run, pioneer).profile
    edge = profile.aim - profile.fight
    suits = arm.blast or (edge >= 0 if arm.shoots else edge <= 0)
    if not suits or roster.carrying_refusal(run, pioneer, Ware("weapon", weapon)):
        return Fraction(0)
    old, (was, now) = rival(run, pioneer, arm), chances(run, pioneer, arm)
    too_long = arm.min_range > max(_CLOSE_RANGE, old.min_range if old else 0)
    if now < was or too_long or (old and arm.cost < old.cost):
        return Fraction(0)
    return max(Fraction(0), _damage(arm, now) - (_damage(old, was) if old else 0))


def _damage(arm: Weapon, chance: Fraction) -> Fraction:
    return chance * arm.lethal / arm.actions


def best_bearer(run: Campaign, seat: Seat, weapon: str) -> Pioneer | None:
    """The rider whom a weapon would improve most, if it would improve any."""
    gains = {each.id: improvement(run, each, weapon) for each in run.posse(seat) if each.rides}
    best = max(filter(gains.get, gains), key=gains.__getitem__, default=None)
    return run.pioneers[best] if best else None
