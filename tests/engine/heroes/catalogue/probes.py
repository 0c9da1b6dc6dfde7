"""Probes for the catalogues' tables. Each takes what its subject has, and says how it went."""

from engine.board.cells import Cell, cells, distance, holds
from engine.heroes import answers as say
from engine.heroes import events as ev
from engine.heroes.queries import blasts, checks, fights, moves, vaults
from engine.heroes.rulebook import RULEBOOK
from engine.heroes.state import SPENT, Phase
from engine.kernel.events import Roll
from engine.skirmish.state import NOWHERE
from tests.engine.heroes.staging import Loose, apart, orders, state
from tests.support.script import only

NEAR = apart(3)
ROW = "A" + "." * 40 + "b"


def plus(kit, **more):
    """Lists are joined."""
    return kit | {k: kit.get(k, []) + v if k in ("traits", "gear") else v for k, v in more.items()}


def gun_of(battle, figure="A"):
    return list(battle.figures[figure].kit.guns)[-1]


def staged(kit, who, drawing, own, other, **more):
    """The subject is `who`, and the other figure has `other`."""
    figures = {who: plus(kit, **own or {}), "b" if who == "A" else "A": other or {}}
    return state(drawing, **figures | more)


def shot(read, who="A", drawing=NEAR, own=None, other=None, **more):
    """Reads the odds of A's shot at b, or gives None if it has none."""

    def probe(kit):
        battle = staged(kit, who, drawing, own, other, **more)
        answer = say.Shoot("A", gun_of(battle), "b")
        return None if orders(battle).refusal(answer) else read(RULEBOOK.odds(battle, answer))

    return probe


def needs(odds):
    return odds.checks[0].target_number


def sides(odds):
    return odds.checks[0].sides


def to_wound(odds):
    return checks.bonus(odds.checks[1])


def fight(read, who="A", drawing="Ab..", own=None, other=None, **more):
    """Reads the rolls of A and b in A's attack, and what A would add to wound."""

    def probe(kit):
        battle = staged(kit, who, drawing, own, other, **more)
        a, b = battle.figures["A"], battle.figures["b"]
        own_roll, their_roll = fights.odds(battle, a, b).checks
        return read(own_roll, their_roll, checks.bonus(fights.wound(a, b, 1, attacking=True)))

    return probe


def to_fight(own, theirs, wound):
    return checks.bonus(own)


def by_hand(own, theirs, wound):
    return wound


def figure(read, drawing=ROW, own=None, **more):
    def probe(kit):
        battle = staged(kit, "A", drawing, own, None, **more)
        return read(battle, battle.figures["A"])

    return probe


def farthest(battle, who):
    return max((cell.x for cell in cells(moves.ways(battle, who).area)), default=0)


def recovery(battle, who):
    return checks.recovery(battle, who).target_number


def legal(answer, drawing, who="A", own=None, other=None, **more):
    return lambda kit: not orders(staged(kit, who, drawing, own, other, **more)).refusal(answer)


def played(read, answers, drawing, dice, who="A", own=None, other=None, point=None, **more):
    """Gives the answers, or None if the first is refused."""

    def probe(kit):
        battle = staged(kit, who, drawing, own, other, **more)
        given = [each(battle) if callable(each) else each for each in answers]
        if given and orders(battle).refusal(given[0]):
            return None
        return read(Loose(battle, point, **dice).play(*given))

    return probe


def fired(read, dice, drawing=NEAR, **more):
    return played(read, [lambda battle: say.Shoot("A", gun_of(battle), "b")], drawing, dice, **more)


def launched(read, at, dice, drawing, **more):
    return played(read, [lambda battle: say.Launch("A", gun_of(battle), at)], drawing, dice, **more)


def fought(read, dice, drawing="Ab...", **more):
    return played(read, [say.Fight("A", "b")], drawing, dice, **more)


def used(name, read, dice=None, drawing=ROW, target="", at=NOWHERE, **more):
    return played(read, [say.Use("A", name, target, at)], drawing, dice or {}, **more)


def turn_ends(read, dice=None, drawing=ROW, **more):
    return played(read, [say.Hold("A")], drawing, dice or {}, battle={"hands": ((), ())}, **more)


def before_the_game(read, phase, dice=None, point=None):
    def probe(kit):
        early = {"phase": phase, "round": 0, "play": None, "order": (0, 1), "deployed": (0, 1)}
        return read(Loose(state(ROW, battle=early, A=kit), point, roll_off=[2, 1], **dice or {}))

    return probe


def mustered(read, **dice):
    return before_the_game(read, Phase.MUSTER, dice)


def deployed(read, point=None, **dice):
    return before_the_game(read, Phase.DEPLOYMENT, dice, point)


def both(*probes):
    return lambda kit: tuple(probe(kit) for probe in probes)


def harm(name):
    """Its fate, or else its Wounds and Shock."""
    return lambda game: game[name].fate or (game[name].wounds, game[name].shock)


def x_of(name):
    return lambda game: game[name].at.x


def marked(name, mark):
    return lambda game: mark in game[name].marks


def rolled(purpose):
    return lambda game: sum(len(e.faces) for e in only(game.events, Roll) if e.purpose == purpose)


def ammo(game):
    markers = sum(game["A"].empty.values())
    return "spent" if markers == SPENT or "dry" in game["A"].marks else markers


def covered(game):
    return len(only(game.events, ev.Covered)[0].cells)


def profile(kit):
    """A gun's ranges as its shots show them, and the faces that empty it."""
    own = plus(kit, traits=["strong"])
    far = [shot(needs, drawing=apart(cells_off)[:48])(own) for cells_off in range(2, 48)]
    short, long = 1 + far.count(far[0]), 1 + sum(each is not None for each in far)
    empties = [face for face in (1, 2, 3) if fired(ammo, {"shoot": [face], "ammo": [10]})(own)]
    return short, long, max(empties)


def burst(kit):
    """The rolls of a Burst at two who stand together, and the Reload markers after."""
    answer = lambda battle: say.Burst("A", gun_of(battle), "b")  # noqa: E731
    read = lambda game: (rolled("shoot")(game), ammo(game))  # noqa: E731
    return played(read, [answer], "A...bc", {"shoot": [3, 3]})(plus(kit, traits=["strong"]))


def longest_jump(battle, who):
    return max(cell.x for cell in vaults.jumps(battle, who))


def can_lob_blind(kit):
    game = Loose(
        state(
            "A..#....b ...#..... ...#..... .........",
            A=plus(kit, guns=["grenade_launcher"]),
            battle=_EARLY,
        ),
        Cell(1, 1),
        armed=[1],
    )
    battle = game.game.state
    for eye in (each for each in battle.present if each.kit.role.machine):
        battle = battle.changed(eye.id, at=Cell(5, 3))
    return holds(blasts.marks(battle, battle.figures["A"], "grenade_launcher"), Cell(8, 0))


_EARLY = {"phase": Phase.DEPLOYMENT, "round": 0, "play": None, "order": (0, 1), "deployed": (0, 1)}


def gap(game):
    return distance(game["A"].at, game["b"].at)
