"""Finding what a damaged game has lost, and copying the rest. The original is left alone."""

from contextlib import closing
from itertools import count, takewhile
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from content.files import BadFileError, read_bytes
from engine.kernel.events import Answered, Source
from saves.errors import DamagedError
from saves.format import journal
from saves.games import campaigns, copies, header_repair, progress, records
from saves.games.records import Record
from saves.games.session import Session
from saves.home import CAMPAIGN_FILE, Home, write_whole


class Remains(NamedTuple):
    """What is sound of a game."""

    path: Path
    record: Record
    findings: list[str]
    """What is wrong and what that costs, in sentences. A sound game has none."""
    battle: Record | None = None
    """A campaign's battle under way."""

    @property
    def is_ranked(self) -> bool:
        """Whether the original is. A copy never is, or it would be a way to rehearse."""
        record = self.record
        if not record.is_campaign or record.unranked:
            return False
        return record.rulebook.campaign().is_ranked(record.final_state())


def check(campaign: Session) -> None:
    """Raises `BadFileError` if a campaign has been set back, or its battle under way is damaged."""
    due = campaign.record.rulebook.campaign().battle_due(campaign.game.state)
    record = campaign.as_saved()
    findings = _set_back(campaign.path, record, due)
    if due:
        findings += _battle_under_way(campaign.path, record, due)[1]
    if findings:
        raise BadFileError(f"{campaign.path}: {findings[0]}")


def examine(path: Path) -> Remains:
    """Find what can be recovered of a damaged save. Raises `BadFileError` if nothing can.

    Given a battle of a campaign, it examines the whole campaign.
    """
    if path.match("battle-*.toml") and path.with_name(CAMPAIGN_FILE).is_file():
        path = path.with_name(CAMPAIGN_FILE)
    record, findings = _sound_part(path)
    if not record.is_campaign:
        return Remains(path, record, findings)
    due = record.rulebook.campaign().battle_due(record.final_state())
    findings += _set_back(path, record, due)
    battle, of_battle = _battle_under_way(path, record, due) if due else (None, [])
    if findings and _later_battles(path, record, due):
        of_battle.append("Its later battles count again, if you make the same choices.")
    return Remains(path, record, findings + of_battle, battle)


def _sound_part(path: Path) -> tuple[Record, list[str]]:
    findings = []
    try:
        file = journal.survey(path)
    except BadFileError:
        if (repaired := header_repair.repaired(path)) is None:
            raise
        file = repaired
        findings.append(f"The header of {path.name} has a changed byte, which can be put right.")
    damage = file.damage
    while True:
        if damage:
            file = evolve(file, entries=[each for each in file.entries if each.line < damage.step])
        try:
            record = records.interpret(file)
        except DamagedError as error:
            damage = error
        else:
            break
    if damage:
        place = f"{path.name}, line {damage.line}"
        findings.append(f"{place}: {damage.cause}. What came before that is sound.")
    return record, findings


def _shortfall(path: Path, record: Record) -> list[str]:
    had = progress.known(path).get(path.name, 0)
    lost = had - len(record.steps)
    return [f"{path.name} has lost the last {lost} of its {had} steps."] if lost > 0 else []


def _set_back(path: Path, campaign: Record, due: int | None) -> list[str]:
    if progress.known(path):
        return _shortfall(path, campaign)
    later = _later_battles(path, campaign, due)
    return [f"{path.name} has been cut short: it does not reach {later[-1].name}."] if later else []


def _fought(campaign: Record) -> int:
    answers = (event for event in campaign.events() if isinstance(event, Answered))
    return sum(answer.source is Source.BATTLE for answer in answers)


def _later_battles(path: Path, campaign: Record, due: int | None) -> list[Path]:
    """Those that a campaign has not reached. Under other rules, it could not know them again."""
    if campaign.header.revision != campaign.rules.revision:
        return []
    files = (campaigns.battle_file(path, n) for n in count((due or _fought(campaign)) + 1))
    return list(takewhile(Path.is_file, files))


def _battle_under_way(path: Path, campaign: Record, number: int) -> tuple[Record | None, list[str]]:
    file = campaigns.battle_file(path, number)
    again = f"Battle {number} begins again, with the same dice."
    if not file.exists():
        return None, [f"{file.name} is missing. {again}"] if campaigns.was_begun(file) else []
    try:
        battle, findings = _sound_part(file)
    except BadFileError as error:
        return None, [f"{str(error).replace(str(file), file.name)}. {again}"]
    if battle.key != campaigns.battle_key(campaign, number):
        return None, [f"{file.name} belongs to another game. {again}"]
    return battle, findings + _shortfall(file, battle)


def salvage(home: Home, remains: Remains) -> Path:
    """Copy what is sound of a game, and give the copy. Raises `BadFileError`."""
    record = remains.record
    if remains.is_ranked and not remains.findings:
        raise BadFileError(f"{remains.path}: this ranked run is not damaged, and cannot be copied")
    if not record.is_campaign:
        return copies.write_battle(home, record, "salvaged")
    with copies.campaign_file(home, record, "salvaged") as copy:
        _copy_campaign(remains, copy)
    return copy


def _copy_campaign(remains: Remains, copy: Path) -> None:
    path, record = remains.path, remains.record
    due = record.rulebook.campaign().battle_due(record.final_state())
    finished = (campaigns.battle_file(path, n + 1) for n in range(_fought(record)))
    for old in (*finished, *_later_battles(path, record, due)):
        try:
            data = read_bytes(old, journal.LARGEST_SAVE)
        except BadFileError:
            # The campaign can go on without it.
            continue
        write_whole(copy.with_name(old.name), data)
    if due and remains.battle:
        records.write(campaigns.battle_file(copy, due), remains.battle)
    progress.note(copy, len(record.steps))
    records.write(copy, record)
    if remains.is_ranked:
        with closing(Session(copy)) as session:
            session.unrank()
