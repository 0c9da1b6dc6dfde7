"""A battle arranged so that chosen pieces of content are met at once, whatever they would cost."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from engine.board.cells import Zone
from engine.frontier import arranging
from engine.frontier.answers import Pass
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.effects import Reinforce
from engine.frontier.definitions.kit import Ability
from engine.frontier.definitions.sheets import Posse, Recruit
from engine.frontier.definitions.world import Adventure, Nix, Stage
from engine.frontier.muster import POSSE_SIZE
from engine.kernel.campaign import CampaignOptions
from engine.kernel.decisions import RefusedError
from engine.kernel.rulebook import Options, Staged
from engine.kernel.spelling import unknown
from engine.kernel.walking import references

MOST = {
    "hostile": 3,
    "deputy": POSSE_SIZE - 1,
    "weapon": 3,
    "setting": 1,
    "adventure": 1,
    "keepsake": 12,
    "trail_event": 1,
}
"""How many entries of each kind one battle can try."""

_MOST_GROUPS = 5
_WAVES = 4
_MOST_NIXES = 40
_RANGE_ID = "sandbox"
_FRESH_TARGETS = Ability(
    name="Fresh Targets",
    text="Nixed Hostiles return as each Round starts.",
    when="round_start",
    effects=(Reinforce(count=12),),
)
_CAMP = Zone(12, 21, 12, 3)
_LAIRS = (Zone(13, 14, 10, 3), Zone(6, 13, 7, 4), Zone(23, 13, 7, 4))


def arrange(content: Content, seed: int, tried: Mapping[str, Sequence[str]]) -> Staged:
    for kind, names in tried.items():
        if len(names) > MOST[kind]:
            raise RefusedError(f"One battle can try {MOST[kind]} of the kind {kind} at most.")
        for name in names:
            if name not in getattr(content, kind):
                raise RefusedError(unknown(kind, name, getattr(content, kind)))
    if events := tried.get("trail_event"):
        return _on_the_trail(content, seed, events[0])
    adventure, setting = (
        next(iter(tried.get(kind, ())), None) for kind in ("adventure", "setting")
    )
    hostiles = tuple(dict.fromkeys(tried.get("hostile", ())))
    if not adventure and (showdown := _showdown(content, hostiles)):
        adventure, content = showdown
    if adventure:
        setup = arranging.arrange(content, Options(seed, adventure, setting))
        groups = _among(setup.groups, hostiles, content.adventure[adventure].hostiles)
    else:
        options = Options(seed, _RANGE_ID, setting)
        setup = arranging.arrange(_with_range(content, ()), options)
        groups = hostiles or setup.groups[:1]
        content = _with_range(content, groups)
    posse = _equipped(content, setup.posses[0], tried.get("deputy", ()), tried.get("weapon", ()))
    posse = evolve(posse, keepsakes=tuple(dict.fromkeys(tried.get("keepsake", posse.keepsakes))))
    # With no deployment to pass, a pass would give away the Posse's first turn.
    opening = (Pass(),) if content.adventure[setup.adventure].stages[0].deploys else ()
    return Staged(content, evolve(setup, posses=(posse,), groups=groups), opening)


def _on_the_trail(content: Content, seed: int, event: str) -> Staged:
    # Imported here, so that a battle starts without the campaign's code.
    from engine.frontier.campaign import new_campaign

    # An event may offer a job, which takes a trail with a job board.
    boards = (name for name in new_campaign.lengths(content) if not content.trail[name].lands)
    options = CampaignOptions(seed, length=next(boards, None), earlier=None)
    setup = new_campaign.arrange(content, options)
    return Staged(content, evolve(setup, opening=event), (), is_campaign=True)


def _showdown(content: Content, hostiles: Sequence[str]) -> tuple[str, Content] | None:
    """The Adventure of a lone Hostile, in content where it starts at the Stage that names them."""
    if len(hostiles) != 1 or not content.hostile[boss := hostiles[0]].lone:
        return None
    for name, adventure in content.adventure.items():
        for place, stage in enumerate(adventure.stages):
            if any(each[1:] == ("hostile", boss) for each in references(stage)):
                rest = evolve(
                    adventure, stages=(evolve(stage, keep=()), *adventure.stages[place + 1 :])
                )
                return name, evolve(content, adventure={**content.adventure, name: rest})
    return None


def _among(drawn: Sequence[str], tried: Sequence[str], fixed: Sequence[str]) -> tuple[str, ...]:
    """An Adventure's own Groups keep their places, since its quarry is made from them."""
    groups = tuple(dict.fromkeys((*fixed, *tried, *drawn)))
    return groups[: min(max(len(drawn), len({*fixed, *tried})), _MOST_GROUPS)]


def _with_range(content: Content, groups: Sequence[str]) -> Content:
    """The content, plus an Adventure in which the Nixed come back, so that every Order is seen."""
    sheets = [content.hostile[group] for group in groups]
    count = sum(1 if each.lone else each.per_player * _WAVES for each in sheets)
    goal = Nix(text="Clear the range", count=min(count, _MOST_NIXES))
    stage = Stage(name="Target Practice", rounds=12, camp=_CAMP, lairs=_LAIRS, goals=(goal,))
    adventure = Adventure(
        name="Sandbox", text="Nothing here goes on record.", stages=(stage,), abilities=(_RANGE_ID,)
    )
    return evolve(
        content,
        adventure={**content.adventure, _RANGE_ID: adventure},
        ability={**content.ability, _RANGE_ID: _FRESH_TARGETS},
    )


def _equipped(
    content: Content, posse: Posse, deputies: Sequence[str], weapons: Sequence[str]
) -> Posse:
    """The Marshal carries only the weapons tried. Deputies are Elite, to have every ability."""
    recruits = [
        Recruit(name=content.deputy[each].name, discipline=each, rank="elite") for each in deputies
    ]
    marshal = evolve(posse.marshal, weapons=tuple(dict.fromkeys(weapons)) or posse.marshal.weapons)
    return evolve(posse, marshal=marshal, deputies=(*recruits, *posse.deputies)[: POSSE_SIZE - 1])
