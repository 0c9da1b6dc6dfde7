"""The words of what is asked out of turn, or in the middle of an action."""

from collections.abc import Sequence

from engine.heroes import answers as say
from engine.heroes import cards
from engine.heroes.queries import activation
from engine.heroes.state import Battle
from engine.kernel.decisions import Answer
from engine.skirmish.decisions import Choice, Decline
from tui.heroes import hand
from tui.heroes.cards import weapons
from tui.presenting.battle import Topic
from tui.skirmish import words
from tui.skirmish.view import GAINS, MODES, SkirmishView
from tui.toolkit.text import Line, Part, Span, line

_RATED = "it is rated {} or more"

TOPICS = {
    "ace": Topic(
        "Aces",
        "Alone against the computer, play one at the call. A cure rates 50, K♠ and J♠ 30.",
        MODES,
        _RATED,
    ),
    "overwatch": Topic("Overwatch", "Take the one shot.", MODES, "it hits {}% of the time"),
    "reroll": Topic("Free rerolls", "From a Seven or a trait.", MODES, GAINS),
    "force_reroll": Topic("Forced rerolls", "Make an enemy roll a hit again.", MODES, GAINS),
    "renown": Topic("Renown rerolls", "A point buys one, once a turn.", MODES, GAINS),
    "reaction": Topic("Reactions", "Dodge, strike back, or draw a hidden weapon.", MODES),
    "sacrifice": Topic(
        "Last resorts",
        "Spend a pet, a life or a bodyguard, or show mercy. A Wound rates 30, and worse 50.",
        MODES,
        _RATED,
    ),
    "press": Topic(
        "Winning a fight",
        "Push the loser, or change places. A fall rates 50, and room to shoot 25.",
        MODES,
        _RATED,
    ),
}
POINTS = {
    "fall_back": "may fall back, away from the enemy",
    "crawl": "may crawl",
    "swim": "may swim on",
    "pad": "may go on from the pad",
    "arrive": "says where the newcomers go",
    "strafe": "may call a strafing run. It strays a d10",
    "machine_move": "may move",
    "machine_shot": "may fire",
    "lift": "may spend an action to move it, or to lift it where it is",
    "hurl": "may spend an action to throw it, at someone or not",
}
_TITLES = {
    "discard": "Throw a card away",
    "overwatch": "Overwatch",
    "reroll": "Reroll?",
    "renown": "Reroll?",
    "force_reroll": "Make them reroll?",
    "press": "The fight is won",
    "relief": "Who answers the beacon?",
    "gear": "Pick your gear",
    "bearer": "Who carries it?",
    "loader": "Who loads the gun?",
    "helper": "Who helps to carry it?",
    "learn": "Pick a power",
    "mounting": "Pick its gun",
    "healing": "Heal what?",
    "stand_in": "Who takes it instead?",
    "ricochet": "Where does the shot go?",
}
_BETWEEN = {"press": " has beaten ", "overwatch": " has a shot at "}
_OPTIONS = {
    "push_two": "Push it back 2",
    "push_one": "Push it back 1",
    "swap": "Change places",
    "heal_wound": "A Wound",
    "clear_shock": "All Shock",
}
_DECLINES = {"overwatch": "Hold fire", "press": "Stay put", "reroll": "Let it stand"}
_DECLINES |= dict.fromkeys(("renown", "force_reroll"), "Let it stand")


def question(view: SkirmishView[Battle], asked: Choice) -> tuple[str, Sequence[Line]]:
    battle = asked.battle
    assert isinstance(battle, Battle)
    if asked.subject in ("plan", "ace", "discard"):
        held = line(f"You hold: {', '.join(map(hand.spoken, battle.hands[asked.seat]))}.")
        aces = any(cards.is_wild(each) and each != cards.JOKER for each in battle.hands[asked.seat])
        wild = "Ace" if aces else "Joker"
        if asked.subject == "ace":
            return f"{hand.rank(battle.call)} are called", [held, line(f"Play your {wild}?")]
        if asked.subject == "plan" and not activation.has_ace(battle, asked.seat):
            return "Your hand", [held, line("No Ace. Everyone is asked, so that nobody can tell.")]
        when = [line("What will it stand for? On a card of your own, you can change that.")]
        if asked.subject == "plan":
            return f"Your {wild}", [held, *when]
        return _TITLES[asked.subject], [held]
    who = words.name(battle, asked.figure)
    other = (
        line(", against ", words.name(battle, asked.target))
        if asked.target in battle.figures
        else ()
    )
    offered = view.rule(battle, _option(asked.listed[-1]))
    if asked.subject in ("reaction", "sacrifice"):
        return f"{offered.name}?", [line(who, other, "."), line(offered.text)]
    if asked.subject == "bearer":
        gear = view.rule(battle, asked.target)
        return _TITLES["bearer"], [line(Span(f"{gear.name}: ", "strong"), gear.text)]
    if asked.subject == "escort":
        prop = battle.scenario.props[asked.target]
        return f"Who takes the {prop.name}?", [line(prop.text)]
    if asked.subject in ("loader", "helper"):
        return _TITLES[asked.subject], [line("It goes with ", who, ", on the same card.")]
    if asked.target in battle.figures and asked.subject in _BETWEEN:
        return _TITLES[asked.subject], [
            line(who, _BETWEEN[asked.subject], words.name(battle, asked.target), ".")
        ]
    lines = [line(who, other, ".")]
    if asked.subject == "renown":
        lines.append(line(f"You have {battle.renown_left(asked.seat)} Renown to spend."))
    return _TITLES[asked.subject], lines


def choice(view: SkirmishView[Battle], asked: Choice, answer: Answer) -> Part:
    battle = asked.battle
    match answer:
        case Decline():
            return _DECLINES.get(asked.subject, "No")
        case say.Declare(""):
            later = "Not yet" if asked.subject == "ace" else "Keep it for the Twos"
            return later if len(asked.listed) > 1 else "Ready"
        case say.Declare(card) | say.Discard(card):
            does = "wild" if cards.is_wild(card) else hand.bonus(card)
            verb = "As the " if isinstance(answer, say.Declare) else ""
            return line(verb, hand.face(card), Span(f": {does}" if does else "", "dim"))
        case say.Choose(option) if option in battle.figures:
            sheet = battle.figures[option].sheet
            arms = weapons(battle.content, sheet)[:1]
            about = ", ".join([battle.content.role[sheet.role].name, *arms])
            return line(words.name(battle, option), Span(f": {about}", "dim"))
        case say.Choose(option) if asked.subject in ("gear", "learn", "mounting"):
            entry = view.rule(battle, option)
            return line(entry.name, Span(f": {entry.text}", "dim"))
        case say.Choose(option) if asked.subject != "relief":
            verb = "Fire the " if asked.subject == "overwatch" else "Use "
            return _OPTIONS.get(option) or verb + view.rule(battle, option).name
    return _option(answer)


def _option(answer: Answer) -> str:
    return answer.option if isinstance(answer, say.Choose) else ""
