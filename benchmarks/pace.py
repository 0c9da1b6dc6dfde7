"""How many keys, questions and scrolls a battle takes, and how soon the shooting starts.

    python -m benchmarks.pace [--games N] [--seed N] [--sundown]

A scripted player makes the tactician's choices through the real keys, on the default standing
orders, and each adventure is played in turn. Every key counts, those of deployment and of warnings
too. Animations are off, so none is spent on skipping one.

With `--sundown` it rides that trail instead, until it has played so many ordinary fights. The
tactician makes the choices between fights, which are not counted.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count, cycle, islice
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from attrs import Factory, define

from benchmarks.typist import Typist
from content import themes
from engine.frontier import answers as an
from engine.frontier import events as ev
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.campaign import CampaignOptions
from engine.kernel.decisions import Answer, Question
from engine.kernel.dice import Stream
from engine.kernel.events import Answered, Roll, Source
from engine.kernel.game import Game, keyed_dice
from engine.kernel.rulebook import Options
from saves.home import Home
from saves.player.settings import Settings
from tui.battle.page import BattlePage
from tui.campaign.controller import CampaignController
from tui.menus import launch
from tui.toolkit.keys import CURSOR
from tui.toolkit.shell import Shell, Size, Terminal

SIZE = Size(80, 24)


@define
class Tally:
    keys: Counter[str] = Factory(Counter)
    """By the kind of answer that they gave."""
    attacks: list[int] = Factory(list)
    """The keys for each attack on one target with no Moxie, picking the attacker included."""
    contacts: list[int] = Factory(list)
    """The Round of each battle's first attack, by either side."""
    rounds: int = 0
    questions: int = 0
    arrows: int = 0
    jumps: int = 0
    """The keys after which the window showed another part of the board."""


def _in_mind(page: BattlePage) -> list[Answer]:
    """The tactician's choice, and the Moves and the action that it has in mind after a Move."""
    game, bot = page.in_play.game, RULEBOOK.bots()["tactician"](Stream(b"", "bot"))
    answers = [first := bot.choose(page.in_play.view())]
    if isinstance(first, an.Move) and getattr(game.decision, "may_pass", False):
        # It thinks ahead on other dice, and only as far as the first roll.
        daydream = Game(RULEBOOK, game.state, keyed_dice(b"other"))
        daydream.begin()
        while not any(isinstance(e, Roll) for e in daydream.answer(0, answers[-1]).events):
            then = daydream.decision and daydream.state.activation and bot.choose(daydream.view(0))
            if (
                not isinstance(then, an.Move | an.Attack | an.Interact)
                or then.figure != first.figure
            ):
                break
            answers.append(then)
            if not isinstance(then, an.Move):
                break
    return answers


def _battle_page(shell: Shell) -> BattlePage | None:
    return next((each for each in shell.pages if isinstance(each, BattlePage)), None)


def play(shell: Shell, options: Options, tally: Tally) -> None:
    launch.begin_battle(shell, RULEBOOK, options)
    page = _battle_page(shell)
    assert page is not None
    _fight(shell, page, options.seed, tally)


def sundown_fights(shell: Shell, seed: int) -> Iterator[Tally]:
    """A tally for each ordinary fight of one run."""
    launch.begin_campaign(shell, RULEBOOK, CampaignOptions(seed, length="sundown"))
    run = next(each for each in shell.pages if isinstance(each, CampaignController))
    bot = RULEBOOK.campaign().bots()["tactician"](Stream(b"", "bot"))
    while run.decision:
        if page := _battle_page(shell):
            adventure, tally = page.in_play.game.state.adventure, Tally()
            _fight(shell, page, seed, tally)
            if "sundown_fight" in adventure.tags:
                print(f"{adventure.name:30}{tally.rounds:2} Rounds {tally.keys.total():4} keys")
                yield tally
        elif refusal := run.answer(bot.choose(run.run.game.view(run.decision.seat))):
            raise RuntimeError(f"seed {seed}: {refusal}")
    run.leave()


