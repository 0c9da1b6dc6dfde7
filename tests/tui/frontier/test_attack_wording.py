"""Previews, the log and Why? credit the abilities that change an attack."""

from engine.frontier.answers import Attack, Lob
from engine.frontier.rulebook import RULEBOOK
from tests.support.combat import ability, armed
from tests.support.scene import pioneer, rolls
from tui.frontier.log import BattleLog
from tui.frontier.previews import Previews
from tui.frontier.why.steps import why
from tui.toolkit.text import plain

GUN = "max_range = 6, dice = 2"
SHOOT = Attack("A", "arm", "b")
ABILITIES = {
    "seeker": 'when = "always", effects = [{ do = "grant", trait = "seeking_strays" }]',
    "fuse": 'when = "always", effects = [{ do = "grant", trait = "short_fuse" }]',
    "hot": 'when = "always", effects = [{ do = "boost", stat = "lethal", by = 1 }]',
    "spare": 'when = "always", effects = [{ do = "boost", stat = "uses", by = 1 }]',
    "penny": 'when = "die_shows", faces = [12], effects = [{ do = "gain_moxie" }]',
    "nerve": 'when = "attack_rolled", effects = [{ do = "gain_moxie" }]',
}


def scene_with(drawing, *names, arm=GUN):
    toml = "".join(ability(name, f'text = "Of {name}.", {ABILITIES[name]}') for name in names)
    return armed(drawing, arm, toml=toml, A=pioneer("arm", abilities=names))


def story(scene, *script):
    battle, pairs = scene.battle, []
    for event in scene.play(*script):
        pairs.append((battle, event))
        battle = RULEBOOK.apply(battle, event)
    return pairs


def logged(pairs):
    log = BattleLog()
    for battle, event in pairs:
        log.tell(battle, event)
    return words(log.lines)


def words(lines):
    return "\n".join(map(plain, lines))


def test_a_preview_gives_the_odds_of_a_steered_stray_and_of_a_face():
    scene = scene_with("A.B.b\n.....\n....c", "seeker", "penny", "hot")
    plan = Previews(scene.battle, scene["A"], True, True).attack(SHOOT)
    assert "c (seeker)" in words(plan.lines)
    assert "penny on 12 16%" in words(plan.lines)
    assert "Lethal 2: hot +1" in words(plan.lines)
    assert not plan.warning


def test_the_log_and_why_credit_a_steered_stray_and_its_damage():
    scene = scene_with("A.B.b\n.....\n....c", "seeker", "hot")
    pairs = story(scene, SHOOT, rolls("aim", 12, 12), rolls("dodge", 1, 12))
    assert "seeker: a stray shot hits" in logged(pairs)
    assert "damage: hot +1" in logged(pairs)
    explained = words(why(pairs, []))
    assert "2 Hits, 1 dodged → 2 Damage at Lethal 2" in explained
    assert "Of seeker." in explained


def test_a_grenade_with_a_short_fuse_and_a_spare_use_says_so():
    bomb = 'max_range = 6, dice = 1, blast = 1, pattern = "grenade", limit = 1'
    scene = scene_with("A...b", "fuse", "spare", arm=bomb)
    plan = Previews(scene.battle, scene["A"], True, True).launch("arm", scene["b"].at, 0)
    assert "at once (fuse)" in words(plan.lines)
    log = logged(story(scene, Lob("A", "arm", scene["b"].at), rolls("aim", 1), rolls("dodge", 1)))
    assert "has a spare arm (spare)." in log
    assert "Kaboom! arm at 4,0 (fuse)." in log


def test_a_dodge_after_an_interruption_is_not_said_to_pass():
    pairs = story(scene_with("A..b", "nerve"), SHOOT, rolls("aim", 4, 5), rolls("dodge", 1, 12))
    (dodge,) = [each for each in logged(pairs).splitlines() if "Dodge" in each]
    assert "tries to Dodge at 5" in dodge
    assert dodge.endswith("1 damage")
