"""Replays to watch, and reviews that are planted so that no search need be run."""

from collections import deque

from engine.kernel.dice import Stream
from engine.kernel.events import Roll
from engine.kernel.review.findings import Findings, Fortune, Mistake
from engine.kernel.review.rerun import Rerun
from saves.games import records
from saves.games.reviews import StoredReview
from tests.support.player import Player
from tui.menus import registry
from tui.menus.launch import open_replay
from tui.replay.tape import Tape


def watching(folder, save, *arguments, **settings):
    player = Player(folder, *arguments, **settings)
    open_replay(player.shell, save)
    return player, player.shell.pages[-1]


def worked(player):
    """Let the page on top do all that it would between keys."""
    while (page := player.shell.pages[-1]).rest() is not None:
        page.work()
    return player


def played_out(session, bot="tactician"):
    """Finish a battle as a person who happens to think like a bot."""
    while decision := session.game.decision:
        session.answer(decision.seat, session.advice(bot, decision.seat))


def plant(home, save, seat=0):
    """Store a review with a falling graph, a seat's poor choice and then some bad luck."""
    record = records.read(save)
    tape = Tape(record, registry.presenter_of(record), record.events())
    rerun = Rerun(record.rules, record.start(), record.dice(), tape.events)
    deque(rerun.run(), maxlen=0)
    own = [each for each in rerun.choices if each.view.seat == seat]
    choice, better = next(
        (each, other) for each in own[len(own) // 3 :] if (other := _another(record, each))
    )
    action = next(
        each
        for each in rerun.actions
        if each.at > (choice.end + tape.end) // 2
        and any(isinstance(event, Roll) for event in tape.events[each.at : each.end])
    )
    chances = [round(0.9 - 0.8 * step / tape.steps, 2) for step in range(tape.steps - 1)]
    found = Findings(
        (*chances, float(0 in record.rules.winners(record.final_state()))),
        (Fortune(action.at, action.end, -0.11, 0.04),),
        (Mistake(choice.at, choice.end, 0.18 if seat else -0.18, choice.answers, (better,)),),
    )
    StoredReview(home, save, record).store(found)
    return found


def _another(record, choice):
    """A legal answer for a figure, but not the one that was given."""
    other = record.rules.bots()["random"](Stream(b"planted", "bot")).choose(choice.view)
    return other if other != choice.answers[0] and other.figure else None
