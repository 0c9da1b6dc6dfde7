"""Building a crew."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import count

from attrs import evolve

from engine.salvage import crews
from engine.salvage.definitions.content import Content
from engine.salvage.definitions.crews import Crew, Hand, Officer
from engine.salvage.definitions.traits import Gear
from engine.salvage.rulebook import RULEBOOK
from tui.pages.almanac import Chapter
from tui.salvage import cards
from tui.skirmish import forms
from tui.skirmish.forms import Draft, Form, Option
from tui.toolkit import text
from tui.toolkit.menu import Item
from tui.toolkit.text import Line, Span, line

_OPTIONAL = {
    "random_encounters": Option("Random Encounters", ["Each unlock may bring a creature in."]),
    "unwanted_attention": Option(
        "Unwanted Attention", ["The longer it lasts, the more pirates come."]
    ),
    "corners": Option("Corners", ["Crews start within 5 of a corner, where the scenario allows."]),
    "balancing": Option("Balancing", ["Of two crews, one that is 9 levels behind has rerolls."]),
}
_NO_YES = {
    False: Option("no"),
    True: Option(
        "yes", ["Never wounded or poisoned, but it can be hijacked, and no medic can help it."]
    ),
}


def officer_rows(content: Content, draft: Draft[Officer], captain: bool) -> Iterator[Item]:
    """The choices that a new officer is made of."""
    officer, background = draft.value, content.background[draft.value.background]
    card = cards.member_card(content, officer, int(not captain))

    def reborn(name: str) -> None:
        """Change an officer's background, and reset its choices to ones that are legal."""
        if name != draft.value.background:
            draft.set(crews.drafted(content, draft.value, name, captain))

    def power(name: str) -> Option:
        numbers = crews.activations(content, evolve(officer, powers=(name,), lowered=()), captain)
        note = f"{numbers[name]}+{' core' if name in background.powers else ''}"
        return Option(
            content.power[name].name, cards.power_card(content, content.power[name]), note
        )

    def set_powers(powers: tuple[str, ...]) -> None:
        draft.change(powers=powers, lowered=tuple(n for n in draft.value.lowered if n in powers))

    backgrounds = {
        k: Option(b.name, cards.background_card(content, b)) for k, b in content.background.items()
    }
    gear = {
        name: Option(each.name, cards.gear_card(content, each), text.counted(each.slots, "slot"))
        for name, each in content.gear.items()
        if each.table == "general" or name in officer.gear
    }
    powers = {name: power(name) for name in (*background.powers, *sorted(content.power))}
    filled = f"{crews.slots_filled(content, officer.gear)} of {crews.slots(captain)} slots"
    yield forms.naming("Name", draft.part("name"), card)
    yield forms.one_of(
        "Background", Draft(lambda: draft.value.background, reborn, draft.page), backgrounds
    )
    rows = [
        forms.some_of(
            "Stats raised", draft.part("picks"), {s: Option(s.title()) for s in background.choices}
        ),
        forms.some_of("Powers", Draft(lambda: draft.value.powers, set_powers, draft.page), powers),
    ]
    if captain:
        known = {name: powers[name] for name in officer.powers}
        rows.append(forms.some_of("Made easier", draft.part("lowered"), known))
    rows += [
        evolve(forms.some_of("Gear", draft.part("gear"), gear), value=filled),
        Item("Done", draft.back),
    ]
    yield from (evolve(row, about=card) for row in rows)


def _soldiers(content: Content) -> Mapping[str, Option]:
    return {
        name: Option(
            each.name,
            cards.sheet_card(content, each),
            f"{each.cost}cr{' specialist' if each.specialist else ''}",
        )
        for name, each in content.soldier.items()
    }


def _gun(content: Content, gear: Gear) -> Option:
    return Option(gear.name, cards.gear_card(content, gear))


def _hand_rows(content: Content, draft: Draft[Hand]) -> Iterator[Item]:
    def retrain(kind: str) -> None:
        draft.change(soldier=kind, trade=None)

    issued = [content.gear[name] for name in content.soldier[draft.value.soldier].gear]
    yield forms.naming("Name", draft.part("name"), cards.member_card(content, draft.value, 2))
    yield forms.one_of(
        "Type", Draft(lambda: draft.value.soldier, retrain, draft.page), _soldiers(content)
    )
    yield forms.one_of("Robot", draft.part("robot"), _NO_YES)
    for carbine in [each for each in issued if each.type == "carbine"][:1]:
        guns: dict[str | None, Option] = {None: _gun(content, carbine)}
        for name, gear in content.gear.items():
            if (gear.type, gear.table) == ("shotgun", "general"):
                guns[name] = _gun(content, gear)
        yield forms.one_of("Gun", draft.part("trade"), guns)


class CrewForm(Form[Crew]):
    rulebook = RULEBOOK
    noun = "Crew"
    currency = "credits"
    optional_rules = _OPTIONAL
    chapters = (
        Chapter("Backgrounds", "background", cards.background_card),
        Chapter("Powers", "power", cards.power_card),
        Chapter("Soldiers", "soldier", cards.sheet_card),
        Chapter("Gear", "gear", cards.gear_card, lambda gear: cards.TABLES[gear.table]),
        Chapter("Creatures", "creature", cards.sheet_card),
        Chapter("Attributes", "attribute"),
        Chapter("Injuries", "injury"),
        Chapter("Ship upgrades", "upgrade"),
    )

    def card(self, content: Content, force: Crew) -> Iterator[Line]:
        yield from (line(Span(force.name, "title")), line(force.text), ())
        for officer in (force.captain, force.first_mate):
            yield text.joined(
                [Span(officer.name, "strong"), content.background[officer.background].name]
            )
            yield line(Span(", ".join(content.power[name].name for name in officer.powers), "dim"))
        yield ()
        yield line(
            ", ".join(
                content.soldier[each.soldier].name + (" (robot)" if each.robot else "")
                for each in force.soldiers
            )
        )

    def rows(self, content: Content, draft: Draft[Crew]) -> Iterator[Item]:
        for place, (label, field) in enumerate(
            (("Captain", "captain"), ("First mate", "first_mate"))
        ):
            officer = draft.part(field)
            edit = partial(draft.open, label, partial(officer_rows, content, officer, not place))
            card = cards.member_card(content, officer.value, place)
            yield Item(
                label, edit, value=content.background[officer.value.background].name, about=card
            )
        kinds, soldiers = _soldiers(content), draft.part("soldiers")

        def describe(hand: Hand) -> Option:
            label = line(hand.name, " ", Span(content.soldier[hand.soldier].name, "dim"))
            return Option(
                label,
                cards.member_card(content, hand, 2),
                f"{content.soldier[hand.soldier].cost}cr",
            )

        taken = {each.name for each in draft.value.soldiers}
        name = next(each for number in count(1) if (each := f"Hand {number}") not in taken)
        yield Item("Soldiers")
        yield from forms.members(
            soldiers, describe, partial(_hand_rows, content), crews.MOST_SOLDIERS
        )
        hires = {Hand(name=name, soldier=kind): option for kind, option in kinds.items()}
        yield forms.adding("Hire a soldier", soldiers, hires, crews.MOST_SOLDIERS)


FORM = CrewForm()
