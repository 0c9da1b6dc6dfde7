"""The reinforcements that are marked, and whether any more may come."""

from engine.board.cells import Area, footprint
from engine.frontier.definitions.bosses import Rise, Summon
from engine.frontier.definitions.conditions import Round
from engine.frontier.definitions.effects import Reinforce
from engine.frontier.definitions.kit import Ability
from engine.frontier.state import Battle, Figure, FigureId
from engine.kernel.walking import walk


def landing(battle: Battle, hostile: FigureId) -> Area:
    """The cells that a marked Hostile will stand on."""
    return footprint(battle.arrivals[hostile], battle.figures[hostile].sheet.size)


def marked_area(battle: Battle) -> Area:
    area = 0
    for hostile in battle.arrivals:
        area |= landing(battle, hostile)
    return area


def blockers(battle: Battle, hostile: FigureId) -> list[Figure]:
    area = landing(battle, hostile)
    return [figure for figure in battle.figures.values() if figure.on_board and figure.area & area]


def uncalled(battle: Battle) -> list[FigureId]:
    """The Hideout's queue, without those who are marked already."""
    return [hostile for hostile in battle.hideout if hostile not in battle.arrivals]


def any_due(battle: Battle) -> bool:
    """Whether a Hostile is marked, or a rule or a prop may yet call one in time to arrive."""
    if battle.arrivals:
        return True
    sources = (battle.rules, *(prop.abilities for prop in battle.props))
    abilities = (held.ability for each in sources for group in each.values() for held in group)
    return any(_may_yet_call(battle, each) for each in abilities)


def _may_yet_call(battle: Battle, ability: Ability) -> bool:
    if ability.when == "stage_start":
        return False
    first = battle.round + (ability.when in ("round_start", "initiative"))
    rounds = set(range(first, battle.last_round + 1 - battle.stage.marks_arrivals))
    for test in ability.if_:
        if isinstance(test, Round) and not test.not_:
            rounds &= set(range(test.first, test.last + 1, test.every))
    calls = (Summon, Rise, Reinforce) if battle.hideout else (Summon, Rise)
    return bool(rounds) and any(isinstance(part, calls) for _, part, _ in walk(ability.effects))
