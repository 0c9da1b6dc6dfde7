"""Mistakes with the words of attacks."""

import pytest

from tests.support.checking import findings
from tests.support.combat import ability

MOXIE = 'effects = [{ do = "gain_moxie" }]'
HIT = 'effects = [{ do = "hit", who = "target", weapon = "revolver" }]'


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        (f'when = "die_shows", {MOXIE}', '"die_shows" needs faces'),
        (f'when = "hits", faces = [12], {MOXIE}', 'this needs when = "die_shows"'),
        (f'when = "strays", {HIT}', "can set itself off for ever"),
        (f'when = "round_end", if = [{{ test = "attack" }}], {MOXIE}', "an attack"),
    ],
)
def test_a_mistake_is_named(tmp_path, keys, fault):
    kid = 'deputy.kid = { name = "Kid", abilities = ["odd"] }\n'
    toml = kid + ability("odd", keys)
    assert fault in "".join(findings(tmp_path, toml))
