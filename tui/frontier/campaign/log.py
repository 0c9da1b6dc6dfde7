"""A campaign's log: a line for each event, with the dice."""

from collections import Counter
from collections.abc import Iterable, Sequence

from attrs import evolve

from engine.frontier.campaign import events as ev
from engine.frontier.campaign.draft import UNNAMED
from engine.frontier.campaign.state import Campaign, Ending, Job, Parting, Phase
from engine.frontier.queries.stats import total
from engine.kernel.events import Event, Roll
from tui.frontier import cards, words
from tui.frontier.campaign import build_words, draft_words, road_log, sentences, story_words
from tui.presenting.log import Log
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

ENDINGS: dict[Ending, str] = {
    "homestead": "The Homestead is won",
    "overrun": "The Homestead is overrun",
    "routed": "A boss held the road",
    "disgraced": "Nobody will hire the Posse again",
    "marshal_dead": "The Marshal is dead",
}
_PARTINGS: dict[Parting, str] = {
    "dead": "is dead",
    "left_for_dead": "is left for dead",
    "dismissed": "is dismissed",
    "quit": "quits the Posse",
    "rode_off": "rides off",
    "passed_over": "was passed over in the draft",
}
_STOPS = {
    Phase.BOARD: "At the job board.",
    Phase.SETBACK: "The job may be tried again.",
    Phase.RECKONING: "The Reckoning.",
    Phase.LEAVING: "Back on the trail.",
}
"""The other phases are announced by what happens in them."""
_REASONS = {
    "kit": "to start with",
    "job": "for the job",
    "bonus": "in bonuses",
    "income": "in income",
    "bounty": "in bounty",
    "market": "at the market",
    "hire": "in wages",
    "doctor": "to the doctor",
    "building": "for building",
    "trail": "on the trail",
    "reward": "in place of a reward",
}
_GAINS = {"kit": "is packed", "salvage": "is salvaged", "market": "is bought", "trail": "is gained"}
_LOSSES = {"sold": "is sold", "used_up": "is used up", "lost": "is lost"}
_JOININGS = {"muster": "musters", "hire": "is hired", "volunteer": "volunteers", "trail": "joins"}
_CHANCES = {
    "grudge": "Does a grudge turn Outlaw?",
    "invasion": "Does the Outlaw come?",
    "gamble": "A gamble:",
}


class CampaignLog(Log[Campaign]):
    """Draws in a row are folded into one line."""

    def __init__(self) -> None:
        super().__init__()
        self._draws: list[Roll] = []

    def tell(self, before: Campaign, event: Event) -> None:
        if not (said := sentence(before, event)):
            return
        self._draws = [*self._draws, event] if isinstance(event, Roll) and is_a_draw(event) else []
        if len(self._draws) > 1:
            self.lines[-1] = _folded(self._draws)
        else:
            self.say(said)


def _folded(draws: Sequence[Roll]) -> Line:
    counts = Counter(each.purpose.replace("_", " ") for each in draws)
    told = ", ".join(f"{count} for {purpose}" for purpose, count in counts.items())
    return line(Span(f"Draws: {told}.", "dim"))


def sentence(before: Campaign, event: Event) -> Line:
    """Empty for an answer or a change of phase that the next events speak for."""
    if isinstance(event, Roll):
        return _roll(before, event)
    topics = (
        _course,
        road_log.told,
        _goods,
        _people,
        _town_and_trail,
        story_words.told,
        draft_words.told,
        build_words.told,
        _outlaw,
    )
    return next(filter(None, (topic(before, event) for topic in topics)), ())


def together(story: Iterable[tuple[Campaign, Event]]) -> list[Line]:
    """A sentence for each event, except that a gain which several share is told once."""
    alike: dict[str | int, list[tuple[Campaign, Event]]] = {}
    for place, (before, event) in enumerate(story):
        alike.setdefault(_shared_gain(event) or place, []).append((before, event))
    told = []
    for gain, moments in alike.items():
        if moments[1:]:
            names = (sentences.name(run, ev.pioneer_of(event)) for run, event in moments)
            told.append(line(sentences.listed(map(sentences.short, names)), f" {gain}."))
        else:
            told.append(sentence(*moments[0]))
    return [each for each in told if each]


def _shared_gain(event: Event) -> str:
    match event:
        case ev.Learned():
            return f"gain {event.experience} experience"
        case ev.Trained():
            return f"have {cards.gain(event.gain)} for good"
    return ""


def coin(event: ev.CoinChanged) -> Line:
    return line(sentences.change(event.by, "Coin"), f" {_REASONS[event.reason]}")


