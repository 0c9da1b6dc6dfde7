import re

import pytest

from saves.games import records
from tests.support import disk
from tests.support.command_line import posse


def load_a_die(_, entries):
    roll = disk.events_in(entries, "roll")[0]
    roll["faces"][-1] = roll["faces"][-1] % roll["sides"] + 1


def complaint(path):
    outcome = posse("verify", path)
    assert outcome.status == 1
    return outcome.err


@pytest.mark.parametrize("resealed", [False, True])
@pytest.mark.parametrize("revision", [disk.FRONTIER.revision, 0])
def test_an_edited_roll_is_named_and_never_put_down_to_the_rules(battle, resealed, revision):
    number = [event.tag for event in records.read(battle).events()].index("roll") + 1
    disk.reseal(battle, lambda header, _: header.update(revision=revision))
    if resealed:
        disk.reseal(battle, load_a_die)
    else:
        text = re.sub(
            r"faces = \[(\d+)",
            lambda m: f"faces = [{int(m[1]) % 2 + 1}",
            battle.read_text(),
            count=1,
        )
        battle.write_text(text)
    said = complaint(battle)
    assert f"event {number} differs" in said
    assert "this roll has been edited" in said
    assert "rules have changed" not in said
    assert ("do not match their seal" in said) != resealed


def test_true_dice_and_another_revision_mean_that_the_rules_have_changed(battle):
    def as_older_rules_had_it(header, entries):
        header["revision"] = 0
        disk.events_in(entries, "activation_begun")[0]["actions"] += 1

    disk.reseal(battle, as_older_rules_had_it)
    said = complaint(battle)
    assert "the rules have changed" in said
    assert "edited" not in said


def test_a_campaign_is_verified_with_its_battles(campaign):
    outcome = posse("verify", campaign.parent)
    assert (outcome.status, outcome.out.count("agree with the rules")) == (0, 3)
    disk.reseal(campaign.with_name("battle-01.toml"), load_a_die)
    assert "battle-01.toml: event" in complaint(campaign)


def test_a_report_must_be_what_happened(campaign):
    def take_a_tip(_, entries):
        entries[3].notes["tipped"] = True

    disk.reseal(first := campaign.with_name("battle-01.toml"), take_a_tip)
    assert "report of this battle is not what happened" in complaint(campaign)
    disk.reseal(first, lambda _, entries: entries.pop())
    assert "which is not over" in complaint(campaign)
    first.unlink()
    assert "battle-01.toml: no such file" in complaint(campaign)
