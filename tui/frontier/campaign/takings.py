"""What a job brought in, and what it used up."""

from collections.abc import Iterable, Iterator, Sequence

from engine.frontier.campaign import events as ev
from engine.frontier.campaign import roster
from engine.frontier.campaign.rules.reckoning import ending
from engine.frontier.campaign.state import Campaign
from engine.kernel.events import Event
from tui.frontier.campaign import log, sentences
from tui.frontier.campaign.pioneer_card import hearts
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

Story = Sequence[tuple[Campaign, Event]]

_NEWS = (ev.Promoted, ev.Nicknamed, ev.ItemGone, ev.ItemWorn, ev.OutlawBeaten, ev.OutlawNixed)
_NAME_WIDTH = 18


def since_the_fight(story: Iterable[tuple[Campaign, Event]]) -> Story:
    """The part of a story from the last Reckoning on."""
    latest: list[tuple[Campaign, Event]] = []
    for before, event in story:
        if isinstance(event, ev.JobEnded):
            latest.clear()
        latest.append((before, event))
    return latest


def takings(story: Story, after: Campaign, tabled: bool) -> list[Line]:
    """What a job brought in. If `tabled`, the experience is a table."""
    experience = _experience_table(story, after) if tabled else _experience(story, after)
    return [*experience, *_news(story), *_purses(story, after), *_prospects(story, after)]


def _experience(story: Story, after: Campaign) -> Iterator[Line]:
    earned = [
        line(sentences.short(sentences.name(after, event.pioneer)), f" +{event.experience}")
        for _, event in story
        if isinstance(event, ev.Learned)
    ]
    if earned and after.trail.schooling.pays:
        yield line("Experience: ", text.joined(earned))


def _experience_table(story: Story, after: Campaign) -> Iterator[Line]:
    lessons = story if after.trail.schooling.pays else ()
    earned = {e.pioneer: e.experience for _, e in lessons if isinstance(e, ev.Learned)}
    last = "  Experience" if earned else "  Health" if after.road else ""
    heads = f"{'Dealt by':{_NAME_WIDTH}} Nixes Wounds{last}"
    yield text.column_headings(line(heads))
    for deeds in after.chapters[-1].result.deeds:
        pioneer, progress = after.pioneers[deeds.pioneer], line()
        if pioneer.gone:
            progress = line(Span(pioneer.gone.replace("_", " "), "bad"))
        elif pioneer.id in earned:
            goal = roster.next_milestone(after, pioneer)
            count = f"{pioneer.experience}/{goal}" if goal else str(pioneer.experience)
            meter = text.meter(pioneer.experience / goal if goal else 1, 8, "good", count)
            progress = line(Span(f"+{earned[pioneer.id]:<3}", "good"), meter)
        elif after.road and not earned:
            progress = hearts(after, pioneer)
        name = text.fit(line(sentences.name(after, pioneer.id)), _NAME_WIDTH)
        yield line(name, f"{deeds.nixes:>6}{deeds.wounds:>7}  ", progress)
    yield ()


def _news(story: Story) -> Iterator[Line]:
    for before, event in story:
        if isinstance(event, ev.OutlawGrew):
            yield line("Got away: ", log.sentence(before, event))
        elif isinstance(event, _NEWS) or _is_recovered(before, event):
            yield log.sentence(before, event)
        elif isinstance(event, ev.SpoilOffered) and event.spoil.perks:
            marshal = before.marshal(event.spoil.seat)
            assert marshal is not None
            yield line(sentences.name(before, marshal.id), Span(" has earned a Perk.", "good"))


def _is_recovered(before: Campaign, event: Event) -> bool:
    """Only an Outlaw has anything to give back after leaving the Posse."""
    if not isinstance(event, ev.ItemIssued):
        return False
    return bool(before.pioneers[before.items[event.item].holder].gone)


def _purses(story: Story, after: Campaign) -> Iterator[Line]:
    def moved(what: str, was: int, now: int) -> Line:
        return line(f"{what} {was} → ", Span(str(now), "strong"))

    for seat, (was, now) in enumerate(zip(story[0][0].purses, after.purses, strict=True)):
        paid = (e for _, e in story if isinstance(e, ev.CoinChanged) and e.seat == seat)
        reasons = text.joined(map(log.coin, paid), ", ")
        coin = line(moved("Coin", was.coin, now.coin), line(" (", reasons, ")") if reasons else ())
        whose = sentences.short(sentences.posse_name(after, seat)) if len(after.seats) > 1 else ()
        if reasons or not after.chapters[-1].job.finale:
            yield text.joined([whose, moved("Rep", was.rep, now.rep), coin])


def _way_back(story: Story, after: Campaign) -> Iterator[Line]:
    """What a lost fight in a land has cost, and what the Posse has to go on with."""
    yield line(Span("The reward is lost.", "warning"), " The road goes on.")
    healed = [
        line(sentences.short(sentences.name(after, event.pioneer)), f" {event.wounds}")
        for _, event in story
        if isinstance(event, ev.Healed)
    ]
    if healed:
        yield line(Span("Wounds healed in regrouping: ", "good"), text.joined(healed))
    if after.trail.rewards and after.trail.rewards.comeback_trains:
        yield line(Span("A hard lesson: ", "good"), "the next win also teaches a Talent.")


def _prospects(story: Story, after: Campaign) -> Iterator[Line]:
    before = story[0][0]
    if end := ending(after):
        tone = "good" if end == "homestead" else "bad"
        yield line(Span(f"{log.ENDINGS[end]}. The trail ends here.", f"strong {tone}"))
    elif after.failures and after.trail.lands:
        yield from _way_back(story, after)
    elif after.failures:
        failed = text.counted(after.failures, "failed job")
        yield line(Span(f"{failed} in a row. {after.trail.failures} end the run.", "warning"))
    elif not after.trail.lands and before.rep < after.trail.goal <= after.rep:
        yield line(Span("That is Rep enough. The Homestead is on the board.", "strong good"))
