"""The bot that plays to win."""

from collections.abc import Iterator

from engine.frontier import answers as an
from engine.frontier.decisions.offers import Offer
from engine.frontier.decisions.repertoire import Repertoire
from engine.frontier.decisions.turns import Acting, Daring, Deploying, Interrupting, Mending
from engine.frontier.queries import space
from engine.frontier.queries.stats import has_trait
from engine.frontier.state import Battle, Figure
from engine.frontier.tactician import camp, weights
from engine.frontier.tactician.daring import dare
from engine.frontier.tactician.deeds import deeds_of, preparation
from engine.frontier.tactician.offers import answer_offer
from engine.frontier.tactician.plans import Planner
from engine.frontier.tactician.prices import Prices
from engine.frontier.tactician.styles import QUICK, Style
from engine.frontier.tactician.threats import ThreatProfile
from engine.kernel.decisions import Answer
from engine.kernel.dice import Stream
from engine.kernel.game_rules import View

_WATCHED_TARGETS = 2
_WORTH_WATCHING = 14
"""How near a Hostile must be for its next step to offer a better shot."""


class Tactician:
    """The bot. It answers from the view alone, so a fresh one gives the same hint as an old one."""

    def __init__(self, stream: Stream, style: Style = QUICK) -> None:
        """The tactician leaves nothing to chance, so it ignores the stream that bots are given."""
        self._style = style
        self._threat_profiles: dict[str, ThreatProfile] = {}

    def choose(self, view: View[Battle]) -> Answer:
        match decision := view.decision:
            case Interrupting():
                return _interrupt(decision, view) if decision.in_sight else decision.declined
            case Acting(daring=Daring() as daring) if (bet := self._dare(daring)) != an.Pass():
                return bet
            case Acting():
                return self.act(decision, self._next_to_act(decision), view)
            case Offer():
                return answer_offer(Prices(view.state, view), decision)
            case Deploying():
                return camp.deploy(decision)
            case Daring():
                return self._dare(decision)
            case Mending():
                return camp.mend(decision)
        assert decision is not None
        return next(decision.answers())

    def act(self, decision: Acting, me: Figure, view: View[Battle] | None = None) -> Answer:
        """The best next action for one of the Pioneers who may act. Forks need the `view`."""
        battle, repertoire = decision.battle, decision.repertoire(me.id)
        if me.stunned:
            return an.EndActivation(me.id) if repertoire.hindrance(an.Focus) else an.Focus(me.id)
        self._read_sheets(battle)
        prices = Prices(battle, view)
        if deed := preparation(prices, repertoire):
            return deed.action
        plan = self._planner(prices, repertoire).best()
        if repertoire.brawling and repertoire.slips:
            away = self._planner(prices, _as_if_clear(repertoire)).best()
            if away.worth >= plan.worth and away.opening and not repertoire.refusal(away.opening):
                plan = away
            if isinstance(plan.opening, an.Withdraw):
                return an.Move(me.id, plan.opening.at)
        return plan.opening or an.EndActivation(me.id)

    def openings(self, decision: Acting, me: Figure, within: float) -> Iterator[Answer]:
        """How its plans for a Pioneer begin, from the best down to those worth so much less."""
        self._read_sheets(decision.battle)
        planner = self._planner(Prices(decision.battle), decision.repertoire(me.id))
        plans = planner.ranked()
        close = (plan for plan in plans if plan.worth >= plans[0].worth - within)
        openings = (plan.opening or an.EndActivation(me.id) for plan in close)
        return (each for each in dict.fromkeys(openings) if not decision.refusal(each))

    def _dare(self, decision: Daring) -> Answer:
        return dare(decision, self._style.moxie_reserve)

    def _next_to_act(self, decision: Acting) -> Figure:
        waiting = by_urgency(decision)
        if len(waiting) == 1 or not self._style.picks_who_acts:
            return waiting[0]
        self._read_sheets(decision.battle)
        prices = Prices(decision.battle)

        def gain(pioneer: Figure) -> float:
            if pioneer.stunned:
                return 0
            planner = Planner(prices, self._threat_profiles, decision.repertoire(pioneer.id))
            return planner.best().worth - planner.idling()

        return max(waiting, key=gain)

    def _planner(self, prices: Prices, repertoire: Repertoire) -> Planner:
        return Planner(prices, self._threat_profiles, repertoire, self._style)

    def _read_sheets(self, battle: Battle) -> None:
        for hostile in battle.hostiles:
            sheet, known = (
                battle.hostile_sheet(hostile),
                self._threat_profiles.get(hostile.sheet.entry),
            )
            if known is None or known.sheet is not sheet:
                self._threat_profiles[hostile.sheet.entry] = ThreatProfile(
                    sheet, battle.content.weapon
                )


def _as_if_clear(repertoire: Repertoire) -> Repertoire:
    """The repertoire of a Pioneer who disengages, with the way out of the Brawl as a Move."""
    clear = Repertoire(repertoire.battle, repertoire.figure, repertoire.action_points)
    clear.reach, clear.brawling = repertoire.reach, False
    return clear


def by_urgency(decision: Acting) -> list[Figure]:
    """The nearest to the Hostiles go first, or they would be set upon when a friend provokes."""
    battle = decision.battle

    def breathing_room(pioneer: Figure) -> int:
        return min([space.gap(pioneer, hostile) for hostile in battle.hostiles], default=0)

    return sorted((battle.figures[each] for each in decision.points_by_figure), key=breathing_room)


def _interrupt(decision: Interrupting, view: View[Battle]) -> Answer:
    """A token buys any action, so it goes on the best there is, if that beats keeping it."""
    battle, repertoire = decision.battle, decision.repertoire(decision.watcher)
    deeds = deeds_of(Prices(battle, view), repertoire, _WATCHED_TARGETS)
    # Nothing here weighs the Brawl that a Charge would start, so only one made for it charges.
    pounces = has_trait(battle, repertoire.figure, "pounces")
    tempting = [
        deed for deed in deeds if deed.worth > weights.OVERWATCH and (pounces or not deed.ends_at)
    ]
    if tempting:
        return max(tempting, key=lambda deed: deed.worth).action
    near = space.gap(repertoire.figure, battle.figures[decision.hostile]) <= _WORTH_WATCHING
    return an.Pass() if near else an.LetGo()
