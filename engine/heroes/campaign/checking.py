"""What a pack can get wrong in a campaign."""

from collections.abc import Iterator

from engine.heroes import crews
from engine.heroes.definitions.content import Content
from engine.heroes.definitions.crews import Crew
from engine.kernel.marks import Problem


def problems(content: Content) -> Iterator[Problem]:
    for name, circuit in content.campaign.items():
        rolls = [row.upto for row in circuit.post_game]
        if rolls != sorted(set(rolls)):
            message = "each row needs a higher upto than the last"
            yield Problem(("campaign", name, "post_game"), message)
        path, guns = ("campaign", name, "hired_guns"), circuit.hired_guns
        if content.role[guns.role].slot in ("leader", "legend"):
            yield Problem((*path, "role"), "a crew may have one of these already")
        for fault in crews.member_faults(content, Crew(name=guns.name, grown=True), guns):
            yield Problem(path, fault.removesuffix("."))
