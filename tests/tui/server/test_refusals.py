"""Every forwarding request is aimed at a listener that the test has opened."""

import asyncio
import socket
import tempfile
from pathlib import Path

import pytest

from tests.support.ssh import HOST, OPENSSH, asyncssh, eventually, execute


@pytest.fixture(autouse=True)
def serving(site):
    site.key("Ada")
    site.serve()


@pytest.fixture
def port():
    """Of a listener, which nothing may reach."""
    with socket.create_server((HOST, 0)) as listener:
        yield listener.getsockname()[1]
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def refuses(site, ask):
    async def asking():
        async with await site.link("Ada") as link:
            await ask(link)

    with pytest.raises((asyncssh.Error, asyncssh.ChannelListenError)):
        site.client_loop.run(asking())


def test_a_command_is_not_run(site):
    outcome = site.run("Ada", f"touch {site.folder / 'ran'}")
    assert (outcome.status, "The only commands are" in outcome.err) == (1, True)
    assert not (site.folder / "ran").exists()


def test_there_is_no_shell_for_a_client_without_a_terminal(site):
    outcome = site.run("Ada", "")
    assert (outcome.status, outcome.out, "needs a terminal" in outcome.err) == (1, b"", True)


def test_sftp_is_refused(site):
    if OPENSSH:
        outcome = execute([*site.openssh("sftp", "Ada"), HOST])
        assert (outcome.status, "subsystem request failed" in outcome.err) == (255, True)
    else:
        refuses(site, lambda link: link.start_sftp_client())


@pytest.mark.parametrize("fetching", [True, False])
def test_scp_copies_nothing_either_way(site, fetching):
    copy = site.folder / "copy"
    if OPENSSH:
        ends = [f"{HOST}:{site.listed}", copy] if fetching else [site.listed, f"{HOST}:{copy}"]
        for protocol in ([], ["-O"]):
            assert execute([*site.openssh("scp", "Ada"), *protocol, *ends]).status != 0
    else:
        assert site.run("Ada", f"scp -f {site.listed}" if fetching else f"scp -t {copy}").status
    assert not copy.exists()


def test_local_forwarding_is_refused(site, port):
    if OPENSSH:
        outcome = execute([*site.openssh("ssh", "Ada"), "-W", f"{HOST}:{port}", HOST])
        assert (outcome.status, "open failed" in outcome.err) == (255, True)
    else:
        refuses(site, lambda link: link.open_connection(HOST, port))


def test_remote_forwarding_is_refused(site, port):
    if OPENSSH:
        asking = ["-N", "-oExitOnForwardFailure=yes", "-R", f"{HOST}:0:{HOST}:{port}"]
        outcome = execute([*site.openssh("ssh", "Ada"), *asking, HOST])
        assert (outcome.status, "forwarding failed" in outcome.err) == (255, True)
    else:
        refuses(site, lambda link: link.forward_remote_port(HOST, 0, HOST, port))


def test_x11_forwarding_is_refused(site, port):
    display, nothing = f"{HOST}:{port - 6000}", site.folder / "nothing"
    if OPENSSH:
        command = [*site.openssh("ssh", "Ada"), "-Y", f"-oXAuthLocation={nothing}", HOST, "saves"]
        assert "X11 forwarding request failed" in execute(command, DISPLAY=display).err
    else:
        x11 = {"x11_forwarding": True, "x11_display": display, "x11_auth_path": str(nothing)}
        refuses(site, lambda link: link.run("saves", **x11))


async def keyless_agent(reader, writer):
    while await reader.read(1000):
        writer.write(b"\0\0\0\5\x0c\0\0\0\0")
    writer.close()


def test_agent_forwarding_is_refused(site, monkeypatch):
    """Clients ask for no answer to this request, so the server's is overheard."""
    answers, real = [], asyncssh.SSHServerConnection.create_agent_listener

    async def overhear(link, channel_type):
        answers.append(await real(link, channel_type))
        return answers[-1]

    async def asking():
        async with await site.link("Ada", agent_path=agent, agent_forwarding=True) as link:
            await link.run("saves")

    monkeypatch.setattr(asyncssh.SSHServerConnection, "create_agent_listener", overhear)
    with tempfile.TemporaryDirectory() as folder:
        agent = str(Path(folder, "agent"))
        listener = site.client_loop.run(asyncio.start_unix_server(keyless_agent, agent))
        site.callback(site.client_loop.call, listener.close)
        if OPENSSH:
            program, *rest = site.openssh("ssh", "Ada")
            execute([program, f"-oIdentityAgent={agent}", *rest, "-A", HOST, "saves"])
        else:
            site.client_loop.run(asking())
    assert eventually(lambda: answers) == [False]
