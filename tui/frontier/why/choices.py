"""Who chose, and why: a Hostile's Order, a player's answer, and the bookkeeping between."""

from collections.abc import Collection, Iterator

from engine.frontier import answers as an
from engine.frontier import events as ev
from engine.frontier.state import Battle, FigureId, Phase, Side, seat_of
from engine.kernel.decisions import Answer
from engine.kernel.events import Answered, Event, Source
from tui.frontier import vocabulary, words
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_SOURCES = {Source.PERSON: "a person", Source.STANDING_ORDER: "a standing order"}
_CHOICES: dict[type[Answer], str] = {
    an.Pass: "pass",
    an.LetGo: "hold Overwatch against this Hostile",
    an.EndActivation: "end the activation",
    an.Accept: "use the ability on offer",
    an.Lob: "throw a grenade",
    an.Mend: "heal a Wound with FRAK",
    an.Overwatch: "go on Overwatch",
}
_PHASES = {
    Phase.DEPLOY: "The Pioneers take their places.",
    Phase.START: "A Round is about to start.",
    Phase.AUDACIOUS: "Each Pioneer may now dare an Audacious Action.",
    Phase.STANDARD: "Each side now rolls initiative and takes its turn.",
    Phase.END: "The End of Round begins.",
    Phase.RESTORE: "Between Stages, FRAK may heal Wounds.",
}
_ORDERS_FIRST = {
    Phase.AUDACIOUS: "In this Stage, Pioneers dare during the Posse's turn.",
    Phase.STANDARD: "Each Group now rolls its Order, and the Posse acts before them all.",
}
_OCCASIONS = {"audacious": " Audaciously", "overwatch": " on Overwatch", "granted": " out of turn"}
_FIRED, _FAILED, _IDLE = Span("√ yes", "good"), Span("× no ", "bad"), Span("·    ", "dim")


def order(battle: Battle, figure: FigureId, name: str, fired: Collection[int]) -> Iterator[Line]:
    """An Order or a Reaction, with the instructions that were followed marked."""
    hostile, who = battle.figures[figure], words.name(battle, figure)
    sheet = battle.hostile_sheet(hostile)
    plan = sheet.order(name)
    title = line(Span(plan.name, "title"), f", {plan.text}.")
    if name in ("engaged", "provoked"):
        yield line(who, f"'s Reaction when {name.title()}: ", title)
    else:
        face = battle.initiative.get(hostile.sheet.entry)
        yield line(who, "'s Order: ", title)
        die = line("Its initiative die is ", words.faces([face]), ". ") if face else ()
        yield line("  ", die, f"This is the Order for {vocabulary.faces(plan.on)}.")
    for place, step in enumerate(plan.instructions):
        said = vocabulary.instruction(battle.content, sheet, step)
        if place in fired:
            yield line("  ", _FIRED, " ", Span(said, "strong"))
        elif place < max(fired, default=0):
            yield line("  ", _FAILED, Span(f" {said}", "dim"))
        else:
            yield line("  ", _IDLE, Span(f" {said}", "dim"))
    yield line("  ", Span("Target Priority: ", "dim"), vocabulary.priority(sheet.priority), ".")


def reaction(battle: Battle, event: ev.Reacted) -> Line:
    who, pioneer = words.name(battle, event.figure), words.name(battle, event.to)
    if event.reaction == "engaged":
        return line(who, " is Engaged: ", pioneer, " ended in contact with it.")
    return line(who, " is Provoked: it sees ", pioneer, " near, or was shot at.")


def answer(battle: Battle, event: Answered) -> Line:
    giver = Span(_SOURCES.get(event.source, f"the {event.source}"), "strong")
    posse = battle.setup.posses[event.seat].name
    return line(f"For {posse}, ", giver, f" chose to {_choice(battle, event.answer)}.")


def _choice(battle: Battle, chosen: Answer) -> str:
    match chosen:
        case an.Spend():
            spent = ["FRAK"] if chosen.frak else []
            spent += [f"{chosen.moxie} Moxie"] if chosen.moxie else []
            return f"spend {' and '.join(spent) or 'nothing'} on the roll"
        case an.UseNext():
            owner = words.name(battle, chosen.figure).text
            return f"take {owner}'s {words.rule(battle, chosen.ability)} next"
        case an.GoFirst():
            return f"let {words.side_name(battle, chosen.side).text} go first on a tie"
    return _CHOICES.get(type(chosen), chosen.tag.replace("_", " "))


