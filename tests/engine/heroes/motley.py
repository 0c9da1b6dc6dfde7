"""Crews thrown together from the whole of each catalogue, to set the entries on one another."""

from engine.heroes.definitions.crews import Crew, Member
from engine.kernel.dice import Stream
from tests.engine.heroes.staging import content
from tests.support.skirmishes import new_game

ROLES = ("leader", "specialist", "regular", "regular", "grunts")


def crew(stream):
    pack = content()

    def some(names, most):
        return tuple(stream.shuffled(sorted(names))[: stream.between(1, most)])

    def member(name):
        role = pack.role[name]
        traits = [
            each
            for each, trait in pack.trait.items()
            if trait.kind in role.picks_from
            and each not in role.traits
            and (role.path != "none" or not trait.powers)
        ]
        loadout = stream.choice(role.loadouts) if role.loadouts else None
        guns = [each for each, gun in pack.gun.items() if loadout and gun.kind in loadout.main]
        close = loadout and "close" in loadout.sidearm
        return Member(
            name=role.name,
            role=name,
            traits=some(traits, 2),
            guns=some(guns, 1),
            close_weapon=stream.choice(sorted(pack.close_weapon)) if close else None,
            gear=some(pack.gear, 2),
            powers=some(pack.power, 2),
        )

    roles = (*ROLES, stream.choice(("hero", "villain", "monster")))
    trait = stream.choice(sorted(pack.crew_trait))
    return Crew(name="Motley", trait=trait, members=tuple(map(member, roles)), renown=2, grown=True)


def game(seed, against="tactician"):
    stream = Stream(b"motley", str(seed))
    scenario = sorted(content().scenario)[seed % len(content().scenario)]
    forces = tuple(
        crew(stream) for _ in range(content().scenario[scenario].sides + (seed % 10 == 4))
    )
    optional = ("night", "loose_mounts")[: seed % 3] + ("clock",) * (scenario == "robot_hunt")
    return new_game(
        "heroes", seed, scenario=scenario, size=6, forces=forces, against=against, optional=optional
    )
