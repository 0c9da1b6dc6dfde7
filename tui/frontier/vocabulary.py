"""Weapons, conditions, effects and Orders in plain words."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from engine.frontier.definitions import conditions, effects
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.counters import Count, Counter
from engine.frontier.definitions.kit import Weapon
from engine.frontier.definitions.sheets import Hostile, Instruction
from engine.frontier.definitions.statuses import Clear, Inflict, Status
from tui.frontier import attack_wording, bosses, status_vocabulary, words
from tui.toolkit import text

_ANYWHERE = 99
_CROWDS: dict[conditions.Crowd, tuple[str, str]] = {
    "pioneer": ("Pioneer", "Pioneers"),
    "enemy": ("foe", "foes"),
    "hostile": ("Hostile", "Hostiles"),
    "friend": ("friend", "friends"),
    "kin": ("packmate", "packmates"),
    "prop": ("prop", "props"),
    "anyone": ("figure", "figures"),
}
_PARTS = {"spawn": "an offshoot", "quarry": "the quarry", "ally": "an ally"}
_PRIORITIES = {
    "target_of_nearest_kin": "that packmate's foe",
    "nearest_kin": "the nearest packmate",
    "most_moxie": "whoever has most Moxie",
    "marshal": "the Marshal",
    "most_alone": "whoever is most alone",
    "least_armored": "whoever has least Armor",
}
_STATES = {
    "carrying": "carrying an objective",
    "watching": "on Overwatch",
    "fallen": "short of a Pioneer",
    "brawling": "Brawling",
    "stunned": "Stunned",
}


class _Owner(NamedTuple):
    """Where the names in an effect are looked up."""

    content: Content
    sheet: Hostile | None = None

    def weapon(self, name: str) -> str:
        own = self.sheet.weapons if self.sheet else {}
        arm = own.get(name) or self.content.weapon.get(name)
        return arm.name if arm else _spaced(name)


def weapon(content: Content, arm: Weapon) -> str:
    """A weapon's numbers and keywords."""
    patterns = {"beam": "Beam", "burst": "Burst", "cone": "Conical"}
    numbered = {
        "Blast": arm.blast,
        "Armor Piercing": arm.armor_piercing,
        "Shield Phasing": arm.shield_phasing,
        "Lethal": arm.lethal if arm.lethal > 1 else 0,
        "Delay": arm.delay,
        "Reload": arm.reload,
        "Limit": arm.limit,
    }
    flags = {"Indirect": arm.indirect, "Reach": arm.reach, "may split": arm.split}
    flags |= {"Consumable": arm.consumable, "takes 2 Action Points": arm.actions > 1}
    parts = [
        f"range {arm.min_range}-{arm.max_range}" if arm.max_range else "Brawl only",
        text.counted(arm.dice, "die", "dice") if arm.dice else "harmless",
        *([patterns.get(arm.pattern, arm.pattern.title())] if arm.pattern != "single" else []),
        *(f"{keyword} {value}" for keyword, value in numbered.items() if value),
        *(keyword for keyword, on in flags.items() if on),
        *(
            f"{'Each' if trigger.each else 'If'} ({trigger.at_most}): "
            + _effects(_Owner(content), trigger.effects)
            for trigger in arm.triggers
        ),
    ]
    return ", ".join(parts)


def priority(entries: Sequence[effects.Priority]) -> str:
    return ", else ".join(
        _PRIORITIES.get(each, "the " + each.replace("_", " ")) for each in entries
    )


def faces(on: Sequence[int]) -> str:
    """As in "1-4, 9"."""
    runs = [
        [face for _, face in run]
        for _, run in groupby(enumerate(sorted(on)), lambda p: p[1] - p[0])
    ]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def instruction(content: Content, sheet: Hostile, step: Instruction) -> str:
    owner = _Owner(content, sheet)
    opening = f"If {_tests(step.if_)}" if step.if_ else "Otherwise" if step.otherwise else "Begin"
    return f"{opening}: {_effects(owner, step.effects)}.{' Read on.' if step.next else ''}"


def effect(content: Content, sheet: Hostile, step: effects.Effect, target: str) -> str:
    """One effect as a phrase, with `target` for whomever it acts on."""
    return _effect(_Owner(content, sheet), step, target)


def _tests(tests: Sequence[conditions.Condition]) -> str:
    return " and ".join(map(condition, tests))


