"""Beginning and ending Stages (Start a Game, Adventure Stages, Ending an Adventure)."""

from engine.board.cells import cells
from engine.frontier import answers as an
from engine.frontier import events as ev
from engine.frontier import muster
from engine.frontier.decisions.turns import Deploying, Mending
from engine.frontier.maps import stage_layout
from engine.frontier.queries import endings, goals, space
from engine.frontier.queries.stats import has_trait
from engine.frontier.rules import actions, deploying, scenery
from engine.frontier.rules.abilities import trigger_everyone, trigger_world
from engine.frontier.state import Battle, Outcome, Phase
from engine.kernel.rules import Rule, Table, ask


def begin_stage(table: Table[Battle]) -> Rule[None]:
    battle = table.state
    if not battle.stage_number:
        for sheet in muster.sheets(battle.content, battle.setup):
            yield ev.Mustered(sheet)
    yield ev.StageBegun(battle.stage_number + 1, stage_layout(battle, battle.stage_number + 1))
    board = table.state.board
    for cell in cells(board.where(lambda ground: ground.prop) & ~space.area_of(table.state.props)):
        yield from scenery.raise_prop(table, cell)
    for company in table.state.stage.company:
        for _ in range(company.count):
            yield from deploying.deploy_company(table, company.familiar, 0, company.zone.area)
    yield from deploying.deploy_pioneers(table)
    yield ev.PhaseBegun(Phase.DEPLOY)


def deploy(table: Table[Battle]) -> Rule[None]:
    if table.state.stage.deploys and (decision := Deploying.next_in(table.state)):
        answer = yield from ask(decision)
        if isinstance(answer, an.Deploy):
            yield ev.Deployed(answer.figure, answer.at)
        else:
            yield ev.Passed(decision.seat)
        return
    yield from deploying.deploy_groups(table)
    yield from trigger_world(table, "stage_start")
    yield from trigger_everyone(table, "stage_start")
    yield ev.PhaseBegun(Phase.START)


def judge(table: Table[Battle]) -> Rule[None]:
    """Check for Victory, then for Defeat."""
    battle = table.state
    met, survivors = goals.stage_is_won(battle), goals.survivors(battle)
    won = battle.failure is None and (met or endings.is_cleared(battle))
    lost = battle.failure is not None or not survivors or battle.round >= battle.last_round
    for bonus in endings.newly_earned(battle, ends=won or lost, won=won):
        yield ev.BonusEarned(bonus)
    if battle.failure is not None:
        yield ev.BattleEnded(Outcome(False, "failed", battle.failure))
    elif won and battle.is_last_stage:
        yield ev.BattleEnded(Outcome(True, "goal" if met else "cleared"))
    elif not survivors:
        yield ev.BattleEnded(Outcome(False, "left" if battle.exits else "wiped_out"))
    elif won:
        yield ev.StageWon()
        for pioneer in battle.pioneers:
            free = pioneer.is_ward or has_trait(battle, pioneer, "disengages")
            if (
                not free
                and space.is_brawling(battle, pioneer)
                and table.state.figures[pioneer.id].on_board
            ):
                yield from actions.withdraw(table, pioneer.id, None, None)
        yield ev.PhaseBegun(Phase.RESTORE)
    elif battle.round >= battle.last_round:
        yield ev.BattleEnded(Outcome(False, "out_of_time"))
    else:
        yield ev.PhaseBegun(Phase.START)


def restore(table: Table[Battle]) -> Rule[None]:
    if (decision := Mending.next_in(table.state)) is None:
        yield ev.PhaseBegun(Phase.SETUP)
    elif isinstance(answer := (yield from ask(decision)), an.Mend):
        yield ev.FrakSpent(decision.seat, "healing")
        yield ev.Healed(answer.figure, 1)
    else:
        yield ev.Passed(decision.seat)
