"""With `ssh -t`, the client's terminal is raw, and a bare line feed would draw a staircase."""

import io
import zipfile

import pytest

from saves.games import records
from tests.support.disk import played_save
from tui.server.downloads import for_terminal


@pytest.mark.parametrize("command", ["saves", "get frontier-1 --text", "get frontier-1 --json"])
def test_lines_end_in_a_carriage_return_only_for_a_terminal(site, command):
    played_save(site.players.home(site.key("Ada")).data, answers=3)
    site.serve()

    async def with_terminal():
        async with await site.link("Ada") as link:
            return (await link.run(command, term_type="xterm", encoding=None)).stdout

    plain = site.run("Ada", command).out
    assert (b"\n" in plain, b"\r" in plain) == (True, False)
    assert site.client_loop.run(with_terminal()) == plain.replace(b"\n", b"\r\n")


def test_a_save_or_a_zip_that_is_redirected_to_a_file_is_still_whole(tmp_path):
    save = played_save(tmp_path, answers=3)
    (copy := tmp_path / "copy.toml").write_bytes(for_terminal(save.read_bytes()))
    with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
        archive.write(save)

    assert records.read(copy).events() == records.read(save).events()
    assert for_terminal(zipped.getvalue()) == zipped.getvalue()
