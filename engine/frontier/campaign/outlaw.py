"""The Outlaw as they stand: their sheet, what they kept, and where they will be met."""

from fractions import Fraction

from attrs import evolve, frozen

from engine.frontier.campaign import outlaw_speech, roster
from engine.frontier.campaign.state import Campaign, Job, Pioneer
from engine.frontier.definitions import conditions as tests
from engine.frontier.definitions import effects as fx
from engine.frontier.definitions.bosses import Say
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.kit import Ability
from engine.frontier.definitions.nemesis import Nemesis
from engine.frontier.definitions.pieces import Piece
from engine.frontier.definitions.sheets import Hostile
from engine.frontier.queries.stats import D12
from engine.kernel.walking import parts

_TRIGGERS = ("always", "round_start", "round_end", "hits", "misses", "wounded", "attacked")
_STATS = ("aim", "fight", "agility", "grit", "checks", "speed", "armor", "shield", "dice", "lethal")
_TRAITS = ("steadfast", "sure_footed", "ignores_cover", "never_outnumbered", "hidden")
_TESTS = (tests.Round, tests.Wounded, tests.Moved, tests.Brawling, tests.Distance, tests.Attack)


@frozen
class Kept:
    """A Talent or quirk as the Outlaw has it."""

    name: str
    text: str
    abilities: tuple[Ability, ...]


def deputy(run: Campaign) -> Pioneer:
    """Who the Outlaw was."""
    assert run.outlaw is not None
    return run.pioneers[run.outlaw.pioneer]


def is_hunted(run: Campaign) -> bool:
    """Whether the Outlaw rides on the map, to be sought or shunned."""
    nemesis = run.trail.feud.nemesis
    return bool(run.outlaw and run.outlaw.beaten and run.road and nemesis and nemesis.showdown)


def is_showdown(run: Campaign, job: Job | None) -> bool:
    nemesis = run.trail.feud.nemesis
    return bool(job and nemesis and job.adventure == nemesis.showdown)


def showdown_stop(run: Campaign) -> tuple[int, int] | None:
    """The row and place of this land's showdown, even if it is behind the Posse."""
    rows = enumerate(run.road.rows if run.road else ())
    stops = ((row, place, stop) for row, each in rows for place, stop in enumerate(each))
    return next(((row, place) for row, place, stop in stops if is_showdown(run, stop.job)), None)


def will_run(run: Campaign, job: Job) -> bool:
    """Whether a defeat on a job would only put the Outlaw to flight."""
    return bool(run.trail.feud.nemesis and run.outlaw and not (run.outlaw.beaten or job.finale))


def certainty(run: Campaign, job: Job) -> bool | None:
    """Whether the Outlaw joins a job, or None if a die will say."""
    if run.outlaw is None:
        return False
    if job.finale or is_showdown(run, job):
        return True
    if run.road and run.trail.feud.nemesis:
        is_boss = job == run.road.rows[-1][0].job
        return False if is_boss or is_hunted(run) else None
    return None


def chance_to_join(run: Campaign, job: Job) -> Fraction:
    certain = certainty(run, job)
    return Fraction(run.trail.feud.invades, D12) if certain is None else Fraction(certain)


def written_into(content: Content, run: Campaign, job: Job) -> Content:
    """A battle's content, with the Outlaw in the place of the feud's sheet."""
    feud, own = run.trail.feud, dict[str, Ability]()
    hostile = sheet(run)
    if nemesis := feud.nemesis:
        gained = [ability for each in kept(run) for ability in each.abilities]
        own = {f"outlaws_own_{n}": each for n, each in enumerate([*gained, *_speech(run, job)])}
        getaway = nemesis.getaway if will_run(run, job) else ()
        names = (*hostile.abilities, *nemesis.abilities, *getaway, *own)
        hostile = evolve(hostile, abilities=tuple(dict.fromkeys(names)))
    return evolve(
        content,
        hostile={**content.hostile, feud.sheet: hostile},
        ability={**content.ability, **own},
    )


def sheet(run: Campaign) -> Hostile:
    """The Deputy's name, numbers and arms, on the feud's Orders."""
    assert run.outlaw is not None
    feud, content = run.trail.feud, run.content
    was = roster.sheet(run, deputy(run))
    profile = was.profile.plus(feud.gain)
    for _ in range(run.outlaw.escapes):
        profile = profile.plus(feud.growth)
    # Orders attack again and again, which only a weapon with no Limit and no Blast can bear.
    arms = [content.weapon[name] for name in was.weapons]
    arms = sorted((arm for arm in arms if not (arm.limit or arm.blast)), key=lambda arm: arm.cost)
    own = {"gun" if arm.shoots else "blade": arm for arm in arms}
    cornered = feud.nemesis.cornered if feud.nemesis and run.outlaw.beaten else None
    base = content.hostile[cornered or feud.sheet]
    return evolve(
        base,
        name=was.name,
        profile=evolve(profile, moxie=0, special=base.profile.special),
        weapons={**base.weapons, **own},
    )


def kept(run: Campaign) -> list[Kept]:
    """Each Talent and quirk: as it was if that works for a Hostile, or else as a habit."""
    content, was, nemesis = run.content, deputy(run), run.trail.feud.nemesis
    if nemesis is None:
        return []
    pieces: list[Piece] = [content.talent[name] for name in was.talents]
    pieces += [content.quirk[was.quirk]] if was.quirk else []
    return [each for piece in pieces if (each := _as_kept(content, nemesis, piece))]


def _as_kept(content: Content, nemesis: Nemesis, piece: Piece) -> Kept | None:
    abilities = tuple(content.ability[name] for name in piece.abilities)
    if all(map(_suits_a_hostile, abilities)):
        return Kept(piece.name, piece.text, abilities)
    for tag in piece.tags:
        if tag in nemesis.habits:
            habit = content.ability[nemesis.habits[tag]]
            return Kept(piece.name, habit.text, (evolve(habit, name=piece.name),))
    return None


def _suits_a_hostile(ability: Ability) -> bool:
    """Whether it means the same on either side: it has no choice, price or side in it."""
    if ability.when not in _TRIGGERS or ability.optional or ability.moxie or ability.shared:
        return False
    words = (each for _, each in parts(ability) if isinstance(each, fx.Effect | tests.Condition))
    return all(map(_is_neutral, words))


def _is_neutral(word: fx.Effect | tests.Condition) -> bool:
    match word:
        case fx.Boost():
            return word.stat in _STATS and word.per is None
        case fx.Grant():
            return word.trait in _TRAITS
        case tests.Near():
            return word.side == "friend"
    return isinstance(word, (fx.If, fx.Heal, fx.Wound, *_TESTS))


def _speech(run: Campaign, job: Job) -> list[Ability]:
    says = tuple(Say(lines=(each,)) for each in outlaw_speech.taunts(run, job))
    text = "Has not forgotten, and says so."
    return [Ability(name="Old Scores", text=text, when="stage_start", effects=says)] if says else []
