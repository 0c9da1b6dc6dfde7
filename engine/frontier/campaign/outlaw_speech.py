"""What the Outlaw says as a fight starts. Every line is true of the run, and none is said twice."""

from collections.abc import Iterator, Mapping

from attrs import asdict

from engine.frontier.campaign.state import Campaign, Chapter, Job, Outlaw
from engine.frontier.definitions.nemesis import LONGEST_LINE, PLACEHOLDER

_NO_BRACES = str.maketrans("{}", "()")


def taunts(run: Campaign, job: Job) -> Iterator[str]:
    """The lines for a job's fight, with the run's names put in."""
    names = _names(run)
    for line in lines(run, job):
        yield PLACEHOLDER.sub(lambda found: names[found[1]], line)[:LONGEST_LINE]


def lines(run: Campaign, job: Job) -> Iterator[str]:
    """The same as they are written: one on how things stand, and one on any other matter.

    Lines that name something come before those that do not, and the job's seed picks among them.
    """
    assert run.outlaw is not None
    assert run.trail.feud.nemesis is not None
    lists, names = asdict(run.trail.feud.nemesis.taunts), _names(run)
    for occasion in (_occasion(run, run.outlaw), "always"):
        unsaid = (each for each in lists.get(occasion, ()) if each not in run.taunts)
        true = [each for each in unsaid if all(map(names.get, PLACEHOLDER.findall(each)))]
        if best := list(filter(PLACEHOLDER.search, true)) or true:
            yield best[job.seed % len(best)]


def _last_meeting(run: Campaign, outlaw: Outlaw) -> Chapter | None:
    return None if outlaw.met is None else run.chapters[outlaw.met]


def _occasion(run: Campaign, outlaw: Outlaw) -> str:
    if (last := _last_meeting(run, outlaw)) is None:
        return "beaten" if outlaw.beaten else run.pioneers[outlaw.pioneer].gone or ""
    if last.result.outlaw == "nixed" or last.result.outlaw_victor is not None:
        return "beaten"
    return "got_away" if last.result.outcome.won else "won"


def _names(run: Campaign) -> Mapping[str, str]:
    assert run.outlaw is not None
    was, victor = run.pioneers[run.outlaw.pioneer], run.pioneers.get(run.outlaw.victor)
    adventures = run.content.adventure
    failed = [each.job.adventure for each in run.chapters if not each.result.outcome.won]
    dead = [each.name for each in run.pioneers.values() if each.gone == "dead"]
    held = [name for purse in run.purses for name in purse.keepsakes]
    names = {
        "nickname": was.nickname,
        "victor": victor.name if victor else "",
        "failure": adventures[failed[-1]].name if failed else "",
        "dead": dead[-1] if dead else "",
        "keepsake": run.content.keepsake[held[-1]].name if held else "",
    }
    if last := _last_meeting(run, run.outlaw):
        felled = (d.pioneer for d in last.result.deeds if d.fall and d.fall.foe == was.name)
        names["met"] = run.content.setting[last.job.setting].name
        names["victim"] = next((run.pioneers[each].name for each in felled), "")
    names |= asdict(was.grievance) if was.grievance else {}
    # A battle fills in braces of its own, which must not be found in a player's names.
    return {key: name.translate(_NO_BRACES) for key, name in names.items()}
