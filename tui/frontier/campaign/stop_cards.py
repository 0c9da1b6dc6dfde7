"""What is known of a stop before the Posse rides to it."""

from collections.abc import Iterator

from engine.frontier.campaign.state import Campaign, Job, Waypoint
from tui.frontier import bonuses
from tui.frontier.campaign import foes
from tui.frontier.campaign.stop_signs import SIGNS
from tui.frontier.campaign.trail_map import colour_of
from tui.toolkit import text
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Span, line

_PRIZES = {"fight": "a reward", "wanted": "a Keepsake", "boss": "a reward"}
_MUG = ("    _____    ", " __|_____|__ ", "   ( o_o )   ", "   /`---'\\   ")
_LEAST_WORDS = 36


def title(run: Campaign, stop: Waypoint) -> str:
    sign = SIGNS[stop.kind]
    if stop.job is None:
        return sign.name
    own = run.content.adventure[stop.job.adventure].name
    return f"{sign.name}: {own if stop.kind == 'fight' else foes.name(run, stop.job)}"


def terms(run: Campaign, stop: Waypoint) -> Iterator[Line]:
    """A fight's goals, Hostiles and pay, or what another kind of stop offers."""
    if (job := stop.job) is None:
        yield line(SIGNS[stop.kind].promise)
        return
    for number, stage in enumerate(run.content.adventure[job.adventure].stages):
        goals = "; ".join(goal.text for goal in stage.goals if goal.text) or stage.name
        rounds = text.counted(stage.rounds + job.extra_rounds, "Round")
        yield line(
            Span("Then: " if number else "Goal: ", "title"), goals, Span(f", {rounds}", "dim")
        )
        yield from (line(Span("Bonus: ", "title"), bonuses.terms(each)) for each in stage.bonus)
    yield line(Span("Against: ", "title"), text.joined(foes.groups(run, job)))
    if not job.finale:
        coin = Span(f"{job.coin} Coin", "moxie")
        yield line(Span("Pay: ", "title"), coin, f" and {_PRIZES[stop.kind]}")


def card(run: Campaign, stop: Waypoint, room: Size) -> list[Line]:
    """The terms, with a poster beside them and the tale above, as far as there is room."""
    job, facts = stop.job, list(terms(run, stop))
    if job is None:
        sign = SIGNS[stop.kind]
        picture = [(), *(line(Span(row, sign.role)) for row in sign.picture)]
        return _abreast(picture, [(), *facts], room.width)
    poster = _poster(run, stop, job, room)
    setting = Span(run.content.setting[job.setting].name, colour_of(run.content, job.setting))
    asks = foes.entrance(run, job).question
    question = [line(Span(asks, "warning"))] if asks else []
    tale = line(Span(run.content.adventure[job.adventure].text, "dim"))
    sheets = (run.content.hostile[group] for group in job.groups)
    natives = [
        line(Span(f"{each.name}: ", each.colour), Span(each.text, "dim"))
        for each in sheets
        if each.text
    ]
    fullest_first: list[list[Line]] = [
        [line(setting), tale, *question, (), *facts, (), *natives],
        [line(setting), tale, *question, (), *facts],
        [tale, *question, *facts],
        [*question, *facts],
        facts,
    ]
    for words in fullest_first:
        if len(rows := _abreast(poster, words, room.width)) <= room.height:
            break
    return rows


def _poster(run: Campaign, stop: Waypoint, job: Job, room: Size) -> list[Line]:
    if stop.kind == "fight":
        return []
    face = foes.portrait(run, job)
    width = text.width_of(face[0]) if face else 0
    if not face or len(face) + 2 > room.height or room.width - width < _LEAST_WORDS + 4:
        if stop.kind == "boss":
            return []
        face = [line(Span(row, "road")) for row in _MUG]
    if stop.kind == "boss":
        return face
    width = max(text.width_of(face[0]), len(_MUG[0]))
    bounty = text.centred(line(Span(f"{job.coin} Coin", "moxie")), width)
    rows = [*(text.centred(row, width) for row in face), bounty]
    return text.boxed("WANTED", rows, width + 2, min(len(rows) + 2, room.height))


def _indent(words: Line) -> int:
    """A line that starts with a heading hangs from it."""
    return 2 if words[1:] else 0


def _abreast(picture: list[Line], words: list[Line], width: int) -> list[Line]:
    """A picture, with words wrapped beside it."""
    margin = max((text.width_of(row) + 2 for row in picture), default=0)
    rows = [row for each in words for row in text.wrap(each, width - margin, _indent(each))]
    height = max(len(picture), len(rows))
    sides = text.padded(picture, margin, height), text.padded(rows, width - margin, height)
    return [line(*parts) for parts in zip(*sides, strict=True)]
