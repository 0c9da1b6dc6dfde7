"""How the computer builds a crew."""

from collections.abc import Iterator

from attrs import evolve

from engine.salvage import crews
from engine.salvage.definitions.crews import Crew, Hand, Member, Officer
from engine.skirmish.recruiting import Recruiter


class CrewRecruiter(Recruiter[Crew]):
    def beginnings(self) -> Iterator[Crew]:
        return (evolve(each, seasoned=False) for each in self.ready)

    def changed(self, force: Crew) -> Crew:
        """An officer is replaced, or else a soldier or two are."""
        match self.stream.below(8):
            case 0:
                return evolve(force, captain=self._officer(force, captain=True))
            case 1:
                return evolve(force, first_mate=self._officer(force, captain=False))
        kept = self.stream.shuffled(force.soldiers)[self.stream.between(1, 2) :]
        crew = evolve(force, soldiers=tuple(kept))
        recruits = [hand for each in self.ready for hand in each.soldiers]
        while recruits and len(crew.soldiers) < crews.MOST_SOLDIERS:
            hand = self.stranger(recruits, self._present(crew))
            if self.refits():
                hand = Hand(name=hand.name, soldier=self.stream.choice(list(self.content.soldier)))
            crew = evolve(crew, soldiers=(*crew.soldiers, hand))
        return crew

    def _present(self, crew: Crew) -> Iterator[Member]:
        return (member for each in (crew, *self.others) for member in each.members)

    def _officer(self, crew: Crew, captain: bool) -> Officer:
        recruits = [each.captain if captain else each.first_mate for each in self.ready]
        officer = self.stranger(recruits, self._present(crew))
        if not self.refits():
            return officer
        background = self.stream.choice(list(self.content.background))
        return crews.drafted(self.content, officer, background, captain)
