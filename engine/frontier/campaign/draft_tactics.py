"""The tactician's picks in the draft."""

from collections.abc import Callable, Iterable

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import draft
from engine.frontier.campaign.state import Applicant, Campaign, Encounter
from engine.frontier.definitions.trail_events import Consequence
from engine.kernel.decisions import Answer, Seat

_QUIRKS = {"good": 1, "bad": -1}
_MOST_BRAWLERS = 1


def pick(
    stop: draft.Drafting, expected: Callable[[Campaign, Encounter, Iterable[Consequence]], float]
) -> Answer:
    """`expected` gives the worth of a bargain's consequences."""
    run, seat = stop.run, stop.seat
    match stop.step:
        case "marshal":
            # The seed picks, so that many runs try every Marshal about equally.
            return an.Choose(draft.stream(run, f"tactician/{seat}").below(stop.count))
        case "deputy":
            return an.Choose(_deputy(run, seat))
        case "bargain":
            at, offered = draft.encounter(run, seat), draft.bargains(run, seat)
            worths = [expected(run, at, run.content.bargain[name].effects) for name in offered]
            return an.Choose(worths.index(max(worths)))
    return an.Onward()


def _deputy(run: Campaign, seat: Seat) -> int:
    """The best quirk and the most Health, in a Posse that is mostly guns."""
    content = run.content

    def shoots(discipline: str) -> bool:
        return any(content.weapon[name].shoots for name in content.deputy[discipline].weapons)

    brawlers = sum(not shoots(each.discipline) for each in run.deputies(seat))

    def worth(applicant: Applicant) -> tuple[bool, int]:
        tags = content.quirk[applicant.quirk].tags if applicant.quirk else ()
        profile = content.deputy[applicant.discipline].profile
        fits = shoots(applicant.discipline) or brawlers < _MOST_BRAWLERS
        return fits, sum(_QUIRKS.get(tag, 0) for tag in tags) + profile.health + profile.armor

    applicants = draft.applicants(run, seat)
    return applicants.index(max(applicants, key=worth))
