"""One attack roll, from the Aim or Fight check to the Wounds (Ranged Attack, Brawl Attack)."""

from collections.abc import Callable
from fractions import Fraction

from attrs import evolve

from engine.frontier import answers as an
from engine.frontier import events as ev
from engine.frontier.decisions.offers import Offer, Stakes
from engine.frontier.definitions.effects import RerollMisses
from engine.frontier.definitions.kit import Trigger
from engine.frontier.queries import odds
from engine.frontier.queries.bosses import fatal_wounds
from engine.frontier.queries.faces import OnFaces, of_weapon
from engine.frontier.queries.stats import D12, Check, abilities, uses_left
from engine.frontier.queries.strikes import Strike
from engine.frontier.rules import checks, harm, tracing
from engine.frontier.rules.abilities import (
    Scope,
    answer,
    as_tested,
    fire,
    is_ready,
    perform,
    trigger,
    use,
)
from engine.frontier.rules.checks import Faces
from engine.frontier.state import Battle, FigureId, Side, Underway
from engine.kernel.decisions import Answer
from engine.kernel.rules import Rule, Table, ask, pick


def strike(table: Table[Battle], blow: Strike, moxie: int | None = 0) -> Rule[None]:
    """Resolve a strike. `moxie` is None if the attacker has had no say in it yet."""
    weapon = table.state.weapon(blow.attacker, blow.weapon)
    yield from during(table, Underway(weapon, blow.manner), _resolve(table, blow, moxie))


def during(table: Table[Battle], attack: Underway, rule: Rule[None]) -> Rule[None]:
    """Carry out a rule, in which abilities can test this attack."""
    outer, table.occasion = table.occasion, attack
    yield from rule
    table.occasion = outer


def _resolve(table: Table[Battle], blow: Strike, moxie: int | None) -> Rule[None]:
    victim = table.state.figures[blow.guard.target]
    if not victim.on_board:
        return
    # An earlier strike of the same attack may have hurt or Stunned the target.
    agility = None if victim.stunned else blow.guard.agility
    health = fatal_wounds(table.state, victim, table.state.figures.get(blow.attacker))
    blow = blow._replace(guard=blow.guard._replace(health=health, agility=agility))
    if blow.on_faces:
        blow = blow._replace(on_faces=_still_to_fire(table.state, blow))
    if moxie is None:
        moxie = yield from checks.offer_moxie(
            table,
            blow.attacker,
            blow.weapon,
            blow.dice,
            "nix",
            lambda spent: odds.odds(blow, spent).nix,
            other=victim.id,
        )
    hit, wound, nix, _ = odds.odds(blow, moxie)
    yield ev.Attacked(
        blow.attacker,
        victim.id,
        blow.weapon,
        blow.manner,
        hit,
        wound,
        nix,
        blow.rules,
        blow.faced_off,
        blow.extra_dice,
        blow.guard.shelter,
        blow.guard.extra_lethal,
        blow.guard.cause,
    )

    faces: Faces = ()
    if blow.check:
        _trace_those_not_waiting(table, blow)
        faces = yield from checks.roll(
            blow.attacker, blow.check, blow.check.skill, blow.dice, moxie
        )
        faces = yield from second_thoughts(
            table,
            blow.attacker,
            victim.id,
            blow.check,
            faces,
            "nix",
            lambda kept: odds.odds_from(blow, kept).nix,
        )
    faces, dodge_moxie = yield from _brace(table, blow, faces)
    passing = [face for face in faces if blow.check and face <= blow.check.number]
    hits = len(passing) if blow.check else blow.dice

    undodged = yield from _dodge(table, blow, faces, hits, max(passing, default=None), dodge_moxie)
    guard = blow.guard
    yield ev.Struck(victim.id, hits, undodged * guard.lethal, guard.soak if undodged else ())
    yield from harm.wound(table, victim.id, guard.wounds(undodged), blow.weapon, blow.attacker)

    for low_die in sorted(blow.triggers, key=lambda each: each.each):
        for _ in range(of_weapon(low_die).times(faces)):
            yield from perform(table, Scope(blow.weapon, blow.attacker, victim.id), low_die.effects)
    yield from fire_on_faces(table, blow.attacker, victim.id, blow.on_faces, faces)
    if misses := blow.dice - hits:
        yield from _stray(table, blow, misses)
    if victim.side is not Side.PROP:
        yield from _aftermath(table, blow, hits, undodged)


