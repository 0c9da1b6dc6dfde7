"""What a trail with lands asks: which way to ride, and how to spend a night."""

from collections.abc import Iterator

from attrs import frozen

from engine.frontier.campaign import answers as an
from engine.frontier.campaign.decisions import Outfitting, Pausing
from engine.frontier.campaign.state import Road
from engine.kernel.decisions import Answer


@frozen
class Travelling(Outfitting):
    """The map. `Choose` takes a place in the next row, and whoever leads can heal either Posse."""

    @property
    def road(self) -> Road:
        assert self.run.road is not None
        return self.run.road

    def heals(self) -> list[an.Heal]:
        """The Wounds that there is FRAK to heal."""
        hurt = (each for seat in self.run.seats for each in self.run.hurt(seat))
        return [an.Heal(each.id) for each in hurt if self.run.frak[each.seat]]

    def candidates(self) -> Iterator[Answer]:
        yield from map(an.Choose, self.road.ways)
        yield from self.heals()
        yield from super().candidates()

    def _refusal(self, answer: Answer) -> str | None:
        match answer:
            case an.Choose():
                return None if answer.place in self.road.ways else "No road leads there from here."
            case an.Onward():
                return "A road must be taken."
            case an.Heal() if answer in self.heals():
                return None
            case an.Heal():
                patient = self.run.pioneers.get(answer.pioneer)
                if patient and patient.wounds and not patient.gone:
                    return "There is no FRAK left."
                return "There is no Wound to heal."
        return super()._refusal(answer)


@frozen
class Camping(Pausing):
    """A campfire, for a Posse that has Wounds."""

    def candidates(self) -> Iterator[Answer]:
        yield from (an.Rest(), an.Train())
