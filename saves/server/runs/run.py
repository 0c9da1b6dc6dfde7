"""A finished game, as its log has it. `docs/hosting.md` promises these fields to scripts."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from attrs import field, frozen

from content.files import BadFileError
from engine.kernel.campaign import Day, Fame
from saves.format import journal
from saves.games import campaigns, records
from saves.games.records import Record
from saves.home import last_played
from saves.player import hall
from saves.server.players import PlayerId, Players
from saves.server.seat_plans import SeatPlans, owner_of


@frozen
class Rider:
    id: PlayerId
    name: str
    """What they were called when the game ended."""
    won: bool


@frozen(kw_only=True)
class Finished:
    """None stands for what is not known, as of a run that only a hall of fame remembered."""

    number: int = 0
    """Its place in the log, from 1."""
    id: str
    """The seal of its last step, by which the halls of fame know it too."""
    players: tuple[Rider, ...]
    rulebook: str
    seed: int
    daily: Day
    won: bool
    ending: str
    names: Mapping[str, str] = field(factory=dict)
    ended: str
    bot: bool | None = None
    undo: bool | None = None
    branch: bool | None = None
    mods: tuple[str, ...] | None = None


@frozen(kw_only=True)
class Run(Finished):
    trail: str
    level: int
    forgiving: bool
    ranked: bool
    name: str
    score: tuple[int, ...]
    figures: Mapping[str, int]
    rounds: int | None
    marshals: tuple[str, ...] | None = None
    land: str | None = None
    last_fight: str | None = None
    build: Mapping[str, tuple[str, ...]] | None = None
    began: str | None = None


@frozen(kw_only=True)
class SingleBattle(Finished):
    fight: str


def of_save(players: Players, path: Path) -> Run | SingleBattle | None:
    """The entry for a served game, or None if that is not over. Raises `BadFileError`."""
    file = journal.read(path)
    record = records.interpret(file)
    if (winners := record.rules.winners(record.final_state())) is None:
        return None
    plan = SeatPlans(players.folder).at(path)
    seated = plan.players if plan else (owner_of(path),)
    winning = {each for seat, each in enumerate(seated) if seat in winners}
    facts = {
        "id": journal.last_played_seal(file.entries),
        "players": tuple(_rider(players, p, p in winning) for p in dict.fromkeys(seated) if p),
        "rulebook": record.rulebook.id,
        "ended": _moment(last_played(path)),
    }
    with records.blaming(path):
        return (_run if record.is_campaign else _single_battle)(path, record, facts)


def _run(path: Path, record: Record, facts: Mapping[str, Any]) -> Run:
    rules, end = record.rulebook.campaign(), record.final_state()
    particulars, began = rules.particulars(end), campaigns.began_at(path)
    return Run(
        **facts,
        **_from_fame(campaigns.fame_of(rules, end, record.unranked)),
        **_aids([record, *_battles(path, record)], particulars.packs),
        rounds=particulars.rounds,
        marshals=particulars.marshals,
        land=particulars.land,
        last_fight=particulars.last_fight,
        build=particulars.build,
        names=particulars.names,
        began=_moment(began) if began else None,
        branch=record.header.copied or "-salvaged" in path.parent.name,
    )


def _single_battle(path: Path, record: Record, facts: Mapping[str, Any]) -> SingleBattle:
    fight, name, ending = record.rulebook.conclusion(record.final_state())
    return SingleBattle(
        **facts,
        **_aids([record]),
        seed=record.header.seed,
        daily=record.header.daily,
        won=any(each.won for each in facts["players"]),
        ending=ending,
        fight=fight,
        names={fight: name},
        branch=record.header.copied or any(each in path.name for each in ("-branch", "-salvaged")),
    )


def _aids(games: Sequence[Record], later_packs: Sequence[str] = ()) -> dict[str, Any]:
    """`games` are a game and then any battles of its own."""
    packs = dict.fromkeys((*(pack.id for pack in games[0].header.packs), *later_packs))
    return {
        "bot": any(map(campaigns.was_aided, games)),
        "undo": any(step.cancels for game in games for step in game.steps),
        "mods": tuple(each for each in packs if each != games[0].rulebook.id),
    }


def of_halls(players: Players) -> list[Run]:
    """The runs in every player's halls of fame, the oldest first. Partners' entries make one."""
    found: dict[tuple[str, str], tuple[hall.HallEntry, list[PlayerId]]] = {}
    for file in sorted(players.folder.glob("players/*/halls/*.toml")):
        player, rules = file.parents[1].name, file.stem
        for entry in hall.load(players.home(player), rules):
            found.setdefault((rules, entry.seal), (entry, []))[1].append(player)
    runs = (_of_entry(players, rules, *each) for (rules, _), each in found.items())
    return sorted(runs, key=lambda run: run.ended)


def _of_entry(
    players: Players, rules: str, entry: hall.HallEntry, riders: Sequence[PlayerId]
) -> Run:
    return Run(
        id=entry.seal,
        players=tuple(_rider(players, each, entry.fame.won) for each in riders),
        rulebook=rules,
        **_from_fame(entry.fame),
        rounds=entry.fame.figures.get("rounds"),
        ended=f"{entry.date}T00:00:00Z",
    )


def _from_fame(fame: Fame) -> dict[str, Any]:
    same = ("level", "forgiving", "seed", "daily", "ranked", "name", "won", "ending", "score")
    return {"trail": fame.length, "figures": fame.figures} | {n: getattr(fame, n) for n in same}


def _rider(players: Players, player: PlayerId, won: bool) -> Rider:
    try:
        return Rider(player, players.profile(player).name, won)
    except BadFileError:
        return Rider(player, "", won)


def _battles(path: Path, campaign: Record) -> Iterator[Record]:
    """A campaign goes on without the file of a finished battle, and so does its record."""
    for _, file in campaigns.battles_due(path, campaign):
        with suppress(BadFileError):
            yield records.read(file)


def _moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
