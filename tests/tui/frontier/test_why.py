import ast
import random
from pathlib import Path

import pytest
import tomli

from engine.board.cells import Cell
from engine.frontier import answers as an
from engine.frontier import events as ev
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Grenade, Phase
from engine.kernel.events import Answered, Roll, Source
from engine.kernel.playout import play_out, seated
from tests.support.invariants import StayingBot, new_game
from tests.support.scene import Scene, hostile, library, pioneer, rolls
from tui.frontier.why.citations import CORE, quoted
from tui.frontier.why.steps import why
from tui.toolkit import text

ROOT = Path(__file__).parents[3]
ENGINE = ROOT / "engine" / "frontier"
THEME = ROOT / "content" / "builtin" / "themes" / "dark.toml"
STAND_INS = tomli.loads(THEME.read_text("utf-8"))["theme"]["dark"]["ascii"]
ADVENTURES = list(library().content.adventure)

GUARD = """
[hostile.guard]
name = "Guard"
type = "humanoid"
category = "borderlands"
letter = "g"
colour = "#808080"
per_player = 1
priority = ["most_moxie", "nearest"]
profile = { aim = 7 }
weapons.gun = { name = "Gun", dice = 2, max_range = 12 }
engaged = { name = "Cringe", text = "do nothing", instructions = [] }
provoked = { name = "Glare", text = "do nothing", instructions = [] }

[hostile.guard.orders.hold]
name = "Hold"
text = "stand and shoot"
on = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
instructions = [
  { if = [{ test = "brawling" }], effects = [{ do = "retreat" }] },
  { if = [{ test = "sees", side = "pioneer" }], effects = [{ do = "attack", with = "gun" }] },
  { otherwise = true, effects = [{ do = "approach" }] },
]
"""


def story_of(game):
    state, story = game.start, []
    for event in game.history.events:
        story.append((state, event))
        state = RULEBOOK.apply(state, event)
    return story


def explained(story, start=0, end=None):
    earlier = [event for _, event in story[max(0, start - 100) : start]]
    return why(story[start:end], earlier)


def page(scene, purpose=None):
    """All that happened in a scene, or only its roll for one purpose."""
    story = story_of(scene.game)
    if purpose is None:
        return "\n".join(map(text.plain, explained(story)))
    at = next(n for n, (_, e) in enumerate(story) if isinstance(e, Roll) and e.purpose == purpose)
    return "\n".join(map(text.plain, explained(story, at, at + 1)))


@pytest.fixture
def worked_attack():
    """The example in the manual."""
    scene = Scene("A.....@b", A=pioneer("revolver", aim=8), b=hostile(agility=5, health=2))
    scene.play(an.Attack("A", "revolver", "b"), rolls("aim", 2, 4, 11), rolls("dodge", 5, 9))
    return scene


def test_an_attack_shows_its_odds_dice_and_sums(worked_attack):
    said = page(worked_attack)

    assert "hit 96% (26/27)" in said
    assert "wound 37% · Nix 7%\n" in said
    assert "║ 2  ║ ║ 4  ║ │ 11 │  2 of 3 passed" in said
    assert "╚pass╝ ╚pass╝ └fail┘" in said
    assert "8 or less: 67% (2/3) a die" in said
    assert "2 Hits, none dodged → 2 Damage, less 1 (heavy cover +2, piercing -1) → 1 Wound" in said
    assert "takes 1 Wound from Revolver, leaving 1 Health" in said


def test_an_attack_names_what_gave_it_more_dice_and_its_target_cover():
    scene = Scene("A.....@b", A=pioneer("revolver", abilities=["blood_up"], wounds=1))
    scene.play(an.Attack("A", "revolver", "b"), rolls("aim", *[12] * 5))

    said = page(scene, "aim")

    assert "Dice: 3 for the weapon, Blood Up +2" in said
    assert "+2 attack dice while wounded." in said
    assert "heavy cover from rock" in said


def test_a_blast_names_the_cover_on_its_own_side():
    grenades = (Grenade("A", "frag_grenade", Cell(5, 0)),)
    moment = {"phase": Phase.END, "grenades": grenades}
    scene = Scene("A.....%b=", A=pioneer("frag_grenade"), battle=moment)
    scene.play(rolls("dodge", 1, 1, 1, 1))

    assert "light cover from bush" in page(scene, "dodge")


def test_the_essentials_of_an_attack_fit_one_small_screen(worked_attack):
    lines = explained(story_of(worked_attack.game))
    rows = [text.plain(row) for each in lines for row in text.hanging(each, 76)]

    assert next(n for n, row in enumerate(rows) if "The rules" in row) <= 21


