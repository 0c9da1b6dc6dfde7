"""What things cost and pay, what is on offer, and what the Reckoning's dice would mean."""

from collections.abc import Mapping

from engine.frontier.campaign import roster
from engine.frontier.campaign.reports import Deeds, Result
from engine.frontier.campaign.state import Applicant, Campaign, Encounter, Item, Job, Pioneer, Ware
from engine.frontier.definitions.kit import Entry
from engine.frontier.definitions.pieces import Keepsake
from engine.frontier.definitions.trail import Backstory, Improvement, Terms
from engine.frontier.definitions.trail_events import Attempt, Find, Whom
from engine.frontier.muster import promotions
from engine.frontier.queries.stats import D12, Check
from engine.kernel.decisions import Seat
from engine.kernel.events import Modifier

KEEPSAKE_RULE = "keepsake."
"""Comes before a Keepsake's id in a modifier's rule, since an improvement may have that id too."""
_RARE = "rare"
_Advantage = Improvement | Backstory | Keepsake


def scaled(amount: int, percent: int) -> int:
    """To the nearest whole number, and never below nothing."""
    return max(0, (amount * percent + 50) // 100)


def _advantages(run: Campaign, seat: Seat) -> dict[str, _Advantage]:
    found: dict[str, _Advantage] = {n: run.content.improvement[n] for n in run.camp}
    if (marshal := run.marshal(seat)) and marshal.backstory:
        found[marshal.backstory] = run.content.backstory[marshal.backstory]
    for name in run.purses[seat].keepsakes if seat in run.seats else ():
        found[f"{KEEPSAKE_RULE}{name}"] = run.content.keepsake[name]
    return found


def terms(run: Campaign, seat: Seat) -> Terms:
    total = Terms()
    for each in _advantages(run, seat).values():
        total = total.plus(each.terms)
    return total


def price(run: Campaign, seat: Seat, ware: Ware) -> int:
    return scaled(ware.entry(run.content).cost, 100 + terms(run, seat).prices)


def resale(run: Campaign, item: Item) -> int:
    """Never more than the market would ask, so that no Coin is made by buying and selling."""
    entry = item.ware.entry(run.content)
    worth = scaled(entry.cost, run.trail.town.resale + terms(run, item.seat).resale)
    worth = min(worth, price(run, item.seat, item.ware))
    return worth * max(0, entry.limit - item.used) // entry.limit if entry.limit else worth


def wage(run: Campaign, seat: Seat, applicant: Applicant) -> int:
    deputy = run.content.deputy[applicant.discipline]
    asked = deputy.cost + sum(step.cost for step in promotions(deputy, applicant.rank))
    return scaled(asked, 100 + terms(run, seat).hiring)


def treatment(run: Campaign, seat: Seat) -> int:
    return scaled(run.trail.town.treatment, 100 + terms(run, seat).treatment)


def bandaging(run: Campaign, seat: Seat) -> int:
    return scaled(run.trail.town.wound or 0, 100 + terms(run, seat).treatment)


def consolation(run: Campaign, job: Job, result: Result) -> int:
    """What a failed job pays: for its Nixes, and for each Stage before the one that was lost."""
    stages = len(run.content.adventure[job.adventure].stages)
    won = scaled(job.coin * (result.stage - 1) // stages, run.trail.stage_coin)
    nixes = run.trail.failure_coin * sum(each.nixes for each in result.deeds)
    # Hostiles may keep arriving, and losing must never pay better than winning.
    return won + min(nixes, job.coin // 2)


def bounty(run: Campaign) -> int:
    return run.trail.feud.bounty * (1 + run.outlaw.escapes) if run.outlaw else 0


def experience(run: Campaign, deeds: Deeds, won: bool) -> int:
    schooling, seat = run.trail.schooling, run.pioneers[deeds.pioneer].seat
    earned = schooling.job + schooling.win * won + deeds.nixes // schooling.nixes
    return scaled(earned + terms(run, seat).experience, run.trail.experience)


def wares(run: Campaign, *, salvage: bool) -> dict[Ware, int]:
    """Everything with a price that can turn up in a market, or as salvage, and its weight."""
    content, rare = run.content, salvage and run.rep >= run.trail.rare_from
    entries = ((ware, ware.entry(content)) for ware in Ware.listed(content.weapon, content.gear))
    return {w: each.weight for w, each in entries if each.cost and (rare or _RARE not in each.tags)}


def is_locked(run: Campaign, discipline: str) -> bool:
    locks = [name for name, each in run.content.unlock.items() if discipline in each.deputies]
    return bool(locks) and not any(name in run.setup.unlocks for name in locks)


def disciplines(run: Campaign, *grades: str) -> dict[str, int]:
    """The Disciplines of these grades that can be recruited, and their weights."""
    deputies = run.content.deputy.items()
    return {n: d.weight for n, d in deputies if d.grade in grades and not is_locked(run, n)}


def improvements(run: Campaign) -> list[str]:
    """The improvements that are built, or can be."""
    return [n for n, each in run.content.improvement.items() if each.weight or n in run.camp]


def weights(entries: Mapping[str, Entry]) -> dict[str, int]:
    return {name: entry.weight for name, entry in entries.items()}


def fate_modifiers(run: Campaign, seat: Seat, won: bool) -> tuple[Modifier, ...]:
    """The modifiers on the Reckoning's table, where high is bad.

    A rule is "defeat", or the id of its source.
    """
    parts = [] if won else [Modifier("defeat", run.trail.defeat)]
    parts += [Modifier(name, -each.terms.mercy) for name, each in _advantages(run, seat).items()]
    return tuple(part for part in parts if part.by)


def fate_on(run: Campaign, result: int) -> str:
    face = max(1, min(result, D12))
    return next(name for name, fate in run.content.fate.items() if fate.weight and face in fate.on)


def concerned(run: Campaign, encounter: Encounter, who: Whom) -> list[Pioneer]:
    """Whom a consequence falls on. Someone who has already left is not among them."""
    posse = run.posse(encounter.seat)
    if who == "deputy":
        return [each for each in posse if each.id == encounter.deputy]
    return [each for each in posse if who == "everyone" or each.is_marshal]


def named_wares(find: Find) -> list[Ware]:
    """What a consequence finds, unless it leaves that to a draw."""
    return Ware.listed(filter(None, [find.weapon]), filter(None, [find.gear]))


def check_of(run: Campaign, pioneer: Pioneer, attempt: Attempt) -> Check:
    modifiers = (Modifier("difficulty", attempt.modifier),) if attempt.modifier else ()
    base = getattr(roster.sheet(run, pioneer).profile, attempt.skill)
    return Check(attempt.skill, base, modifiers)
