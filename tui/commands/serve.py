"""`posse serve`: the game over SSH."""

import asyncio
import gc
import logging
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from socket import socket
from typing import TYPE_CHECKING

import click
from filelock import Timeout

from content import packs
from content.files import BadFileError, reason
from engine import rulebooks
from saves.home import Home
from saves.server.players import Players
from saves.server.privacy import private
from tui.toolkit import command_line, cores, progress_bar

if TYPE_CHECKING:
    from tui.server.ssh import Server

_log = logging.getLogger("posse")

# `posse admin` holds it for an instant, to see whether a server is running.
_SECONDS_FOR_THE_LOCK = 0.5
_MOST_WORKERS, _MOST_WORKERS_UNASKED = 64, 8
_NOBODY_NAMED = (
    "Say who may play: --authorized-keys FILE admits the public keys listed there, "
    "and --open admits any key."
)


@click.command(
    "serve",
    epilog=command_line.examples(
        "posse serve --authorized-keys ~/.ssh/authorized_keys",
        "posse serve --open --host 0.0.0.0",
        "ssh -p 2323 localhost",
    ),
)
@click.option("--host", default="127.0.0.1", metavar="H", show_default=True)
@click.option("--port", type=click.IntRange(0, 65535), default=2323, metavar="N", show_default=True)
@click.option(
    "--authorized-keys", "listed", type=command_line.FILE, metavar="FILE", help="Admit these."
)
@click.option("--open", "open_to_all", is_flag=True, help="Admit any key.")
@click.option(
    "--workers",
    type=click.IntRange(1, _MOST_WORKERS),
    default=min(cores.count(), _MOST_WORKERS_UNASKED),
    metavar="N",
    help=f"Processes that run games. By default one for each core, up to {_MOST_WORKERS_UNASKED}.",
)
@command_line.mod_option
def command(
    host: str,
    port: int,
    listed: Path | None,
    open_to_all: bool,
    workers: int,
    mods: tuple[Path, ...],
) -> None:
    """Serve the game over SSH. Its files go in a folder named server, beside the saves."""
    if sys.platform == "win32":
        raise BadFileError("a server cannot run on Windows itself; run it in WSL, or on Linux")
    if bool(listed) == open_to_all:
        raise click.UsageError(_NOBODY_NAMED + (" Choose one." if listed else ""))
    progress_bar.announce("Starting")
    # Importing asyncssh takes longer than starting the game does.
    from tui.server import log
    from tui.server.authenticator import Authenticator
    from tui.server.limits import LIMITS_FILE, Limits
    from tui.server.ssh import Server
    from tui.server.state import ServerState
    from tui.server.worker import WorkerProcesses
    from tui.server.workers import Process, Workers

    progress_bar.erase()
    log.start()
    _allow_more_open_files()
    authenticator, fixed = (
        Authenticator(listed and listed.resolve()),
        [each.resolve() for each in mods],
    )
    data = Home.find().data.resolve()
    (data / "server").mkdir(mode=0o700, parents=True, exist_ok=True)
    # Messages name files, and players need not know where on this machine those are.
    os.chdir(data)
    home = Home.under(Path())
    try:
        with private(data / "server"), Players(home).serving(_SECONDS_FOR_THE_LOCK):
            server_state = ServerState(home, Limits.load(data / "server" / LIMITS_FILE), fixed)
            named = (packs.manifest(folder).rules for folder in fixed)
            for rules in dict.fromkeys([rulebooks.DEFAULT, *named]):
                command_line.warn(server_state.library(home, rulebooks.load(rules))[1])

            def start(number: int, front: socket) -> Process:
                """A worker that replaces another has the limits that hold by then."""
                return WorkerProcesses(home, server_state.limits, fixed, workers).start(
                    number, front
                )

            server = Server(server_state, authenticator, Workers(workers, start))
            asyncio.run(_serve(server, host, port))
    except Timeout:
        raise BadFileError(f"{data / 'server'}: another server is using this folder") from None


def _allow_more_open_files() -> None:
    """The usual 1,024 are too few for a full server. Workers inherit the limit."""
    # Windows has no such module, and `posse --help` imports this one.
    import resource

    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


async def _serve(server: "Server", host: str, port: int) -> None:
    try:
        listener = await server.listen(host, port)
    except OSError as error:
        raise BadFileError(f"cannot listen on {host} port {port}: {reason(error)}") from None
    # What is loaded by now lasts as long as the server, so it need never be walked again.
    gc.freeze()
    stop = asyncio.Event()
    # Under nohup, a server is meant to outlive its terminal.
    hangup = [] if signal.getsignal(signal.SIGHUP) is signal.SIG_IGN else [signal.SIGHUP]
    for ending in (signal.SIGINT, signal.SIGTERM, *hangup):
        asyncio.get_running_loop().add_signal_handler(ending, stop.set)
    _log.info("listening on %s port %d", host, listener.get_port())
    keeping_order = asyncio.create_task(server.keep_order())
    await stop.wait()
    listener.close()
    keeping_order.cancel()
    await server.shut_down()
    _log.info("stopped")
