"""What is known of a stop before the Posse rides to it."""

import re
from collections.abc import Iterator

from engine.frontier.campaign import outlaw
from engine.frontier.campaign.state import Campaign, Job, Road, Waypoint
from tui.frontier import bonuses, cards
from tui.frontier.campaign import foes, shop_rows
from tui.frontier.campaign.land_map import Spot, onward
from tui.frontier.campaign.stop_signs import SIGNS
from tui.frontier.campaign.trail_map import colour_of
from tui.toolkit import text
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Span, line

_PRIZES = {"fight": "a reward", "wanted": "a Keepsake", "boss": "a reward"}
_MUG = ("    _____    ", " __|_____|__ ", "   ( o_o )   ", "   /`---'\\   ")
_LEAST_WORDS = 36
_SENTENCE_END = re.compile(r"(?<=[.!?]) ")


def title(run: Campaign, stop: Waypoint) -> str:
    sign = SIGNS[stop.kind]
    if stop.job is None:
        return sign.name
    own = run.content.adventure[stop.job.adventure].name
    if outlaw.is_showdown(run, stop.job):
        return f"{own}: {foes.name(run, stop.job)}"
    return f"{sign.name}: {own if stop.kind == 'fight' else foes.name(run, stop.job)}"


def terms(run: Campaign, stop: Waypoint, brief: bool = False) -> Iterator[Line]:
    """A fight's goals, Hostiles and pay, or what another kind of stop offers.

    In `brief`, an ordinary fight's goal is cut to a sentence. Any other keeps its goal, which
    tells of its leader's trick, and loses its optional goals and Hostiles.
    """
    if (job := stop.job) is None:
        yield line(SIGNS[stop.kind].promise)
        return
    only_the_trick = brief and stop.kind != "fight"
    for number, stage in enumerate(run.content.adventure[job.adventure].stages):
        goals = "; ".join(goal.text for goal in stage.goals if goal.text) or stage.name
        goals = stage.text or goals
        goals = _SENTENCE_END.split(goals)[0] if brief and not only_the_trick else goals
        rounds = text.counted(stage.rounds + job.extra_rounds, "Round")
        yield line(
            Span("Then: " if number else "Goal: ", "title"), goals, Span(f" ({rounds})", "dim")
        )
        for bonus in () if only_the_trick else stage.bonus:
            yield line(Span("Bonus: ", "title"), bonuses.terms(bonus))
    if not only_the_trick:
        yield line(Span("Against: ", "title"), text.joined(foes.groups(run, job)))
    if run.outlaw and outlaw.is_showdown(run, job) and (kept := outlaw.kept(run)):
        yield line(Span("Kept: ", "title"), ", ".join(each.name for each in kept))
    if not job.finale:
        coin = Span(f"{job.coin} Coin", "moxie")
        yield line(Span("Pay: ", "title"), coin, f" and {_PRIZES[stop.kind]}")
    # It comes last, to be the first that a small card loses: every stop in the land has the same.
    if edge := _edge_of_the_land(run):
        yield line(Span("This land: ", "title"), edge)


def _edge_of_the_land(run: Campaign) -> str:
    """What the land adds to each of its fights. The briefing has the rules in full."""
    if run.land is None:
        return ""
    gain = cards.gain(run.land.gain)
    rules = (run.content.ability[name].name for name in run.land.abilities)
    return ", ".join([*([f"Hostiles' {gain}"] if gain else []), *rules])


def leads_to(road: Road, spot: Spot) -> str:
    """The kinds of stop that can follow one."""
    kinds = (road.rows[row][place].kind for row, place in onward(road, spot))
    return " or ".join(dict.fromkeys(SIGNS[kind].name for kind in kinds))


def _fights_after(road: Road, spot: Spot) -> set[int]:
    """How many fights each way on from a stop has, before the boss."""
    return {
        count + (road.rows[each.row][each.place].kind in ("fight", "wanted"))
        for each in onward(road, spot)
        for count in _fights_after(road, each)
    } or {0}


def outlook(road: Road, spot: Spot) -> list[Line]:
    """What comes after a stop."""
    if not onward(road, spot):
        return []
    counts = _fights_after(road, spot)
    least = f"{min(counts)} to " if len(counts) > 1 else ""
    fights = f"{least}{text.counted(max(counts), 'more fight')} before the boss"
    rest = Span(fights if max(counts) else "", "dim")
    return [text.joined([line(Span("Next: ", "title"), leads_to(road, spot)), rest])]


def _needs(run: Campaign, stop: Waypoint) -> Iterator[Line]:
    """What the Posse could put right at a town or a campfire."""
    posse = [each for seat in run.seats for each in run.posse(seat)]
    if stop.kind == "campfire" and (wounds := sum(each.wounds for each in posse)):
        yield line(Span(f"The Posse has {text.counted(wounds, 'Wound')}.", "warning"))
    ailments = zip(*(shop_rows.ailments(run, seat) for seat in run.seats), strict=True)
    if stop.kind == "town" and (hurts := shop_rows.ailments_told(*map(sum, ailments))):
        yield line(Span(f"The Posse has {hurts} to treat.", "warning"))


def _next_stops(run: Campaign, road: Road, spot: Spot) -> Iterator[Line]:
    for row, place in onward(road, spot):
        stop = road.rows[row][place]
        about = run.content.adventure[stop.job.adventure].text if stop.job else ""
        name = Span(f"{title(run, stop)}. ", SIGNS[stop.kind].role)
        yield line(name, Span(about or SIGNS[stop.kind].promise, "dim"))


def card(run: Campaign, road: Road, spot: Spot, room: Size) -> list[Line]:
    """The terms, with a poster beside them and the tale above, as far as there is room."""
    stop = road.rows[spot.row][spot.place]
    job, facts, after = stop.job, list(terms(run, stop)), outlook(road, spot)
    if job is None:
        sign = SIGNS[stop.kind]
        picture = [(), *(line(Span(row, sign.role)) for row in sign.picture)]
        told: list[Line] = [(), *facts, *_needs(run, stop), (), *after]
        rows = _abreast(picture, [*told, *_next_stops(run, road, spot)], room.width)
        return rows if len(rows) <= room.height else _abreast(picture, told, room.width)
    poster = _poster(run, stop, job, room)
    setting = Span(run.content.setting[job.setting].name, colour_of(run.content, job.setting))
    asks = foes.entrance(run, job).question
    question = [line(Span(asks, "warning"))] if asks else []
    tale = line(Span(run.content.adventure[job.adventure].text, "dim"))
    sheets = foes.sheets_of(run, job)
    natives = [
        line(Span(f"{each.name}: ", each.colour), Span(each.text, "dim"))
        for each in sheets
        if each.text
    ]
    fullest_first: list[list[Line]] = [
        [line(setting), tale, *question, (), *facts, *after, (), *natives],
        [line(setting), tale, *question, (), *facts, *after],
        [tale, *question, *facts, *after],
        [tale, *question, *facts],
        [*question, *facts, *after],
        [*question, *facts],
        facts,
        list(terms(run, stop, brief=True)),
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
    is_small = len(face) <= len(_MUG) and width <= len(_MUG[0])
    has_room = len(face) + 2 <= room.height and room.width - width >= _LEAST_WORDS + 4
    if not (face and (is_small or has_room)):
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
