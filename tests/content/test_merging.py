import tomllib
from pathlib import Path

import pytest

from content.convert import dotted
from content.merge import Merger


def merger_of(*texts):
    merger = Merger()
    for number, text in enumerate(texts, 1):
        merger.add(tomllib.loads(text), Path(f"{number}.toml"))
    return merger


def guns(*texts):
    merger = merger_of(*texts)
    merged = merger.merged()
    assert merger.faults == merger.orphans == []
    return merged.get("gun", {})


def faults(*texts):
    merger = merger_of(*texts)
    merger.merged()
    return [f"{dotted(each.source.path)}: {each.message}" for each in merger.faults]


BASE = 'gun.a = { dice = 3, tags = ["x", "y"], sight = { near = 1, far = 2 } }'
A = {"dice": 3, "tags": ["x", "y"], "sight": {"near": 1, "far": 2}}


def test_tables_merge_by_key_at_every_depth_and_the_later_file_wins():
    merged = guns(BASE, "gun.a.dice = 4\ngun.a.sight.far = 9", "gun.a.dice = 5")
    assert merged["a"] == A | {"dice": 5, "sight": {"near": 1, "far": 9}}


def test_a_list_is_replaced_whole():
    assert guns(BASE, 'gun.a.tags = ["z"]')["a"] == A | {"tags": ["z"]}


def test_extends_is_resolved_after_every_file_has_merged():
    merged = guns('gun.c.extends = "b"', BASE, 'gun.b.extends = "a"', "gun.a.dice = 4")
    assert merged["c"] == merged["b"] == A | {"dice": 4}


def test_a_copy_can_differ_without_changing_its_original():
    merged = guns(BASE, 'gun.b = { extends = "a", sight.far = 9 }')
    assert merged == {"a": A, "b": A | {"sight": {"near": 1, "far": 9}}}


def test_unset_drops_a_key_at_any_depth_until_it_is_set_again():
    unset = 'gun.a = { unset = ["dice", "tags"], sight.unset = ["far"] }'
    assert guns(BASE, unset, "gun.a.dice = 1")["a"] == {"dice": 1, "sight": {"near": 1}}


def test_unset_drops_what_a_copy_would_inherit():
    merged = guns(BASE, 'gun.b = { extends = "a", unset = ["tags", "sight"] }')
    assert merged == {"a": A, "b": {"dice": 3}}


@pytest.mark.parametrize(
    "texts",
    [
        ['gun.a = { unset = ["sight"], sight.mid = 5 }'],
        ['gun.a = { sight.mid = 5, unset = ["sight"] }'],
        ['gun.a.unset = ["sight"]', "gun.a.sight.mid = 5"],
    ],
)
@pytest.mark.parametrize("base", [BASE, BASE.replace("gun.a", "gun.z") + '\ngun.a.extends = "z"'])
def test_a_table_that_is_unset_and_set_again_starts_empty(base, texts):
    assert guns(base, *texts, "gun.a.sight.wide = 6")["a"]["sight"] == {"mid": 5, "wide": 6}


def test_a_removed_entry_is_gone_and_its_id_can_start_afresh():
    assert guns(BASE, "gun.a.remove = true") == {}
    assert guns(BASE, "gun.a.remove = true", "gun.a.dice = 1") == {"a": {"dice": 1}}


def test_remove_set_to_false_keeps_the_entry():
    assert guns(BASE, "gun.a = { remove = false, dice = 4 }") == {"a": A | {"dice": 4}}


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("gun.aa.remove = true", 'gun.aa: unknown gun "aa". Did you mean "a"?'),
        ('gun.a.remove = "true"', "gun.a.remove: expected true or false"),
        ('gun.a.unset = "dice"', "gun.a.unset: expected a list of keys"),
        ("gun.b.extends = 4", "gun.b.extends: expected the id of one gun, in quotes"),
        ('gun.a.extends = "a"', "gun.a.extends: this goes round in a circle: a -> a"),
        ("gun.dice = 4", "gun.dice: expected a table, such as [gun.my_id]"),
        ("[[gun]]", "gun: expected tables such as [gun.my_id]"),
    ],
    ids=lambda text: text[:24],
)
def test_a_mistake_in_merging_is_named(text, fault):
    assert faults(BASE, text) == [fault]


def test_a_circle_of_copies_is_spelt_out():
    found = faults('gun.a.extends = "b"\ngun.b.extends = "a"')
    assert "gun.a.extends: this goes round in a circle: a -> b -> a" in found


ADD = 'gun.a."+tags" = ["z"]'


@pytest.mark.parametrize(
    ("later", "tags"),
    [
        ([ADD, 'gun.a."+tags" = ["w"]'], "xyzw"),
        ([ADD, 'gun.a.tags = ["w"]'], "w"),
        (['gun.a = { "+tags" = ["z"], tags = ["w"] }'], "wz"),
        (['gun.a = { "+tags" = ["z"], unset = ["tags"] }'], "z"),
    ],
)
def test_a_plus_adds_to_a_list_as_it_stands(later, tags):
    assert guns(BASE, *later)["a"]["tags"] == list(tags)


def test_a_copy_adds_to_all_that_its_original_ends_up_with():
    merged = guns(BASE, 'gun.b = { extends = "a", "+tags" = ["b"] }', ADD)
    assert (merged["a"]["tags"], merged["b"]["tags"]) == (list("xyz"), list("xyzb"))


def test_each_item_is_traced_to_the_file_that_gave_it():
    merger = merger_of(BASE, ADD, 'gun.a."+tags" = ["w"]')
    merger.merged()
    found = [next(merger.sources(("gun", "a", "tags", place))) for place in (1, 2, 3)]
    assert [(each.file.stem, each.path[2:]) for each in found] == [
        ("1", ("tags", 1)),
        ("2", ("+tags", 0)),
        ("3", ("+tags", 0)),
    ]
    assert merger.clashes == []


def test_replacing_a_list_clashes_with_what_added_to_it():
    clashes = merger_of(BASE, ADD, "gun.a.tags = []").clashes
    assert [earlier.file.stem for earlier, _ in clashes] == ["1", "2"]


@pytest.mark.parametrize("text", ['gun.a."+dice" = [1]', 'gun.a."+tags" = "z"'])
def test_only_a_list_can_be_added_and_only_to_a_list(text):
    (fault,) = faults(BASE, text)
    assert "a list" in fault