def test_each_rule_is_quoted_once_and_without_its_keys(worked_attack):
    said = page(worked_attack)

    assert said.count("Heavy Cover +2. Only the best counts.") == 1
    assert said.count("A die passes if it shows the target number or less.") == 1
    assert "Piercing takes X off Armor" in said
    assert text.plain(quoted(CORE["rally"])[0]) == "Pay 1 Moxie to heal 1 Wound."


def test_a_dodge_alone_recalls_the_attack_and_the_die_that_cut_it(worked_attack):
    said = page(worked_attack, "dodge")

    assert "A fires at Dummy b with Revolver" in said
    assert "Agility 5, cut to 4 by the highest Hit" in said
    assert "4 or less: 33% (1/3) a die" in said
    assert "Result" not in said


def test_a_target_number_is_built_up_and_a_moxie_die_is_marked():
    scene = Scene("A.............b", A=pioneer("revolver", aim=2, moxie=1))
    scene.play(an.Attack("A", "revolver", "b", moxie=1), rolls("aim", 7, 12), rolls("dodge", 1))

    said = page(scene, "aim")

    assert "Aim 2, long range -3, clear sight +1, makes 0, kept within 1 to 11 → 1" in said
    assert "║ 1* ║" in said
    assert "* set to 1 by Moxie" in said
    assert "Too near or too far is -3" in said


def test_a_hostiles_roll_shows_the_order_and_the_condition_that_fired():
    scene = Scene("A....b", toml=GUARD, b=hostile("guard"), initiative={"guard": 3, "@0": 9})
    scene.play(rolls("aim", 11, 12))

    said = page(scene, "aim")

    assert "Guard b's Order: Hold, stand and shoot." in said
    assert "Its initiative die is [3]." in said
    assert "× no  If it is Brawling: retreat." in said
    assert "√ yes If it sees a Pioneer: attack with Gun." in said
    assert "·     Otherwise: approach." in said
    assert "Target Priority: whoever has most Moxie, else the nearest." in said


def test_a_reroll_counts_the_dice_that_were_kept():
    scene = Scene("A....b", A=pioneer("revolver"), b=hostile(health=1), frak=1)
    scene.play(
        an.Attack("A", "revolver", "b"),
        rolls("aim", 6, 6, 12),
        rolls("dodge", 1, 3),
        an.Spend(frak=True),
        rolls("frak", 9),
    )

    said = page(scene, "frak")

    assert "must reroll: Agility 5" in said
    assert "1 of 2 passed" in said
    assert "kept [1]" in said


@pytest.mark.parametrize(
    ("source", "giver"),
    [
        (Source.PERSON, "a person"),
        (Source.STANDING_ORDER, "a standing order"),
        (Source.BOT, "the bot"),
    ],
)
def test_an_answer_says_who_gave_it(source, giver):
    lines = why([(Scene("A.b").battle, Answered(0, source, an.Spend(True, 2)))], [])

    assert f"{giver} chose to spend FRAK and 2 Moxie" in text.plain(lines[0])


@pytest.mark.parametrize("name", CORE)
def test_every_passage_is_in_the_manual(name):
    assert quoted(CORE[name])


def test_every_core_modifier_and_purpose_of_a_roll_has_a_passage():
    callers = {"Modifier", "roll", "roll_d12", "reroll", "pick", "passes", "face_of"}
    named = {
        argument.value
        for folder in ("rules", "queries", "decisions")
        for file in (ENGINE / folder).rglob("*.py")
        for call in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(call, ast.Call) and ast.unparse(call.func).split(".")[-1] in callers
        for argument in call.args
        if isinstance(argument, ast.Constant) and isinstance(argument.value, str)
    }

    assert {"clear_sight", "dodge", "bystander"} <= named
    # A roll for "chance" is ruled by the text of the ability that made it.
    assert named - CORE.keys() == {"", "chance"}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.soak
def test_every_event_of_a_battle_is_explained_alone_and_in_runs(seed):
    adventure = ADVENTURES[seed % len(ADVENTURES)]
    game = new_game(seed, adventure=adventure, rep=seed * 17 % 101, players=1 + seed % 2)
    for _ in play_out(game, seated(StayingBot, bytes([seed]))):
        pass
    story, lengths = story_of(game), random.Random(seed)

    for start, (_, event) in enumerate(story):
        assert "Nothing has happened" not in text.plain(explained(story, start, start + 1)[0])
        if start % 10 == 0 or isinstance(event, ev.HostileActivated):
            for said in map(text.plain, explained(story, start, start + lengths.randint(2, 40))):
                assert all(letter.isascii() or letter in STAND_INS for letter in said), said
                assert len(said) <= 76 or not set(said) & set("│║"), said