def condition(test: conditions.Condition) -> str:
    """A clause that can follow "if"."""
    subject = "it" if test.who == "self" else "the target"
    match test:
        case conditions.Near():
            return _company(test, subject)
        case conditions.Attack():
            return attack_wording.test(test)
        case conditions.Round():
            last = f"to {test.last}" if test.last < _ANYWHERE else "or later"
            steps = f", in steps of {test.every}" if test.every > 1 else ""
            return f"it is {'not ' if test.not_ else ''}Round {test.first} {last}{steps}"
        case conditions.Special():
            special = "its Special" if test.who == "self" else "the target's Special"
            if test.not_:
                return f"{special} is {f'under {test.at_least}' if test.at_least > 1 else 0}"
            return f"{special} is {test.at_least} or more"
        case conditions.Distance():
            subject = "the target"
    return f"{subject} {_predicate(test)}"


def _predicate(test: conditions.Condition) -> str:
    """As in "is not wounded"."""
    if isinstance(test, conditions.Moved):
        return f"has {'not ' if test.not_ else ''}moved this Round"
    if isinstance(test, conditions.Acted):
        return f"has {'not ' if test.not_ else ''}acted"
    return f"is {'not ' if test.not_ else ''}{_state(test)}"


def _state(test: conditions.Condition) -> str:
    match test:
        case conditions.Is(familiar=True, part=None):
            return "a familiar"
        case conditions.Is():
            return _PARTS.get(test.part or "") or words.one(
                test.part or test.type or _CROWDS[test.side][0]
            )
        case conditions.Wounded() if test.left < conditions.Wounded().left:
            return f"down to {test.left} Health"
        case conditions.Moxie():
            return f"holding {test.at_least} Moxie or more"
        case conditions.Frak():
            return f"backed by {test.at_least} FRAK or more"
        case conditions.Acting():
            return f"in {words.one(test.kind.title())} activation"
        case Status() | Counter():
            return status_vocabulary.state(test)
        case conditions.Has():
            return _spaced(test.trait)
        case conditions.Special():
            return f"at Special {test.at_least} or more"
        case conditions.Distance():
            most = f"to {test.at_most}" if test.at_most < _ANYWHERE else "or more"
            return f"{test.at_least} {most} away"
        case conditions.Stands():
            return f"on {_spaced(test.on)}" if test.on else "in place" if test.zone else "up high"
        case conditions.Near():
            somebody = words.one(_CROWDS[test.side][0])
            return f"{'in sight of' if test.tag == 'sees' else 'near'} {somebody}"
    return _STATES.get(test.tag, _spaced(test.tag))


def _company(test: conditions.Near, subject: str) -> str:
    one, many = _CROWDS[test.side]
    if test.at_least > 1:
        who = f"fewer than {test.at_least}" if test.not_ else f"{test.at_least} or more"
        who = f"{who} {many}"
    else:
        who = f"no {one}" if test.not_ else words.one(one)
    verb = "sees" if isinstance(test, conditions.Sees) else "has"
    return f"{subject} {verb} {who}{_within(test.within)}{_who(test.that)}"


def _within(reach: int) -> str:
    return "" if reach == _ANYWHERE else f" within {reach}" if reach else " in contact"


def _who(tests: Sequence[conditions.Condition]) -> str:
    return " who " + " and ".join(map(_predicate, tests)) if tests else ""


def _spaced(name: str) -> str:
    return name.replace("_", " ")


def _effects(owner: _Owner, steps: Sequence[effects.Effect], target: str = "the target") -> str:
    return ", then ".join(_effect(owner, step, target) for step in steps) or "do nothing"


def _effect(owner: _Owner, step: effects.Effect, target: str) -> str:
    times = {1: "", 2: " twice"}.get(step.times, f" {step.times} times")
    match step:
        case effects.Attack():
            whom = " them" if target == "them" else ""
            return f"attack{whom}{times} with {owner.weapon(step.with_)}"
        case effects.Approach() | effects.Blitz():
            whom = f" {_preferred(step.priority)}" if step.priority else ""
            within = step.within if isinstance(step, effects.Approach) else 0
            return f"{step.tag}{whom}{times}{f' to within {within}' if within else ''}"
    scale = status_vocabulary.scale(owner.content, getattr(step, "per", None), target)
    return (_branching(owner, step, target) or _deed(owner, step, target)) + scale + times


def _preferred(entries: Sequence[effects.Priority]) -> str:
    """The first choice, with the rest in brackets so that the sentence can go on."""
    return priority(entries[:1]) + (f" (else {priority(entries[1:])})" if entries[1:] else "")


