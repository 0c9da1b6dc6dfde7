from collections import Counter

from engine.kernel.dice import Stream, face, key_from_seed
from engine.kernel.game import keyed_dice
from engine.kernel.rules import Throw

KEY = key_from_seed(1)


def test_a_seed_gives_the_dice_that_it_always_has():
    assert KEY.hex() == "e45e53d765e969a0d743e06d5bebdf44"
    assert [face(KEY, "play", count, 12) for count in range(12)] == [
        5,
        4,
        4,
        10,
        6,
        8,
        8,
        8,
        9,
        1,
        9,
        12,
    ]


def test_every_face_comes_up_about_as_often():
    counts = Counter(face(KEY, "play", count, 12) for count in range(12_000))

    assert sorted(counts) == list(range(1, 13))
    assert all(900 < count < 1100 for count in counts.values())


def test_low_faces_are_not_favoured_when_the_sides_do_not_divide_the_hash():
    # Taking the remainder alone would put half of these in the lowest third.
    third = 1 << 62

    low = sum(face(KEY, "play", count, 3 * third) <= third for count in range(3_000))

    assert 900 < low < 1100


def test_each_key_and_stream_has_dice_of_its_own():
    sources = [(KEY, "play"), (KEY, "map/1"), (KEY, "bot/0"), (key_from_seed(2), "play")]

    runs = {tuple(face(*source, count, 12) for count in range(20)) for source in sources}

    assert len(runs) == len(sources)


def test_dice_are_the_same_thrown_together_or_one_by_one():
    dice = keyed_dice(KEY)

    singly = [dice(Throw(1, 12, "aim"), thrown)[0] for thrown in (5, 6, 7)]

    assert dice(Throw(3, 12, "dodge"), 5) == singly


def test_a_range_includes_both_its_ends():
    stream = Stream(KEY, "test")

    assert {stream.between(2, 4) for _ in range(60)} == {2, 3, 4}


def test_a_weighted_draw_follows_the_weights():
    stream = Stream(KEY, "test")

    counts = Counter(stream.weighted("abc", [1, 0, 3]) for _ in range(2_000))

    assert counts["b"] == 0
    assert 430 < counts["a"] < 570


def test_a_shuffle_can_give_every_order():
    stream = Stream(KEY, "test")

    orders = {"".join(stream.shuffled("abc")) for _ in range(100)}

    assert orders == {"abc", "acb", "bac", "bca", "cab", "cba"}
