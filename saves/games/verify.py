"""Whether a save is what its key, its answers and today's rules give, and if not, why not."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from content.files import BadFileError
from engine.kernel.events import Answered, Event, Source
from engine.kernel.playout import Difference, first_difference, first_false_roll
from saves.format import journal
from saves.games import campaigns, records
from saves.games.records import Reading, Record


class Verdict(NamedTuple):
    path: Path
    faults: list[str]
    record: Record | None = None
    unsealed: int = 0
    """How many bytes at the end of the file were left out."""


def verify(path: Path) -> Iterator[Verdict]:
    """The verdict on a file and, if it is a campaign, on each of its battles."""
    yield (verdict := _of_file(path))
    if verdict.record and verdict.record.is_campaign and not verdict.faults:
        yield from _of_battles(path, verdict.record)


def _of_file(path: Path) -> Verdict:
    faults: list[str] = []
    try:
        file = journal.survey(path)
        faults += [str(file.damage)] if file.damage else []
        with journal.uncollected():
            reading = Reading(file)
        with records.blaming(path):
            found = _differences(reading, damaged=bool(faults))
        if found:
            # A broken seal and the event that broke it are told as one fault.
            faults += [("  " if faults else f"{path}: ") + found[0], *found[1:]]
    except BadFileError as error:
        return Verdict(path, faults or [str(error)])
    return Verdict(path, faults, reading.record, len(file.tail) if file.tail.strip() else 0)


def _differences(reading: Reading, damaged: bool) -> list[str]:
    record = reading.record
    rules, events, dice = record.rules, record.events(), record.dice()
    then, now = record.header.revision, rules.revision
    if found := first_false_roll(dice, events):
        source, why = "dice", "this roll has been edited: no change to the rules can explain it"
    elif events and (found := first_difference(rules, record.start(), dice, events)):
        source = "rules"
        if damaged:
            why = "the file has been edited or damaged"
        elif then != now:
            why = (
                f"the rules have changed: it was played under revision {then}, and these are {now}"
            )
        else:
            why = "every die is true, and the rules' revision is the same, so an event was edited"
    else:
        return []
    line = reading.lines[min(found.at, len(events) - 1)]
    return [
        f"event {found.at + 1} differs, in the step at line {line}",
        *_both_sides(record, found, source),
        f"  {why}",
    ]


def _both_sides(record: Record, found: Difference, source: str) -> list[str]:
    def shown(event: Event | None) -> str:
        return json.dumps(records.codec(record.rules).write(event))[:400] if event else "nothing"

    today = f"refuse it: {found.refusal}" if found.refusal else f"give {shown(found.expected)}"
    return [f"  the save has {shown(found.recorded)}", f"  the {source} {today}"]


def _of_battles(path: Path, campaign: Record) -> Iterator[Verdict]:
    rules = campaign.rulebook.campaign()
    for state, event in campaign.story(campaign.events()):
        number = rules.battle_due(state)
        if number and isinstance(event, Answered) and event.source is Source.BATTLE:
            yield _of_battle(campaigns.battle_file(path, number), campaign, state, event)
    number = rules.battle_due(campaign.final_state())
    if number and (under_way := campaigns.battle_file(path, number)).exists():
        yield _of_battle(under_way, campaign, campaign.final_state(), None)


def _of_battle(path: Path, campaign: Record, state: Any, told: Answered | None) -> Verdict:
    verdict = _of_file(path)
    if verdict.faults or (battle := verdict.record) is None:
        return verdict
    try:
        with records.blaming(path):
            fault = _mismatch(campaign, state, battle, told)
    except BadFileError as error:
        return verdict._replace(faults=[str(error)])
    return verdict._replace(faults=[f"{path}: {fault}"]) if fault else verdict


def _mismatch(campaign: Record, state: Any, battle: Record, told: Answered | None) -> str | None:
    due = campaigns.battle_record(campaign, state)
    stray_dice = battle.header.inherited_dice and not campaign.header.copied
    if battle.is_campaign or battle.key != due.key or stray_dice:
        return "this battle does not belong to its campaign"
    if not campaigns.is_as_arranged(battle, due) or battle.content != due.content:
        return "this battle is not set up as its campaign arranged it"
    if told and not battle.is_over:
        return "its campaign has a report of this battle, which is not over"
    if told and told.answer != campaigns.report(campaign, state, battle):
        return "its campaign's report of this battle is not what happened in it"
    return None
