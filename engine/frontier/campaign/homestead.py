"""The campaign as the kernel sees it."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import battle_setup, deeds, new_campaign, reducer, reports
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.amending import Amendment, as_played
from engine.frontier.campaign.rules import draft, jobs, reckoning, rewards, road, town, trail
from engine.frontier.campaign.state import Campaign, CampaignSetup, Phase
from engine.frontier.campaign.tactician import CampaignTactician
from engine.frontier.definitions.content import Content
from engine.frontier.state import Battle
from engine.kernel.amending import Renames, differences
from engine.kernel.campaign import CampaignOptions, CampaignRules, Engagement, Fame, Particulars
from engine.kernel.decisions import Answer, Seat
from engine.kernel.dice import Stream
from engine.kernel.events import Event
from engine.kernel.game_rules import Bot
from engine.kernel.random_bot import RandomBot
from engine.kernel.rules import Rule, Table

_PHASES: Mapping[Phase, Callable[[Table[Campaign]], Rule[None]]] = {
    Phase.MUSTER: jobs.muster,
    Phase.POSTING: jobs.post,
    Phase.BOARD: jobs.board,
    Phase.ROAD: road.travel,
    Phase.CAMPFIRE: road.campfire,
    Phase.DRAFT: draft.pick,
    Phase.REWARD: rewards.reward,
    Phase.OUTFIT: jobs.outfit,
    Phase.RIDING: jobs.ride,
    Phase.SETBACK: jobs.setback,
    Phase.RECKONING: reckoning.reckon,
    Phase.REVIEW: reckoning.review,
    Phase.SPOILS: reckoning.spoils,
    Phase.ARRIVING: town.arrive,
    Phase.TOWN: town.shop,
    Phase.LEAVING: trail.leave_town,
    Phase.TRAIL: trail.face,
    Phase.AFTERMATH: trail.aftermath,
}


class Homestead(CampaignRules[Campaign]):
    revision = 2
    event_family = ev.CampaignEvent
    answer_family = an.CampaignAnswer
    setup_type = CampaignSetup

    def arrange(self, content: Content, options: CampaignOptions) -> CampaignSetup:
        return new_campaign.arrange(content, options)

    def lengths(self, content: Content) -> Sequence[str]:
        return new_campaign.lengths(content)

    def start(self, content: Content, setup: CampaignSetup) -> Campaign:
        return Campaign(content=as_played(content, setup.trail), setup=setup)

    def apply(self, state: Campaign, event: Event) -> Campaign:
        return reducer.apply(state, event)

    def proceed(self, table: Table[Campaign]) -> Rule[None]:
        return _PHASES[table.state.phase](table)

    def winners(self, state: Campaign) -> frozenset[Seat] | None:
        if state.ending is None:
            return None
        return frozenset(state.seats if state.ending == "homestead" else ())

    def seats(self, state: Campaign) -> int:
        return len(state.seats)

    def parting(self) -> Answer:
        return an.PartWays()

    def battle_due(self, state: Campaign) -> int | None:
        return state.battles if state.phase is Phase.RIDING else None

    def engagement(self, state: Campaign) -> Engagement:
        assert state.job is not None
        return battle_setup.engagement(state, state.job, state.invaded)

    def report(
        self, state: Campaign, story: Iterable[tuple[Battle, Event]], end: Battle, aided: bool
    ) -> Answer:
        riders, outlaw = battle_setup.riders(state), state.trail.feud.sheet
        story = list(story)
        result = reports.result(riders, story, end, aided, outlaw)
        return an.Report(deeds.noted(result, riders, story) if state.trail.draft else result)

    def digests(self, state: Campaign) -> Mapping[str, str] | None:
        # A daily is the same for all from start to end, and a battle is finished as it began.
        return None if state.setup.daily or state.phase is Phase.RIDING else state.digests

    def amend(
        self, state: Campaign, content: Content, renamed: Renames, digests: Mapping[str, str]
    ) -> Answer:
        trail = renamed.get("trail", {}).get(state.setup.trail, state.setup.trail)
        changes = differences(state.content, as_played(content, trail))
        return an.Amend(Amendment(changes, renamed, digests))

    def day(self, state: Campaign) -> str:
        return state.setup.daily

    def is_ranked(self, state: Campaign) -> bool:
        setup = state.setup
        return bool(setup.daily) and not (setup.practice or state.aided or state.retries)

    def fame(self, state: Campaign) -> Fame:
        assert state.ending is not None
        setup, everyone = state.setup, state.pioneers.values()
        won = state.ending == "homestead"
        keepsakes = sum(len(purse.keepsakes) for purse in state.purses)
        return Fame(
            name=" and ".join(each.name for each in everyone if each.founder),
            won=won,
            ending=state.ending,
            seed=setup.seed,
            length=setup.trail,
            level=[None, *state.content.level].index(setup.level),
            forgiving=setup.forgiving,
            daily=setup.daily,
            ranked=self.is_ranked(state),
            score=(int(won), state.rep, -state.rounds),
            figures={
                "rep": state.rep,
                "jobs": len(state.chapters),
                "rounds": state.rounds,
                "nixes": sum(each.record.nixes for each in everyone),
                "fallen": sum(each.gone in ("dead", "left_for_dead") for each in everyone),
                "outlaws": state.outlaws_nixed,
                "improvements": len(state.camp),
                "coin": state.purses[0].coin,
                **({"land": state.road.number, "keepsakes": keepsakes} if state.road else {}),
            },
        )

    def particulars(self, state: Campaign) -> Particulars:
        made_of, land = _build(state), state.road.land if state.road else ""
        last_fight = state.chapters[-1].job.adventure if state.chapters else ""
        build = {
            "keepsake": made_of["keepsake"],
            "talent": made_of["talent"],
            "improvement": state.camp,
        }
        rest = {"trail": [state.setup.trail], "land": [land], "adventure": [last_fight]}
        return Particulars(
            rounds=state.rounds,
            marshals=tuple(made_of["marshal"]),
            land=land,
            last_fight=last_fight,
            build={kind: tuple(ids) for kind, ids in build.items() if ids},
            packs=tuple(state.digests),
            names={
                each: getattr(state.content, kind)[each].name
                for kind, ids in {**build, "marshal": made_of["marshal"], **rest}.items()
                for each in filter(None, ids)
            },
        )

    def features(self, state: Campaign) -> Mapping[str, Sequence[str]]:
        met = any(chapter.result.outlaw != "absent" for chapter in state.chapters)
        return {
            "ending": [str(state.ending)],
            "adventures": [f"{len(state.chapters):2}"],
            "improvement": state.camp,
            "outlaw": ["met" if met else "never met"],
        } | (_build(state) if state.road else {})

    def tallies(self, events: Iterable[Event]) -> Mapping[str, int]:
        return {"choices": build_choices(events)}

    def bots(self) -> Mapping[str, Callable[[Stream], Bot]]:
        # The strategist searches only in battles.
        return {
            "tactician": CampaignTactician,
            "strategist": CampaignTactician,
            "random": RandomBot,
        }


def build_choices(events: Iterable[Event]) -> int:
    """How often players chose what a Posse is made of: in the draft, as a reward, or in town."""
    count, drafted = 0, False
    for event in events:
        match event:
            case ev.MarshalDrafted():
                drafted = True
            case ev.Joined(source="muster"):
                count += drafted
            case ev.BargainStruck() | ev.RewardSettled() | ev.SpoilSettled():
                count += 1
            case ev.CoinChanged(reason="market" | "hire" | "building"):
                count += event.by < 0
    return count


def _build(run: Campaign) -> dict[str, Sequence[str]]:
    """What a run through lands was made of, and the fight that ended it if it was lost."""
    lost = [] if run.ending == "homestead" else run.chapters[-1:]
    return {
        "marshal": [purse.marshal for purse in run.purses if purse.marshal],
        "keepsake": [name for purse in run.purses for name in purse.keepsakes],
        "talent": [name for each in run.pioneers.values() for name in each.talents],
        "lost_at": [chapter.job.adventure for chapter in lost],
    }


HOMESTEAD = Homestead()
