from attrs import evolve

from engine.salvage.rulebook import RULEBOOK
from tests.engine.salvage.staging import content


def test_a_row_that_no_other_gear_shares_is_warned_of():
    slip = evolve(content().gear["light_fragmentation_armour"], row="fragmentation_armor")
    modded = evolve(content(), gear={**content().gear, "plates": slip})

    assert [each.path for each in RULEBOOK.cautions(modded, set())] == [("gear", "plates", "row")]
