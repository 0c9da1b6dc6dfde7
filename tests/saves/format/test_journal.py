import codecs
import errno
import os
import tomllib
from contextlib import closing
from unittest import mock

import pytest

from content.files import BadFileError
from saves.errors import ChangedError
from saves.format import journal
from saves.format.journal import Appender, Entry

HEADER = {"title": "Cañon", "map": {"rows": ["..", "#."]}}
STEPS = [
    Entry([{"kind": "moved", "y": 17}], {}),
    Entry([{"kind": "said", "words": "¡olé! 漢"}, {"kind": "moved", "y": 25}], {"unfinished": 1}),
    Entry([], {"cancels": 2}),
]
NEXT = Entry([{"kind": "moved", "y": 31}], {})
FORMS = {
    "as written": lambda data: data,
    "BOM": lambda data: codecs.BOM_UTF8 + data,
    "CRLF": lambda data: data.replace(b"\n", b"\r\n"),
    "BOM and CRLF": lambda data: codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n"),
}


@pytest.fixture
def path(tmp_path):
    journal.write(tmp_path / "game.toml", HEADER, STEPS)
    return tmp_path / "game.toml"


def steps_in(path):
    return [entry._replace(line=0, seal="") for entry in journal.read(path).entries]


def append(path, entry):
    with closing(Appender(path)) as file:
        file.append(entry)
    return file


def header_end(data):
    return len(data[: data.index(b"[[event]]")].rstrip())


def seal_ends(data):
    starts = [at for at in range(len(data)) if data.startswith(b'\nseal = "', at)]
    return [at + len(b'\nseal = "0123456789abcdef"') for at in starts]


def test_appending_gives_the_same_bytes_as_writing_in_one_go(path, tmp_path):
    append(path, NEXT)
    journal.write(tmp_path / "whole.toml", HEADER, [*STEPS, NEXT])
    assert path.read_bytes() == (tmp_path / "whole.toml").read_bytes()


def test_events_with_nested_tables_can_be_appended_and_stay_plain_toml(path):
    event = {
        "kind": "mustered",
        "sheet": {"profile": {"aim": 7}, "empty": {}, "odd key.": {"event": 1}},
        "short": [{"rule": "cover", "by": -1}, {"rule": "aim", "by": 2}],
        "long": [{"text": "x" * 120, "inner": {"cells": [[1, 2], [3, 4]]}}] * 2,
        "lookalike": 'a\nseal = "0123456789abcdef"\n[[event]]\n[\n    1,\n]',
    }
    append(path, Entry([event], {}))
    append(path, NEXT)
    assert steps_in(path) == [*STEPS, Entry([event], {}), NEXT]
    assert event in tomllib.loads(path.read_text())["event"]


@pytest.mark.parametrize("form", ["as written", "BOM and CRLF"])
def test_a_file_cut_at_any_byte_opens_at_its_last_whole_step_and_carries_on(
    path, form, monkeypatch
):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    data = FORMS[form](path.read_bytes())
    ends = seal_ends(data)
    header = header_end(data)
    for cut in range(header, len(data) + 1):
        whole = sum(end <= cut for end in ends)
        path.write_bytes(data[:cut])
        assert steps_in(path) == STEPS[:whole]
        assert path.read_bytes() == data[:cut]

        aside, tail = append(path, NEXT).set_aside, data[[header, *ends][whole] : cut].strip()
        assert steps_in(path) == [*STEPS[:whole], NEXT]
        assert (aside.read_bytes().strip() if aside else b"") == tail
        if aside:
            aside.unlink()


def test_a_file_cut_inside_its_header_is_refused(path):
    data = path.read_bytes()
    for cut in range(header_end(data)):
        path.write_bytes(data[:cut])
        with pytest.raises(
            BadFileError, match=r"empty|not a Posse save|toml:\d+: this save is damaged"
        ):
            journal.read(path)


def test_a_torn_write_that_still_parses_is_not_believed(path):
    text = path.read_text()
    path.write_text(text[: text.index("y = 25") + len("y = 2")])
    assert tomllib.loads(path.read_text())["event"][-1] == {"kind": "moved", "y": 2}
    assert steps_in(path) == STEPS[:1]


def test_a_second_tail_does_not_replace_the_first(path):
    side_pages = []
    for tail in (b"first", b"second"):
        path.write_bytes(path.read_bytes() + tail)
        side_pages.append(append(path, NEXT).set_aside)
    assert [aside.read_bytes() for aside in side_pages] == [b"first", b"second"]


def test_an_edit_in_the_middle_is_named_by_the_lines_of_its_step(path):
    lines = path.read_text().splitlines()
    first, last = [n for n, line in enumerate(lines, 1) if line.startswith("seal =")][:2]
    assert first < lines.index("y = 25") + 1 < last
    path.write_text(path.read_text().replace("y = 25", "y = 26"))
    with pytest.raises(BadFileError, match=f"game.toml:{first + 2}: .*{first + 2} to {last} do"):
        journal.read(path)


def test_an_edit_that_is_not_toml_is_named_by_its_line(path):
    line = path.read_text().splitlines().index("y = 25") + 1
    path.write_text(path.read_text().replace("y = 25", "y = = 25"))
    with pytest.raises(BadFileError, match=f"game.toml:{line}: .* not valid TOML"):
        journal.read(path)