def is_a_draw(event: Event) -> bool:
    """Whether it is a die that only picks from a list, and so means nothing by itself."""
    return isinstance(event, Roll) and event.target_number is None and event.purpose != "fate"


def _roll(run: Campaign, roll: Roll) -> Line:
    who = sentences.name(run, int(roll.by)) if roll.by else Span("")
    dice = line(f"d{roll.sides} ", words.faces(roll.faces, roll.target_number))
    modifiers = sentences.modifiers(run.content, roll.modifiers)
    if roll.purpose == "fate":
        sum_up = f", {modifiers}, makes {roll.faces[0] + total(roll.modifiers)}"
        return line(who, " rolls for the Reckoning: ", dice, sum_up if modifiers else "", ".")
    if roll.target_number is None:
        drawn = f"Draw for {roll.purpose.replace('_', ' ')}"
        return text.under("dim", line(text.joined([drawn, who], ", "), ": ", dice, "."))
    what = _CHANCES.get(roll.purpose) or line(who, f" checks {roll.purpose.title()}:")
    needs = f" at {roll.target_number} or less" + (f" ({modifiers})" if modifiers else "")
    passed = roll.faces[0] <= roll.target_number
    verdicts = ("passes", "fails") if roll.by or roll.purpose == "gamble" else ("yes", "no")
    return line(what, " ", dice, needs, ": ", Span(verdicts[not passed], "strong"), ".")


def _job(run: Campaign, job: Job) -> str:
    content = run.content
    return f"{content.adventure[job.adventure].name} ({content.setting[job.setting].name})"


def _course(run: Campaign, event: Event) -> Line | None:
    match event:
        case ev.PosseFormed():
            named = "" if event.name == UNNAMED else f": {event.name}"
            return line(Span(f"A Posse is formed{named}.", "title"))
        case ev.PhaseBegun():
            return line(Span(_STOPS.get(event.phase, ""), "title"))
        case ev.JobsPosted():
            return line("Posted: ", sentences.listed(_job(run, job) for job in event.jobs), ".")
        case ev.JobTaken():
            job = run.jobs[event.place]
            return line(Span(f"Job {len(run.chapters) + 1}: {_job(run, job)}.", "title"))
        case ev.RodeOut():
            again = " again, with fresh dice," if run.attempts else ""
            outlaw = " The Outlaw follows." if event.invaded else ""
            return line(f"The Posse rides out{again} to battle {event.battle}.{outlaw}")
        case ev.BattleFought(result) if run.job:
            verdict = Span("Victory", "good") if result.outcome.won else Span("Defeat", "bad")
            rounds = text.counted(result.rounds, "Round")
            return line(
                verdict, f" after {rounds}. ", sentences.outcome(run.content, run.job, result)
            )
        case ev.JobEnded():
            return line("The result stands.")
        case ev.PacksChanged():
            return line("The packs have changed.")
        case ev.PartedWays():
            return line("The Posses part ways, and ", sentences.posse_name(run, 0), " ride on.")
        case ev.RunEnded():
            return line(Span(f"{ENDINGS[event.ending]}. The run is over.", "title"))
    return None


def _goods(run: Campaign, event: Event) -> Line | None:
    def item(number: int) -> Span:
        return Span(run.items[number].ware.entry(run.content).name, "strong")

    match event:
        case ev.CoinChanged():
            now = run.purses[event.seat].coin + event.by
            in_all = "" if now == event.by else f", which makes {now}"
            return line(sentences.whose(run, event.seat), coin(event), in_all, ".")
        case ev.RepChanged():
            now, by = run.purses[event.seat].rep + event.by, sentences.change(event.by, "Rep")
            return line(sentences.whose(run, event.seat), by, f", which makes {now}.")
        case ev.ItemGained():
            ware = Span(event.item.ware.entry(run.content).name, "strong")
            return line(ware, f" {_GAINS[event.source]}.")
        case ev.ItemIssued():
            to = sentences.name(run, event.holder) if event.holder else "the spares"
            return line(item(event.item), " goes to ", to, ".")
        case ev.ItemWorn():
            left = run.items[event.item].ware.entry(run.content).limit - event.used
            return line(item(event.item), f" has {text.counted(left, 'use')} left.")
        case ev.ItemGone():
            return line(item(event.item), f" {_LOSSES[event.reason]}.")
        case ev.Built():
            built = run.content.improvement[event.improvement]
            return line("The camp has its ", Span(built.name, "strong"), ". ", built.text)
    return None


