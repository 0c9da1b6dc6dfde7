"""All that users may write or type, as plain data, and how a later version can fall short of it.

A save leaves out a key at its default, so a default is as much a promise as a key is. The names
of tables are only labels: classes may be renamed and moved, as long as their tags stay.
"""

import json
from collections.abc import Mapping
from typing import get_args, get_origin

import click
from attrs import NOTHING, Factory, fields, has

from content.convert import plain_codec
from content.folders import Manifest
from content.reference import json_schema
from content.typed_data import bare, heads_family
from engine import rulebooks
from engine.kernel.decisions import Answer
from engine.kernel.events import Event
from engine.kernel.marks import Between, key_of
from saves.games import bookmarks, progress, records
from saves.mods import installed
from saves.player import hall, settings, tutorial_progress
from saves.server import bans, players, seat_plans
from saves.server.runs import run
from tests.support.skirmishes import library
from tui import cli
from tui.server.limits import Limits
from tui.toolkit import keys

FILES = {
    "header": records.Header,
    "seal": records._Notes,
    "event": Event,
    "pack": Manifest,
    "settings": settings.Settings,
    "learned": tutorial_progress._Learned,
    "hall": hall.HallEntry,
    "mods": installed.Lineup,
    "profile": players.Profile,
    "pact": seat_plans.SeatPlan,
    "limits": Limits,
    "bookmarks": bookmarks._File,
    "progress": progress._Progress,
    "ban": bans.Ban,
    "run": run.Run,
    "single battle": run.SingleBattle,
}


# A server may come to hold more by default, which takes nothing from anyone.
MAY_RISE = ("limits.connections", "limits.players", "limits.disk_kilobytes")


def today():
    roots, words = dict(FILES), dict(_commands(cli.posse, "posse"))
    words["keys"] = sorted(keys.rebindable())
    for rules in rulebooks.IDS:
        rulebook, content = rulebooks.load(rules), library(rules).content
        games = {"battle": rulebook}
        games |= {"campaign": rulebook.campaign()} if rulebook.has_campaign else {}
        for name, game in games.items():
            roots[f"{rules} {name} setup"] = game.setup_type
            roots[f"{rules} {name} event"] = game.event_family
            roots[f"{rules} {name} answer"] = game.answer_family
        roots |= {f"{rules} {name}": kind for name, kind in json_schema.kinds(rulebook).items()}
        words |= {
            f"{rules} {k.name}": sorted(getattr(content, k.name)) for k in fields(type(content))
        }
        words[f"{rules} standing orders"] = sorted(rulebook.standing_orders)
    return described(roots) | {"words": words}


def _commands(command, name):
    options = (each for each in command.params if isinstance(each, click.Option))
    yield name, sorted(flag for each in options for flag in each.opts)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for each in command.list_commands(context):
            yield from _commands(command.get_command(context, each), f"{name} {each}")


def described(roots):
    tables = {}

    def shape(hint):
        kind, marks = bare(hint)
        bounds = [{"between": [each.low, each.high]} for each in marks if isinstance(each, Between)]
        return unbounded(kind) | next(iter(bounds), {})

    def unbounded(kind):
        if choices := json_schema.words(kind):
            return {"words": choices}
        if get_origin(kind) in (tuple, Mapping):
            inner = [shape(each) for each in get_args(kind) if each is not ...]
            return {"is": get_origin(kind).__name__, "of": inner}
        # Which answers an `answered` event holds depends on its game, and each game is a root.
        if (not has(kind) and not heads_family(kind)) or kind is Answer:
            return {"is": kind.__name__}
        name = f"{kind.__module__.removeprefix('engine.')}.{kind.__name__}"
        if name not in tables:
            tables[name] = {}
            if heads_family(kind):
                tables[name] = {f"{kind.tag_key}={t}": shape(v) for t, v in kind.variants.items()}
            else:
                tables[name] = {key_of(f.name): shape(f.type) | _default(f) for f in fields(kind)}
        return {"table": name}

    return {"roots": {name: shape(kind) for name, kind in roots.items()}, "tables": tables}


def _default(field):
    if field.default is NOTHING:
        return {"needed": True}
    value = field.default.factory() if isinstance(field.default, Factory) else field.default

    def plain(each):
        return plain_codec().write(each) if has(type(each)) else str(each)

    return {"default": json.loads(json.dumps(value, default=plain))}


def broken(then, now):
    """Each way in which what was allowed then is not allowed now, or means something else."""
    seen = set()

    def compare(old, new, where):
        if new is None:
            yield f"{where} is gone"
            return
        has_risen = where in MAY_RISE and new.get("default", 0) > old["default"]
        if "default" in old and old["default"] != new.get("default", NOTHING) and not has_risen:
            yield f"{where} has another default"
        if lost := set(old.get("words", ())) - set(new.get("words", ())):
            yield f"{where} has lost {sorted(lost)}"
        if old.get("is") != new.get("is") or ("table" in old) != ("table" in new):
            yield f"{where} has another type"
            return
        if "between" in new:
            (low, high), (least, most) = old.get("between", (-1e99, 1e99)), new["between"]
            if least > low or most < high:
                yield f"{where} has narrower limits"
        for pair in zip(old.get("of", ()), new.get("of", ()), strict=True):
            yield from compare(*pair, where)
        if "table" in old and (names := (old["table"], new["table"])) not in seen:
            seen.add(names)
            was, has_now = then["tables"][names[0]], now["tables"][names[1]]
            for key in was:
                yield from compare(was[key], has_now.get(key), f"{where}.{key}")
            for key in has_now.keys() - was.keys():
                if has_now[key].get("needed"):
                    yield f"{where}.{key} is new, and has no default"

    for name, root in then["roots"].items():
        yield from compare(root, now["roots"].get(name), name)
    for name, words in then.get("words", {}).items():
        if name not in now["words"]:
            yield f"{name} is gone"
        elif lost := set(words) - set(now["words"][name]):
            yield f"{name} has lost {sorted(lost)}"
