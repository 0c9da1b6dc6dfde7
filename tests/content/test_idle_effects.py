import pytest

from engine.frontier.definitions import idle
from engine.frontier.trials import too_few_to_nix
from tests.support import disk
from tests.support.checking import findings

ORDER = "hostile.claim_jumper.engaged.instructions = [{{ effects = [{}] }}]"
ABILITY = 'ability.odd = {{ name = "Odd", when = "round_end", effects = [{}] }}\n'
DEPUTY = 'deputy.kid = { name = "Kid", abilities = ["odd"] }\n'
HOSTILE = 'hostile.claim_jumper.abilities = ["odd"]\n'
MOXIE, SPAWN = '{ do = "gain_moxie" }', '{ do = "spawn", name = "Imp" }'
EACH = '{{ do = "for_each", side = "{}", effects = [{{ do = "lose_moxie", who = "target" }}] }}'


def test_the_built_in_pack_has_no_idle_effect_and_enough_to_nix():
    content = disk.built_in().content
    assert [*idle.problems(content), *too_few_to_nix(content)] == []


@pytest.mark.parametrize(
    ("mod", "fault"),
    [
        (ORDER.format('{ do = "take_move" }'), 'for a Hostile. Use "approach", "blitz" or'),
        (ORDER.format(f'{{ do = "chance", at_most = 3, effects = [{MOXIE}] }}'), 'who = "target"?'),
        (ORDER.format(EACH.format("friend")), '"lose_moxie" does nothing for a Hostile'),
        (ABILITY.format(SPAWN) + DEPUTY, '"spawn" does nothing for a Pioneer'),
        (ABILITY.format(MOXIE) + DEPUTY + HOSTILE, 'abilities[1]: "odd" is of no use here'),
        (ABILITY.format('{ do = "heal" }') + 'setting.desert.abilities = ["odd"]', 'no "self"'),
        (ABILITY.format('{ do = "activate" }').replace("round_end", "used"), 'who = "target"?'),
        (f"weapon.revolver.triggers = [{{ at_most = 1, effects = [{SPAWN}] }}]", 'Use "recruit"'),
    ],
)
def test_an_effect_that_can_do_nothing_is_reported(tmp_path, mod, fault):
    (found,) = findings(tmp_path, mod)
    assert fault in found


def test_a_shared_ability_may_have_a_part_for_each_owner(tmp_path):
    shared = ABILITY.format(f"{MOXIE}, {SPAWN}") + DEPUTY + HOSTILE
    assert findings(tmp_path, shared + ORDER.format(EACH.format("enemy"))) == []
