"""The preview of all that an ability or a wrecked keg leads to, in words and on the board."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from statistics import fmean

from attrs import evolve

from engine.board.cells import area_of, bit
from engine.frontier import events as ev
from engine.frontier.forecast.chains import Chain, chains, woundings, wreckings
from engine.frontier.queries import blasts, endings
from engine.frontier.queries.bosses import next_phase
from engine.frontier.queries.interactions import Interaction
from engine.frontier.state import Battle, Figure, FigureId, Side
from engine.kernel.events import Event
from tui.frontier import attack_wording, boss_phases, words
from tui.frontier.forecast.chances import brief_name, percent
from tui.frontier.words import FRIEND
from tui.presenting.battle import Layer, Plan
from tui.presenting.bearings import exactly
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_SAMPLES = 16
_MOST_ROWS = 2
"""With more figures than this to tell of, they run on in one line, so as to fit a small screen."""
_MOST_COLUMNS = 78
"""A row of a small screen. A crowd that needs more, or a pair that overflows two, is summed up."""
_NIXED, _DESTROYED = line(Span("Nixed", "strong")), line(Span("destroyed", "strong"))
_FATE_OF: dict[type[Event], str] = {
    ev.Nixed: "Nixed",
    ev.Wounded: "wounded",
    ev.Stunned: "Stunned",
    ev.Moved: "moved",
}
_FATES = tuple(_FATE_OF.values())
"""The worst first."""
_LIKELY = 0.25
_Fact = tuple[FigureId, Line]
"""Something that happens to a figure, or to the ground if there is none."""


def preview(battle: Battle, user: FigureId, use: Interaction, moxie: int, show_odds: bool) -> Plan:
    """What happens to each figure that is affected, with marks and a warning."""
    ways = chains(battle, user, use, moxie, _SAMPLES)
    lines = _told(battle, ways, show_odds)
    lines = lines if len(lines) <= _MOST_ROWS else [text.joined(lines)]
    return Plan(
        lines=[*lines, *_phases(battle, ways, show_odds)],
        layers=_layers(battle, ways),
        warning=warning(battle, ways, payer=user),
        outcome=_toll(battle, ways, use.target),
    )


def _toll(
    battle: Battle, ways: Sequence[Chain], target: Figure | None, but: Sequence[FigureId] = ()
) -> Line:
    """The Hostiles that are more likely than not to be Nixed, hurt, or only put off their Orders.

    One that is alone in its fate is named, unless it is the `target`, which its row names already.
    """
    counts = _fate_counts(battle, ways, but)
    nixed, wounded = (
        [each.id for each in battle.hostiles if 2 * counts[each.id, fate] > len(ways)]
        for fate in ("Nixed", "wounded")
    )
    hurt = [each for each in wounded if each not in nixed]
    dazed = [each for each in _dazed(battle, ways) if each not in (*nixed, *hurt, *but)]
    harm = Span("hurt", "warning")
    if len(hurt) == 1:
        had = battle.figures[hurt[0]].health_left
        lost = fmean(had - way.after.figures[hurt[0]].health_left for way in ways)
        harm = Span(f"-{lost:.0f}♥", "warning", f"hurt by {lost:.0f}")

    def whom(fated: Sequence[FigureId]) -> text.Part:
        if fated[1:]:
            return str(len(fated))
        return () if target and target.id in fated else words.ids(battle, fated)

    tolls = {Span("Nix", "strong bad"): nixed, harm: hurt, Span("dazed", "good"): dazed}
    return text.joined(
        (text.joined([whom(fated), fate], " ") for fate, fated in tolls.items() if fated), ", "
    )


def wrecking(battle: Battle, by: FigureId, victims: Sequence[FigureId], show_odds: bool) -> Plan:
    """What would follow if an attack Nixed these. It has no lines if nothing would."""
    ways = wreckings(battle, by, victims, _SAMPLES)
    if not (told := _told(battle, ways, show_odds, but=victims)):
        return Plan(warning=warning(battle, ways))
    names = text.joined((words.name(battle, each) for each in victims), " and ")
    opening = line(
        Span("If ", "warning"), names, Span(" go: " if victims[1:] else " goes: ", "warning")
    )
    lines = [line(opening, text.joined(told)), *_phases(battle, ways, show_odds)]
    plan = Plan(lines=lines, layers=_layers(battle, ways), warning=warning(battle, ways))
    return evolve(plan, outcome=_toll(battle, ways, None, but=victims))


def new_phase(
    battle: Battle, by: FigureId, boss: Figure, wounds: Mapping[int, Fraction], show_odds: bool
) -> Plan:
    """The phase that a blow may start, from the chance of each number of Wounds that it deals."""
    phase = next_phase(battle, boss)
    needed = max(boss.health_left - phase.health, 1) if phase else 0
    if not (phase and (chance := sum(p for count, p in wounds.items() if count >= needed))):
        return Plan()
    ways = woundings(battle, by, boss.id, needed, _SAMPLES)
    told = _by_figure(battle, ways, show_odds)
    friends = [
        line(brief_name(battle, each.id), " ", text.joined(told[each.id], ", "))
        for each in sorted(battle.pioneers, key=lambda each: -len(told.get(each.id, ())))
        if each.id in told
    ]
    shown = line(text.chance(Fraction(chance), "strong") if show_odds else "perhaps")
    lines = [boss_phases.starting(battle, boss, shown)]
    lines += [line(Span("If so: ", "warning"), text.joined(friends))] if friends else []
    return Plan(lines=lines, layers=_layers(battle, ways), warning=warning(battle, ways))


def _phases(battle: Battle, ways: Sequence[Chain], show_odds: bool) -> Iterator[Line]:
    """A line for each boss whose next phase a chain may start."""
    for boss in battle.hostiles:
        begun = ev.BossPhaseBegun(boss.id)
        if count := sum(begun in way.events for way in ways):
            doubt = percent(count / len(ways)) if show_odds else line("perhaps")
            is_certain = begun in ways[0].events[: ways[0].certain]
            yield boss_phases.starting(battle, boss, () if is_certain else doubt)


def _told(
    battle: Battle, ways: Sequence[Chain], show_odds: bool, but: Sequence[FigureId] = ()
) -> list[Line]:
    """The chain in full if it is short, and otherwise its outcome."""
    lines = _in_full(battle, ways, show_odds, but)
    room = _MOST_COLUMNS * (_MOST_ROWS if len(lines) <= _MOST_ROWS else 1)
    if text.width_of(text.joined(lines)) <= room:
        return lines
    return _summed_up(battle, ways, show_odds, but) or lines


def _summed_up(
    battle: Battle, ways: Sequence[Chain], show_odds: bool, but: Sequence[FigureId]
) -> list[Line]:
    """Who comes to what: friends, then Hostiles by their fate, and then a count of the props."""
    counts = _fate_counts(battle, ways, but)
    certain = set(_fates(battle, ways[0]._replace(events=ways[0].events[: ways[0].certain])))

    def odds(who: FigureId, fate: str) -> Line:
        chance = percent(counts[who, fate] / len(ways)) if show_odds else "perhaps"
        return () if (who, fate) in certain else line(" ", chance)

    lines = [
        line(_subject(battle, friend.id, briefly=True), text.joined(fates, ", "))
        for friend in battle.pioneers
        if (fates := [line(f, odds(friend.id, f)) for f in _FATES if counts[friend.id, f]][:2])
    ]
    # Each Hostile is named once, under the worst fate that is worth telling.
    told = set[FigureId]()
    for fate in _FATES:
        fated = [
            h.id
            for h in battle.hostiles
            if h.id not in told and _is_told(counts, h.id, fate, len(ways))
        ]
        if fated:
            alike: dict[Line, list[FigureId]] = {}
            for who in fated:
                alike.setdefault(odds(who, fate), []).append(who)
            named = (line(words.ids(battle, ids), chance) for chance, ids in alike.items())
            lines.append(line(Span(fate, "strong"), ": ", text.joined(named, ", ")))
        told.update(fated)
    if dazed := _dazed(battle, ways):
        lines.append(line(Span("no Order", "good"), ": ", words.ids(battle, dazed)))
    if wrecked := [prop.id for prop in battle.props if counts[prop.id, "Nixed"]]:
        verb = "destroys" if all((each, "Nixed") in certain for each in wrecked) else "may destroy"
        names = Counter(battle.figures[each].sheet.name for each in wrecked)
        listed = ", ".join(f"{n} ×{count}" if count > 1 else n for n, count in names.items())
        lines.append(line(f"{verb} {listed}"))
    return lines


def _dazed(battle: Battle, ways: Sequence[Chain]) -> list[FigureId]:
    return [each.id for each in battle.hostiles if all(_is_dazed(way, each.id) for way in ways)]


def _is_dazed(way: Chain, who: FigureId) -> bool:
    boons = (e.boon.what for e in way.events if isinstance(e, ev.BoonGained) and e.figure == who)
    return "dazed" in boons and way.after.figures[who].on_board


def _is_told(counts: Counter[tuple[FigureId, str]], who: FigureId, fate: str, ways: int) -> bool:
    """Whether a fate is likely enough to name, or is the likeliest that a figure has."""
    times = counts[who, fate]
    return times > 0 and (times >= _LIKELY * ways or times == max(counts[who, f] for f in _FATES))


def _fate_counts(
    battle: Battle, ways: Sequence[Chain], but: Sequence[FigureId]
) -> Counter[tuple[FigureId, str]]:
    return Counter(fate for way in ways for fate in _fates(battle, way) if fate[0] not in but)


def _fates(battle: Battle, way: Chain) -> set[tuple[FigureId, str]]:
    found = {(event.figure, _FATE_OF.get(type(event), "")) for event in way.events}
    return {(who, fate) for who, fate in found if fate and who in battle.figures}


def _in_full(
    battle: Battle, ways: Sequence[Chain], show_odds: bool, but: Sequence[FigureId]
) -> list[Line]:
    """A line for each figure, with friends first and the rest in the order of events."""
    told = _by_figure(battle, ways, show_odds)
    lines = [
        line(_subject(battle, who, briefly=len(told) > _MOST_ROWS), text.joined(facts, ", "))
        for who, facts in told.items()
        if who not in but and (not who or who in battle.figures)
    ]
    return sorted(lines, key=lambda each: FRIEND not in each)


def _by_figure(
    battle: Battle, ways: Sequence[Chain], show_odds: bool
) -> dict[FigureId, list[Line]]:
    """All that may happen to each figure, with the chance of whatever is in doubt."""
    first = ways[0]
    certain = set(_facts(battle, first._replace(events=first.events[: first.certain])))
    counts = Counter(fact for way in ways for fact in dict.fromkeys(_facts(battle, way)))
    told: dict[FigureId, list[Line]] = {who: [] for who, _ in counts}
    for fact in sorted(counts, key=lambda each: each[1] in (_NIXED, _DESTROYED)):
        odds = line(" ", percent(counts[fact] / len(ways)) if show_odds else "perhaps")
        told[fact[0]].append(line(fact[1], () if fact in certain else odds))
    return told


def _subject(battle: Battle, who: FigureId, briefly: bool) -> Line:
    if not who:
        return ()
    side = battle.figures[who].side
    if briefly and side is Side.HOSTILE:
        return line(words.ids(battle, [who]), ": ")
    return line(FRIEND if side is Side.PIONEER else "", words.name(battle, who), ": ")


def _facts(before: Battle, way: Chain) -> Iterator[_Fact]:
    battle, events = way.after, way.events
    ends = {event.figure: event for event in events if isinstance(event, ev.Moved)}
    hurt = set[FigureId]()
    for place, event in enumerate(events):
        who = event.figure
        match event:
            case ev.Moved() if event is ends[who] and who in before.figures:
                landing = battle.board.terrain(event.path[-1])
                peril = Span(f" into {landing.name}" if landing.hazard else "", "bad")
                yield who, line("goes ", exactly(before.figures[who].at, event.path[-1]), peril)
            case ev.Swapped():
                yield who, line("changes places with ", words.name(battle, event.target))
            case ev.Collided():
                yield who, line("hits ", words.name(battle, event.met) if event.met else "a wall")
            case ev.Wounded() if way.certain is not None and place >= way.certain:
                # A chance for each number of Wounds would be too much to read.
                hurt.add(who)
                if battle.figures[who].side is not Side.PROP:
                    yield who, line("wounded")
            case ev.Wounded():
                more = "then " if who in hurt else ""
                hurt.add(who)
                harm = "Fault" if battle.figures[who].side is Side.PROP else "Wound"
                is_law = attack_wording.is_law_of_collisions(battle, event.cause)
                cause = "collision" if is_law else words.rule(battle, event.cause, event.by or who)
                yield who, line(f"{more}{text.counted(event.amount, harm)} ({cause})")
            case ev.Nixed():
                fate = _DESTROYED if battle.figures[who].side is Side.PROP else _NIXED
                is_explained = who in hurt or not event.cause
                cause = "" if is_explained else f" ({words.rule(battle, event.cause, who)})"
                yield who, line(fate, cause)
            case ev.BoonGained() if event.boon.what == "dazed" and battle.figures[who].on_board:
                yield who, line(Span("loses its Order", "good"))
            case ev.Stunned():
                yield who, line(Span("Stunned", "warning"))
            case ev.Healed():
                yield who, line(f"heals {event.amount}")
            case ev.Exploded():
                weapon = battle.weapon(event.source.thrower, event.source.weapon).name
                yield "", line(Span(f"{weapon} goes off", "warning"))
            case ev.GrenadeLanded():
                weapon = battle.weapon(event.grenade.thrower, event.grenade.weapon).name
                yield "", line(f"{weapon} is set for Kaboom")
            case ev.TerrainChanged() if _is_laid(battle, event):
                ground = battle.content.terrain[event.terrain].name
                yield "", line(f"{ground} on {text.counted(len(event.cells), 'cell')}")


def _is_laid(battle: Battle, event: ev.TerrainChanged) -> bool:
    """Whether it is news, and not just the ground under a prop that slides or is destroyed."""
    return event.terrain != battle.floor and not battle.content.terrain[event.terrain].prop


def _layers(battle: Battle, ways: Sequence[Chain]) -> list[Layer]:
    covered = path = halts = hurt = 0
    for way in ways:
        for event in way.events:
            match event:
                case ev.Moved():
                    path |= area_of(event.path)
                    halts |= bit(way.after.figures[event.figure].at)
                case ev.Exploded(source=shell) | ev.GrenadeLanded(grenade=shell):
                    radius = way.after.weapon(shell.thrower, shell.weapon).blast
                    covered |= blasts.blast_area(battle, shell.at, radius)
                case ev.TerrainChanged() if _is_laid(battle, event):
                    covered |= area_of(event.cells)
                case ev.Wounded() | ev.Nixed() | ev.Stunned() if event.figure in battle.figures:
                    hurt |= battle.figures[event.figure].area
    return [
        Layer(covered, "template", "template"),
        Layer(path, "path", "path"),
        Layer(halts, "flash", "halt"),
        Layer(hurt, "at_risk"),
    ]


def warning(battle: Battle, ways: Sequence[Chain], payer: FigureId = "") -> str:
    """A warning of harm to a friend, and of an optional goal that may be lost.

    A Wound is often an ability's price, so for its `payer` only a Nix or a Blast counts.
    """
    endangered = (who for way in ways for who in _endangered(way.events, payer))
    friends = [
        figure.sheet.name
        for who in dict.fromkeys(endangered)
        if (figure := battle.figures.get(who)) and figure.side is Side.PIONEER
    ]
    lost = (bonus.goal.text for way in ways for bonus in endings.thrown_away(battle, way.after))
    said = [f"That puts {', '.join(friends)} in harm's way."] if friends else []
    return " ".join(
        [*said, *(f"That could lose the bonus: {goal}." for goal in dict.fromkeys(lost))]
    )


def _endangered(events: Sequence[Event], payer: FigureId) -> Iterator[FigureId]:
    for event in events:
        if isinstance(event, ev.Struck):
            yield event.target
        elif isinstance(event, ev.Nixed) or (
            isinstance(event, ev.Wounded) and event.figure != payer
        ):
            yield event.figure
