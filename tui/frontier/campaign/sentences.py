"""Words for what befalls a Posse between battles, the same wherever they are told."""

import re
from collections.abc import Iterable, Mapping, Sequence

from attrs import asdict

from engine.frontier.campaign import draft
from engine.frontier.campaign.ledger import KEEPSAKE_RULE
from engine.frontier.campaign.reports import Fall, Result
from engine.frontier.campaign.state import Campaign, Job, Pioneer, PioneerId
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.trail import Unlock
from engine.frontier.definitions.world import Survive
from engine.kernel.decisions import Seat
from engine.kernel.events import Modifier
from tui.frontier import cards
from tui.frontier.log import outcome_text
from tui.frontier.words import one, seat_role
from tui.toolkit import text
from tui.toolkit.text import Line, Part, Span, line

_BLANK = re.compile(r"(\{\w+\})")
_SHORT_NAME = 22
_RULES = {"defeat": "failed job", "difficulty": "difficulty"}


def name_of(pioneer: Pioneer) -> Span:
    return Span(pioneer.known_as, seat_role(pioneer.seat))


def name(run: Campaign, pioneer: PioneerId) -> Span:
    return name_of(run.pioneers[pioneer])


def posse_name(run: Campaign, seat: Seat) -> Span:
    return Span(run.purses[seat].name, seat_role(seat))


def short(words: Span) -> Line:
    """A name cut down to what a list has room for."""
    return text.fit(line(words), min(text.width_of(line(words)), _SHORT_NAME))


def calling(content: Content, pioneer: Pioneer) -> str:
    if pioneer.is_marshal:
        return "Marshal"
    discipline = content.deputy[pioneer.discipline].name
    return discipline if pioneer.rank == "regular" else f"{pioneer.rank.title()} {discipline}"


def introduced(content: Content, pioneer: Pioneer, called: text.Part) -> Line:
    """A name with its calling, as in "Wren the Sniper", unless the name already says it."""
    trade, words = calling(content, pioneer), text.plain(line(called))
    return line(called, "" if trade in words or trade.endswith(words) else f" the {trade}")


def quirk(content: Content, pioneer: Pioneer) -> str:
    """As in " Quirk: Slow to Wake.", to follow a sentence about a newcomer."""
    return f" Quirk: {content.quirk[pioneer.quirk].name}." if pioneer.quirk else ""


def filled(words: str, blanks: Mapping[str, Part]) -> Line:
    """Fill each `{blank}` in one pass, so that braces in what is put in stay as they are."""
    known = {f"{{{blank}}}": part for blank, part in blanks.items()}
    return line(*(known.get(piece, piece) for piece in _BLANK.split(words)))


def cast(run: Campaign, lately: Campaign | None = None) -> dict[str, Span]:
    """The names for the trail event in hand, as they are now or as they were `lately`."""
    run = run if run.encounter else draft.bargaining(run, run.turn)
    assert run.encounter is not None
    names, marshal = lately or run, run.marshal(run.encounter.seat)
    outlaw = names.pioneers[run.outlaw.pioneer].name if run.outlaw else "the Outlaw"
    return {
        "marshal": name(names, marshal.id) if marshal else Span("the Marshal"),
        "deputy": name(names, run.encounter.deputy),
        "outlaw": Span(outlaw, "warning"),
    }


def listed(parts: Iterable[Part]) -> Line:
    """As in "Ada, Bo and Cy"."""
    lines = [line(part) for part in parts]
    return text.joined([text.joined(lines[:-1], ", "), *lines[-1:]], " and ")


def outcome(content: Content, job: Job, result: Result) -> str:
    """Why a fight ended. A Posse that saw its last Round out has met any goal to survive."""
    # A slice, since a Stage that the Adventure lacks has no goals to name.
    last = content.adventure[job.adventure].stages[result.stage - 1 : result.stage]
    in_doubt = [goal for stage in last for goal in stage.goals if not isinstance(goal, Survive)]
    return outcome_text(result.outcome, in_doubt)


def foe(content: Content, called: str) -> str:
    """A Hostile in a sentence: a lone one or an Outlaw by name, and any other by its kind."""
    kinds = (each.name for each in content.hostile.values() if not each.lone)
    return one(called) if called in kinds else called


def undoing(content: Content, fall: Fall) -> str:
    """What Nixed a Pioneer, as in "a Scornid's Claws"."""
    who = foe(content, fall.foe)
    return f"{who}'s {fall.cause}" if who and fall.cause else who or fall.cause or "bad luck"


def whose(run: Campaign, seat: int) -> Line:
    """What starts a line about one Posse of two."""
    return line(posse_name(run, seat), ": ") if len(run.seats) > 1 else ()


def modifiers(content: Content, parts: Sequence[Modifier]) -> str:
    def source(rule: str) -> str:
        if rule.startswith(KEEPSAKE_RULE):
            return content.keepsake[rule.removeprefix(KEEPSAKE_RULE)].name
        entry = content.improvement.get(rule) or content.backstory.get(rule)
        return _RULES.get(rule) or (entry.name if entry else rule)

    return ", ".join(f"{source(part.rule)} {part.by:+}" for part in parts)


def injury(content: Content, injury_id: str) -> Line:
    """An injury's name, and all that it does."""
    entry = content.injury[injury_id]
    rules = (content.ability[each].text.rstrip(".") for each in entry.abilities)
    effect = "; ".join(filter(None, [cards.gain(entry.gain), *rules]))
    return line(Span(entry.name, "warning"), f" ({effect})" if effect else "")


def opened_by(content: Content, unlock: Unlock) -> list[str]:
    """The names of all that an unlock opens."""
    return [
        *(content.deputy[each].name for each in unlock.deputies),
        *(content.starting_kit[each].name for each in unlock.kits),
        *(content.bargain[each].name for each in unlock.bargains),
    ]


def omen(content: Content, ability: str) -> Line:
    entry = content.ability[ability]
    return line(Span(entry.name, "strong"), f" ({entry.text.rstrip('.')})" if entry.text else "")


def change(by: int, what: str) -> Span:
    return Span(f"{by:+} {what}", "bad" if by < 0 else "good")


def growth(run: Campaign, by: int) -> str:
    """What it does to the Outlaw to have got away so many more times, or fewer."""
    feud = run.trail.feud
    steps = [f"{stat.title()} {step * by:+}" for stat, step in asdict(feud.growth).items() if step]
    changes = ", ".join([*steps, f"bounty {feud.bounty * by:+}"])
    return f"{'grows' if by > 0 else 'weakens'} ({changes})"
