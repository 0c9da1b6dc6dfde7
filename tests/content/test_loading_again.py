"""What is remembered from one load of packs must not show in the next."""

import pytest

from content import packs
from content.reports import PackError
from tests.support.disk import FRONTIER, built_in, write_mod

WEAPON = next(iter(built_in().content.weapon))


def test_a_mod_leaves_no_trace_in_a_later_load(tmp_path):
    text = f'[weapon.{WEAPON}]\nname = "Other"\n[weapon.copy]\nextends = "{WEAPON}"'
    modded = packs.load(FRONTIER, [write_mod(tmp_path / "first", text)])
    assert modded.content.weapon["copy"].name == "Other"

    later = packs.load(FRONTIER, [write_mod(tmp_path / "second", "")])
    assert (later.content, later.warnings) == (built_in().content, ())


def test_true_is_not_taken_for_a_one_that_was_read_before(tmp_path):
    packs.load(FRONTIER, [write_mod(tmp_path / "mod", f"[weapon.{WEAPON}]\ndice = 1")])
    with pytest.raises(PackError, match="expected a whole number, not true"):
        packs.load(FRONTIER, [write_mod(tmp_path / "mod", f"[weapon.{WEAPON}]\ndice = true")])
