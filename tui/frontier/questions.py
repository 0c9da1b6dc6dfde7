"""The decisions that are put as a list, and the standing orders that can answer for the player."""

from collections.abc import Mapping
from fractions import Fraction

from engine.frontier import answers as an
from engine.frontier.decisions.offers import Offer
from engine.frontier.decisions.turns import Mending
from engine.frontier.definitions.world import Escort, Gather
from engine.frontier.rules.abilities import is_ready
from engine.frontier.state import Battle, Figure, Phase, Status
from engine.kernel.decisions import Answer
from engine.kernel.standing import Mode
from tui.frontier import words
from tui.presenting.battle import Query, Topic
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_MODES = {
    Mode.ASK: "always ask",
    Mode.WHEN_IT_MATTERS: "ask when it matters",
    Mode.AUTOMATIC: "automatic",
    Mode.NEVER: "never",
}
_YES_OR_NO = {mode: _MODES[mode] for mode in (Mode.ASK, Mode.AUTOMATIC, Mode.NEVER)}
_GAIN = "it gains {} points of chance or more"

TOPICS: Mapping[str, Topic] = {
    "overwatch": Topic(
        "Overwatch",
        "Acting on a Hostile in sight. No shot that risks a friend is taken for you.",
        _MODES,
        "the chance to wound is {}% or more",
    ),
    "unseen": Topic(
        "Overwatch out of sight",
        "Acting as a Group's first Hostile activates unseen: to Move, throw or fire Indirect.",
        _MODES,
        "the chance to wound is {}% or more",
    ),
    "defence": Topic(
        "FRAK and Moxie when hit",
        "Rerolling the attack with FRAK, and setting Dodge dice with Moxie.",
        _MODES,
        "it cuts the chance of a Nix by {} points",
    ),
    "frak": Topic(
        "FRAK on other checks",
        "Rerolling a Hostile's Dodge, or any other check that it passes.",
        _MODES,
        _GAIN,
    ),
    "moxie": Topic(
        "Moxie on other checks",
        "Rough ground, hazards, and the further targets of a template.",
        _MODES,
        _GAIN,
    ),
    "reroll": Topic(
        "Rerolling misses",
        "Abilities that throw an attack's failed dice again.",
        _MODES,
        "it adds {} points to the chance of a Nix",
    ),
    "ability": Topic(
        "Abilities with a price",
        "Those that offer themselves, and cost Moxie or a use.",
        _YES_OR_NO,
    ),
    "free_ability": Topic(
        "Free abilities", "Those that offer themselves, and cost nothing.", _YES_OR_NO
    ),
    "sequence": Topic(
        "Order of abilities",
        "Which goes first, when the Posse has several for the Start or End of a Round.",
        {Mode.ASK: "always ask", Mode.NEVER: "as on the roster"},
    ),
    "tie": Topic(
        "Tied initiative",
        "Who goes first when the Posse rolls the same as another side.",
        {Mode.ASK: "always ask", Mode.NEVER: "Posse first", Mode.AUTOMATIC: "Hostiles first"},
    ),
}
_STAKES = {"nix": "Nix", "pass": "pass", "fail": "it fails"}
_WORTH_SUGGESTING = Fraction(1, 4)


def offer_query(battle: Battle, offer: Offer, show_odds: bool) -> Query:
    def choice(answer: Answer, chance: Fraction) -> tuple[Line, Answer]:
        odds: Line = ()
        if show_odds and offer.stakes == "survive":
            odds = words.chance("Nixed", 1 - chance)
        elif show_odds and offer.stakes in _STAKES:
            odds = words.chance(_STAKES[offer.stakes], chance)
        return line(text.fit(_choice_text(battle, offer, answer), 50), odds), answer

    figure = battle.figures.get(offer.figure)
    title = TOPICS[offer.topic].name
    if len(battle.seats) > 1:
        title += f": {battle.setup.posses[offer.seat].name}"
    choices = [choice(answer, chance) for answer, chance in offer.chances.items()]
    is_for_a_spare = offer.topic == "defence" and figure and _is_expendable(battle, figure)
    declines = offer.topic == "tie" or is_for_a_spare
    start = 0 if declines else list(offer.chances).index(offer.advice(_WORTH_SUGGESTING).answer)
    return Query(
        title,
        _situation(battle, offer),
        choices,
        start,
        offer.declined,
        figure.at if figure else None,
    )


