"""Keepsakes, Talents and Rewards in words: what a choice would do, and what it did."""

from engine.frontier.campaign import build
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.state import Campaign, Prize
from engine.frontier.definitions import trail_events as te
from engine.frontier.definitions.pieces import Piece
from engine.kernel.events import Event
from tui.frontier import cards
from tui.frontier.campaign import sentences
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

THEMES = {
    "moxie": "Moxie",
    "daring": "Daring",
    "overwatch": "Overwatch",
    "strays": "Stray shots",
    "pushing": "Pushing",
    "statuses": "Statuses",
    "blasts": "Blasts",
    "wounded": "Fighting wounded",
}


def does(piece: Piece) -> str:
    return piece.text or cards.gain(piece.gain)


def _explained(piece: Piece) -> Line:
    about = does(piece).rstrip(".")
    return line(Span(piece.name, "good"), f" ({about})" if about else "")


def prize_name(run: Campaign, prize: Prize) -> str:
    content = run.content
    if prize.keepsake:
        return content.keepsake[prize.keepsake].name
    if prize.weapon:
        return content.weapon[prize.weapon].name
    if prize.talent:
        return content.talent[prize.talent].name
    if prize.recruit:
        return prize.recruit.name
    return f"Promote {run.pioneers[prize.pioneer].name}"


def foretold(run: Campaign, effect: te.GainKeepsake | te.LoseKeepsake | te.GainTalent) -> Line:
    assert run.encounter is not None
    content, seat = run.content, run.encounter.seat
    if isinstance(effect, te.GainTalent):
        deputy = run.pioneers[run.encounter.deputy]
        who = sentences.name(run, deputy.id)
        if effect.talent and build.can_learn(run, deputy, effect.talent):
            return line(who, " learns ", _explained(content.talent[effect.talent]))
        if build.open_talents(run, deputy):
            return line(who, " learns ", Span("a Talent at random", "good"))
        return line(who, " has no Talent left to learn")
    if isinstance(effect, te.LoseKeepsake):
        if not build.at_stake(run, seat, effect.keepsake):
            return ()
        lost = content.keepsake[effect.keepsake].name if effect.keepsake else "a Keepsake at random"
        return line(Span(f"lose {lost}", "bad"))
    if effect.keepsake:
        keepsake = content.keepsake[effect.keepsake]
        is_new = build.can_keep(run, seat, effect.keepsake)
        return line("gain ", _explained(keepsake)) if is_new else ()
    kinds = THEMES | {"priced": "one that has a price"}
    kind = f" ({kinds.get(effect.tagged, effect.tagged)})" if effect.tagged else ""
    is_any = build.open_keepsakes(run, seat, effect.tagged)
    return line(Span(f"gain a Keepsake at random{kind}", "good")) if is_any else ()


def told(run: Campaign, event: Event) -> Line | None:
    content = run.content
    match event:
        case ev.KeepsakeGained():
            gained = _explained(content.keepsake[event.keepsake])
            return line(sentences.whose(run, event.seat), "A Keepsake: ", gained, ".")
        case ev.KeepsakeLost():
            lost = Span(content.keepsake[event.keepsake].name, "strong")
            return line(sentences.whose(run, event.seat), lost, " is lost.")
        case ev.TalentGained():
            learned = _explained(content.talent[event.talent])
            return line(sentences.name(run, event.pioneer), " learns ", learned, ".")
        case ev.RewardOffered(reward):
            offer = text.joined((prize_name(run, each) for each in reward.prizes), ", ")
            return line(sentences.whose(run, reward.seat), "To choose from: ", offer, ".")
        case ev.RewardSettled(None):
            return line("None of them is taken.")
        case ev.RewardSettled(int(place)):
            return line("Chosen: ", prize_name(run, run.rewards[0].prizes[place]), ".")
        case ev.KeepsakesStocked():
            names = ", ".join(content.keepsake[name].name for name in event.keepsakes)
            return line(f"Keepsakes for sale: {names or 'none'}.")
    return None
