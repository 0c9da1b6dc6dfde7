"""Running `posse` in this process, just as its entry point does."""

import json
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from typing import NamedTuple
from unittest import mock

from tui import cli


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


def posse(*arguments):
    """An exception that would reach the player as a traceback fails the test."""
    out, err, status = StringIO(), StringIO(), 0
    argv = ["posse", *map(str, arguments)]
    with mock.patch("sys.argv", argv), redirect_stdout(out), redirect_stderr(err):
        try:
            cli.main()
        except SystemExit as ending:
            status = ending.code or 0
    return Outcome(status, out.getvalue(), err.getvalue())