def bookkeeping(battle: Battle, event: Event) -> Line:
    """What the log leaves unsaid or says only in passing. Empty for anything else."""
    figure = battle.figures.get(event.figure)
    who = words.name(battle, figure.id) if figure else Span("")
    match event:
        case ev.Mustered():
            return line(
                f"{event.sheet.name} is mustered", Span(f", as {event.sheet.id}", "", ""), "."
            )
        case ev.Deployed():
            return line(who, f" is placed at {event.at.x},{event.at.y}.")
        case ev.PhaseBegun() if battle.stage.orders_first and event.phase in _ORDERS_FIRST:
            return line(_ORDERS_FIRST[event.phase])
        case ev.PhaseBegun():
            return line(_PHASES.get(event.phase, f"The {event.phase} phase begins."))
        case ev.RoundEnded():
            return line(f"Round {battle.round} ends, and the goals are tested.")
        case ev.TurnBegun() if battle.stage.orders_first and seat_of(event.side) is not None:
            return line(words.side_name(battle, event.side), " acts before every Group here.")
        case ev.ArrivalMarked():
            return line(who, " will arrive as the next Round starts, unless its mark is taken.")
        case ev.TurnBegun():
            die = words.faces([battle.initiative[event.side]])
            side = words.side_name(battle, event.side)
            return line(side, " goes next: no side still to act rolled under its ", die, ".")
        case ev.TurnEnded():
            return line("The turn ends.")
        case ev.Passed():
            return line(f"{battle.setup.posses[event.seat].name} does no more for now.")
        case ev.Dared():
            return line(who, " risks a Stun for an extra action.")
        case ev.ActivationBegun():
            points = text.counted(event.actions, "Action Point") if event.actions else ""
            action_points = (
                text.joined([points, "a free Move" if event.free_move else ""], " and ")
                or "nothing"
            )
            return line(
                who, f" activates{_OCCASIONS.get(event.purpose, '')}, with ", action_points, "."
            )
        case ev.ActionTaken():
            price = "the free Move" if event.free_move else text.counted(event.cost, "Action Point")
            return line(who, f" spends {price}: {event.action.title()}.")
        case ev.Moved() if not event.forced:
            end, way = event.path[-1], text.counted(len(event.path), "cell")
            return line(who, f" moves {way}, to {end.x},{end.y}.")
        case ev.ActivationEnded():
            return line(who, "'s activation ends.")
        case ev.ItemUsed():
            item = battle.content.gear.get(event.item) or battle.weapon(event.figure, event.item)
            return line(who, f" spends a use of {item.name}.")
        case ev.ShotSpent():
            return line(who, f" spends a shot of {words.rule(battle, event.weapon, event.figure)}.")
        case ev.Interrupted() if not event.tokens:
            return line(who, " holds fire, and lets ", words.name(battle, event.hostile), " go by.")
        case ev.Recovered():
            return line(who, " is no longer Stunned.")
        case ev.MoxieChanged() if event.reason == "spent":
            return line(who, " spends ", Span(f"{-event.by} Moxie", "moxie"), ".")
        case ev.FrakSpent():
            use = "a reroll" if event.on == "reroll" else "healing"
            return line(f"{battle.setup.posses[event.seat].name} spends 1 FRAK on {use}.")
        case ev.CounterChanged() if battle.content.counter[event.counter].name is None:
            return line(words.rule(battle, event.cause, event.figure), " keeps count.")
        case ev.SpecialChanged():
            return line(who, f": Special {event.by:+}.")
        case ev.TerrainChanged():
            ground = battle.content.terrain[event.terrain].name
            return line(f"{ground} now covers {text.counted(len(event.cells), 'cell')}.")
        case ev.Removed():
            return line(who, " has served its purpose, and is gone.")
        case ev.AbilityUsed() if figure is None:
            name = Span(battle.content.ability[event.ability].name, "strong")
            return line("A rule of the Adventure applies: ", name, ".")
        case ev.AbilityUsed() if (
            figure and battle.content.ability[event.ability].when != "interact"
        ):
            return line(who, ": ", Span(words.rule(battle, event.ability), "strong"), " applies.")
        case ev.Wounded() if figure and figure.side is not Side.PROP:
            harm = Span(text.counted(event.amount, "Wound"), "strong")
            cause = words.rule(battle, event.cause, event.by)
            left = max(0, figure.health_left - event.amount)
            return line(who, " takes ", harm, f" from {cause}, leaving {left} Health.")
    return ()
