"""What a choice on the trail would do, in plain words and exact odds."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import accumulate

from engine.frontier.campaign import carrying, ledger, reducer, story
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.prerequisites import suits
from engine.frontier.campaign.state import Campaign
from engine.frontier.definitions import trail_events as te
from engine.frontier.queries.stats import D12
from tui.frontier import cards
from tui.frontier.campaign import build_words, sentences, story_words
from tui.frontier.words import one
from tui.toolkit import text
from tui.toolkit.text import Line, Part, Span, line


def foretold(run: Campaign, effects: Sequence[te.Consequence], lead: Part = "") -> Iterator[Line]:
    """A line of what is certain, then each roll with a line for either way that it can go."""
    rolls = [each for each in effects if isinstance(each, te.Attempt | te.Gamble)]
    *before, after = accumulate(effects, _after, initial=run)
    # A sequel comes once the whole choice is over, so a flag counts wherever it is set.
    certain = text.joined(
        _effect(after if isinstance(effect, te.Follow) else then, effect)
        for then, effect in zip(before, effects, strict=True)
    )
    if certain or lead or not rolls:
        yield line(lead, certain or ("" if rolls else Span("nothing changes", "dim")))
    for effect in effects:
        if isinstance(effect, te.Attempt | te.Gamble):
            yield from (line("  " if lead else "", row) for row in _either_way(run, effect))
        run = _after(run, effect)


def _either_way(run: Campaign, roll: te.Attempt | te.Gamble) -> Iterator[Line]:
    number, needs = _needs(run, roll)
    yield needs
    for word, faces, then in (("Pass", number, roll.passed), ("Fail", D12 - number, roll.failed)):
        odds = text.under("strong", line(f"{word} ", text.chance(Fraction(faces, D12)), ": "))
        yield from (line("  ", row) for row in foretold(run, then, odds))


def _after(run: Campaign, effect: te.Consequence) -> Campaign:
    """A sure change to a Profile, a counter, Wounds or FRAK counts in whatever follows it."""
    assert run.encounter is not None
    if isinstance(effect, te.Count):
        return reducer.apply(run, ev.Counted(effect.counter, story.counted(run, effect)))
    if isinstance(effect, te.Wound | te.Heal | te.ChangeFrak):
        return reduce(reducer.apply, carrying.changes(run, run.encounter, effect), run)
    for pioneer in ledger.concerned(run, run.encounter, getattr(effect, "who", "deputy")):
        match effect:
            case te.Train():
                run = reducer.apply(run, ev.Trained(pioneer.id, effect.gain))
            case te.Injure() if effect.injury and effect.injury not in pioneer.injuries:
                run = reducer.apply(run, ev.Injured(pioneer.id, effect.injury))
            case te.Cure() if pioneer.injuries:
                run = reducer.apply(run, ev.Cured(pioneer.id, pioneer.injuries[0]))
    return run


def _needs(run: Campaign, roll: te.Attempt | te.Gamble) -> tuple[int, Line]:
    if isinstance(roll, te.Gamble):
        return roll.at_most, line(f"A gamble: {roll.at_most} or less on a d{D12}")
    assert run.encounter is not None
    (pioneer,) = ledger.concerned(run, run.encounter, roll.who)
    check = ledger.check_of(run, pioneer, roll)
    skill, modifiers = check.skill.title(), sentences.modifiers(run.content, check.modifiers)
    sums = f" ({skill} {check.base}, {modifiers})" if modifiers else ""
    needs = f" checks {skill}: {check.number} or less on a d{D12}{sums}"
    return check.number, line(_who(run, roll.who), needs)


def _who(run: Campaign, who: str) -> Line:
    return line("everyone") if who == "everyone" else sentences.short(sentences.cast(run)[who])


def _effect(run: Campaign, effect: te.Consequence) -> Part:
    if isinstance(effect, te.Count | te.Follow | te.OfferJob):
        return story_words.foretold(run, effect) if story.is_news(run, effect) else ""
    if isinstance(effect, te.GainKeepsake | te.LoseKeepsake | te.GainTalent):
        return build_words.foretold(run, effect)
    if isinstance(effect, te.Wound | te.Heal):
        return _on_wounds(run, effect)
    if isinstance(effect, te.ChangeFrak):
        assert run.encounter is not None
        by = carrying.frak(run, run.encounter.seat, effect)
        return sentences.change(by, "FRAK") if by else Span("FRAK stays as it is", "dim")
    if isinstance(effect, te.ChangeQuirk):
        return _on_quirk(run, effect)
    return _on_people(run, effect) or _on_posse(run, effect)


def _on_wounds(run: Campaign, effect: te.Wound | te.Heal) -> Line:
    """Only what would really change: nobody heals a Wound they lack, or loses their last Health."""
    assert run.encounter is not None
    changed, heals = carrying.wounds(run, run.encounter, effect), isinstance(effect, te.Heal)
    if not run.road:
        return line(Span("no Wounds are carried here", "dim"))
    if not changed:
        return line(Span("no Wound to heal" if heals else "no Health to spare", "dim"))

    def told(who: Line, amount: int) -> Line:
        words = f" {'heals' if heals else 'takes'} {text.counted(amount, 'Wound')}"
        return line(who, Span(words, "good" if heals else "warning"))

    everyone = ledger.concerned(run, run.encounter, effect.who)
    if [by for _, by in changed] == [effect.amount for _ in everyone]:
        return told(_who(run, effect.who), effect.amount)
    named = ((sentences.short(sentences.name(run, each.id)), by) for each, by in changed)
    return text.joined(told(who, by) for who, by in named)


def _on_quirk(run: Campaign, effect: te.ChangeQuirk) -> Line:
    assert run.encounter is not None
    had, quirk = run.pioneers[run.encounter.deputy].quirk, run.content.quirk[effect.quirk]
    if had == effect.quirk or not suits(run, run.pioneers[run.encounter.deputy], effect.quirk):
        return ()
    instead = f" in place of {run.content.quirk[had].name}" if had else ""
    about = f"{instead} ({quirk.text.rstrip('.')})"
    return line(_who(run, "deputy"), " gains the quirk ", Span(quirk.name, "strong"), about)


def _on_people(run: Campaign, effect: te.Consequence) -> Line:
    who = _who(run, getattr(effect, "who", "deputy"))
    match effect:
        case te.Learn():
            return line(who, " gains ", Span(f"{effect.amount} experience", "good"))
        case te.Train():
            return line(who, " has ", Span(cards.gain(effect.gain), "strong"), " for good")
        case te.Injure() if effect.injury:
            return line(who, " is injured: ", sentences.injury(run.content, effect.injury))
        case te.Injure():
            return line(who, " takes ", Span("a lasting injury", "warning"))
        case te.Cure():
            return line(who, Span(" is cured of the oldest injury, if any", "good"))
        case te.Rest():
            return line(who, Span(" misses the next job", "warning"))
        case te.Leave() if effect.grudge:
            return line(who, Span(" leaves, kit and all, and may turn Outlaw", "bad"))
        case te.Leave():
            return line(who, Span(" leaves for good", "bad"))
    return ()


def _on_joining(run: Campaign, effect: te.Join) -> Line:
    assert run.encounter is not None
    entry = run.content.deputy[effect.deputy] if effect.deputy else None
    if entry and entry.grade == "legend":
        joins = f"{entry.name} joins, a Living Legend"
    else:
        rank = "" if effect.rank == "regular" else f"{effect.rank.title()} "
        joins = f"{one(rank + (entry.name if entry else 'Deputy'))} joins"
    is_spare = len(run.posse(run.encounter.seat)) >= run.saddles
    spare = f", with no saddle: only {run.saddles} ride" if is_spare else ""
    return line(Span(joins, "good"), Span(spare, "warning"))


def _on_posse(run: Campaign, effect: te.Consequence) -> Part:
    content = run.content
    match effect:
        case te.ChangeCoin():
            return sentences.change(effect.by, "Coin")
        case te.ChangeRep():
            return sentences.change(effect.by, "Rep")
        case te.Find():
            named = ledger.named_wares(effect)
            found = " and ".join(each.entry(content).name for each in named)
            return Span(f"gain {found or 'a piece of salvage at random'}", "good")
        case te.Lose():
            return Span("lose an item at random, a spare if there is one", "bad")
        case te.Join():
            return _on_joining(run, effect)
        case te.Omen():
            return line("next battle: ", sentences.omen(content, effect.ability))
        case te.Build():
            built = content.improvement[effect.improvement]
            about = f" ({built.text.rstrip('.')})" if built.text else ""
            return line(Span(f"the camp gains its {built.name}", "good"), about)
        case te.GrowOutlaw() if run.outlaw and (by := max(effect.by, -run.outlaw.escapes)):
            return line(_who(run, "outlaw"), f" {sentences.growth(run, by)}")
        case te.GrowOutlaw() if run.outlaw:
            return line(_who(run, "outlaw"), " has no growth to lose")
    return ""