def _branching(owner: _Owner, step: effects.Effect, target: str) -> str:
    """An effect that holds others, which are bracketed off from whatever follows."""

    def inner(steps: Sequence[effects.Effect]) -> str:
        return _effects(owner, steps, target)

    match step:
        case effects.Chance():
            return f"roll a die (on {step.at_most} or less, {inner(step.effects)})"
        case effects.If():
            other = f"; if not, {inner(step.else_)}" if step.else_ else ""
            return f"(if {_tests(step.if_)}) {inner(step.then)}{other}"
        case effects.Check():
            outcomes = (("pass", step.passed), ("failure", step.failed))
            said = "; ".join(f"on a {how}, {inner(then)}" for how, then in outcomes if then)
            tested = "" if step.who == "self" else f"make {target} "
            modifier = f" at {step.modifier:+}" if step.modifier else ""
            return f"{tested}check {step.skill.title()}{modifier} ({said})"
        case effects.ForEach():
            one, many = _CROWDS[step.side]
            picked = {0: f"every {one}", 1: f"a random {one}"}
            who = picked.get(step.pick, f"up to {step.pick} random {many}")
            where = (" in sight" if step.in_sight else "") + _within(step.within)
            return (
                f"choose {who}{where}{_who(step.that)} and {_effects(owner, step.effects, 'them')}"
            )
    return ""


def _deed(owner: _Owner, step: effects.Effect, target: str) -> str:
    whom = "itself" if step.who == "self" else target
    if said := bosses.deed(owner.content, step, whom):
        return said
    match step:
        case effects.Wound() if (
            step.who == "self" and owner.sheet and step.amount >= owner.sheet.profile.health
        ):
            return "destroy itself"
        case effects.Wound():
            return f"deal {whom} {text.counted(step.amount, 'Wound')}"
        case effects.Heal():
            wounds = text.counted(step.amount, "Wound")
            return f"heal {wounds}" if step.who == "self" else f"heal {whom} of {wounds}"
        case Inflict() | Clear() | Count():
            return status_vocabulary.deed(owner.content, step, whom)
        case effects.Stun():
            return f"Stun {whom}"
        case effects.Boost():
            gain = "gain" if step.who == "self" else f"give {whom}"
            return f"{gain} {words.boon(step.stat, step.by)} for this {_period(step.lasts)}"
        case effects.Grant():
            return f"make {whom} {_spaced(step.trait)} for this {_period(step.lasts)}"
        case effects.Emerge():
            place = f"{step.at} away from" if step.at else "beside"
            return f"appear {place} {_preferred(step.priority) if step.priority else target}"
        case effects.Shell():
            drift = f" (it drifts by {step.scatter})" if step.scatter else ""
            return f"call down {words.one(owner.weapon(step.weapon))} on {whom}{drift}"
        case effects.Hit():
            return f"hit {whom} with a stray shot from {owner.weapon(step.weapon)}"
        case effects.Explode():
            return f"set off {owner.weapon(step.weapon)} on {whom}"
        case effects.Lay():
            place = f"within {step.radius} of" if step.radius else "under"
            ground = owner.content.terrain[step.terrain].name if step.terrain else "bare ground"
            return f"lay {ground} {place} {whom}"
        case effects.Spawn():
            return f"bring forth {words.one(step.name)} with {step.health} Health"
        case effects.FreeAttack():
            return "attack for free" if step.who == "self" else f"let {whom} attack for free"
        case effects.PickUp():
            return "pick up any loose objective in contact"
        case effects.LoseMoxie():
            return f"take {step.amount} Moxie from {whom}"
        case effects.ChangeFrak() if step.by < 0:
            return f"take {-step.by} FRAK from {whom}"
        case effects.ChangeFrak():
            return f"give {whom} {step.by} FRAK"
        case effects.Swap():
            return f"change places with {target}"
        case effects.Leap():
            return "leap to the cell" if step.who == "self" else f"put {whom} on the cell"
        case effects.Push() if step.into_peril:
            way = "away" if step.distance > 0 else "closer"
            return f"force {whom} {abs(step.distance)} toward a void or hazard, or else {way}"
        case effects.Push() if step.distance > 0:
            return f"push {whom} {step.distance} away"
        case effects.Push():
            return f"drag {whom} {-step.distance} closer"
        case effects.ChangeSpecial():
            verb = "gain" if step.by > 0 else "lose"
            return f"{'' if step.who == 'self' else f'make {whom} '}{verb} {abs(step.by)} Special"
        case effects.Reinforce():
            called = text.counted(step.count, "Hostile")
            return f"call {called} from the Hideout{' to its side' if step.beside else ''}"
    return _spaced(step.tag) + ("" if step.who == "self" else f" {target}")


def _period(period: effects.Period) -> str:
    return period if period == "activation" else period.title()
