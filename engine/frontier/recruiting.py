"""What makes a Posse legal for a one-off game, and what it costs (Form a Posse)."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TypeVar

from attrs import evolve

from engine.frontier.definitions.content import Content
from engine.frontier.definitions.kit import Entry, Item
from engine.frontier.definitions.sheets import Marshal, Past, Posse, Rank, Recruit
from engine.frontier.muster import POSSE_SIZE, promotions
from engine.kernel.dice import Stream

E = TypeVar("E", bound=Entry)

FREE_VETERANS = 2
MOST_ALIKE = 2
MOST_LIMITED_ITEMS = 3
SUPPORT_PICKS = 2
_COIN_PER_TEN_REP = 50
_EXCLUSIVE_SKILLS = ("aim", "fight", "agility")


def tagged(entries: Mapping[str, E], tag: str) -> dict[str, E]:
    return {name: entry for name, entry in entries.items() if tag in entry.tags}


def draw(entries: Mapping[str, Entry], stream: Stream) -> str | None:
    """An id at random, by weight. Entries of weight 0 never come up."""
    weights = [entry.weight for entry in entries.values()]
    return stream.weighted(list(entries), weights) if any(weights) else None


def action_points(rep: int) -> int:
    return rep // 10 * _COIN_PER_TEN_REP


def cost(content: Content, posse: Posse) -> int:
    """Standard Deputies are free, and so are the two dearest of their promotions to Veteran."""
    total, veterans = 0, []
    for recruit in posse.deputies:
        deputy = content.deputy[recruit.discipline]
        steps = [promotion.cost for promotion in promotions(deputy, recruit.rank)]
        total += sum(steps)
        if deputy.grade == "standard":
            veterans += steps[:1]
        else:
            total += deputy.cost
    return total - sum(sorted(veterans)[-FREE_VETERANS:])


def faults(content: Content, posse: Posse, rep: int) -> list[str]:
    """Everything that stops a Posse from riding out at this Rep."""
    found = list(_marshal_faults(content, posse.marshal))
    if len(posse.deputies) != POSSE_SIZE - 1:
        found.append(f"A Posse has {POSSE_SIZE - 1} Deputies, not {len(posse.deputies)}.")
    for discipline, count in Counter(each.discipline for each in posse.deputies).items():
        deputy = content.deputy[discipline]
        if deputy.grade == "legend":
            found.append(f"{deputy.name} is a Living Legend, and cannot be hired.")
        elif count > MOST_ALIKE:
            found.append(f"At most {MOST_ALIKE} Deputies can share a discipline: {deputy.name}.")
    issued = any(each.weapons or each.gear or each.past != Past() for each in posse.deputies)
    if issued or posse.marshal.past != Past():
        found.append("Only a campaign gives Deputies extra kit, or anyone a past.")
    if (price := cost(content, posse)) > action_points(rep):
        found.append(f"This Posse costs {price} Coin, and Rep {rep} gives {action_points(rep)}.")
    return found


def _marshal_faults(content: Content, marshal: Marshal) -> Iterator[str]:
    training = [content.training[name] for name in marshal.training]
    if sorted(each.step for each in training) != sorted(
        {t.step for t in content.training.values()}
    ):
        yield "A Marshal takes one option at each step of training."
    for skill in _EXCLUSIVE_SKILLS:
        if sum(getattr(each.gain, skill) > 0 for each in training) > 1:
            yield f"A Marshal can train {skill.title()} only once."
    if len(marshal.perks) > 1 or any("starting" not in content.perk[p].tags for p in marshal.perks):
        yield "A new Marshal has one starting Perk at most."
    items: list[Item] = [content.weapon[name] for name in marshal.weapons]
    items += [content.gear[name] for name in marshal.gear]
    tags = Counter(tag for item in items for tag in ("primary", "support") if tag in item.tags)
    if tags != {"primary": 1, "support": SUPPORT_PICKS} or len(items) != 1 + SUPPORT_PICKS:
        yield f"A Marshal takes one primary weapon and {SUPPORT_PICKS} pieces of support gear."
    elif len(set(marshal.weapons)) + len(set(marshal.gear)) != len(items):
        yield "The two pieces of support gear must differ."
    if sum(item.limit > 0 for item in items) > MOST_LIMITED_ITEMS:
        yield f"Nobody can carry more than {MOST_LIMITED_ITEMS} items with a Limit."


def rolled_perk(content: Content, marshal: Marshal, stream: Stream) -> Marshal:
    """A new Marshal with the starting Perk rolled for."""
    perk = draw(tagged(content.perk, "starting"), stream)
    return evolve(marshal, perks=(perk,) if perk else ())


def rolled_deputies(content: Content, posse: Posse, stream: Stream) -> Posse:
    """The Posse with its Deputies' disciplines rolled for, and two of them Veterans."""
    picked: list[Recruit] = []
    for place, recruit in enumerate(posse.deputies):
        counts = Counter(each.discipline for each in picked)
        open_to = {
            name: deputy
            for name, deputy in content.deputy.items()
            if deputy.grade == "standard" and counts[name] < MOST_ALIKE
        }
        rank: Rank = "veteran" if place < FREE_VETERANS else "regular"
        discipline = draw(open_to, stream) or recruit.discipline
        picked.append(evolve(recruit, discipline=discipline, rank=rank))
    return evolve(posse, deputies=tuple(picked))


def promoted(content: Content, posse: Posse, rep: int) -> Posse:
    """The Posse with a Rep's Coin spent on ranks, spread as evenly as it will go."""
    ranks: tuple[tuple[Rank, Rank], ...] = (("regular", "veteran"), ("veteran", "elite"))
    for old, new in ranks:
        for place, recruit in enumerate(posse.deputies):
            if recruit.rank == old:
                deputies = list(posse.deputies)
                deputies[place] = evolve(recruit, rank=new)
                better = evolve(posse, deputies=tuple(deputies))
                if cost(content, better) <= action_points(rep):
                    posse = better
    return posse
