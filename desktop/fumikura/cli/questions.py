"""The verbs search and ask."""

import json
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from fumikura import Answer, FumikuraError, Library, Quote, Scope, SearchResult
from fumikura.base.i18n import tr
from fumikura.cli.console import Console


def search(options: Namespace, console: Console) -> None:
    with Library(options.library) as library:
        for question in _questions(options):
            found = library.search(
                question, top=options.top, scope=_scope(options), every=options.all, monitor=console.monitor
            )
            if options.json:
                console.say_json(found.to_json())
                continue
            if options.all:
                console.say(tr("Passages that hold every word: {count:,}", count=len(found.hits)))
            else:
                _show_evidence(found, bool(options.batch), console)
                console.say(tr("Passages") if found.hits else "")
            for hit in found.hits:
                text = " ".join(hit.text.split())
                console.say(f"  {hit.path}  {hit.location}")
                console.say(_indented([text if options.all else text[:80], *(hit.remarks() if hit.newer else ())]))


def ask(options: Namespace, console: Console) -> None:
    after: str | Answer | None = options.after
    with Library(options.library) as library:
        for question in _questions(options):
            answer = library.ask(
                question,
                model=options.model,
                brief=options.brief,
                thorough=options.thorough,
                after=after,
                max_tokens=options.max_tokens,
                evidence_chars=options.evidence_chars,
                top=options.top,
                scope=_scope(options),
                on_evidence=lambda found: None if options.json else _show_evidence(found, bool(options.batch), console),
                on_text=lambda text: None if options.json else console.say(text, end=""),
                monitor=console.monitor,
            )
            after = answer if options.conversation else after
            if options.json:
                console.say_json(answer.to_json())
            elif answer.answer:
                _show_sources(answer, console)
            for caution in answer.cautions():
                (console.warn_once if options.json else console.warn)(caution)


def _scope(options: Namespace) -> Scope:
    return Scope(
        options.paths, [kind for listed in options.types for kind in listed.split(",")], options.since, options.until
    )


def _questions(options: Namespace) -> list[str]:
    """A batch is checked whole before any of it is answered."""
    if options.batch is None:
        return [options.question]
    try:
        data = Path(options.batch).read_bytes()
        lines = data.decode(json.detect_encoding(data)).split("\n")
    except UnicodeDecodeError:
        raise FumikuraError(tr("{path} is not UTF-8. Save it again as UTF-8.", path=options.batch)) from None
    questions = []
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip():
                questions.append(json.loads(line)["question"])
                if not questions[-1].strip():
                    raise ValueError
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            example = '{"question": "…"}'
            raise FumikuraError(
                tr(
                    "Line {number} of {path} holds no question. Write each line as {example}.",
                    number=number,
                    path=options.batch,
                    example=example,
                )
            ) from None
    return questions


def _show_evidence(found: SearchResult, with_question: bool, console: Console) -> None:
    if with_question:
        console.say(f"\n# {found.question}")
    if found.searched:
        console.say(tr("Taken as a follow-up: {question}", question=found.searched))
    if not found.answerable:
        console.say(tr("The documents do not seem to say."))
    if found.evidence:
        console.say(tr("Evidence") if found.answerable else tr("Nearest passages"))
    for number, quote in enumerate(found.evidence, start=1):
        console.say(f"  [{number}] {quote.path.name}  {quote.location}")
        console.say(_indented([quote.columns, quote.text] if quote.columns not in quote.text else [quote.text]))
        for remark in quote.remarks():
            console.say(_indented([f"※ {remark}"]))
    console.say()


def _show_sources(answer: Answer, console: Console) -> None:
    console.say("\n")
    for index in answer.cited:
        quote: Quote = answer.evidence[index]
        console.say(
            tr("Source [{number}]: {path}  {location}", number=index + 1, path=quote.path, location=quote.location)
        )


def _indented(texts: Iterable[str]) -> str:
    return "\n".join(f"      {line}" for text in texts for line in text.split("\n"))
