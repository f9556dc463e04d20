"""What a program can rely on, read off whichever Fumikura is imported: names, parameters, verbs, flags and JSON keys."""

import argparse
import dataclasses
import inspect
import json
import subprocess
import sys

import fumikura
from fumikura.cli.parser import build_parser

QUESTION = "通勤手当の上限はいくらですか"


def names():
    """{"Library.ask": its parameters}, with None for what is not called."""
    found = {}
    for name in fumikura.__all__:
        found[name] = _parameters(thing := getattr(fumikura, name))
        if inspect.isclass(thing) and not issubclass(thing, Exception):
            fields = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ()
            members = {field.name: None for field in fields} | dict(inspect.getmembers(thing))
            found |= {f"{name}.{key}": _parameters(member) for key, member in members.items() if key[0] != "_"}
    return found


def _parameters(thing):
    if not (inspect.isfunction(thing) or (inspect.isclass(thing) and not issubclass(thing, Exception))):
        return None
    listed = inspect.signature(thing).parameters.values()
    return [f"{'*' * (p.kind is p.KEYWORD_ONLY)}{p.name}{'=' * (p.default is not p.empty)}" for p in listed]


def commands(parser=None, verb="fumikura"):
    """{"fumikura ask": its flags and arguments, each with how many values it takes}."""
    found = {verb: []}
    for action in (parser or build_parser())._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, inner in action.choices.items():
                found |= commands(inner, f"{verb} {name}")
        else:
            values = 1 if action.nargs is None else action.nargs
            found[verb] += [
                f"{flag} {values}{' required' * action.required}" for flag in action.option_strings or [action.metavar]
            ]
    return found


def json_keys(questions):
    """Of the default library, which holds two versions of one rule. `questions` is a file for `evaluate`."""
    runs = {
        "status": [],
        "search": [QUESTION],
        "ask": [QUESTION, "--model", "none"],
        "evaluate": [str(questions), "--model", "none"],
        "models list": [],
        "doctor": [],
    }
    found = {}
    for verb, arguments in runs.items():
        line = [sys.executable, "-m", "fumikura", *verb.split(), *arguments, "--json"]
        printed = subprocess.run(line, capture_output=True, encoding="utf-8", check=False).stdout
        found[verb] = sorted({key for reply in printed.splitlines() for key in _keys(json.loads(reply))})
    return found


def _keys(value, above=""):
    if isinstance(value, list):
        for item in value:
            yield from _keys(item, above)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield above + key
            yield from _keys(inner, f"{above}{key}.")