def _is_expendable(battle: Battle, figure: Figure) -> bool:
    """Whether it is a familiar that no goal needs, whose loss costs nothing after this fight."""
    needed = (g.familiar for g in battle.stage.every_goal if isinstance(g, Escort | Gather))
    is_needed = figure.is_ward or bool(figure.carrying) or figure.sheet.entry in needed
    return figure.is_familiar and not is_needed


def _situation(battle: Battle, offer: Offer) -> list[Line]:
    who, other = words.name(battle, offer.figure), words.name(battle, offer.other)
    dice = line(" ", words.faces(offer.faces)) if offer.faces else ()
    at = line(" at ", other) if offer.other else ()
    figure = battle.figures.get(offer.figure)
    action_points = f"FRAK {battle.frak[offer.seat]}" + (
        f", Moxie {figure.moxie}" if figure and figure.moxie else ""
    )
    left = Span(f"  You have {action_points}.", "dim")
    match offer.topic:
        case "defence" if figure:
            weapon = words.rule(battle, offer.about, offer.other)
            return [
                line(
                    who,
                    " ",
                    words.hearts(figure),
                    " is hit by ",
                    other,
                    f": {weapon}",
                    dice,
                    ".",
                    left,
                )
            ]
        case "frak":
            return [line(who, f" has rolled{text.plain(dice)} for {offer.about}.", left)]
        case "moxie":
            return [
                line(
                    who,
                    f" is about to roll: {words.rule(battle, offer.about, offer.figure)}",
                    at,
                    ".",
                    left,
                )
            ]
        case "sequence":
            moment = "ends" if battle.phase is Phase.END else "starts"
            return [line(f"Round {battle.round} {moment}. Which ability is next?")]
        case "tie":
            return [line("Initiative is tied on", dice, ". Who goes first?")]
    ability = battle.content.ability[offer.about]
    rolled = line(" has rolled", dice, at, ". ") if dice else line(". ")
    return [line(who, rolled, Span(f"{ability.name}: ", "strong"), ability.text, left)]


def _choice_text(battle: Battle, offer: Offer, answer: Answer) -> Line:
    match answer:
        case an.GoFirst():
            return line(words.side_name(battle, answer.side))
        case an.UseNext():
            ability = battle.content.ability[answer.ability]
            helds = battle.figures[answer.figure].abilities[ability.when]
            held = next(each for each in helds if each.id == answer.ability)
            note = Span("" if is_ready(battle, held, answer.figure) else " (not ready)", "dim")
            return line(words.name(battle, answer.figure), f": {ability.name}", note)
        case an.Accept():
            return line(f"Use {battle.content.ability[offer.about].name}")
        case an.Spend() if answer != an.Spend():
            on = " on the Dodge" if offer.topic == "defence" else ""
            parts = [
                "FRAK: reroll its dice" if answer.frak else "",
                f"{answer.moxie} Moxie{on}" if answer.moxie else "",
            ]
            return text.joined(parts, ", and ")
    return line("Spend nothing")


def mending_query(decision: Mending) -> Query:
    battle = decision.battle
    choices: list[tuple[Line, Answer]] = []
    for figure in decision.figures.values():
        fate = (
            Span(" Nixed, and stays behind unless healed", "bad")
            if figure.status is Status.NIXED
            else ""
        )
        label = line(
            "Heal ", text.fit(line(words.name(battle, figure.id)), 18), words.hearts(figure), fate
        )
        choices.append((label, an.Mend(figure.id)))
    choices.sort(key=lambda choice: decision.figures[choice[1].figure].status is not Status.NIXED)
    choices.append((line("Ride on"), an.Pass()))
    frak = Span(f"FRAK {battle.frak[decision.seat]}", "strong")
    lines = [
        line(frak, ". Each heals one Wound. What is left can reroll attacks in the next Stage.")
    ]
    return Query(
        f"{battle.stage.name} is won: {battle.setup.posses[decision.seat].name}", lines, choices
    )
