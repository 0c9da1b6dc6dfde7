"""Campaigns played in a moment, with battles whose results are made up.

To look at one in a terminal: `python -m tests.support.trail HOME PHASE [JOBS] [SEED] [PLAYERS]`
saves a campaign that waits at that phase, after so many jobs, for Continue to find.
"""

import sys
from fractions import Fraction
from functools import cache
from pathlib import Path

from attrs import evolve

from content import packs
from engine.frontier.campaign import answers as an
from engine.frontier.campaign.homestead import HOMESTEAD
from engine.frontier.campaign.reports import Deeds, Fall, Luck, Result, Shot
from engine.frontier.campaign.state import Phase
from engine.frontier.campaign.tactician import CampaignTactician
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Outcome
from engine.kernel.campaign import CampaignOptions
from engine.kernel.dice import Stream, key_from_seed
from engine.kernel.game import Game, keyed_dice
from saves.games import records
from saves.games.records import Record
from saves.home import CAMPAIGN_FILE, Home, unused
from tests.support.player import Player
from tui.menus.launch import resume


@cache
def library():
    return packs.load(RULEBOOK)


def changed(kind, name, content=None, **changes):
    """The content with one entry altered."""
    content = content or library().content
    entries = getattr(content, kind)
    return evolve(content, **{kind: {**entries, name: evolve(entries[name], **changes)}})


class Trail:
    """A campaign in memory. `options` are those of `CampaignOptions`; all is unlocked.

    It rides the Short Trail, unless another is given.
    """

    def __init__(self, seed=1, content=None, **options):
        loaded = evolve(library(), content=content or library().content)
        options = CampaignOptions(seed, **{"earlier": None, "length": "short"} | options)
        setup = HOMESTEAD.arrange(loaded.content, options)
        self.record = Record.new(RULEBOOK, loaded, seed, setup, game="campaign")
        self.fates = []
        """Faces for the next rolls of any d12. A save with such dice opens, but fails `verify`."""
        self._dice = keyed_dice(self.record.key)
        self._stream = Stream(key_from_seed(seed), "made up")
        self.game = Game(HOMESTEAD, self.record.start(), self._throw)
        self.steps = [self.game.begin()]

    def _throw(self, throw, thrown):
        scripted = (
            self.fates and throw.sides == 12 and (throw.target_number or throw.purpose == "fate")
        )
        return [self.fates.pop(0)] if scripted else self._dice(throw, thrown)

    @property
    def run(self):
        return self.game.state

    @property
    def decision(self):
        return self.game.decision

    def answer(self, *answers):
        """Gives the events that followed."""
        steps = [self.game.answer(self.decision.seat, answer) for answer in answers]
        self.steps += steps
        return [event for step in steps for event in step.events]

    def riders(self):
        return [each.id for seat in self.run.seats for each in self.run.riders(seat)]

    def fight(self, won=True, fallen=(), fates=(), nixes=1, used=None, outlaw=None, aided=False):
        """Ride to the next battle, and report it. `fates` are the Reckoning's d12s, in order."""
        self.until(Phase.RIDING)
        self.fates = list(fates)
        foe = self.run.content.hostile[self.run.job.groups[0]]
        fall = Fall(2, 3, foe.name, next((arm.name for arm in foe.weapons.values()), ""))
        riders, stream = self.riders(), self._stream
        result = Result(
            outcome=Outcome(won, "goal" if won else "out_of_time"),
            stage=2,
            rounds=stream.between(7, 11),
            deeds=tuple(
                Deeds(n, nixes, 2 * nixes, fall if n in fallen else None, (used or {}).get(n, {}))
                for n in riders
            ),
            best_shot=Shot(
                stream.choice(riders), foe.name, "Revolver", Fraction(1, 3 + stream.below(9))
            ),
            ours=Luck(200, stream.between(95, 120), Fraction(108)),
            theirs=Luck(150, stream.between(60, 80), Fraction(70)),
            outlaw=outlaw or ("escaped" if self.run.invaded else "absent"),
            aided=aided,
        )
        return self.answer(an.Report(result))

    def until(self, phase, jobs=0, bot=None):
        """Let a bot play until the run waits at a phase with so many jobs done, or is over.

        Five battles in six are won, and about two Pioneers fall in each.
        """
        bot, stream = bot or CampaignTactician(self._stream), self._stream
        while self.decision and not (self.run.phase == phase and len(self.run.chapters) >= jobs):
            if self.run.phase is Phase.RIDING:
                fallen = [each for each in self.riders() if stream.below(4) == 0]
                caught = "nixed" if self.run.invaded and stream.below(3) == 0 else None
                self.fight(stream.below(6) > 0, fallen, nixes=stream.below(5), outlaw=caught)
            else:
                self.answer(bot.choose(self.game.view(self.decision.seat)))
        return self

    def save(self, folder):
        """Write it under a `POSSE_HOME`, and give the path of its file."""
        path = unused(Home.under(folder).campaigns / "made-up") / CAMPAIGN_FILE
        records.write(path, evolve(self.record, steps=self.steps))
        return path

    def player(self, folder, **settings):
        """A `Player` in front of it. `player.journey.state` is the run from then on."""
        player = Player(folder, **settings)
        resume(player.shell, self.save(folder))
        return player


if __name__ == "__main__":
    home, phase, *numbers = sys.argv[1:]
    jobs, seed, players = [*map(int, numbers), *(0, 1, 1)[len(numbers) :]]
    trail = Trail(seed, players=players, length="long").until(Phase(phase), jobs)
    print(trail.save(Path(home)), trail.run.phase)


def leaderless():
    """Two Posses, of which one must give a dead Marshal's badge to a Deputy."""
    trail = Trail(1, players=2, length="long")
    for _ in range(2):
        trail.fight(fallen=(1,), fates=(12,))
    trail.answer(an.Onward())
    return trail
