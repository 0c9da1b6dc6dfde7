"""Patching up faulty content, so that one fault does not hide those that only the rulebook sees."""

import re
from collections.abc import Set
from difflib import get_close_matches
from typing import Any

from content.content_codec import content_codec
from content.convert import ConversionError
from content.merge import Data
from content.typed_data import mentions, value_at, with_value
from engine.kernel.marks import Path, Problem
from engine.kernel.walking import reached

_MOST_PASSES = 16


class Repaired:
    """Each faulty value is dropped, or if it is needed, borrowed from another entry of its kind.

    `content` is None if even that makes nothing sound. `doubtful` entries are patched already.
    """

    def __init__(self, data: Data, content_type: type[Any], doubtful: Set[Path]) -> None:
        self.content: Any = None
        self._data = data
        self._patched = set(doubtful)
        self._borrowed: set[Path] = set()
        codec = content_codec(content_type)
        for _ in range(_MOST_PASSES):
            found = mentions(self._data, content_type)
            faulty = [path for path, kind, name in found if name not in self._data.get(kind, {})]
            try:
                content = codec.read(self._data, content_type)
            except ConversionError as error:
                faulty += [problem.path for problem in error.problems]
            if not faulty:
                self.content = content
                return
            unsound = {path[:2] for path in (*faulty, *self._patched)}
            for path in dict.fromkeys(filter(None, faulty)):
                self._patch(path, unsound)

    def may_cause(self, problem: Problem) -> bool:
        """Whether a problem could come of the patching, and not of what the pack says."""
        if problem.of_lack:
            entry = getattr(self.content, str(problem.path[0]))[problem.path[1]]
            used = {problem.path[:2], *reached(self.content, entry)}
            if any(path[:2] in used for path in self._patched):
                return True
        words = re.findall(r"\w+", problem.message) + [str(part) for part in problem.path[2:]][-1:]
        for path in self._patched:
            shared = min(len(path), len(problem.path))
            if path[:shared] == problem.path[:shared]:
                return True
            if path[:2] == problem.path[:2] and get_close_matches(str(path[-1]), words, 1, 0.75):
                return True
            if path[1:] and f'"{path[1]}"' in problem.message:
                return True
        return False

    def _patch(self, path: Path, unsound: set[Path]) -> None:
        # Dropping one item of a list would renumber the rest.
        while isinstance(path[-1], int) or (path in self._borrowed and path[1:]):
            path = path[:-1]
        if not isinstance(value_at(self._data, path[:-1]), dict):
            return
        self._patched.add(path)
        spare = None
        if value_at(self._data, path) is None:
            self._borrowed.add(path)
            entries = self._data.get(str(path[0]), {}).items()
            others = (entry for name, entry in entries if (path[0], name) not in unsound)
            spares = (value_at(entry, path[2:]) for entry in others)
            spare = next((each for each in spares if each is not None), None)
        self._data = with_value(self._data, path, spare)
