"""The fewest keys with which a player would give an answer between the fights of a campaign."""

from collections import deque
from collections.abc import Sequence
from typing import Any
from unittest.mock import patch

from engine.kernel.decisions import Answer
from tui.campaign.controller import CampaignController
from tui.toolkit.shell import Size

_KEYS = ("enter", "e", "f", "i", "w", "right", "left", "down", "up", *"12345")
_POSSE_PAGE = "p"
_MOST_KEYS = 20


def cheapest(run: CampaignController[Any], answer: Answer, size: Size) -> list[str]:
    """Keys that are found by trying them on the real pages, with nothing answered.

    Each try starts on a fresh page, so no key is saved by where an earlier answer left the cursor.
    """
    # The Posse page is the slowest to search, so it is opened only for what no other page does.
    found = _search(run, answer, size, [], _KEYS) or _search(
        run, answer, size, [_POSSE_PAGE], (*_KEYS, " ", "r")
    )
    if not found:
        raise RuntimeError(f"no keys give {answer}")
    run.turn_page()
    return found


def _search(
    run: CampaignController[Any], answer: Answer, size: Size, start: list[str], keys: Sequence[str]
) -> list[str]:
    """Breadth first, passing over any screen that has been seen."""
    shell, ways, seen = run.shell, deque([start]), set[object]()
    with patch.object(run, "answer", return_value="Only trying.") as answering:
        while ways and len(typed := ways.popleft()) <= _MOST_KEYS:
            answering.reset_mock()
            run.turn_page()
            for key in typed:
                shell.press(key, size)
            if answering.called:
                if answering.call_args.args == (answer,):
                    return typed
            elif (screen := tuple(shell.draw(size))) not in seen:
                seen.add(screen)
                ways += ([*typed, key] for key in keys)
    return []
