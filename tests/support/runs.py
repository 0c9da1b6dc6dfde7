"""Finished runs on a server: lines made up for its log, and campaigns that are about to end."""

from itertools import count

from attrs import evolve

from engine.frontier.campaign.state import Phase
from saves.games import records
from saves.home import CAMPAIGN_FILE, unused
from saves.server.players import Profile, key_id
from saves.server.runs.log import logs_of
from saves.server.runs.run import Rider, Run
from tests.support.trail import Trail

_IDS = count()


def made_up(*names, won=True, rep=5, **fields):
    return Run(
        **{
            "id": f"{next(_IDS):016x}",
            "players": tuple(Rider(key_id(name), name, won) for name in names),
            "rulebook": "frontier",
            "trail": "sundown",
            "level": 0,
            "forgiving": False,
            "seed": 1,
            "daily": "",
            "ranked": bool(fields.get("daily")),
            "name": "Vega",
            "won": won,
            "ending": "homestead" if won else "routed",
            "score": (int(won), rep, -40),
            "figures": {"rep": rep, "rounds": 40},
            "rounds": 40,
            "last_fight": "dry_gulch",
            "build": {"keepsake": ("tin_star",)},
            "ended": "2027-01-02T03:04:05Z",
            **fields,
        }
    )


def logged(players, *names, **fields):
    """Add a made-up run to the log, and its players to the server if they are new."""
    for name in names:
        if key_id(name) not in players.ids():
            players.store(key_id(name), Profile(name=name))
    logs_of(players).runs.append(made_up(*names, **fields))


def about_to_end(home, campaign=None, **options):
    """Save a campaign without its last step. Gives its path, and the event that answers for it."""
    campaign = campaign or Trail(**options).until(Phase.OVER)
    record, (*steps, last) = campaign.record, campaign.steps
    name = f"daily-{options['daily']}" if "daily" in options else record.header.seed
    path = unused(home.campaigns / f"{record.rulebook.id}-{name}") / CAMPAIGN_FILE
    records.write(path, evolve(record, steps=steps))
    return path, last.events[0]


def end(caller, path, last):
    """Give a campaign its last answer in the caller's room, which they then leave."""
    with caller.shell.holding_rooms():
        session = caller.shell.enter(path).session(path)
        # An answer that is the computer's has been given by now.
        if session.game.decision:
            session.answer(last.seat, last.answer, last.source)
    return path


def finished(caller, **options):
    return end(caller, *about_to_end(caller.shell.home, **options))
