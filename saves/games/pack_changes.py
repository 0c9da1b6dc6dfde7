"""Noticing that a campaign's packs have changed or gone since it was last played."""

from collections.abc import Iterable
from pathlib import Path

from content import packs
from content.files import BadFileError
from engine.kernel.decisions import RefusedError
from engine.kernel.events import Source
from saves.games.campaigns import CampaignSession
from saves.mods import installed

_GOES_ON = "The campaign goes on with the content that it carries."


def catch_up(run: CampaignSession, folders: Iterable[Path]) -> list[str]:
    """Take in any change to the campaign's own packs, among these folders, and say what was found.

    It keeps to the packs that it began with. Raises `BadFileError` if it cannot save.
    """
    record, decision = run.session.record, run.game.decision
    if decision is None or (digests := run.rules.digests(run.game.state)) is None:
        return []
    at_hand = {pack.id: each for each in folders if (pack := installed.described(each))}
    built_in, *own = record.header.packs
    if missing := [pack.name for pack in own if pack.id not in at_hand]:
        return [*(f"The pack {name} is missing." for name in missing), _GOES_ON]
    at_hand[built_in.id] = packs.BUILT_IN / record.rulebook.id
    try:
        news = [
            f"The pack {pack.name} has changed."
            for pack in record.header.packs
            if packs.digest(at_hand[pack.id]) != digests.get(pack.id, pack.digest)
        ]
        library = packs.load(record.rulebook, [at_hand[pack.id] for pack in own]) if news else None
    except BadFileError as error:
        return ["A pack has changed, and cannot be loaded:", str(error).split("\n")[0], _GOES_ON]
    if library is None:
        return []
    now = {pack.id: pack.digest for pack in library.packs}
    answer = run.rules.amend(run.game.state, library.content, library.renamed, now)
    try:
        run.session.answer(decision.seat, answer, Source.PACKS)
    except RefusedError as refusal:
        return [*news, str(refusal), _GOES_ON]
    return [*news, "The changes apply from now on. Anything that was dropped stays with its owner."]
