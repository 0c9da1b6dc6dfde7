"""A mission in words, made from its goals so that a pack's figures are told truly."""

from collections.abc import Iterator

from engine.board.cells import Area
from engine.hexwar import missions, plots
from engine.hexwar.definitions import Mission
from engine.hexwar.goals import Destroy, Escape, Fetch, Goal, Hold, Raze, SiteGoal
from engine.hexwar.state import Battle, Figure, Site
from engine.kernel.decisions import NOBODY, Seat
from tui.skirmish import words
from tui.skirmish.view import Brief, Mark, Region
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_HOLDING = "The side with most tokens' worth of units on a site's ground holds it."
_LEAVING = "Its owner's enemies leave the board from here."
_ANNIHILATION = "Destroy every enemy unit."


def scoring(goal: Goal) -> str:
    """How a goal scores, in whole sentences."""
    points = text.counted(goal.points, "point")
    if isinstance(goal, Destroy):
        whom = "an enemy leader" if goal.who == "leader" else "an enemy unit"
        return f"Destroying {whom} scores {points}{' for each token' * goal.per_token}."
    assert isinstance(goal, SiteGoal)
    when = f"From round {goal.from_round}, at" if goal.from_round > 1 else "At"
    match goal:
        case Raze():
            deed = f"each enemy {goal.name} that you hold is razed, for {points}"
        case Fetch():
            deed = (
                f"whoever holds the {goal.name} picks it up. Its carrier has Speed {goal.speed} "
                f"at most, and scores {points} by ending a round in its deployment zone"
            )
        case Escape():
            deed = (
                f"your units in an enemy {goal.name} leave the board, unless they are locked. "
                f"Each of their tokens scores {points}"
            )
        case _:
            deed = f"each {goal.name} that you hold scores {points}"
    return f"{when} the end of each round, {deed}."


def ending(mission: Mission) -> str:
    if not mission.goals:
        return f"After round {mission.rounds}, the side with most tokens left wins."
    target = text.counted(mission.points_to_win, "point")
    early = f"with the round in which a side has {target}, or " if mission.points_to_win else ""
    return (
        f"It ends {early}after round {mission.rounds}. Most points wins, then most tokens left. "
        "A side that is wiped out loses."
    )


def card(mission: Mission) -> Iterator[Line]:
    yield line(Span(mission.name, "title"))
    for paragraph in (mission.text, *map(scoring, mission.goals), ending(mission)):
        yield from (line(paragraph), ())


def brief(battle: Battle, seat: Seat) -> Brief:
    mission = battle.scenario
    details = []
    if any(isinstance(goal, Hold | Raze | Fetch) for goal in mission.goals):
        details.append(_HOLDING)
    for each in battle.figures.values():
        if is_hunted(battle, each):
            whom = "your side" if each.seat == seat else words.side_name(battle, each.seat)
            details.append(f"{each.name} {each.id} leads {whom}.")
    score = " ".join(map(scoring, mission.goals))
    return Brief(
        goal=mission.text or ("Score more points than the enemy." if score else _ANNIHILATION),
        score=score or "The tokens that your surviving units cost. The last side with units wins.",
        end=ending(mission),
        detail=" ".join(details),
    )


def score(battle: Battle, seat: Seat) -> str:
    mission = battle.scenario
    if not mission.goals:
        return text.counted(battle.tokens_left(seat), "token")
    target = f", {mission.points_to_win} to win" if mission.points_to_win else ""
    return text.counted(battle.points[seat], "point") + target


def is_hunted(battle: Battle, figure: Figure) -> bool:
    """Whether it is a leader, in a mission where that matters."""
    goals = battle.scenario.goals if figure.leads else ()
    return any(isinstance(goal, Destroy) and goal.who == "leader" for goal in goals)


def duty(battle: Battle, figure: Figure) -> str:
    """A word for a unit that points turn on: what it carries, or that it leads."""
    load = battle.load(figure)
    return load.name if load else "leader" if is_hunted(battle, figure) else ""


def site_name(battle: Battle, token: str) -> str:
    """As in "Relay", or "Depot B" for one that belongs to a side."""
    site = battle.sites[token]
    letter = "" if site.owner == NOBODY else f" {words.side_letter(site.owner)}"
    return site.goal.name + letter


def marks(battle: Battle) -> Iterator[Mark]:
    for token, site in battle.open_sites.items():
        name, role, about = site_name(battle, token), "objective", ""
        if site.owner != NOBODY:
            role = words.side_role(site.owner)
            about = f"It belongs to {words.side_name(battle, site.owner)}."
        yield Mark(name, site.at, site.goal.glyph, about, role, _state_of(battle, site))


def _state_of(battle: Battle, site: Site) -> str:
    facts = []
    if not isinstance(site.goal, Escape):
        seat = missions.holder(battle, site)
        facts.append(f"held by {'nobody' if seat is None else words.side_name(battle, seat)}")
    if battle.round < site.goal.from_round:
        facts.append(f"counts from round {site.goal.from_round}")
    return ", ".join(facts)


def regions(battle: Battle) -> Iterator[Region]:
    """The ground that counts for each kind of site, and the way home for whoever has a load."""
    areas: dict[Region, Area] = {}
    for token, site in battle.open_sites.items():
        rivals = [seat for seat in battle.seats if seat != site.owner]
        about = _LEAVING if isinstance(site.goal, Escape) else _HOLDING
        # A region is drawn with the letter of one side, so it is given to none if more can use it.
        seats = tuple(rivals) if len(rivals) == 1 else ()
        kind = Region(f"{site_name(battle, token)} ground", 0, about, seats=seats)
        areas[kind] = areas.get(kind, 0) | missions.area(battle, site)
    yield from (kind._replace(area=area) for kind, area in areas.items())
    for seat in dict.fromkeys(each.seat for each in battle.present if battle.load(each)):
        about = "A carrier that ends a round here scores."
        yield Region("Home", plots.zone(battle, seat), about, seats=[seat])
