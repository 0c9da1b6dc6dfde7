"""Campaigns between forces, played in a moment, with battles whose results are made up."""

from attrs import evolve

from engine import rulebooks
from engine.kernel.campaign import CampaignOptions
from engine.kernel.dice import Stream
from engine.kernel.events import Source
from engine.skirmish.campaign.state import Tally
from saves.games import records
from saves.games.records import Record
from saves.home import CAMPAIGN_FILE, Home, unused
from tests.support.player import Player
from tests.support.script import Scripted
from tests.support.skirmishes import SKIRMISHES, library
from tui.menus.launch import resume

SKIRMISH_CAMPAIGNS = [each for each in SKIRMISHES if rulebooks.load(each).has_campaign]


def most_sides(rules):
    return max(each.most_sides for each in library(rules).content.scenario.values())


def _outing(crew, scored, stream):
    from engine.heroes.campaign.state import Outing

    conditions = (stream.choice(["fit", "wounded", "out_of_action"]) for _ in crew.members)
    return Outing(scored * 3, stream.below(2) * bool(crew.renown), tuple(conditions))


def _haul(crew, scored, stream):
    from engine.salvage.campaign.state import Haul, Wear

    return Haul(
        members=tuple(Wear(not stream.below(3), worn=each.worn) for each in crew.members),
        loot=tuple(stream.choice(["data", "physical"]) for _ in range(scored)),
        central=bool(scored and stream.below(2)),
        deeds={"unlock": scored, "power": stream.below(12), "rival": stream.below(6)},
    )


def _fallen(warband, scored, stream):
    from engine.weirdos.campaign.state import Outing

    return Outing(tuple(place for place in range(len(warband.weirdos)) if stream.below(2)))


def _service(group, scored, stream):
    from engine.hexwar.campaign.state import Service

    return tuple(Service(stream.below(1 + scored), not stream.below(3)) for _ in group.members)


_RESULTS = {"hexwar": _service, "weirdos": _fallen, "heroes": _outing, "salvage": _haul}


class QuickCampaign:
    """A campaign in memory. `options` are those of `CampaignOptions`."""

    def __init__(self, rules, seed=1, **options):
        rulebook, loaded = rulebooks.load(rules), library(rules)
        self.rules = rulebook.campaign()
        setup = self.rules.arrange(loaded.content, CampaignOptions(seed, **options))
        self._record = Record.new(rulebook, loaded, seed, setup, game="campaign")
        self._stream = Stream(self._record.key, "made up")
        self.game = self._record.game()
        self.steps = [self.game.begin()]

    @property
    def record(self):
        return evolve(self._record, steps=list(self.steps))

    def report(self):
        run, stream = self.game.state, self._stream
        scored = tuple(stream.below(5) for _ in run.seats)
        make = _RESULTS[self._record.rulebook.id]
        results = tuple(make(self.rules.fielded(run, n), scored[n], stream) for n in run.seats)
        tally = Tally((scored.index(max(scored)),), scored, 6)
        return self.rules.report_type(tally, results)

    def step(self, bot="tactician"):
        game, seat = self.game, self.game.decision.seat
        if self.rules.battle_due(game.state):
            self.steps.append(game.answer(seat, self.report(), Source.BATTLE))
            return
        player = self.rules.bots()[self.rules.computer(game.state, seat) or bot](self._stream)
        source = Source.BOT if self.rules.computer(game.state, seat) else Source.PERSON
        self.steps.append(game.answer(seat, player.choose(game.view(seat)), source))

    def play(self, bot="tactician"):
        """Gives each decision, before it is answered."""
        while self.game.decision:
            yield self.game.decision
            self.step(bot)

    def until(self, subject=None, games=0):
        """Play on to the first seat's first such decision after so many games, or to the end."""
        for decision in self.play():
            wanted = subject and (decision.seat, getattr(decision, "subject", "")) == (0, subject)
            if wanted and len(self.game.state.chapters) >= games:
                break
        return self

    def save(self, folder):
        path = unused(Home.under(folder).campaigns / "made-up") / CAMPAIGN_FILE
        records.write(path, self.record)
        return path

    def player(self, folder, **settings):
        player = Player(folder, **settings).title(self._record.rulebook.id)
        resume(player.shell, self.save(folder))
        return player


class _OneStage:
    """A campaign's rules, under which the game is over when the next stage begins."""

    def __init__(self, rules, stage):
        self._rules, self._stage = rules, stage

    def __getattr__(self, name):
        return getattr(self._rules, name)

    def winners(self, run):
        return None if (run.stage, run.turn) == (self._stage, 0) else frozenset()


class Staged(Scripted):
    """One stage of the first seat's, with a script in which a number is the next die."""

    def __init__(self, rules, run, stage):
        super().__init__(_OneStage(rules, stage), evolve(run, stage=stage, turn=0))

    def finish(self, *script):
        """The script must be all that the stage takes."""
        self.play(*script)
        assert self.game.decision is None, self.game.decision.subject
        return self.side

    @property
    def side(self):
        return self.game.state.sides[0]

    def _dice(self, throw, thrown):
        assert len(self._script) >= throw.dice, f"the script has nothing for {throw}"
        faces = [self._script.popleft() for _ in range(throw.dice)]
        assert all(face in range(1, throw.sides + 1) for face in faces), (faces, throw)
        return faces
