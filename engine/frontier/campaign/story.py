"""What a campaign's story allows: which needs are met, and which events can come."""

from engine.frontier.campaign import ledger
from engine.frontier.campaign.state import Campaign, Pioneer
from engine.frontier.definitions import counters
from engine.frontier.definitions import trail_events as te
from engine.frontier.definitions.trail_needs import CounterNeed, Needs
from engine.kernel.decisions import Seat
from engine.kernel.walking import parts


def unmet(run: Campaign, seat: Seat, needs: Needs) -> str | None:
    """What a Posse lacks of the needs of an event or a choice, if anything."""
    content, deputies = run.content, run.deputies(seat)
    if run.purses[seat].rep < needs.rep_from:
        return f"It takes Rep {needs.rep_from}."
    if run.purses[seat].rep > needs.rep_to:
        return "You are too well known."
    if needs.discipline and not any(each.discipline == needs.discipline for each in deputies):
        return f"The Posse has no {content.deputy[needs.discipline].name}."
    if needs.improvement and needs.improvement not in run.camp:
        return f"The camp has no {content.improvement[needs.improvement].name}."
    if needs.outlaw and not run.outlaw:
        return "There is no Outlaw at large."
    return next(filter(None, (_out_of_bounds(run, each) for each in needs.counters)), None)


def _out_of_bounds(run: Campaign, need: CounterNeed) -> str | None:
    counter, value = run.content.counter[need.counter], run.counters.get(need.counter, 0)
    if need.allows(value):
        return None
    low = value < need.least
    if not counter.name:
        return "Something else must happen first." if low else "It is too late for that."
    if counter.most == 1:
        return f"It takes {counter.name}." if low else f"{counter.name} rules it out."
    bound = f"{need.least} or more" if low else f"{need.at_most} or less"
    return f"It takes {counter.name} {bound}, and you have {value}."


def subjects(run: Campaign, seat: Seat, needs: Needs) -> list[Pioneer]:
    """The Deputies whom an event could be about."""
    fitting = (each for each in run.deputies(seat) if needs.discipline in (None, each.discipline))
    return [each for each in fitting if each.injuries or not needs.injured]


def can_come(run: Campaign, seat: Seat, name: str) -> bool:
    event = run.content.trail_event[name]
    if name in run.encountered or unmet(run, seat, event.needs):
        return False
    effects = list(te.possible(effect for choice in event.choices for effect in choice.effects))
    met = {each.discipline for each in run.pioneers.values()}
    for deputy in (each.deputy for each in effects if isinstance(each, te.Join) and each.deputy):
        is_legend = run.content.deputy[deputy].grade == "legend"
        if ledger.is_locked(run, deputy) or (is_legend and deputy in met):
            return False
    return bool(subjects(run, seat, event.needs))


def open_events(run: Campaign, seat: Seat) -> dict[str, int]:
    """The events that could be drawn now, each with its weight on this trail."""
    tag, promised = run.trail.events, [each.event for each in run.sequels]
    return {
        name: int(tag in event.tags) if tag else event.weight
        for name, event in run.content.trail_event.items()
        if name not in promised and can_come(run, seat, name)
    }


def is_sure_to_come(run: Campaign, seat: Seat, name: str) -> bool:
    """Whether an event can come now, and nothing before it could undo what it needs."""
    needs = run.content.trail_event[name].needs
    if needs != Needs(counters=needs.counters) or not can_come(run, seat, name):
        return False
    return not any(_can_be_undone(run, need, name) for need in needs.counters)


def _can_be_undone(run: Campaign, need: CounterNeed, sequel: str) -> bool:
    others = (each for name, each in run.content.trail_event.items() if name != sequel)
    for entry in (*others, *run.content.ability.values()):
        for _, part in parts(entry):
            if isinstance(part, te.Count | counters.Count) and part.counter == need.counter:
                falls = part.by < 0 or (isinstance(part, counters.Count) and part.afresh)
                if need.least if falls else need.at_most is not None:
                    return True
    return False


def can_be_posted(run: Campaign, needs: Needs) -> bool:
    """Whether either Posse meets an Adventure's needs."""
    able = (seat for seat in run.seats if not needs.injured or subjects(run, seat, needs))
    return any(not unmet(run, seat, needs) for seat in able)


def counted(run: Campaign, effect: te.Count) -> int:
    """What a counter would come to."""
    value = run.counters.get(effect.counter, 0) + effect.by
    return max(0, min(value, run.content.counter[effect.counter].most))


def is_news(run: Campaign, effect: te.Count | te.Follow | te.OfferJob) -> bool:
    """Whether a consequence would change the story at all."""
    if isinstance(effect, te.Count):
        return counted(run, effect) != run.counters.get(effect.counter, 0)
    if isinstance(effect, te.Follow):
        return effect.event not in (*run.encountered, *(each.event for each in run.sequels))
    return effect.adventure not in run.offers
