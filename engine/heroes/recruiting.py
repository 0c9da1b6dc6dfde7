"""How the computer builds a crew. It keeps a ready one's crew trait, and the roles that fill it."""

from collections.abc import Iterator

from attrs import evolve

from engine.heroes import crews
from engine.heroes.definitions.crews import Crew, Member
from engine.skirmish.recruiting import Recruiter, replaced


class CrewRecruiter(Recruiter[Crew]):
    def beginnings(self) -> Iterator[Crew]:
        """Only those with every place filled, since a change adds nobody."""
        return (
            evolve(each, grown=False)
            for each in self.ready
            if crews.cost(self.content, each) >= self.size
        )

    def changed(self, force: Crew) -> Crew:
        """One member gives way to another for the same place."""
        roles = self.content.role
        place = self.stream.below(len(force.members))
        slot = roles[force.members[place].role].slot
        recruits = [m for crew in self.ready for m in crew.members if roles[m.role].slot == slot]
        present = (each for crew in (force, *self.others) for each in crew.members)
        recruit = self.stranger(recruits, present)
        if any(each.name == recruit.name for each in force.members):
            return force
        recruit = self._trained(force, self._refitted(recruit) if self.refits() else recruit)
        return evolve(force, members=replaced(force.members, place, recruit))

    def _refitted(self, member: Member) -> Member:
        """With another main gun of the same class, or else with its last trait to pick again."""
        if not member.guns or self.stream.below(2):
            return evolve(member, traits=member.traits[:-1])
        guns = self.content.gun
        alike = [name for name in guns if guns[name].kind == guns[member.guns[0]].kind]
        return evolve(member, guns=replaced(member.guns, 0, self.stream.choice(alike)))

    def _trained(self, crew: Crew, member: Member) -> Member:
        """With any picks that it has left in this crew spent, and none on what the crew gives."""
        given = crews.trait_of(self.content, crew).traits
        member = evolve(member, traits=tuple(each for each in member.traits if each not in given))
        traits, lists = self.content.trait, self.content.role[member.role].picks_from
        good = [name for name in traits if traits[name].kind != "negative"]
        left = crews.picks(self.content, crew, member) - sum(name in good for name in member.traits)
        had = (*member.traits, *given)
        free = [name for name in good if traits[name].kind in lists and name not in had]
        picked = self.stream.shuffled(free)[:left] if left > 0 else []
        return evolve(member, traits=(*member.traits, *picked))
