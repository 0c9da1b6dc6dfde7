"""The bot that plays to win."""

from engine.frontier import answers as an
from engine.frontier.bots import camp, weights
from engine.frontier.bots.appraisal import Appraisal
from engine.frontier.bots.deeds import Deeds
from engine.frontier.bots.dossier import Dossier
from engine.frontier.bots.offers import answer_offer
from engine.frontier.bots.plans import Planner
from engine.frontier.decisions.offers import Offer
from engine.frontier.decisions.turns import Acting, Daring, Deploying, Interrupting, Mending
from engine.frontier.queries import space
from engine.frontier.state import Battle, Figure
from engine.kernel.decisions import Answer
from engine.kernel.dice import Stream
from engine.kernel.rulebook import View

_WATCHED_TARGETS = 2


class Tactician:
    """Its answer depends on the view alone, so a fresh one gives the same hint as an old one."""

    def __init__(self, stream: Stream) -> None:
        """It leaves nothing to chance, so it has no use for the stream that every bot is given."""
        self._dossiers: dict[str, Dossier] = {}

    def choose(self, view: View[Battle]) -> Answer:
        match decision := view.decision:
            case Interrupting():
                return _interrupt(decision)
            case Acting():
                return self._act(decision)
            case Offer():
                return answer_offer(Appraisal(view.state), decision)
            case Deploying():
                return camp.deploy(decision)
            case Daring():
                return camp.dare(decision)
            case Mending():
                return camp.mend(decision)
        assert decision is not None
        return next(decision.answers())

    def _act(self, decision: Acting) -> Answer:
        battle = decision.battle
        me = min((battle.figures[each] for each in decision.purses), key=lambda f: _turn(battle, f))
        repertoire = decision.repertoire(me.id)
        if me.stunned:
            return an.EndActivation(me.id) if repertoire.hindrance(an.Focus) else an.Focus(me.id)
        self._read_sheets(battle)
        plan = Planner(Appraisal(battle), self._dossiers, repertoire).best()
        return plan.opening or an.EndActivation(me.id)

    def _read_sheets(self, battle: Battle) -> None:
        for hostile in battle.hostiles:
            sheet, known = battle.hostile_sheet(hostile), self._dossiers.get(hostile.sheet.entry)
            if known is None or known.sheet is not sheet:
                self._dossiers[hostile.sheet.entry] = Dossier(sheet)


def _turn(battle: Battle, pioneer: Figure) -> int:
    """Lowest goes first."""
    return weights.ORDER * min([space.gap(pioneer, each) for each in battle.hostiles], default=0)


def _interrupt(decision: Interrupting) -> Answer:
    """A token buys any action, so it goes on the best there is, if that beats keeping it."""
    deeds = Deeds(
        Appraisal(decision.battle), decision.repertoire(decision.watcher), _WATCHED_TARGETS
    )
    best = max(deeds, key=lambda deed: deed.worth if deed.ends_at is None else 0, default=None)
    if best and best.ends_at is None and best.worth > weights.OVERWATCH:
        return best.action
    figures = decision.battle.figures
    near = space.gap(figures[decision.watcher], figures[decision.hostile]) <= 14
    return an.Pass() if near else an.LetGo()
