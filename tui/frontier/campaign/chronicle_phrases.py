"""The chronicle's turns of phrase. Each topic's are used in turn, so that few come twice."""

from engine.frontier.campaign.state import Ending

EPITAPHS: dict[Ending, str] = {
    "homestead": "The claim is proved. Somebody put the coffee on.",
    "overrun": "It was good ground. It still is, for whatever lives there now.",
    "routed": "The road went on from there, but it went on without them.",
    "disgraced": "The board had work on it, but the clerk kept a hand over the pen.",
    "marshal_dead": "The badge went in with the body. Nobody cared to try it on.",
}

PHRASES: dict[str, tuple[str, ...]] = {
    "muster": (
        "{posse} set out under {who}{past}. Wages were mentioned, and {crew} believed it.",
        "{who}{past} raised {posse} in an afternoon, out of what the town could spare: {crew}.",
        "{posse} began with {who}{past}, a badge, and nobody's blessing. {crew} came too.",
    ),
    "job": (
        "The work lay in the {where}, and so did {foes}.",
        "The notice said the {where}. It said less about {foes}.",
        "They rode for the {where}, which {foes} had to themselves.",
        "Nobody else would go to the {where}, on account of {foes}.",
        "It was three days to the {where}, where {foes} had been waiting for two.",
        "The {where} had little to offer but {foes}.",
    ),
    "finale": ("There was ground in the {where} worth keeping, and {foes} thought so too.",),
    "twist": (
        'Somebody had pencilled "{what}" on the map.',
        'The small print said "{what}".',
        'The locals had one warning, which was "{what}".',
        'The day\'s particular grief went by the name of "{what}".',
    ),
    "retry": (
        "Attempt {number} was lost, and this being a forgiving trail, the job was tried again.",
    ),
    "clean": (
        "It took {rounds}, and everybody rode home sitting up.",
        "In {rounds} it was done, without a scratch worth showing.",
        "They won in {rounds}, and the undertaker had made the trip for nothing.",
    ),
    "won": (
        "They had it done in {rounds}, at a price.",
        "It took {rounds}, and they won, though it was not always obvious.",
        "After {rounds} the job was done and the counting began.",
        "They won it in {rounds}. It has got shorter in the telling.",
    ),
    "lost": (
        "After {rounds} it was lost. {why}",
        "It went wrong for {rounds}, and then it was over. {why}",
        "They gave it {rounds}, and it was not enough. {why}",
    ),
    "wiped_out": ("Nobody was left standing.",),
    "left": ("They left the field with the work undone.", "They chose to be elsewhere."),
    "out_of_time": ("The job went undone.", "Dark came, and the job was not done."),
    "failed": ("No one cares to say how.",),
    "best": (
        "{who} accounted for {nixes} of the other side.",
        "{who} Nixed {nixes}, and mentioned it.",
        "{who} cut {nixes} new notches.",
        "{who} did the heavy work, with {nixes} Nixed.",
    ),
    "fall": (
        "{who} fell to {what}{when}",
        "{who} was stopped by {what}{when}",
        "{who} went down to {what}{when}",
        "{who} ran into {what}{when}",
    ),
    "likewise": (
        "{who} fell to the {it} too{when}",
        "{who} was another that the {it} got{when}",
        "{who} had a share of the {it}{when}",
    ),
    "recovers": (
        ", and walked it off.",
        ", but was up for supper.",
        ", and got up asking who had won.",
        ". The hat took the worst of it.",
        ", and has since denied it.",
    ),
    "rests": (
        ", and missed the next job.",
        ", and saw the next job from a cot.",
        ", and was laid up for a job, complaining.",
    ),
    "injured": (
        ", and came away with {scar}.",
        ", and has had {scar} ever since.",
        ". The keepsake was {scar}.",
    ),
    "grave": (", and was measured for a box. It was a grave injury; a second would kill.",),
    "scarred": ("It left {who} with {scar}.", "{who} has {scar} to show for it."),
    "left_for_dead": (
        ", and was left for dead. Nobody went back to make sure.",
        ", and was left for dead, which is not the same as being so.",
    ),
    "dead": (
        ", and died there.",
        ", and did not get up. They dug where the ground allowed.",
        ", and was dead by dark. The horse came home.",
    ),
    "paid": (
        "It paid {coin} Coin, and Rep stood at {rep}.",
        "They drew {coin} Coin, and rode off with Rep {rep}.",
        "The books show {coin} Coin, and Rep at {rep}.",
    ),
    "unpaid": ("Nobody paid for that. Rep stood at {rep}.", "There was no fee. Rep was {rep}."),
    "promoted": (
        "{who} made {rank}.",
        "{who} had lived long enough to be called {rank}.",
        "From then on {who} drew {rank} pay, in principle.",
    ),
    "perk": ("{who} picked up a Perk: {what}.", "{who} got a name for it: {what}."),
    "keepsake": (
        "{what} went into a saddlebag.",
        "They came away with {what}, and grew attached.",
        "From there on, {what} rode with them.",
        "Nobody would own to wanting {what}, but it came along.",
    ),
    "keepsake_lost": ("That was the last they saw of {what}.",),
    "talent": (
        "{who} got the knack of {what}.",
        "{who} learned {what}, and would not stop showing people.",
        "{who} took up {what}.",
    ),
    "cache": ("They dug where somebody else had.", "There was a box under a flat rock."),
    "campfire": ("They made a fire.", "They stopped for a night, and there were beans."),
    "town": ("They passed through a town.", "There was a town, or the front of one."),
    "badge": ("{who} pinned on the dead Marshal's badge, and it stayed on.",),
    "salvage": (
        "Out of the wreckage they kept the {what}.",
        "Nobody was using the {what}, so it came along.",
        "The pick of the leavings was the {what}.",
    ),
    "hire": ("{who} signed on in town.", "Town turned up {who}, at a price.", "They hired {who}."),
    "volunteer": ("{who} came along for nothing, having no better offer.", "{who} volunteered."),
    "trail": ("{who} rode on with them.", "That is how they came by {who}."),
    "built": (
        "The camp got its {what}.",
        "Up went the {what}, more or less square.",
        "The {what} went in, and the camp looked nearly meant.",
    ),
    "cured": ("The doctor saw to {who}.", "Time and whisky were spent on mending {who}."),
    "healed": ("{who} was troubled no more by {what}.",),
    "dismissed": ("{who} was paid off, and took it badly.", "{who} was let go, and remembered it."),
    "quit": ("{who} was not with them after that.", "That was the end of {who} as a Deputy."),
    "parted": ("Here the Posses parted, and {posse} went a road of their own.",),
    "met": (
        'The trail out had its own ideas, and the daybook has them. "{tale}"',
        'Of the road from town, the Marshal\'s daybook says: "{tale}"',
        'The next page of the daybook is headed {title}. "{tale}"',
    ),
    "chose": (
        '"{choice}," was the word from {who}.',
        '{who} thought it over. "{choice}."',
        'It fell to {who} to decide: "{choice}."',
    ),
    "told": (
        'The daybook goes on: "{tale}"',
        'What followed is set down so: "{tale}"',
        'The entry ends: "{tale}"',
    ),
    "lucky": ("Luck held.", "It came off.", "For once the dice obliged."),
    "unlucky": ("Luck did not hold.", "It did not come off.", "The dice thought otherwise."),
    "turned": (
        "Word came that {who} was alive, unforgiving, and on a poster. The Posse had its Outlaw.",
        "About then {who} turned Outlaw, and began asking the way to the camp.",
    ),
    "beaten": (
        "{who} was beaten, and left by the back way.",
        "{who} got the worst of it, and ran.",
    ),
    "escaped": (
        "The Outlaw {who} was there, and got away the wiser.",
        "The Outlaw {who} came to settle up, and left the account open.",
        "The Outlaw {who} showed, did some harm, and was gone.",
    ),
    "nixed": (
        "The Outlaw {who} came once too often. This time they made sure.",
        "The Outlaw {who} was Nixed there, by people who knew the name without the poster.",
    ),
    "bounty": ("The bounty came to {coin} Coin, and nobody enjoyed it.",),
}
