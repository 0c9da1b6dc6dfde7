"""A stand-in for sshd that needs no root. Run as a program, this is a stand-in for `ssh`."""

import asyncio
import os
import shutil
import signal
import subprocess
import sys
import termios
import tty
from contextlib import contextmanager, suppress
from threading import Thread

import asyncssh

HOST = "127.0.0.1"


class Machine:
    """Whoever logs in with its one key gets `command`, in a pseudo-terminal if they ask for one."""

    def __init__(self, folder, command, variables):
        self.folder, self.command, self.variables = folder, command, variables
        self.processes = []
        self.port = None

    async def listen(self):
        host_key, key = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))
        key.write_private_key(self.folder / "key")
        (self.folder / "key").chmod(0o600)
        server = await asyncssh.listen(
            HOST,
            0,
            config=None,
            server_host_keys=[host_key],
            authorized_client_keys=asyncssh.import_authorized_keys(
                key.export_public_key().decode()
            ),
            process_factory=self._log_in,
            encoding=None,
            line_editor=False,
        )
        self.port = server.get_port()
        known = f"[{HOST}]:{self.port} {host_key.export_public_key().decode()}"
        (self.folder / "known_hosts").write_text(known)
        return server

    def client(self, terminal=True):
        key, known = self.folder / "key", self.folder / "known_hosts"
        if not shutil.which("ssh"):
            return [sys.executable, __file__, str(self.port), str(key), str(known), str(terminal)]
        options = ["IdentitiesOnly=yes", "IdentityAgent=none", "BatchMode=yes"]
        options += [f"UserKnownHostsFile={known}", "GlobalKnownHostsFile=/dev/null"]
        command = ["ssh", "-F", "/dev/null", "-i", str(key), "-p", str(self.port)]
        return [*command, *(f"-o{each}" for each in options), "-t" if terminal else "-T", HOST]

    async def _log_in(self, session):
        variables = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", **self.variables}
        if session.term_type is None:
            ran = subprocess.run(self.command, env=variables, input=b"", capture_output=True)
            session.stderr.write(ran.stderr)
            session.exit(ran.returncode)
            return
        master, slave = os.openpty()
        termios.tcsetwinsize(master, session.term_size[1::-1])
        process = subprocess.Popen(
            self.command,
            env={**variables, "TERM": session.term_type},
            preexec_fn=lambda: os.login_tty(slave),
        )
        os.close(slave)
        self.processes.append(process)
        loop = asyncio.get_running_loop()

        def relay():
            try:
                session.stdout.write(os.read(master, 1 << 16))
            except OSError:
                loop.remove_reader(master)
                if not session.is_closing():
                    session.exit(process.wait())

        loop.add_reader(master, relay)
        try:
            with suppress(asyncssh.Error, OSError):
                while not session.stdin.at_eof():
                    try:
                        os.write(master, await session.stdin.read(4096))
                    except asyncssh.TerminalSizeChanged as size:
                        termios.tcsetwinsize(master, (size.height, size.width))
        finally:
            loop.remove_reader(master)
            os.close(master)


@contextmanager
def serving(machine):
    loop = asyncio.new_event_loop()
    server = loop.run_until_complete(machine.listen())
    thread = Thread(target=loop.run_forever)
    thread.start()

    async def stop():
        server.close()
        if others := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(others, timeout=5)

    try:
        yield machine
    finally:
        for process in machine.processes:
            process.kill()
            process.wait()
        asyncio.run_coroutine_threadsafe(stop(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


async def _connect(port, key, known, terminal):
    async with asyncssh.connect(
        HOST, int(port), config=None, client_keys=[key], known_hosts=known, agent_path=None
    ) as connection:
        if terminal == "False":
            ran = await connection.run()
            sys.stderr.write(ran.stderr)
            return ran.returncode
        tty.setraw(0)
        session = await connection.create_process(
            term_type=os.environ["TERM"], term_size=tuple(os.get_terminal_size()), encoding=None
        )
        loop = asyncio.get_running_loop()
        loop.add_reader(0, lambda: session.stdin.write(os.read(0, 4096)))
        loop.add_signal_handler(
            signal.SIGWINCH, lambda: session.change_terminal_size(*os.get_terminal_size())
        )
        while data := await session.stdout.read(1 << 16):
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
        return (await session.wait()).returncode


if __name__ == "__main__":
    sys.exit(asyncio.run(_connect(*sys.argv[1:])))
