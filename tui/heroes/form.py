"""Building a crew."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from attrs import evolve

from engine.heroes import crews
from engine.heroes.definitions.content import Content
from engine.heroes.definitions.crews import Crew, Member, Summoned
from engine.heroes.definitions.crews import Form as Shape
from engine.heroes.definitions.effects import ShiftShape
from engine.heroes.definitions.kit import Gun
from engine.heroes.rulebook import RULEBOOK
from engine.kernel.spelling import capitalised
from engine.skirmish.definitions import Entry
from tui.heroes import cards
from tui.pages.almanac import Chapter
from tui.skirmish import forms
from tui.skirmish.forms import Draft, Form, Option
from tui.toolkit.menu import Item
from tui.toolkit.text import Line, Span, line

MOST_MEMBERS = 12
_MOST_GUNS, _MOST_TRAITS = 4, 12
_LISTS = {"common": "", "leader": "Leader", "monster": "Monster", "negative": "negative"}
_OPTIONAL_RULES = {
    "night": Option("Night", ["Nobody sees beyond 12, short of Night Vision."]),
    "clock": Option("Clock", ["Where a scenario allows, a d10 after turn 6 sets the end."]),
    "loose_mounts": Option("Loose mounts", ["A mount that loses its rider stays, and wanders."]),
}


def _option(entry: Entry, value: str = "") -> Option:
    return Option(entry.name, [line(Span(entry.name, "title")), entry.text], value)


def _gun_option(gun: Gun) -> Option:
    return Option(gun.name, cards.gun_card(gun), cards.reach(gun))


def _or_none(entries: Mapping[str, Entry]) -> Mapping[str | None, Option]:
    return forms.or_none({name: _option(each) for name, each in entries.items()})


def _capped(draft: Draft[tuple[str, ...]], most: int) -> Draft[tuple[str, ...]]:
    """The draft, held to `most` members. More would not fit in a file, and is far past legal."""
    return Draft(draft.get, lambda new: draft.set(new[:most]), draft.page)


def _described(content: Content, crew: Crew, member: Member) -> Option:
    faults = [
        line(Span(capitalised(each), "bad")) for each in crews.member_faults(content, crew, member)
    ]
    given = crews.trait_of(content, crew).traits
    doubled = [
        line(Span(f"The whole crew has {content.trait[name].name}, and it counts once.", "warning"))
        for name in member.traits
        if name in given
    ]
    notes = [*faults, *doubled]
    about = [*cards.member_card(content, member), *([(), *notes] if notes else [])]
    return Option(member.name, about, content.role[member.role].name + (" !" if faults else ""))


def _shape_rows(content: Content, crew: Crew, member: Member, draft: Draft[Any]) -> Iterator[Item]:
    """The traits and weapons of a member, of its other form, or of the Grunts that it summons."""
    role, shape = content.role[member.role], draft.value
    kinds = {kind for each in role.loadouts for kind in (*each.main, *each.sidearm)}
    given = crews.trait_of(content, crew).traits
    traits = {
        name: _option(trait, "crew has it" if name in given else _LISTS[trait.kind])
        for name, trait in sorted(
            content.trait.items(), key=lambda e: (_LISTS[e[1].kind], e[1].name)
        )
        if name in shape.traits
        or (
            trait.kind in role.picks_from
            and name not in role.traits
            and (role.path != "none" or not trait.powers)
        )
    }
    guns = {n: _gun_option(g) for n, g in content.gun.items() if g.kind in kinds or n in shape.guns}
    label = f"Traits (up to {crews.picks(content, crew, member, shape)})"
    yield forms.some_of(label, _capped(draft.part("traits"), _MOST_TRAITS), traits)
    yield forms.some_of("Guns", _capped(draft.part("guns"), _MOST_GUNS), guns)
    yield forms.one_of("Close weapon", draft.part("close_weapon"), _or_none(content.close_weapon))


def member_rows(content: Content, crew: Draft[Crew], draft: Draft[Member]) -> Iterator[Item]:
    member = draft.value
    roles = {
        n: Option(r.name, cards.role_card(r)) for n, r in content.role.items() if r.slot != "none"
    }
    yield forms.naming("Name", draft.part("name"), _described(content, crew.value, member).about)
    yield forms.one_of("Role", draft.part("role"), roles)
    yield from _shape_rows(content, crew.value, member, draft)
    traits = (
        content.trait[n] for n in (*member.traits, *crews.trait_of(content, crew.value).traits)
    )
    usual = [e.form for trait in traits for e in trait.effects if isinstance(e, ShiftShape)]
    if usual or member.other_form:
        other = Draft(
            lambda: draft.value.other_form or (usual[0] if usual else Shape()),
            draft.part("other_form").set,
            draft.page,
        )

        def forget() -> None:
            draft.change(other_form=None)
            draft.back()

        def rows() -> Iterator[Item]:
            yield from _shape_rows(content, crew.value, draft.value, other)
            yield from (Item("Use the usual form", forget), Item("Done", draft.back))

        value = "its own" if member.other_form else "the usual"
        yield Item("Other form", partial(draft.open, "Other form", rows), value=value)
    yield from _summons_item(content, crew.value, draft)


def summons_rows(content: Content, usual: Member, draft: Draft[Summoned]) -> Iterator[Item]:
    yield forms.naming("Name", draft.part("name"))
    yield from _shape_rows(content, Crew(name=usual.name), usual, draft)


def _summons_item(content: Content, crew: Crew, draft: Draft[Member]) -> Iterator[Item]:
    forget = partial(draft.change, summons=None)
    if (usual := crews.usual_summons(content, crew, draft.value)) is None:
        if draft.value.summons:
            yield Item("Forget its Grunts", forget, about=["It can no longer summon them."])
        return
    design = Draft(
        lambda: draft.value.summons or crews.design_of(usual), draft.part("summons").set, draft.page
    )

    def card() -> list[Line]:
        return list(cards.member_card(content, crews.summoned(content, usual, design.value)))

    def rows() -> Iterator[Item]:
        ends = (Item("Use the usual Grunts", forget), Item("Done", draft.back))
        for row in (*summons_rows(content, usual, design), *ends):
            yield evolve(row, about=row.about or card())

    label, value = "Summoned Grunts", "its own" if draft.value.summons else "the usual"
    yield Item(label, partial(draft.open, label, rows), value=value, about=card())


class CrewForm(Form[Crew]):
    rulebook = RULEBOOK
    noun = "Crew"
    currency = "places"
    optional_rules = _OPTIONAL_RULES
    chapters = (
        Chapter("Roles", "role", lambda _, role: cards.role_card(role)),
        Chapter("Traits", "trait", None, lambda trait: trait.kind),
        Chapter("Crew traits", "crew_trait"),
        Chapter("Guns", "gun", lambda _, gun: cards.gun_card(gun), lambda gun: gun.kind),
        Chapter("Close weapons", "close_weapon"),
        Chapter("Gear", "gear"),
        Chapter("Powers", "power"),
    )

    def card(self, content: Content, force: Crew) -> Iterator[Line]:
        trait = crews.trait_of(content, force)
        yield from (line(Span(force.name, "title")), line(force.text))
        if force.trait:
            yield line(Span(f"{trait.name}: ", "strong"), trait.text)
        yield ()
        for member in force.members:
            yield line(
                Span(member.name, "strong"), Span(f"  {content.role[member.role].name}", "dim")
            )
            yield line("  ", cards.outline(content, member))

    def rows(self, content: Content, draft: Draft[Crew]) -> Iterator[Item]:
        recruits = {
            Member(name=role.name, role=name): Option(role.name, cards.role_card(role))
            for name, role in content.role.items()
            if role.slot != "none"
        }
        members = draft.part("members")
        yield forms.one_of("Crew trait", draft.part("trait"), _or_none(content.crew_trait))
        yield Item("Roster")
        yield from forms.members(
            members,
            lambda member: _described(content, draft.value, member),
            partial(member_rows, content, draft),
            MOST_MEMBERS,
        )
        yield forms.adding("Add a member", members, recruits, MOST_MEMBERS)


FORM = CrewForm()
