"""Telling the files that other programs leave in a folder from those that a person put there."""

import re

_LITTER = re.compile(
    r"""
    \..*                                # hidden: .DS_Store, ._x.toml, .x.swp, .#x, .git
    | __MACOSX | Icon\r                 # macOS
    | Thumbs\.db | desktop\.ini | ~\$.* # Windows
    | @eaDir | lost\+found              # file servers and mounted disks
    | .*~ | \#.*\#                      # editors' backups
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_CONFLICT = re.compile(r"\.sync-conflict-\d{8}-|\(.*conflicted copy.*\)")


def is_litter(name: str) -> bool:
    return bool(_LITTER.fullmatch(name))


def is_conflict_copy(name: str) -> bool:
    """Whether Syncthing, Dropbox or Nextcloud made it, to keep the loser of two edits."""
    return bool(_CONFLICT.search(name))
