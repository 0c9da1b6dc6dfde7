"""The attacks that a Pioneer can make from where it stands, and what each is worth."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.board.cells import Cell, cells
from engine.frontier import answers as an
from engine.frontier.decisions.repertoire import Repertoire
from engine.frontier.definitions.effects import Wound
from engine.frontier.definitions.kit import Weapon
from engine.frontier.queries import arms, attacks, blasts, space
from engine.frontier.queries.conditions import hold
from engine.frontier.queries.stats import D12, has_trait
from engine.frontier.queries.strikes import Strike
from engine.frontier.state import Figure, FigureId, Grenade, Side
from engine.frontier.tactician import weights
from engine.frontier.tactician.attack_abilities import attack_abilities_worth, blast_abilities_worth
from engine.frontier.tactician.danger import exposure
from engine.frontier.tactician.effects import Cast, effects_worth, terrain_worth
from engine.frontier.tactician.expected_harm import expected_harm
from engine.frontier.tactician.prices import Prices

_MOST_MOXIE = 2
"""On one attack."""
_HINDRANCE = {"none": 0, "light": 5, "heavy": 12, None: 16}
_HEALTH_HINDRANCE = 4
"""For ranking targets: how many cells further off cover, and each Health, make one seem."""
_WANTED_NEARER = 10
"""How many cells nearer a Hostile seems if a goal wants it Nixed, or it is after a ward."""
_BLAST_RANGE = 3
"""How near a Hostile must be to a prop for its destruction to be worth a look."""


class Deed(NamedTuple):
    """A legal action. `downs` is its chance to put `target` past reacting."""

    action: an.Action
    worth: float
    cost: int = 1
    repeats: bool = False
    target: FigureId = ""
    downs: float = 0.0
    ends_at: Cell | None = None
    """Where a Charge leaves the Pioneer."""


class Gunplay:
    """One Pioneer's attacks, on no more than `most_targets` Hostiles."""

    def __init__(self, prices: Prices, repertoire: Repertoire, most_targets: int) -> None:
        self._prices = prices
        self._repertoire = repertoire
        self._battle = repertoire.battle
        self._me = repertoire.figure
        self._most_targets = most_targets

    def deeds(self) -> Iterator[Deed]:
        me, targets = self._me, self.targets()
        for name in attacks.ready_weapons(me) if targets else ():
            weapon = me.weapons[name]
            if weapon.actions > self._repertoire.action_points.actions:
                continue
            if weapon.pattern == "grenade":
                for target in targets:
                    yield from self._lob(name, target)
                continue
            in_sight = [
                t for t in targets if not attacks.target_refusal(self._battle, me, weapon, t)
            ]
            yield from self._attacks(name, in_sight)
            if weapon.brawls and not self._repertoire.brawling:
                for target in (targets[0], *filter(self._is_hidden, targets[1:])):
                    yield from self._charge(name, target)

    def _attacks(self, name: str, targets: list[Figure]) -> Iterator[Deed]:
        battle, me, weapon = self._battle, self._me, self._me.weapons[name]
        for target in targets:
            attack = an.Attack(me.id, name, target.id)
            if weapon.pattern == "missile":
                yield from self._launch(attack, target.at, share=1)
            else:
                yield self._striking(attack, attacks.strikes(battle, me, name, target))
        if weapon.split and len(targets) > 1:
            one, other = targets[:2]
            split = an.Attack(me.id, name, one.id, second=other.id)
            if not self._repertoire.refusal(split):
                yield self._striking(split, attacks.strikes(battle, me, name, one, other))

    def targets(self) -> list[Figure]:
        """The likeliest Hostiles, near or hurt, and then any prop that is worth breaking."""
        battle, me = self._battle, self._me
        blind = any(w.indirect or w.pattern == "grenade" for w in me.weapons.values())
        wanted = self._prices.mission.to_nix | self._prices.besiegers
        ranked, lurking = [], []
        for place, hostile in enumerate(battle.hostiles):
            shelter = exposure(battle.board, me.at, hostile.at)
            if shelter or blind or hostile.sheet.size > 1:
                gap = space.gap(me, hostile)
                remoteness = gap + _HINDRANCE[shelter] + _HEALTH_HINDRANCE * hostile.health_left
                if hostile.id in wanted:
                    remoteness -= _WANTED_NEARER
                if gap > 1 and self._is_hidden(hostile):
                    lurking.append(hostile)
                else:
                    ranked.append((gap > 1, remoteness, place))
        chosen = [battle.hostiles[place] for *_, place in sorted(ranked)[: self._most_targets]]
        # A hidden one can still be charged or blasted, but must not crowd out the others.
        chosen += sorted(lurking, key=lambda hostile: space.gap(me, hostile))[:1]
        return chosen + [prop for prop in blasts.destructibles(battle) if self._is_tempting(prop)]

    def _is_hidden(self, target: Figure) -> bool:
        return has_trait(self._battle, target, "hidden", self._me)

    def _is_tempting(self, prop: Figure) -> bool:
        return prop.id in self._prices.mission.to_nix or (
            "nixed" in prop.abilities
            and any(space.gap(prop, hostile) <= _BLAST_RANGE for hostile in self._battle.hostiles)
        )

    def _charge(self, name: str, target: Figure) -> Iterator[Deed]:
        me = self._me
        # A gun does as well from where it is, and stays out of the Brawl.
        needless = me.weapons[name].shoots and not self._is_hidden(target)
        if needless or space.gap(me, target) > me.sheet.profile.speed + 1:
            return
        if route := self._repertoire.reach.charge(target):
            there = me.moved_to(route[-1].cell)
            battle = self._battle.with_figure(there)
            strikes = attacks.strikes(battle, there, name, target, charging=True)
            deed = self._striking(an.Charge(me.id, name, target.id), strikes)
            yield deed._replace(ends_at=there.at)

    def _striking(self, action: an.Attack | an.Charge, strikes: list[Strike]) -> Deed:
        """An attack, with as much Moxie on its target's roll as pays for itself."""
        prices, weapon = self._prices, self._me.weapons[action.weapon]
        aimed = next(strike for strike in strikes if strike.guard.target == action.target)
        spends = range(min(self._repertoire.most_moxie(action), _MOST_MOXIE) + 1)
        worths = [prices.strike(aimed, moxie) - weights.MOXIE * moxie for moxie in spends]
        moxie = worths.index(max(worths))
        worth = worths[moxie] + sum(prices.strike(s) for s in strikes if s is not aimed)
        worth += sum(map(self.side_effects, strikes)) - wear(weapon)
        nix = expected_harm(aimed, moxie).nix
        if prices.is_standard and self._battle.figures[action.target].side is Side.HOSTILE:
            earned = aimed.faced_off + nix + isinstance(action, an.Charge)
            worth += weights.MOXIE * weights.EARNING_SHARE * earned
        paid = an.with_moxie(action, moxie)
        return Deed(paid, worth, weapon.actions, weapon.reload != 1, action.target, nix)

    def side_effects(self, strike: Strike) -> float:
        """What the odds leave out: triggers other than Wounds, and the victim's own abilities."""
        victim, worth = self._battle.figures[strike.guard.target], 0.0
        for trigger in strike.triggers:
            others = [effect for effect in trigger.effects if not isinstance(effect, Wound)]
            chance = 1 - (1 - trigger.at_most / D12) ** strike.dice
            worth += chance * effects_worth(Cast(self._prices, self._me, victim), others)
        worth += attack_abilities_worth(self._prices, self._me, strike)
        for when in ("nixed", "wounded"):
            for held in victim.abilities.get(when, ()):
                if hold(self._battle, held.ability.if_, victim, self._me):
                    wounds, nix = expected_harm(strike)
                    chance = nix if when == "nixed" else min(wounds, 1) - nix
                    cast = Cast(self._prices, victim, self._me)
                    worth += chance * effects_worth(cast, held.ability.effects)
        return worth

    def _lob(self, name: str, target: Figure) -> Iterator[Deed]:
        battle, me = self._battle, self._me
        at: Cell | None = target.at
        if target.side is Side.PROP:
            at = next(cells(space.around(battle, target) & battle.board.ground), None)
        if at is None or attacks.lob_refusal(battle, me, me.weapons[name], at):
            return
        # The Blast waits for Kaboom, and by then the target may have moved, or be gone.
        at_once = arms.has_short_fuse(battle, me, me.weapons[name])
        if not (share := 1 if at_once else self._prices.lingering(me.weapons[name], target)):
            return
        if not at_once and any(grenade.at == at for grenade in battle.grenades):
            share = min(share, weights.LINGER_SHARE)
        yield from self._launch(an.Lob(me.id, name, at), at, share)

    def _launch(self, action: an.Attack | an.Lob, at: Cell, share: float) -> Iterator[Deed]:
        """A grenade or a missile, counted as wasted if its one Aim die fails."""
        me, weapon = self._me, self._me.weapons[action.weapon]
        blast = self.blast_worth(action.weapon, at, share)
        aim = attacks.launch_check(self._battle, me, weapon, at)
        for moxie in range(self._repertoire.most_moxie(action) + 1):
            worth = float(aim.chance_with(moxie)) * blast - weights.MOXIE * moxie - wear(weapon)
            yield Deed(an.with_moxie(action, moxie), worth, weapon.actions)

    def blast_worth(self, name: str, at: Cell, share: float) -> float:
        """A Blast on target, and the ground that it leaves. `share` is as for `Prices.blast`."""
        weapon = self._me.weapons[name]
        source = Grenade(self._me.id, name, at)
        worth = self._prices.blast(source, share)
        worth += share * blast_abilities_worth(self._prices, self._me, source)
        if weapon.leaves:
            area = blasts.area_under(self._battle, source)
            worth += share * terrain_worth(self._prices, area, weapon.leaves)
        return worth


def wear(weapon: Weapon) -> float:
    """The price of using up a shot."""
    return weights.ITEM if weapon.limit else 0
