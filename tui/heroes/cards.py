"""What is said of a figure, a weapon or a trait, in the battle, the builder and the almanac."""

from collections.abc import Iterator

from engine.heroes import crews
from engine.heroes.definitions.content import Content
from engine.heroes.definitions.crews import Form, Member, Role
from engine.heroes.definitions.kit import Gun
from engine.heroes.queries import checks, moves, shots
from engine.heroes.state import SPENT, Battle, Figure
from tui.toolkit import text
from tui.toolkit.text import Line, Part, Span, line

MARKS = {
    "helpless": "Helpless",
    "stuck": "stuck in goo",
    "prone": "prone",
    "poisoned": "poisoned",
    "buried": "underground",
    "hiding": "hiding",
    "shielding": "shielding",
    "set_up": "set up",
    "aiming": "aiming",
    "creeping": "creeping",
    "mounted": "mounted",
    "dry": "out of all ammo",
}
_BRIEFLY = {
    "helpless": "held",
    "stuck": "held",
    "prone": "prone",
    "buried": "deep",
    "hiding": "hid",
}
KINDS = {
    "pistol": "pistol",
    "rifle": "rifle",
    "grenade": "grenade",
    "specialist": "Specialist",
    "team": "Team",
    "close": "close",
    "innate": "innate",
}


def reach(gun: Gun) -> str:
    return f"d10+{gun.short}" if gun.pattern == "thrown" else f"{gun.short}, {gun.long}"


def gun_card(gun: Gun) -> list[Line]:
    facts = text.joined([Span(gun.name, "title"), f"range {reach(gun)}", KINDS[gun.kind]])
    team = ["It needs a loader, and two actions to set up."] if gun.kind == "team" else []
    return [facts, line(gun.text), *map(line, team)]


def role_card(role: Role) -> list[Line]:
    arms = f"It carries {crews.arms_of(role.loadouts)}."
    head = [line(Span(role.name, "title")), line(role.text)]
    return head if role.machine else [*head, line(arms)]


def weapons(content: Content, member: Form) -> list[str]:
    close = [content.close_weapon[member.close_weapon].name] if member.close_weapon else []
    return [*(content.gun[name].name for name in member.guns), *close]


def outline(content: Content, form: Form) -> Line:
    """Its weapons and its traits, by name."""
    traits = ", ".join(content.trait[name].name for name in form.traits)
    return text.joined([", ".join(weapons(content, form)), traits])


def member_card(content: Content, member: Member) -> Iterator[Line]:
    yield text.joined([Span(member.name, "title"), content.role[member.role].name])
    yield line(", ".join(weapons(content, member)) or "Unarmed")
    yield ()
    entries = (*(content.trait[n] for n in member.traits), *(content.gear[n] for n in member.gear))
    yield from (line(Span(f"{each.name}: ", "strong"), each.text) for each in entries)
    if grunts := member.summons:
        yield line(Span(f"Its Grunts ({grunts.name}): ", "strong"), outline(content, grunts))


def condition(battle: Battle, figure: Figure) -> Line:
    """A figure's gravest condition, its Shock, and the Wounds that it has left."""
    notes = [word for mark, word in _BRIEFLY.items() if mark in figure.marks]
    notes += ["empty"] if figure.empty.get(figure.in_hand) else []
    notes += ["watch"] if figure.id in battle.watchers else []
    note = Span(notes[0], "warning") if notes else Span("done" if figure.done else "", "dim")
    shock = Span(f"{figure.shock} Shock" if figure.shock else "", "warning")
    hearts = text.hearts(figure.most_wounds - figure.wounds, figure.wounds, most=4)
    props = filter(None, map(battle.prop, battle.carried_by(figure.id)))
    return text.joined(
        [*(Span(e.glyph, "objective", f"with the {e.name},") for e in props), note, shock, hearts],
        " ",
    )


def _gun(battle: Battle, figure: Figure, name: str) -> Line:
    gun, markers = figure.kit.guns[name], figure.empty.get(name, 0)
    span = (
        reach(gun)
        if gun.pattern == "thrown"
        else "short {}, long {}".format(*shots.ranges(battle, figure, gun))
    )
    state = " spent" if markers == SPENT else " empty" if markers else ""
    state += f" ×{figure.rounds[name]}" if name in figure.rounds else ""
    stowed = name in figure.kit.carried and name != figure.in_hand and not figure.has("guns_ready")
    return line(Span(f"{gun.name} ({span})", "dim" if stowed else ""), Span(state, "warning"))


def sheet(battle: Battle, figure: Figure) -> Iterator[Line]:
    kit = figure.kit
    dice = dict.fromkeys(f"d{checks.die(figure, stat)}" for stat in ("shoot_die", "close_die"))
    close = [kit.abilities[kit.close_weapon].name] if kit.close_weapon else []
    pace = "fixed" if kit.role.fixed else f"move {moves.pace(battle, figure)}"
    arms: list[Part] = [*(_gun(battle, figure, name) for name in kit.guns), *close]
    yield text.joined([f"Rolls {', fights '.join(dice)}", pace, *arms])
    state = [text.counted(figure.wounds, "Wound")] if figure.wounds else []
    state += [f"{figure.shock} Shock"] if figure.shock else []
    state += [word for mark, word in MARKS.items() if mark in figure.marks]
    state += ["on Overwatch"] if figure.id in battle.watchers else []
    state += [f"in a team with {figure.serves}"] if figure.serves else []
    state += [f"enthralled by {figure.master}"] if figure.master else []
    props = filter(None, map(battle.prop, battle.carried_by(figure.id)))
    state += [f"has the {each.name}" for each in props]
    if state:
        yield line(Span(", ".join(state), "warning"))
    yield from (line(Span(f"{a.name}: ", "strong"), a.text) for a in kit.abilities.values())