def _people(run: Campaign, event: Event) -> Line | None:
    match event:
        case ev.Joined(pioneer):
            who = Span(pioneer.name, words.seat_role(pioneer.seat))
            quirk = sentences.quirk(run.content, pioneer) if event.source != "muster" else ""
            joins = f" {_JOININGS[event.source]}.{quirk}"
            return line(sentences.introduced(run.content, pioneer, who), joins)
        case ev.PassedOver(pioneer):
            grudge = f" {_PARTINGS['passed_over']}, and bears a grudge."
            return line(Span(pioneer.name, "warning"), grudge)
        case ev.Served(deeds):
            nixes = text.counted(deeds.nixes, "Nix", "Nixes")
            fall = f", Nixed by {sentences.undoing(run.content, deeds.fall)}" if deeds.fall else ""
            tally = f": {nixes}, {text.counted(deeds.wounds, 'Wound')} dealt{fall}."
            return line(sentences.name(run, deeds.pioneer), tally)
    if what := _befalls(run, event):
        return line(sentences.name(run, ev.pioneer_of(event)), what, ".")
    return None


def _befalls(run: Campaign, event: Event) -> text.Part | None:
    content = run.content
    match event:
        case ev.Left():
            grudge = ", and bears a grudge" if event.grudge else ""
            return Span(f" {_PARTINGS[event.parting]}{grudge}", "bad")
        case ev.Renamed():
            return f" is now called {event.name}"
        case ev.Saddled():
            return " saddles up" if event.rides else " stays in camp"
        case ev.FateMet():
            return f": {content.fate[event.fate].name}"
        case ev.RestChanged():
            return " misses the next job" if event.resting else " is fit to ride again"
        case ev.Injured():
            return line(" is injured: ", sentences.injury(content, event.injury))
        case ev.GravelyHurt():
            return Span(" takes a grave injury. A second one kills", "bad")
        case ev.Cured():
            return f" is cured of {content.injury[event.injury].name}"
        case ev.Learned():
            return f" gains {event.experience} experience"
        case ev.Promoted():
            return Span(f" is promoted to {event.rank.title()}", "good")
        case ev.Trained():
            return f" has {cards.gain(event.gain)} for good"
        case ev.PerkGained():
            return f" gains the Perk {content.perk[event.perk].name}"
        case ev.PerkDropped():
            return f" drops the Perk {content.perk[event.perk].name}"
        case ev.TookTheBadge():
            return " takes the Marshal's badge"
        case ev.TurnedOutlaw():
            return Span(" turns Outlaw", "warning")
    return None


def _town_and_trail(run: Campaign, event: Event) -> Line | None:
    content = run.content
    match event:
        case ev.SpoilOffered(spoil):
            perks = [content.perk[each].name for each in spoil.perks]
            offer = text.joined(perks or (each.entry(content).name for each in spoil.wares), ", ")
            kind = "A Perk" if perks else "Salvage"
            return line(sentences.whose(run, spoil.seat), f"{kind} to choose from: ", offer, ".")
        case ev.SpoilSettled():
            return line("That choice is settled.")
        case ev.TownReached():
            stock = ", ".join(each.entry(content).name for each in event.stock) or "nothing"
            hands = ", ".join(each.name for each in event.applicants) or "nobody"
            return line(Span("In town. ", "title"), f"For sale: {stock}. For hire: {hands}.")
        case ev.WareSold():
            return line(f"{run.stock[event.place].entry(content).name} leaves the shelf.")
        case ev.ApplicantHired():
            return line(f"{run.applicants[event.place].name} signs the book.")
        case ev.Encountered():
            met = content.trail_event[event.encounter.event]
            cast = sentences.cast(evolve(run, encounter=event.encounter))
            return line(Span(f"{met.name}. ", "title"), sentences.filled(met.text, cast))
        case ev.Chose() if run.encounter:
            choice = content.trail_event[run.encounter.event].choices[event.place]
            return line("Chosen: ", sentences.filled(choice.text, sentences.cast(run)), ".")
        case ev.Told():
            return sentences.filled(event.text, sentences.cast(run))
        case ev.OmenRead():
            return line("In the next battle: ", sentences.omen(content, event.ability), ".")
    return None


def _outlaw(run: Campaign, event: Event) -> Line | None:
    if not run.outlaw:
        return None
    who = line("The Outlaw ", Span(run.pioneers[run.outlaw.pioneer].name, "warning"))
    match event:
        case ev.OutlawMet():
            return line(who, " was in that fight.")
        case ev.OutlawGrew():
            return line(who, f" {sentences.growth(run, event.by)}.")
        case ev.OutlawBeaten():
            by = line(" by ", sentences.name(run, event.victor)) if event.victor else ()
            return line(who, " is beaten", by, ", and runs.")
        case ev.OutlawSighted():
            return line(who, f" waits for a showdown at stop {event.row + 1}.")
        case ev.OutlawNixed():
            return line(who, Span(" is Nixed, and stays that way.", "good"))
    return None
