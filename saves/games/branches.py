"""A new battle that begins part of the way through another."""

import secrets
from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

from engine.kernel.decisions import Answer, RefusedError
from engine.kernel.events import Source
from engine.kernel.history import History
from saves.games import copies
from saves.games.records import Record
from saves.home import Home


def branch(home: Home, record: Record, at: int, answers: Sequence[Answer] = ()) -> Path:
    """Save a one-off battle that waits at the last decision within the first `at` events.

    Its dice are fresh from there on, and any `answers` are given first. With no decision so early,
    it waits at the first. Raises `RefusedError` if the record has none at all, and `BadFileError`
    if saving fails.
    """
    if record.is_campaign:
        raise RefusedError("Only a battle can be played again from the middle.")
    home.need_room()
    history = History(record.steps)
    stops = history.stops
    if record.is_over:
        stops = stops[:-1]
        if not stops:
            raise RefusedError("That battle was over before anyone had a say.")
    elif record.rules.keeps_secrets(record.final_state()):
        raise RefusedError("A copy would give away this battle's secrets, so it must wait.")
    steps = history.steps()[: max(1, sum(stop.at <= at for stop in stops))]
    copy = evolve(record.rekeyed(secrets.token_bytes(16), steps), name="")
    return copies.write_battle(home, _answered(copy, answers), "branch")


def _answered(record: Record, answers: Sequence[Answer]) -> Record:
    if not answers:
        return record
    game = record.game()
    steps = [*record.steps, *filter(None, [game.begin()])]
    for answer in answers:
        if game.decision and not game.decision.refusal(answer):
            steps.append(game.answer(game.decision.seat, answer, Source.BOT))
    return evolve(record, steps=steps)