def _aftermath(table: Table[Battle], blow: Strike, hits: int, undodged: int) -> Rule[None]:
    """Fire the attacker's abilities for how a strike went, and then the victim's replies."""
    victim, rolled = blow.guard.target, blow.check is not None
    deeds: dict[Trigger, bool] = {
        "hits": rolled and hits > 0,
        "misses": not hits,
        "strays": blow.manner == "stray",
        "blasts": blow.manner == "blast",
        "wounds": blow.guard.wounds(undodged) > 0,
    }
    replies: dict[Trigger, bool] = {
        "attacked": rolled,
        "dodges": undodged < hits,
        "blasted": blow.manner == "blast",
    }
    for when, happened in deeds.items():
        if happened and stands(table.state, blow.attacker):
            yield from trigger(table, when, blow.attacker, victim)
    for when, happened in replies.items():
        if happened and stands(table.state, victim):
            yield from answer(table, trigger(table, when, victim, blow.attacker))


def stands(battle: Battle, figure: FigureId) -> bool:
    """False too for nobody, who is behind a Blast that the Adventure sets off."""
    return figure in battle.figures and battle.figures[figure].standing


def _still_to_fire(battle: Battle, blow: Strike) -> tuple[OnFaces, ...]:
    """An earlier strike of the same attack may have used up an ability with a limit."""
    attacker = battle.figures[blow.attacker]
    left = {h.id: uses_left(battle, attacker, h) for h in abilities(battle, attacker, "die_shows")}
    return tuple(
        each
        if (uses := left.get(each.ability, 0)) is None
        else each._replace(most=min(each.most, uses))
        for each in blow.on_faces
    )


def _trace_those_not_waiting(table: Table[Battle], blow: Strike) -> None:
    """Note why each `die_shows` ability is out of the running before the dice are thrown."""
    if table.trace:
        battle, waiting = as_tested(table), {each.ability for each in blow.on_faces if each.most}
        for held in abilities(battle, battle.figures[blow.attacker], "die_shows"):
            if held.id not in waiting:
                tracing.note_obstacle(table, battle, held, blow.attacker, blow.guard.target)


def fire_on_faces(
    table: Table[Battle], me: FigureId, target: FigureId, waiting: tuple[OnFaces, ...], faces: Faces
) -> Rule[None]:
    """Fire the abilities that were waiting on these dice, whose conditions have been tested."""
    times = {each.ability: each.times(faces) for each in waiting}
    counted = {each.ability: each.effects for each in waiting}
    for held in abilities(table.state, table.state.figures[me], "die_shows") if times else ():
        tested = held._replace(
            ability=evolve(held.ability, if_=(), effects=counted.get(held.id, ()))
        )
        if times.get(held.id) == 0:
            tracing.note(table, held.id, me, target, "no_face")
        for _ in range(times.get(held.id, 0)):
            yield from fire(table, tested, me, target)


def second_thoughts(
    table: Table[Battle],
    me: FigureId,
    target: FigureId,
    check: Check,
    faces: Faces,
    stakes: Stakes,
    chance: Callable[[Faces], Fraction],
) -> Rule[Faces]:
    """Fire the attacker's abilities on seeing the dice. One reroll is the most that it gets."""
    attacker, rerolled = table.state.figures[me], False
    for held in abilities(table.state, attacker, "attack_rolled"):
        if not any(isinstance(effect, RerollMisses) for effect in held.ability.effects):
            yield from fire(table, held, me, target)
            continue
        kept = tuple(face for face in faces if face <= check.number or face == D12)
        if rerolled or kept == faces:
            tracing.note(table, held.id, me, target, "no_reroll")
            continue
        if not is_ready(as_tested(table), held, me, target):
            tracing.note_obstacle(table, as_tested(table), held, me, target)
            continue
        if held.ability.optional and attacker.takes_orders:
            chances: dict[Answer, Fraction] = {an.Pass(): chance(faces), an.Accept(): chance(kept)}
            seat = attacker.sheet.seat
            offer = Offer(
                seat, "reroll", chances, stakes, figure=me, other=target, about=held.id, faces=faces
            )
            if (yield from ask(offer)) != an.Accept():
                tracing.note(table, held.id, me, target, "declined")
                continue
        yield from use(table, held, me, target)
        faces, rerolled = (yield from checks.reroll(me, check, "reroll", faces, kept)), True
    return faces


