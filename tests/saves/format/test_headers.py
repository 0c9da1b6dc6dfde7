"""A header's content is read and written apart from the rest, which must make no difference."""

from copy import deepcopy

import pytest
import tomli

from content import packs
from content.files import BadFileError
from engine.kernel.campaign import CampaignOptions
from saves.format import headers, journal, tables
from saves.games import campaigns, records
from tests.support import disk


@pytest.mark.parametrize(
    "text",
    [
        'a = 1\n[setup]\nb = "é"\n[content.weapon.x]\ndice = 2',
        "[content.weapon.x]\ndice = 2\n[setup]\nb = 1",
        "a = 1\n[content.weapon.x]\ndice = 2\n[setup]\nb = 1",
        'a = """\n[content.weapon.x]\ndice = 2\n"""',
        '["content".weapon.x]\ndice = 2\n[content.weapon.y]\ndice = 3',
        "a = 1\n[[content]]\nb = 2",
        "a = 1\r\n[content]\r\nb = 2",
    ],
)
def test_a_header_has_the_same_values_and_seal_however_it_is_laid_out(text):
    whole, header = tomli.loads(text), headers.loads(text.encode())
    assert header == whole
    assert headers.seal_of(header) == tables.sealed("", [tables.canonical(whole)])
    assert tomli.loads(headers.dumps(header).decode()) == whole


def test_a_fault_in_the_content_is_at_its_line_in_the_whole_header():
    with pytest.raises(tables.TableError) as caught:
        headers.loads(b"a = 1\nb = 2\n[content.weapon.x]\ndice = ?")
    assert caught.value.line == 3


def test_a_save_is_written_as_if_in_one_piece(tmp_path):
    path = disk.new_save(tmp_path)
    file = journal.read(path)
    for header in (file.header, deepcopy(file.header)):
        journal.write(tmp_path / "again.toml", header, file.entries)
        assert (tmp_path / "again.toml").read_bytes() == path.read_bytes()


def test_saves_share_their_content_only_while_it_is_the_same(tmp_path):
    first, second = disk.new_save(tmp_path), disk.new_save(tmp_path)
    content = records.read(first).content
    assert records.read(second).content is content
    name = next(iter(content.weapon))

    disk.reseal(second, lambda header, _: header["content"]["weapon"][name].update(name="Other"))

    assert records.read(second).content.weapon[name].name == "Other"
    assert records.read(first).content.weapon[name].name != "Other"


def test_a_new_campaign_opens_with_its_library_and_a_changed_one_is_checked(home):
    library = disk.built_in()
    path = campaigns.new_campaign(home, disk.FRONTIER, library, CampaignOptions(1))
    headers._campaign_content.cache_clear()
    assert records.read(path).content is library.content
    assert (
        packs.checked(disk.FRONTIER, dict(journal.read(path).header["content"])) == library.content
    )

    disk.reseal(path, lambda header, _: header["content"]["weapon"]["revolver"].update(dice=99))

    with pytest.raises(BadFileError, match=r"revolver\.dice"):
        records.read(path)
