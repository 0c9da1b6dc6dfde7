import tomllib
from fractions import Fraction

import pytest

from tests.support import disk
from tests.support.command_line import posse


def wounds(options):
    found = posse("odds", "frontier", *options.split(), "--json").json()["wounds"]
    return {int(count): Fraction(chance) for count, chance in found.items()}


def test_the_odds_are_exact_fractions_by_the_number_of_wounds():
    outcome = posse("odds", "frontier", "--dice", 1, "--aim", 6, "--agility", 5, "--json")
    assert outcome.json()["wounds"] == {"0": "23/36", "1": "13/36"}


def test_the_odds_add_up_to_one_and_are_not_capped_by_health():
    found = wounds("--dice 4 --aim 8 --agility 5 --lethal 3 --armor 1 --armor-piercing 1")
    assert (sum(found.values()), max(found)) == (1, 12)


def test_a_modifier_counts_as_aim():
    base = "--dice 3 --agility 5"
    assert wounds(f"{base} --aim 8 --modifier -2") == wounds(f"{base} --aim 6")


def test_the_histogram_has_a_bar_and_a_fraction_for_each_count_of_wounds():
    rows = posse("odds", "frontier", "--dice", 1, "--aim", 6, "--agility", 5).out.splitlines()
    assert [row.split() for row in rows[rows.index("Wounds  chance") + 1 :][:2]] == [
        ["0", "63.9%", "#" * 26, "23/36"],
        ["1", "36.1%", "#" * 14, "13/36"],
    ]


def test_salvage_says_what_health_it_takes_and_counts_kills_with_stuns():
    numbers = ("odds", "salvage", "--attack", 3, "--defence", 6, "--armour", 10)
    found = posse(*numbers, "--health", 12, "--json").json()

    assert "The target has 14 Health left (--health)." in posse(*numbers).out
    assert (found["stun"], found["kill"], found["stun_or_kill"]) == ("21/100", "17/200", "59/200")


def test_a_mod_changes_the_odds_before_or_after_the_command(tmp_path):
    mod = disk.write_mod(tmp_path / "mod", "weapon.rifle.dice = 1")
    shot = ("odds", "frontier", "--attacker", "ranger", "--target", "scornid", "--json")

    assert posse("--mod", mod, *shot).json() == posse(*shot, "--mod", mod).json()
    assert [*posse(*shot, "--mod", mod).json()["wounds"]] == ["0", "1"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "Name an --attacker and a --target, or give the numbers."),
        ("--dice 3 --aim 6", "Missing option '--agility'"),
        ("--attacker ranger", "Missing option '--target'"),
        ("--dice 3 --aim 6 --agility 5 --cover light", "--cover needs an --attacker"),
        ("--list --range 3", "--range does not go with --list."),
    ],
)
def test_units_and_numbers_are_each_given_whole(options, message):
    outcome = posse("odds", "frontier", *options.split())

    assert outcome.status == 2
    assert message in outcome.err


def test_content_is_json_by_kind_and_id_and_can_be_narrowed():
    everything = posse("content", "--json").json()
    assert {"weapon", "gear", "perk", "deputy", "hostile", "setting", "adventure"} <= {*everything}
    assert posse("content", "weapon", "--json").json() == everything["weapon"]
    assert posse("content", "weapon.carbine", "--json").json() == everything["weapon"]["carbine"]


def test_content_lists_kinds_then_entries_then_one_entry_as_toml():
    assert "weapon" in posse("content").out.split()
    assert "sniper_rifle" in posse("content", "weapon").out.split()
    entry = tomllib.loads(posse("content", "weapon.carbine").out)["weapon"]["carbine"]
    assert entry == posse("content", "weapon.carbine", "--json").json()


def test_mods_apply_in_order_before_or_after_the_command_with_a_warning(tmp_path):
    first = disk.write_mod(tmp_path / "first", "weapon.revolver.dice = 4")
    second = disk.write_mod(tmp_path / "second", "weapon.revolver.dice = 6")
    assert posse("--mod", first, "content", "weapon.revolver", "--json").json()["dice"] == 4
    both = posse("content", "weapon.revolver", "--json", "--mod", first, "--mod", second)
    assert both.json()["dice"] == 6
    assert both.err.startswith(f"posse: warning: {second}")
