"""The last pages of the chronicle: the best shot, the luck, and the rolls of the Posse."""

from collections.abc import Iterable, Iterator
from functools import reduce

from engine.frontier.campaign.reports import Luck
from engine.frontier.campaign.state import Campaign, Parting, Pioneer
from tui.frontier.campaign import build_sheet, sentences
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_PARTINGS: dict[Parting | None, str] = {
    "left_for_dead": "Left for dead",
    "dismissed": "Dismissed",
    "quit": "Quit",
    "passed_over": "Passed over in the draft",
    "rode_off": "Rode off with the other Posse",
}


def _section(title: str, lines: Iterable[Line]) -> list[Line]:
    body = list(lines)
    return [(), line(Span(title, "title")), *body] if body else []


def last_fight(run: Campaign, brief: bool = False) -> Iterator[Line]:
    """Where a run ended, why that fight went as it did, and what Nixed those who fell in it.

    In brief, only the last fall is told.
    """
    job, result, content = run.chapters[-1].job, run.chapters[-1].result, run.content
    where = run.land.name if run.land else content.setting[job.setting].name
    fight: list[text.Part] = [Span(content.adventure[job.adventure].name, "title"), where]
    why = sentences.outcome(content, job, result)
    yield text.joined([*fight, text.counted(result.rounds, "Round"), why])
    falls = [(each.pioneer, each.fall) for each in result.deeds if each.fall]
    if told := [
        line(
            sentences.name(run, who),
            f" to {sentences.undoing(content, fall)} in Round {fall.round}",
        )
        for who, fall in sorted(falls, key=lambda each: (each[1].stage, each[1].round))
    ]:
        if brief and len(told) > 1:
            told = [line(text.counted(len(told) - 1, "Pioneer"), ", and then ", told[-1])]
        yield line(Span("Fell: ", "bad"), text.joined(told, "; "), ".")


def _build_heading(run: Campaign, seat: int) -> Line:
    title = line(sentences.whose(run, seat), Span("The build", "title"))
    return text.joined([title, build_sheet.summary(run, seat)])


def builds(run: Campaign) -> Iterator[Line]:
    for seat in run.seats:
        if pieces := build_sheet.in_brief(run, seat):
            yield from ((), _build_heading(run, seat))
            yield from (line("  ", each) for each in pieces)


def details(run: Campaign) -> list[Line]:
    """All that the last page may have no room for."""
    return [*builds(run), *reckoned(run), *living(run)]


def reckoned(run: Campaign) -> list[Line]:
    """A run's best shot and its luck, leaving out the attempts that were retried."""
    return _section("For the record", [*_best_shot(run), *_luck(run)])


def _best_shot(run: Campaign) -> Iterator[Line]:
    shots = [(each.result.best_shot, each.job) for each in run.chapters if each.result.best_shot]
    if shots:
        shot, job = min(shots, key=lambda each: each[0].chance)
        yield line(
            "The best shot was by ",
            sentences.name(run, shot.pioneer),
            f", who Nixed {sentences.foe(run.content, shot.target)} with the {shot.weapon} in the ",
            f"{run.content.setting[job.setting].name}. The chance was ",
            text.chance(shot.chance),
            ".",
        )


def _luck(run: Campaign) -> Iterator[Line]:
    results = [chapter.result for chapter in run.chapters]
    ours, theirs = [each.ours for each in results], [each.theirs for each in results]
    for whose, lucks in (("The Posse's", ours), ("The Hostiles'", theirs)):
        luck = reduce(Luck.plus, lucks, Luck())
        if luck.dice:
            due = round(luck.expected)
            over = luck.passed - due
            verdict = f"{abs(over)} {'more' if over > 0 else 'fewer'} than" if over else "just"
            tally = f"{whose} dice passed {luck.passed} times in {luck.dice}"
            yield line(f"{tally}, {verdict} the {due} that the odds promised.")


def dead(run: Campaign, ends: dict[int, str]) -> list[Line]:
    """The roll of the dead. `ends` says how each of them died."""
    fallen = (each for each in run.pioneers.values() if each.gone == "dead")
    return _section("The dead", (_entry(run, each, ends[each.id]) for each in fallen))


def departed(run: Campaign) -> list[Line]:
    def parting(pioneer: Pioneer) -> str:
        at_large = run.outlaw and run.outlaw.pioneer == pioneer.id
        return _PARTINGS[pioneer.gone] + (", turned Outlaw, and still at large" if at_large else "")

    gone = (each for each in run.pioneers.values() if each.gone in _PARTINGS)
    return _section("Gone their ways", (_entry(run, each, parting(each)) for each in gone))


def living(run: Campaign) -> list[Line]:
    posses = (each for seat in run.seats for each in run.posse(seat))
    return _section("The living", (_entry(run, each) for each in posses))


def _entry(run: Campaign, pioneer: Pioneer, end: str = "") -> Line:
    record = pioneer.record
    tally = [text.counted(record.jobs, "job"), text.counted(record.nixes, "Nix", "Nixes")]
    tally.append(text.counted(record.falls, "fall") if record.falls else "never fell")
    scars = text.plain(sentences.listed(run.content.injury[each].scar for each in pioneer.scars))
    facts = [
        ", ".join(tally) if record.jobs else "never rode on a job",
        f"{'Had' if pioneer.gone == 'dead' else 'Has'} {scars}" if scars else "",
        end,
    ]
    who = sentences.introduced(run.content, pioneer, sentences.name(run, pioneer.id))
    return line("  ", who, ": ", text.joined(facts, ". "), ".")
