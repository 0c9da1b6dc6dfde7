"""Trying out new Adventures and Settings: can a Posse get to what it has come for?"""

from collections.abc import Iterator, Set

from attrs import evolve

from engine.board.board import Board, Layout
from engine.board.cells import cells
from engine.frontier import arranging, maps
from engine.frontier.definitions import effects, winnable, world
from engine.frontier.definitions.content import Content
from engine.frontier.state import Battle, Setup
from engine.kernel.marks import Path, Problem
from engine.kernel.walking import references

_SEEDS = range(3)
_MOST_TRIED = 40


def too_few_to_nix(content: Content) -> Iterator[Problem]:
    """Goals that want more Hostiles than even the largest Groups have, where no more can come."""
    for name, adventure in content.adventure.items():
        named = [content.hostile[each] for each in dict.fromkeys(adventure.hostiles)]
        others = (v for k, v in content.hostile.items() if v.weight and k not in adventure.hostiles)
        drawn = sorted(others, key=lambda sheet: -sheet.per_player)
        places = len(arranging.categories(arranging.MOST_REP)) if adventure.draws_hostiles else 0
        sheets = named + drawn[: max(0, places - len(named))]
        for number, stage in enumerate(adventure.stages):
            means = winnable.Means(content, adventure, adventure.stages[: number + 1])
            groups = [sheet.per_player for sheet in sheets if not sheet.lone][: stage.groups]
            groups = list(map(min, groups, stage.figures)) if stage.figures else groups
            most = sum(groups) + len(stage.quarry) + means.is_last * sum(s.lone for s in sheets)
            for place, goal in enumerate(stage.goals):
                short = isinstance(goal, world.Nix) and goal.count > most
                if short and not means.can(effects.Reinforce, effects.Spawn):
                    fault = f"the Stage has {most} Hostiles a player at most"
                    hint = 'Give it an ability that does "reinforce".'
                    path = "adventure", name, "stages", number, "goals", place, "count"
                    yield Problem(path, f"{fault}. {hint}", of_lack=True)


def unreachable(content: Content, changed: Set[Path], unsound: Set[Path]) -> Iterator[Problem]:
    """Lay out each changed Adventure in some Setting, and each Setting for some Adventure."""

    def split(kind: str) -> tuple[list[str], list[str]]:
        """The sound entries that a mod changes, or whose terrain it does; and the rest."""
        touched: list[str] = []
        plain: list[str] = []
        for name, entry in getattr(content, kind).items():
            ground = ((k, n) for _, k, n in references(entry) if k == "terrain")
            parts: set[Path] = {(kind, name), *ground}
            if not parts & unsound:
                (touched if parts & changed else plain).append(name)
        return touched[:_MOST_TRIED], plain or touched

    if not changed:
        return
    (adventures, usual_adventures), (settings, usual_settings) = map(
        split, ("adventure", "setting")
    )
    for name in adventures if usual_settings else ():
        yield from _adventure(content, name, usual_settings[0])
    for name in settings if usual_adventures else ():
        yield from _setting(content, name, usual_adventures[0])


def _adventure(content: Content, name: str, setting: str) -> Iterator[Problem]:
    stages = content.adventure[name].stages
    barred = {
        place
        for seed in _SEEDS
        for place, board in enumerate(_boards(content, name, setting, seed))
        if not _can_be_won(board, stages[place])
    }
    for place in sorted(barred):
        fault = "a slow Pioneer cannot walk from the camp to every objective in time"
        hint = "Open a way, bring them nearer, or allow more rounds."
        yield Problem(("adventure", name, "stages", place, "goals"), f"{fault}. {hint}")


def _can_be_won(board: Board[world.Ground], stage: world.Stage) -> bool:
    spots = [
        cell
        for each in stage.placements
        for cell in cells(each.zone.area)
        if board.terrain_id(cell) == each.terrain and board.terrain(cell).prop
    ]
    return maps.is_playable(board, stage, spots)


def _setting(content: Content, name: str, adventure: str) -> Iterator[Problem]:
    stage = content.adventure[adventure].stages[0]
    boards = [next(_boards(content, adventure, name, seed)) for seed in _SEEDS]
    battles = (_battle(content, adventure, name, seed) for seed in _SEEDS)
    suited = stage.drawing or any(maps.attempt(each, 1).suits for each in battles)
    if not suited or not all(_can_be_won(board, stage) for board in boards):
        fault = f'none of its maps has a safe way to the objectives of "{adventure}"'
        hint = 'Use less of what bars the way, or list it in "barriers".'
        yield Problem(("setting", name, "map"), f"{fault}. {hint}")


def _boards(
    content: Content, adventure: str, setting: str, seed: int
) -> Iterator[Board[world.Ground]]:
    """The board of each Stage in turn."""
    battle = _battle(content, adventure, setting, seed)
    for number in range(1, len(battle.adventure.stages) + 1):
        board = Board(maps.stage_layout(battle, number), content.terrain)
        battle = evolve(battle, stage_number=number, board=board)
        yield board


def _battle(content: Content, adventure: str, setting: str, seed: int) -> Battle:
    """A battle that has not begun, and has nobody in it."""
    setup = Setup(seed=seed, adventure=adventure, setting=setting, posses=(), groups=())
    nothing = Layout({".": content.setting[setting].map.legend["."]}, (".",), ("0",))
    return Battle(content=content, setup=setup, board=Board(nothing, content.terrain), frak=())
