"""The run as a tale, a chapter for each job. Everyone goes by the last name that they had."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from attrs import evolve

from engine.frontier.campaign import events as ev
from engine.frontier.campaign.reports import Fall, Result
from engine.frontier.campaign.state import OWNER, Campaign, Job, Phase, Pioneer, PioneerId
from engine.kernel.events import Event, Roll
from tui.frontier.campaign import draft_words, epilogue, log, sentences
from tui.frontier.campaign.chronicle_phrases import EPITAPHS, PHRASES
from tui.toolkit import text
from tui.toolkit.text import Line, Part, Span, line

Story = Sequence[tuple[Campaign, Event]]

_PARAGRAPH_OPENERS = (
    ev.JobTaken,
    ev.LandEntered,
    ev.StopReached,
    ev.JobEnded,
    ev.Encountered,
    ev.Chose,
    ev.RunEnded,
)
_PARAGRAPH_PHASES = (Phase.REVIEW, Phase.POSTING)
_WORTH_TELLING = 2
"""Nixes in one job."""


def chronicle(story: Iterable[tuple[Campaign, Event]], end: Campaign) -> list[Line]:
    writer = _Writer(end)
    lines = _title(end)
    for passage in _passages(story):
        if isinstance(opener := passage[0][1], ev.JobTaken):
            lines += [(), (), _heading(passage[0][0], opener)]
        elif isinstance(opener, ev.LandEntered):
            land = end.content.land[opener.road.land]
            lines += [(), (), line(Span(land.name, "title")), line(Span(land.text, "dim"))]
        if paragraph := text.joined(writer.sentences(passage), " "):
            lines += [(), paragraph]
    if end.ending:
        verdict = line(Span(log.ENDINGS[end.ending], "title"))
        lines += [(), (), verdict, (), line(EPITAPHS[end.ending])]
    else:
        lines += [(), line(Span("The rest is not written yet.", "dim"))]
    rolls = [*epilogue.dead(end, writer.ends), *epilogue.departed(end), *epilogue.living(end)]
    return [*lines, *epilogue.builds(end), *epilogue.reckoned(end), *rolls]


def _title(run: Campaign) -> list[Line]:
    setup = run.setup
    posses = run.purses if run.trail.draft else [each.posse for each in setup.foundings]
    names = " and ".join(each.name for each in posses)
    terms = [
        run.trail.name,
        run.level.name if run.level else "",
        f"the daily for {setup.daily}" if setup.daily else "",
        f"forgiving, with {text.counted(run.retries, 'retry', 'retries')}"
        if setup.forgiving
        else "",
        "" if setup.daily else f"seed {setup.seed}",
    ]
    subtitle = text.under("dim", text.joined(terms, ", "))
    return [line(Span(f"The Chronicle of {names}", "title")), subtitle]


def _heading(run: Campaign, taken: ev.JobTaken) -> Line:
    adventure = run.content.adventure[run.jobs[taken.place].adventure]
    return line(Span(f"Job {len(run.chapters) + 1}: {adventure.name}", "title"))


def _passages(story: Iterable[tuple[Campaign, Event]]) -> Iterator[Story]:
    """The events of each paragraph."""
    passage: list[tuple[Campaign, Event]] = []
    for run, event in story:
        turns = isinstance(event, ev.PhaseBegun) and event.phase in _PARAGRAPH_PHASES
        if passage and (turns or isinstance(event, _PARAGRAPH_OPENERS)):
            yield passage
            passage = []
        passage.append((run, event))
    if passage:
        yield passage


class _Writer:
    def __init__(self, end: Campaign) -> None:
        self.ends: dict[PioneerId, str] = {}
        """How each of the dead died."""
        self._end = end
        self._content = end.content
        self._used = Counter[str]()
        self._undoing = (0, "")
        """The battle of the last fall that was told, and its cause."""

    def _say(self, topic: str, **blanks: Part) -> Line:
        """The next phrase on a topic. The seed picks the first, so a chronicle never changes."""
        options = PHRASES[topic]
        start = self._end.stream(topic).below(len(options))
        self._used[topic] += 1
        return sentences.filled(options[(start + self._used[topic]) % len(options)], blanks)

    def _name(self, pioneer: PioneerId) -> Span:
        return sentences.name(self._end, pioneer)

    def _introduced(self, pioneer: Pioneer) -> Line:
        return sentences.introduced(self._content, pioneer, self._name(pioneer.id))

    def sentences(self, passage: Story) -> Iterator[Line]:
        yield from self._musters(passage)
        for run, event in passage:
            yield from self._job(run, event)
            yield from self._aftermath(run, event, passage)
            yield from self._trail(run, event)
            yield from self._build(event)
        yield from self._comings_and_goings(passage)
        # A recruit is introduced before anything is said of what they know.
        for taught in (each for _, each in passage if isinstance(each, ev.TalentGained)):
            talent = self._content.talent[taught.talent].name
            yield self._say("talent", who=self._name(taught.pioneer), what=talent)

    def _musters(self, passage: Story) -> Iterator[Line]:
        joined = (e for _, e in passage if isinstance(e, ev.Joined) and e.source == "muster")
        names = {seat: run.purses[seat].name for run, _ in passage for seat in run.seats}
        for seat, posse in groupby((each.pioneer for each in joined), lambda each: each.seat):
            marshal, *deputies = posse
            past = self._content.backstory[marshal.backstory].name if marshal.backstory else ""
            yield self._say(
                "muster",
                posse=names[seat],
                who=self._name(marshal.id),
                past=f" the {past}" if past else "",
                crew=sentences.listed(map(self._introduced, deputies)) or "the horse",
            )

    def _where(self, job: Job | None) -> str:
        assert job is not None
        return self._content.setting[job.setting].name

    def _job(self, run: Campaign, event: Event) -> Iterator[Line]:
        content = self._content
        match event:
            case ev.JobTaken():
                yield from self._setting_out(run.jobs[event.place])
            case ev.StopReached() if run.road:
                stop = run.road.ahead[event.place]
                if stop.job:
                    yield line(Span(f"{content.adventure[stop.job.adventure].name}.", "strong"))
                    yield from self._setting_out(stop.job)
                elif stop.kind in ("cache", "campfire", "town"):
                    yield self._say(stop.kind)
            case ev.RodeOut() if run.attempts:
                yield self._say("retry", number=str(len(run.attempts)))
            case ev.PhaseBegun(Phase.RECKONING) if run.result:
                yield from self._result(run.result)

    def _setting_out(self, job: Job) -> Iterator[Line]:
        content = self._content
        sheets = (content.hostile[each] for each in job.groups)
        called = dict.fromkeys(each.name if each.lone else f"the {each.name}" for each in sheets)
        foes = sentences.listed(called) or "trouble"
        yield self._say("finale" if job.finale else "job", where=self._where(job), foes=foes)
        if job.complication:
            yield self._say("twist", what=content.complication[job.complication].name)

    def _build(self, event: Event) -> Iterator[Line]:
        content = self._content
        match event:
            case ev.KeepsakeGained():
                yield self._say("keepsake", what=content.keepsake[event.keepsake].name)
            case ev.KeepsakeLost():
                yield self._say("keepsake_lost", what=content.keepsake[event.keepsake].name)

    def _result(self, result: Result) -> Iterator[Line]:
        won = "won" if any(deeds.fall for deeds in result.deeds) else "clean"
        outcome, rounds = result.outcome, text.counted(result.rounds, "Round")
        if outcome.won:
            yield self._say(won, rounds=rounds)
        else:
            why = line(f'"{outcome.detail}"') if outcome.detail else self._say(outcome.reason)
            yield self._say("lost", rounds=rounds, why=why)
        best = max(result.deeds, key=lambda deeds: (deeds.nixes, deeds.wounds))
        if best.nixes >= _WORTH_TELLING:
            yield self._say("best", who=self._name(best.pioneer), nixes=str(best.nixes))

    def _aftermath(self, run: Campaign, event: Event, passage: Story) -> Iterator[Line]:
        match event:
            case ev.FateMet() if run.result:
                fall = next(d.fall for d in run.result.deeds if d.pioneer == event.pioneer)
                assert fall is not None
                yield from self._fate(run, event, fall, [each for _, each in passage])
            case ev.Nicknamed() | ev.BargainStruck():
                yield draft_words.told(run, event) or ()
            case ev.OutlawGrew() if run.outlaw and run.phase is Phase.RECKONING:
                yield self._say("escaped", who=self._name(run.outlaw.pioneer))
            case ev.OutlawBeaten() if run.outlaw:
                yield self._say("beaten", who=self._name(run.outlaw.pioneer))
            case ev.OutlawNixed() if run.outlaw:
                self.ends[run.outlaw.pioneer] = f"Died an Outlaw, in the {self._where(run.job)}"
                yield self._say("nixed", who=self._name(run.outlaw.pioneer))
            case ev.CoinChanged(reason="bounty") if event.seat == OWNER:
                yield self._say("bounty", coin=str(event.by))
            case ev.PhaseBegun(Phase.REVIEW) if run.job and not (run.job.finale or run.road):
                paid = "paid" if run.chapters[-1].result.outcome.won else "unpaid"
                yield self._say(paid, coin=str(run.job.coin), rep=str(run.rep))
            case ev.TookTheBadge():
                yield self._say("badge", who=self._name(event.pioneer))
            case ev.PerkGained():
                perk = self._content.perk[event.perk].name
                yield self._say("perk", who=self._name(event.pioneer), what=perk)
            case ev.ItemGained(source="salvage"):
                yield self._say("salvage", what=event.item.ware.entry(self._content).name)

    def _fate(
        self, run: Campaign, met: ev.FateMet, fall: Fall, events: Sequence[Event]
    ) -> Iterator[Line]:
        who, what = self._name(met.pioneer), sentences.undoing(self._content, fall)
        topic, scar = "recovers", ""
        for event in (each for each in events if ev.pioneer_of(each) == met.pioneer):
            match event:
                case ev.RestChanged(resting=True) if run.job and not run.job.finale:
                    topic = "rests"
                case ev.GravelyHurt():
                    topic = "grave"
                case ev.Injured():
                    topic = "grave" if topic == "grave" else "injured"
                    scar = self._content.injury[event.injury].scar
                case ev.Left():
                    topic = event.parting
                    self.ends[met.pioneer] = f"Fell to {what} in the {self._where(run.job)}"
        when = f" in Stage {fall.stage}, Round {fall.round}" if topic != "recovers" else ""
        again, self._undoing = self._undoing == (run.battles, what), (run.battles, what)
        topic_of_fall = "likewise" if again and fall.cause else "fall"
        fell = self._say(topic_of_fall, who=who, what=what, it=fall.cause, when=when)
        yield line(fell, self._say(topic, scar=scar))
        if topic == "grave" and scar:
            yield self._say("scarred", who=who, scar=scar)

    def _trail(self, run: Campaign, event: Event) -> Iterator[Line]:
        content = self._content
        match event:
            case ev.Encountered():
                met = content.trail_event[event.encounter.event]
                cast = sentences.cast(evolve(run, encounter=event.encounter), self._end)
                yield self._say("met", title=met.name, tale=sentences.filled(met.text, cast))
            case ev.Chose() if run.encounter:
                cast = sentences.cast(run, self._end)
                choice = content.trail_event[run.encounter.event].choices[event.place]
                words = sentences.filled(choice.text, cast)
                yield self._say("chose", who=cast["marshal"], choice=words)
            case Roll() if run.phase is Phase.TRAIL and event.target_number is not None:
                yield self._say("lucky" if event.faces[0] <= event.target_number else "unlucky")
            case ev.Told():
                tale = sentences.filled(event.text, sentences.cast(run, self._end))
                yield self._say("told", tale=tale)

    def _comings_and_goings(self, passage: Story) -> Iterator[Line]:
        """Sentences on who joined or left the Posse. Like events share a sentence."""
        content, alike = self._content, dict[tuple[str, str], list[Part]]()
        for run, event in passage:
            match event:
                case ev.Promoted():
                    rank = event.rank.title()
                    alike.setdefault(("promoted", rank), []).append(self._name(event.pioneer))
                case ev.Joined() if event.source != "muster":
                    alike.setdefault((event.source, ""), []).append(self._introduced(event.pioneer))
                case ev.Built():
                    built = content.improvement[event.improvement].name
                    alike.setdefault(("built", ""), []).append(built)
                case ev.Left(parting="dismissed" | "quit"):
                    yield self._say(event.parting, who=self._name(event.pioneer))
                case ev.Injured() if run.phase is Phase.TRAIL:
                    scar = content.injury[event.injury].scar
                    yield self._say("scarred", who=self._name(event.pioneer), scar=scar)
                case ev.Cured() if run.phase is Phase.TRAIL:
                    injury = content.injury[event.injury].name
                    yield self._say("healed", who=self._name(event.pioneer), what=injury)
                case ev.Cured():
                    patient = line(
                        self._name(event.pioneer), f" ({content.injury[event.injury].name})"
                    )
                    alike.setdefault(("cured", ""), []).append(patient)
                case ev.TurnedOutlaw():
                    yield self._say("turned", who=self._name(event.pioneer))
                case ev.PartedWays():
                    yield self._say("parted", posse=sentences.posse_name(run, run.seats[-1]))
        for (topic, rank), parts in alike.items():
            together = sentences.listed(parts)
            yield self._say(topic, who=together, what=together, rank=rank)
