"""A battle that uses the rarer effects is saved, and resumed in the middle of an action."""

from attrs import evolve

from engine.frontier import events as ev
from engine.frontier.answers import Pass
from engine.frontier.definitions.sheets import Marshal, Posse
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Setup
from engine.kernel.game import Game, keyed_dice
from saves.games import records
from tests.support.drills import LOOT, ability, adventure, brute, stage, terrain
from tests.support.invariants import check_battle
from tests.support.scene import content_with, library

ZONE = "{ x = 20, y = 9, width = 3, height = 3 }"
EACH = '{{ do = "for_each", side = "{}", pick = 1, effects = [{}] }}'.format
STUNT = ability(
    "stunt",
    "round_start",
    '{ do = "lay", terrain = "crate" }',
    '{ do = "pick_up" }',
    '{ do = "lay", terrain = "crate" }',
    EACH("prop", '{ do = "activate", who = "target", vanishes = true }'),
    '{ do = "lay", terrain = "smoke", radius = 2 }',
    '{ do = "recruit", familiar = "cow" }',
    '{ do = "change_frak", by = 1 }',
    '{ do = "grant", trait = "steadfast" }',
    EACH("hostile", '{ do = "spawn", who = "target", name = "Grub" }'),
    '{ do = "shell", weapon = "bomb", scatter = 2 }',
    '{ do = "take_action" }',
    '{ do = "wound", amount = 2 }',
)
PACK = (
    '[familiar.cow]\nname = "Cow"\nward = true\n[perk.stunt]\nname = "S"\nabilities = ["stunt"]\n'
    '[weapon.bomb]\nname = "B"\nmax_range = 9\npattern = "grenade"\nblast = 1\n'
    "dice = 1\ndelay = 1\n"
    + terrain("smoke", "fades = true")
    + adventure(stage(more=f'quarry = [{{ name = "Boss", zone = {ZONE}, size = 2 }}]'))
    + brute()
    + LOOT
    + STUNT
)


def test_a_save_made_inside_a_granted_action_plays_on_as_the_game_would_have(tmp_path):
    posse = Posse(name="P", marshal=Marshal(name="M", training=(), perks=("stunt",)), deputies=())
    setup = Setup(seed=1, adventure="scene", setting="scene", posses=(posse,), groups=("brute",))
    packs = evolve(library(), content=content_with(PACK))
    record = records.Record.new(RULEBOOK, packs, 1, setup)
    game = Game(RULEBOOK, record.start(), keyed_dice(record.key))
    steps = [game.begin(), game.answer(0, Pass())]
    assert game.state.activation.kind == "granted"

    records.write(tmp_path / "save", evolve(record, steps=steps))
    saved = records.read(tmp_path / "save")
    resumed = Game(RULEBOOK, saved.start(), keyed_dice(saved.key), saved.steps)

    assert resumed.begin() is None
    assert resumed.state == game.state
    ending = next(game.decision.answers())
    steps.append(game.answer(0, ending))
    assert resumed.answer(0, ending) == steps[-1]
    check_battle(resumed.state)

    records.write(tmp_path / "save", evolve(record, steps=steps))
    events = records.read(tmp_path / "save").events()
    assert events == game.history.events
    assert {ev.PickedUp, ev.Dropped, ev.Removed, ev.FrakChanged} <= set(map(type, events))