@pytest.mark.parametrize("value", ["0x" + "f" * 5000, "9" * 5000, "[" * 5000 + "]" * 5000], ids=len)
def test_a_monstrous_value_is_refused(path, value):
    path.write_text(path.read_text().replace("y = 25", f"y = {value}"))
    with pytest.raises(BadFileError, match="too long or nested too deeply"):
        journal.read(path)


def test_an_edit_to_the_header_breaks_its_own_seal(path):
    path.write_text(path.read_text().replace("Cañon", "Canyon"))
    with pytest.raises(BadFileError, match=r"game\.toml:1: .*do not match their seal"):
        journal.read(path)


def test_a_step_that_is_cut_out_breaks_the_next_seal(path):
    data = path.read_bytes()
    first, second, _ = seal_ends(data)
    path.write_bytes(data[:first] + data[second:])
    with pytest.raises(BadFileError, match="do not match their seal"):
        journal.read(path)


@pytest.mark.parametrize("form", FORMS)
def test_a_bom_and_line_endings_change_nothing_and_the_file_can_be_continued(path, form):
    before = journal.read(path)
    path.write_bytes(FORMS[form](path.read_bytes()))
    after = journal.read(path)
    assert (after.header, after.entries, after.tail) == (before.header, before.entries, b"")
    assert append(path, NEXT).set_aside is None
    assert steps_in(path) == [*STEPS, NEXT]


def test_a_save_turned_into_utf16_says_how_to_mend_it(path):
    path.write_text(path.read_text(), encoding="utf-16")
    with pytest.raises(BadFileError, match="save it as UTF-8"):
        journal.read(path)


@pytest.mark.parametrize("opener", [journal.read, Appender])
def test_a_newer_format_is_refused_and_nothing_is_touched(path, opener):
    newer = journal.FORMAT + 1
    data = path.read_bytes().replace(b"format = %d" % journal.FORMAT, b"format = %d" % newer)
    path.write_bytes(data + b"a tail")
    with pytest.raises(BadFileError, match=f"has format {newer}"):
        opener(path)
    assert path.read_bytes() == data + b"a tail"
    assert list(path.parent.iterdir()) == [path]


def test_a_second_writer_is_refused_until_the_first_closes_even_through_a_link(path):
    link = path.with_name("link.toml")
    link.symlink_to(path)
    with closing(Appender(path)):
        for name in (path, link):
            with pytest.raises(BadFileError, match="open in another copy"):
                Appender(name)
        assert steps_in(path) == STEPS
    append(link, NEXT)
    assert steps_in(path) == [*STEPS, NEXT]


def test_a_failed_write_leaves_the_file_as_it_was_and_can_be_tried_again(path):
    before = path.read_bytes()
    with closing(Appender(path)) as file:
        full = mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left"))
        with full, pytest.raises(BadFileError, match="cannot be written: no space left"):
            file.append(NEXT)
        assert path.read_bytes() == before
        file.append(NEXT)
    assert steps_in(path) == [*STEPS, NEXT]


def test_a_failed_rewrite_keeps_the_old_file_and_leaves_no_litter(path):
    broken = mock.patch("os.fsync", side_effect=OSError(errno.EIO, "I/O error"))
    with broken, pytest.raises(BadFileError, match="cannot be written"):
        journal.write(path, HEADER, [NEXT])
    assert steps_in(path) == STEPS
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("change", [FORMS["CRLF"], lambda data: data[: seal_ends(data)[0]]])
def test_a_file_that_an_editor_changes_during_play_is_not_written_over(path, change):
    with closing(Appender(path)) as file:
        path.write_bytes(changed := change(path.read_bytes()))
        with pytest.raises(BadFileError, match="another program has changed"):
            file.append(NEXT)
    assert path.read_bytes() == changed


def longer(path):
    """The file as it is after one more step on another machine."""
    other = path.with_name("other.toml")
    journal.write(other, HEADER, [*STEPS, Entry([{"kind": "moved", "y": 99}], {})])
    return other


@pytest.mark.parametrize("arrival", ["renamed", "in place", "half copied"])
def test_a_file_that_grows_during_play_is_left_as_it_is(path, arrival):
    with closing(Appender(path)) as file:
        newer = longer(path).read_bytes()[: -9 if arrival == "half copied" else None]
        if arrival == "renamed":
            longer(path).replace(path)
        else:
            path.write_bytes(newer)
        for _ in range(2):
            with pytest.raises(ChangedError):
                file.append(NEXT)
    assert path.read_bytes() == newer


@pytest.mark.parametrize("fails", [False, True])
def test_a_file_that_is_replaced_in_the_middle_of_a_write_is_left_as_it_is(path, fails):
    other = longer(path)
    newer = other.read_bytes()

    def sync(_):
        other.replace(path)
        if fails:
            raise OSError(errno.EIO, "I/O error")

    with closing(Appender(path)) as file, mock.patch("os.fsync", sync), pytest.raises(ChangedError):
        file.append(NEXT)
    assert path.read_bytes() == newer


def test_a_tail_that_is_completed_while_the_file_opens_is_not_cut(path):
    newer = longer(path).read_bytes()
    path.write_bytes(newer[:-9])
    arriving = mock.patch("os.fsync", side_effect=lambda _: path.write_bytes(newer))
    with arriving, pytest.raises(ChangedError):
        Appender(path)
    assert path.read_bytes() == newer


def test_a_file_that_is_replaced_by_its_equal_plays_on(path):
    with closing(Appender(path)) as file:
        journal.write(path, HEADER, STEPS)
        file.append(NEXT)
    assert steps_in(path) == [*STEPS, NEXT]
