"""Bringing saves of an earlier format up to date, as plain data whose seals have been checked.

To change the format, raise `FORMAT` and add a function to `UPGRADES` under the old number.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

Table = dict[str, Any]

Upgrade = Callable[[Table, Sequence[Table]], None]
"""Changes a header and its events in place. Seals count events, so none is added or dropped."""

FORMAT = 1

UPGRADES: Mapping[int, Upgrade] = {}
"""For each earlier format, what turns it into the next."""


def refusal(version: int) -> str | None:
    """Why a save of this format cannot be read, or None if it can."""
    said = f"this save has format {version}, and this Posse reads format {FORMAT}"
    if version > FORMAT:
        return f"{said}; it needs a newer Posse"
    return None if all(each in UPGRADES for each in range(version, FORMAT)) else said


def upgraded(header: Table, steps: Sequence[Sequence[Table]]) -> tuple[Table, list[list[Table]]]:
    """A copy of a header, and of the events of each step, in today's format."""
    # Unlike `deepcopy`, this parts the equal events that the reader gives as one table.
    new_header, new_steps = json.loads(json.dumps([header, steps]))
    events = [event for step in new_steps for event in step]
    for version in range(header["format"], FORMAT):
        UPGRADES[version](new_header, events)
    return new_header | {"format": FORMAT}, new_steps
