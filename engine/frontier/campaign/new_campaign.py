"""Choosing what a campaign will be, out of what earlier runs have unlocked."""

from collections.abc import Sequence

from engine.frontier import arranging, recruiting
from engine.frontier.campaign.state import CampaignSetup, Founding
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.trail import Unlock
from engine.kernel.campaign import CampaignOptions, Fame
from engine.kernel.decisions import RefusedError, Seat
from engine.kernel.marks import name_fault
from engine.kernel.spelling import unknown

_FEATS = ("rep", "nixes", "outlaws", "improvements")


def earns(run: Fame, unlock: Unlock) -> bool:
    enough = all(run.figures.get(feat, 0) >= getattr(unlock, feat) for feat in _FEATS)
    return enough and (run.won or not unlock.won)


def unlocks(content: Content, earlier: Sequence[Fame] | None) -> tuple[str, ...]:
    return tuple(
        name
        for name, unlock in content.unlock.items()
        if earlier is None or any(earns(run, unlock) for run in earlier)
    )


def highest_level(content: Content, earlier: Sequence[Fame] | None) -> int:
    """Levels count from 1, and 0 is the campaign as written."""
    if earlier is None:
        return len(content.level)
    return min(len(content.level), max((run.level + 1 for run in earlier if run.won), default=0))


def kits(content: Content, earned: Sequence[str]) -> list[str]:
    """The starting kits that are open."""
    locked = {kit for each in content.unlock.values() for kit in each.kits}
    locked -= {kit for name in earned for kit in content.unlock[name].kits}
    return [name for name in content.starting_kit if name not in locked]


def lengths(content: Content) -> list[str]:
    """The trails, the default first and then the rest from the shortest."""

    def place(name: str) -> tuple[bool, float]:
        trail = content.trail[name]
        return not trail.default, trail.goal / max(trail.rep, 1)

    return sorted(content.trail, key=place)


def ready_founding(content: Content, seat: Seat) -> Founding:
    return Founding(
        posse=arranging.ready_posse(content, seat, rep=0),
        backstory=next(iter(content.backstory), None),
        kit=next(iter(kits(content, ())), None),
    )


def arrange(content: Content, options: CampaignOptions) -> CampaignSetup:
    if not content.trail:
        raise RefusedError("The packs have no trail, so there can be no campaign.")
    default = lengths(content)[0]
    if options.daily:
        return CampaignSetup(
            seed=options.seed,
            trail=default,
            foundings=(ready_founding(content, 0),),
            daily=options.daily,
            practice=options.practice,
        )
    if not 1 <= options.players <= arranging.MOST_PLAYERS:
        raise RefusedError(f"The frontier game is for 1 or {arranging.MOST_PLAYERS} players.")
    if (trail := options.length or default) not in content.trail:
        raise RefusedError(unknown("trail", trail, content.trail))
    if not 0 <= options.level <= len(content.level):
        raise RefusedError(f"Levels run from 0 to {len(content.level)}.")
    if options.level > highest_level(content, options.earlier):
        raise RefusedError(f"Level {options.level} opens after a win at the one before.")
    earned = unlocks(content, options.earlier)
    for founding in options.forces:
        if faults := founding_faults(content, founding, earned):
            raise RefusedError(f"{founding.posse.name}: {faults[0]}")
    ready = (ready_founding(content, seat) for seat in range(len(options.forces), options.players))
    return CampaignSetup(
        seed=options.seed,
        trail=trail,
        foundings=(*options.forces, *ready)[: options.players],
        level=[None, *content.level][options.level],
        forgiving=options.forgiving,
        unlocks=earned,
    )


def founding_faults(content: Content, founding: Founding, earned: Sequence[str]) -> list[str]:
    posse = founding.posse
    names = (posse.name, posse.marshal.name, *(each.name for each in posse.deputies))
    found = [*filter(None, map(name_fault, names)), *recruiting.faults(content, posse, rep=0)]
    if founding.backstory and founding.backstory not in content.backstory:
        found.append(unknown("backstory", founding.backstory, content.backstory))
    if founding.kit and founding.kit not in kits(content, earned):
        found.append(unknown("starting kit", founding.kit, kits(content, earned)))
    return found