def _fight(shell: Shell, page: BattlePage, seed: int, tally: Tally) -> None:
    game = page.in_play.game
    shell.draw(SIZE)
    while game.decision:
        tally.questions += isinstance(game.decision, Question)
        keys, meant = Typist(shell, page).cheapest(_in_mind(page))
        played = len(game.history.events)
        for key in keys:
            in_view = page.in_view
            shell.press(key, SIZE)
            shell.draw(SIZE)
            tally.jumps += page.in_view != in_view
        answered = (e for e in game.history.events[played:] if isinstance(e, Answered))
        if next((e.answer for e in answered if e.source is Source.PERSON), None) != meant:
            raise RuntimeError(f"seed {seed}: the keys {keys} did not give {meant}")
        tally.keys[meant.tag] += len(keys)
        tally.arrows += sum(key in CURSOR for key in keys)
        if isinstance(meant, an.Attack) and not (meant.moxie or meant.second):
            tally.attacks.append(len(keys))
    rounds, contact = 0, 0
    for event in game.history.events:
        rounds += isinstance(event, ev.RoundBegun)
        if isinstance(event, ev.Attacked | ev.Launched):
            contact = contact or max(rounds, 1)
    tally.rounds += rounds
    tally.contacts.append(contact or rounds + 1)
    shell.close(page)


def _meets(figures: dict[str, tuple[float, int]]) -> bool:
    """Print each figure beside its target. Return whether all are met."""
    for name, (figure, target) in figures.items():
        print(
            f"{name:38}{figure:6.1f}   {target} or less: {'met' if figure <= target else 'missed'}"
        )
    return all(figure <= target for figure, target in figures.values())


def report_sundown(fights: list[Tally]) -> bool:
    """Whether both targets are met."""
    keys = sum((fight.keys for fight in fights), Counter[str]())
    shares = (f"{kind} {total / len(fights):.1f}" for kind, total in keys.most_common())
    print("keys a fight, by answer:", ", ".join(shares))
    return _meets(
        {
            "Rounds in a fight, median": (median(fight.rounds for fight in fights), 4),
            "keys in a fight, median": (median(fight.keys.total() for fight in fights), 100),
        }
    )


def report(tally: Tally) -> bool:
    """Whether every target is met."""
    figures = {
        "keys for an ordinary attack, mean": (mean(tally.attacks), 3),
        "keys a Round, mean": (tally.keys.total() / tally.rounds, 60),
        "out-of-turn questions a Round, mean": (tally.questions / tally.rounds, 3),
        "Round of first contact, latest": (max(tally.contacts), 2),
    }
    print(f"{len(tally.contacts)} battles, {tally.rounds} Rounds, {len(tally.attacks)} attacks")
    met = _meets(figures)
    print(f"attacks in 3 keys or fewer: {mean(keys <= 3 for keys in tally.attacks):.0%}")
    print(f"keys that move the cursor: {tally.arrows / tally.keys.total():.0%}")
    print(f"jumps of the window: {tally.jumps} in {tally.keys.total()} keys")
    print("Round of first contact:", *tally.contacts)
    shares = (f"{kind} {keys / tally.rounds:.1f}" for kind, keys in tally.keys.most_common())
    print("keys a Round, by answer:", ", ".join(shares))
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=12)
    parser.add_argument("--seed", type=int, default=1, help="the first game's")
    parser.add_argument("--sundown", action="store_true", help="count its ordinary fights")
    arguments, tally = parser.parse_args(), Tally()
    if arguments.games < 1:
        parser.error("--games must be 1 or more")
    with TemporaryDirectory() as home:
        shell = Shell(Home.under(Path(home)), Settings(speed="instant"), themes.load(), Terminal())
        if arguments.sundown:
            fights = (
                each for seed in count(arguments.seed) for each in sundown_fights(shell, seed)
            )
            return int(not report_sundown(list(islice(fights, arguments.games))))
        adventures = cycle(shell.library(RULEBOOK).content.adventure)
        for seed in range(arguments.seed, arguments.seed + arguments.games):
            play(shell, Options(seed, adventure=next(adventures)), tally)
    return int(not report(tally))


if __name__ == "__main__":
    sys.exit(main())
