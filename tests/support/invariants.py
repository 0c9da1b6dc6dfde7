"""What must hold in a frontier battle at every decision, and bots to get there."""

from attrs import evolve

from engine.board.cells import holds
from engine.frontier import answers as an
from engine.frontier.queries import strides
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Side, Status
from engine.kernel.dice import key_from_seed
from engine.kernel.game import Game, keyed_dice
from engine.kernel.rulebook import Options
from tests.support.scene import library


def new_game(seed, steps=(), content=None, **options):
    content = content or library().content
    start = RULEBOOK.start(content, RULEBOOK.arrange(content, Options(seed, **options)))
    return Game(RULEBOOK, start, keyed_dice(key_from_seed(seed)), steps)


class StayingBot:
    """Plays at random, but never walks off the board, so that the Hostiles reach it."""

    def __init__(self, stream):
        self._stream = stream

    def choose(self, view):
        verbs = [verb for verb in view.decision.verbs() if verb.kind is not an.Leave]
        while True:
            verb = verbs.pop(self._stream.below(len(verbs)))
            if options := view.decision.options(verb):
                return self._stream.choice(options)


def check_battle(battle):
    taken = 0
    for figure in (*battle.pioneers, *battle.hostiles, *battle.props):
        assert not taken & figure.area, f"{figure.id} shares {figure.at}"
        taken |= figure.area
    for figure in (*battle.pioneers, *battle.hostiles):
        legal = strides.standable(battle.board, figure.sheet.size)
        assert figure.at in battle.board, f"{figure.id} is off the board"
        assert holds(legal, figure.at), f"{figure.id} cannot stand at {figure.at}"
    for figure in battle.figures.values():
        assert 0 <= figure.wounds <= figure.sheet.profile.health, f"{figure.id}'s Wounds"
        assert (figure.status is Status.NIXED) == (not figure.health_left), f"{figure.id}'s Wounds"
        assert 0 <= figure.moxie <= 6, f"{figure.id}'s Moxie"
        assert figure.overwatch >= 0, f"{figure.id}'s Overwatch"
    for prop in battle.props:
        assert not battle.board.ground & prop.area, f"{prop.id} is on open ground"
    bare = battle.board.where(lambda ground: ground.prop) & ~taken
    assert not bare, "terrain that has lost its prop"
    loads = [f.carrying for f in battle.figures.values() if f.carrying]
    carried = [f.id for f in battle.figures.values() if f.status is Status.CARRIED]
    assert sorted(loads) == sorted(carried), "the loads"
    regulars = [f for f in battle.figures.values() if f.sheet.part == "regular"]
    reserves = [f.id for f in regulars if f.side is Side.HOSTILE and not f.on_board]
    assert sorted(battle.hideout) == sorted(reserves), "the Hideout"
    assert min(battle.frak) >= 0, "FRAK"
    assert all(activation.actions >= 0 for activation in battle.activations), "Action Points"
    assert battle.round <= battle.last_round, "the Round limit"


def check_decision(decision, stream, samples=3):
    """It has a legal answer, and a sample of what it offers is accepted."""
    assert next(decision.answers(), None) is not None, f"{decision} has no legal answer"
    for _ in range(samples):
        if options := decision.options(stream.choice(decision.verbs())):
            answer = stream.choice(options)
            assert decision.refusal(answer) is None, f"{answer}: {decision.refusal(answer)}"


def check_nothing_is_stale(battle):
    """What the state has kept from earlier is what it would work out afresh."""
    for kept in (battle, *battle.figures.values()):
        afresh = evolve(kept)
        assert vars(kept) == {name: getattr(afresh, name) for name in vars(kept)}
