"""Bending a made-up campaign toward one scene, and reading all of a page that scrolls."""

import re
from types import SimpleNamespace

from attrs import evolve

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import events as ev
from engine.frontier.campaign import new_campaign, roster
from engine.frontier.campaign.state import Applicant, Phase
from engine.frontier.definitions import trail_events as te
from saves.games.campaigns import CampaignSession
from tests.support.trail import Trail, library
from tui.campaign.controller import CampaignController
from tui.frontier.campaign.presenter import PRESENTER

WIDE = "漢" * 38


def befall(trail, *events):
    """Events that no rule gave. They are saved with the next answer."""
    for event in events:
        trail.game._record(event)


def named(names, players=1):
    """Ready foundings, with each Posse, Marshal and Deputy called `names(number)`."""
    foundings = []
    for seat in range(players):
        founding, first = new_campaign.ready_founding(library().content, seat), 10 * (seat + 1)
        posse = founding.posse
        deputies = (evolve(d, name=names(n)) for n, d in enumerate(posse.deputies, first + 2))
        marshal = evolve(posse.marshal, name=names(first + 1))
        posse = evolve(posse, name=names(first), marshal=marshal, deputies=tuple(deputies))
        foundings.append(evolve(founding, posse=posse))
    return {"forces": tuple(foundings), "players": players}


def wide(players=1):
    return named(lambda number: f"{WIDE}{number}", players)


def meeting(name, place=None, **options):
    """A campaign that faces this trail event, with whatever it and that choice need."""
    content = library().content
    event = content.trail_event[name]
    events = {
        key: evolve(each, weight=int(key == name)) for key, each in content.trail_event.items()
    }
    trail = Trail(content=evolve(content, trail_event=events), **options)
    trail.fight(nixes=0)
    trail.until(Phase.TOWN)
    befall(trail, ev.CoinChanged(0, 200, "trail"), ev.RepChanged(0, -trail.run.purses[0].rep))
    for needs in [event.needs, *([] if place is None else [event.choices[place].needs])]:
        _meet(trail, needs)
    if place is not None and te.LoseKeepsake() in event.choices[place].effects:
        befall(trail, ev.KeepsakeGained(0, "hip_flask"))
    trail.answer(an.Onward())
    assert trail.run.encounter.event == name
    if place is not None and "has no weapon" in (trail.decision.refusal(an.Choose(place)) or ""):
        # The event drew a Deputy whom its quirk does not suit.
        return meeting(name, place, **options | {"seed": options.get("seed", 1) + 1})
    return trail


def _meet(trail, needs):
    run = trail.run
    befall(trail, ev.RepChanged(0, max(0, needs.rep_from - run.rep)))
    befall(trail, *(ev.Counted(*each) for each in needs.least_counters.items()))
    if needs.outlaw and not run.outlaw:
        turncoat = run.deputies(0)[-1].id
        befall(trail, ev.Left(turncoat, "dismissed"), ev.TurnedOutlaw(turncoat), ev.OutlawGrew())
    if needs.discipline:
        recruit = roster.newcomer(trail.run, 0, Applicant("Newt", needs.discipline))
        befall(trail, ev.Joined(recruit, "hire"))
    if needs.improvement and needs.improvement not in run.camp:
        befall(trail, ev.Built(needs.improvement))
    if needs.injured:
        injury = next(iter(run.content.injury))
        befall(trail, *(ev.Injured(each.id, injury) for each in trail.run.deputies(0)))


def seat_at(player, trail):
    """Open a campaign with no save behind it, which is far quicker and keeps its scripted dice."""
    session = SimpleNamespace(
        path=player.shell.home.data / "campaign.toml",
        record=trail.record,
        game=trail.game,
        answer=trail.game.answer,
        added=[],
        unsaved=[],
        save=lambda: None,
        close=lambda: None,
    )
    player.shell.quit()
    player.shell.open(
        CampaignController(player.shell, CampaignSession(session), PRESENTER, None, None)
    )
    return player


def squeezed(words):
    """With no spaces or frames, so that it matters not where lines were broken."""
    return re.sub(r"[\s│]", "", words)


def read_through(player):
    """The page's rows, scrolling a row at a time to its end."""
    rows = player.rows[1:-1]
    while " more" in player.rows[-1]:
        rows.append(player.press("down").rows[-2])
    return "\n".join(rows)