def _brace(table: Table[Battle], blow: Strike, faces: Faces) -> Rule[tuple[Faces, int]]:
    """Ask a Pioneer who has been hit, just once, for FRAK on the attack and Moxie on the Dodge."""
    battle, check = table.state, blow.check
    victim, attacker = battle.figures[blow.guard.target], battle.figures.get(blow.attacker)
    by_hostile = check is not None and attacker is not None and attacker.side is Side.HOSTILE

    def surviving(kept: Faces, moxie: int = 0) -> Fraction:
        return 1 - odds.odds_from(blow, kept, dodge_moxie=moxie).nix

    if check and by_hostile and victim.side is Side.HOSTILE:
        # The players want a Hostile that fires on its own side to hit.
        faces = yield from checks.offer_frak(
            table,
            blow.attacker,
            check,
            check.skill,
            faces,
            "nix",
            lambda kept: 1 - surviving(kept),
            battle.seats,
            to_pass=True,
        )
        return faces, 0
    hits = sum(face <= check.number for face in faces) if check else blow.dice
    if not hits:
        return faces, 0

    seat, spend = victim.sheet.seat, an.Spend()
    if victim.side is Side.PIONEER:
        moxies = range((min(victim.moxie, hits) if blow.guard.agility else 0) + 1)
        chances: dict[Answer, Fraction] = {an.Spend(moxie=n): surviving(faces, n) for n in moxies}
        if by_hostile and checks.can_frak(battle, seat) and checks.locked(faces) != faces:
            chances |= {an.Spend(True, n): surviving(checks.locked(faces), n) for n in moxies}
        if len(chances) > 1:
            offer = Offer(
                seat,
                "defence",
                chances,
                "survive",
                figure=victim.id,
                other=blow.attacker,
                about=blow.weapon,
                faces=faces,
            )
            chosen = yield from ask(offer)
            assert isinstance(chosen, an.Spend)
            spend = chosen
    if check and spend.frak:
        faces = yield from checks.spend_frak(battle, seat, blow.attacker, check, faces)
    if check and by_hostile:
        faces = yield from checks.offer_frak(
            table,
            blow.attacker,
            check,
            check.skill,
            faces,
            "survive",
            lambda kept: surviving(kept, spend.moxie),
            [other for other in battle.seats if other != seat],
        )
    return faces, spend.moxie


def _dodge(
    table: Table[Battle], blow: Strike, attack: Faces, hits: int, highest: int | None, moxie: int
) -> Rule[int]:
    """How many Hits get through."""
    guard = blow.guard
    if not hits or (check := guard.dodge(highest)) is None:
        return hits
    victim = table.state.figures[guard.target]
    faces = yield from checks.roll(victim.id, check, "dodge", hits, min(moxie, hits, victim.moxie))
    if victim.side is Side.HOSTILE:

        def nixing(kept: Faces) -> Fraction:
            failed = sum(face > check.number for face in kept)
            extra = odds.triggered_wounds(blow, attack)
            return odds.nix_on_dodging(guard, check.number, hits - len(kept), failed, extra)

        seats = table.state.seats
        faces = yield from checks.offer_frak(
            table, victim.id, check, "dodge", faces, "nix", nixing, seats
        )
    return sum(face > check.number for face in faces)


def _stray(table: Table[Battle], blow: Strike, misses: int) -> Rule[None]:
    """Misses go on to hit someone in the way (Friendly Fire, Firing into a Brawl)."""
    if blow.stuns:
        yield from harm.stun(table, blow.stuns)
    elif present := [g for g in blow.bystanders if table.state.figures[g.target].standing]:
        guard = yield from pick(present, "bystander", blow.attacker)
        yield from strike(table, Strike(blow.attacker, blow.weapon, "stray", misses, None, guard))
