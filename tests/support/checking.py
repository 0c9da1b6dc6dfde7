"""Checking a mod as `posse mod check` does."""

from content import packs
from content.reports import PackError
from tests.support import disk


def findings(folder, text):
    """Each problem, or else each warning, on one line that starts with its line number."""
    mod = disk.write_mod(folder / "mod", text)
    try:
        gathering = packs.gather(disk.FRONTIER, [mod])
        reports = packs.library_of(disk.FRONTIER, gathering, thorough=True).warnings
    except PackError as error:
        reports = error.reports
    parts = (each.removeprefix(f"{mod / 'mod.toml'}:").split("\n  ") for each in reports)
    return [". ".join([fault, *rest[2:]]) for fault, *rest in parts]
