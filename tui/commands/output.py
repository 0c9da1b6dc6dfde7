"""Output files that are named on the command line."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import click

from saves.home import write_own

FILE = click.Path(allow_dash=True)
"""It gives text, since a `Path` cannot tell `./-` from `-`."""


def is_standard(name: str) -> bool:
    """Whether it is `-`, or another name for standard output, such as `/dev/stdout`."""
    with suppress(OSError):
        return name == "-" or os.path.samestat(Path(name).stat(), os.fstat(sys.stdout.fileno()))
    return False


def write(name: str, data: bytes) -> None:
    """To a file, a pipe, a device or standard output. Raises `BadFileError`."""
    if is_standard(name):
        click.echo(data, nl=False)
    else:
        write_own(Path(name), data)
