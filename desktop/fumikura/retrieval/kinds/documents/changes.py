"""「旅費規程は何が変わった？」: the version in force beside the one before it."""

import re

from fumikura.base.i18n import tr
from fumikura.japanese.file_names import name_of
from fumikura.japanese.sentences import Span
from fumikura.japanese.spelling import canonical
from fumikura.library.facts.facts import Facts
from fumikura.library.passages.store import StoredPassage
from fumikura.retrieval.changes.alignment import Step, align
from fumikura.retrieval.kinds.asking import Asking
from fumikura.retrieval.kinds.documents.description import described
from fumikura.retrieval.kinds.documents.finding import Finder, are_versions
from fumikura.retrieval.kinds.reply import Reply
from fumikura.retrieval.results import Quote, SearchResult
from fumikura.retrieval.versions.in_force import newest

_REQUEST = re.compile(
    "(?:何|なに|どこ|どのへん|どの辺)が(?:どう)?(?:変わ|かわ|変更|改[定訂正]|違|ちが)|ど(?:う|のように)(?:変わ|かわ)"
    "|(?:変更|改[定訂正]|相違)(?:の|された)?(?:点|内容|箇所|ポイント|ところ)|変わった(?:点|ところ|とこ|箇所|こと)|新旧(?:の違い|対照|比較)|差分"
    "|(?:旧版|(?:前|古い)(?:の版?|ほう|方)?|改[定訂正]前|去年|昨年)との違い"
)
_BESIDE = re.compile(
    "(?:旧版|(?:以?前|古い)(?:の版?|ほう|方)?|改[定訂正]前|去年|昨年)(?:と比べて|と|から)|(?:今回の)?改[定訂正](?:で|されて)|今回|新旧で|新しい|って|について"
)
_MAX_LISTED = 40
_MAX_PASSAGES = 2000
_CONTEXT_CHARS = 30


def changes(asking: Asking) -> SearchResult | None:
    plain, view = asking.question.plain, asking.ranker.view
    if asking.question.longness or not (request := _REQUEST.search(plain)):
        return None
    what = _BESIDE.sub(" ", plain[: request.start()]).strip(" 、はのでと")
    finder = Finder(view, described(what), [hit.stored.file_id for hit in asking.ranking.hits])
    if not finder.matches or not (best := finder.matches[0]).named or best.missing:
        return None
    family = {m.facts.file_id: m.facts for m in finder.matches if m is best or are_versions(m.facts, best.facts)}
    # A year in the question picks one version, and leaves out the others.
    for file in view.namesakes(name_of(best.facts.file).subject, _MAX_LISTED):
        family |= {facts.file_id: facts for facts in view.facts.of_file(file.id)[:1] if are_versions(facts, best.facts)}
    new = family.pop(newest(view, list(family)) or 0)
    topics = [thing.text for thing in finder.things if best.named.isdisjoint(thing.stems)]
    while family:  # Past any copy of the same version, such as its PDF.
        old = family.pop(newest(view, list(family)) or 0)
        if max(len(old.passages), len(new.passages)) > _MAX_PASSAGES:
            return None
        sides = view.passages(old.passages), view.passages(new.passages)
        aligned = align(*([stored.passage for stored in side] for side in sides))
        steps = [step for step in aligned.changes if step.kind in ("changed", "added", "removed")]
        if aligned.is_related and steps:
            steps = [step for step in steps if all(topic in _wording(step) for topic in topics)]
            return _told(asking, (old, new), sides, steps) if steps else None
    return None


def _told(
    asking: Asking,
    files: tuple[Facts, Facts],
    sides: tuple[list[StoredPassage], list[StoredPassage]],
    steps: list[Step],
) -> SearchResult:
    def quotes(step: Step) -> list[Quote]:
        units = ((step.new, sides[1]), (step.old, sides[0]))
        return [Quote.of(side[unit.position], unit.start, unit.end) for unit, side in units if unit]

    old, new = (f"{facts.path.parent.name}/{facts.path.name}" for facts in files)
    point = tr("Changes from {old} to {new}: {count:,}", old=old, new=new, count=len(steps))
    reply = Reply()
    # A title or a date of effect always differs, and is not what was asked for.
    steps = sorted(steps, key=_is_formality)
    reply.say(point, *quotes(steps[0]))
    for step in steps[:_MAX_LISTED]:
        reply.say(f"・{_line(step)}", *quotes(step))
    if rest := len(steps[_MAX_LISTED:]):
        reply.say(tr("({count:,} more not shown. Compare the two files to see them all.)", count=rest))
    return reply.instead_of(asking.quoted, "changes", _line(steps[0]), certain=True)


def _line(step: Step) -> str:
    unit = step.new or step.old
    assert unit
    heading = "".join(unit.passage.headings[-1:])
    if step.old and step.new:
        before, after = step.marks()
        text = f"{_marked(step.old.text, before)} → {_marked(step.new.text, after)}"
    else:
        text = tr("Added: {text}", text=unit.text) if step.new else tr("Removed: {text}", text=unit.text)
    return (text if heading in unit.text else f"{heading} {text}").replace("\t", " | ")


def _marked(text: str, marks: tuple[Span, ...]) -> str:
    """Far from what differs, a long sentence is cut."""
    first = max(0, marks[0][0] - _CONTEXT_CHARS) if marks else 0
    after = len(text) - min(len(text), marks[-1][1] + _CONTEXT_CHARS) if marks else 0
    for start, end in reversed(marks):
        text = f"{text[:start]}《{text[start:end]}》{text[end:]}"
    return "…" * bool(first) + text[first : len(text) - after] + "…" * bool(after)


def _wording(step: Step) -> str:
    units = filter(None, (step.old, step.new))
    return canonical("|".join(part for u in units for part in (*u.passage.headings[-1:], u.passage.columns, u.text)))


def _is_formality(step: Step) -> bool:
    unit = step.new or step.old
    return bool(unit and unit.position == 0 and not unit.passage.columns and "。" not in unit.text) or bool(
        re.search("附則|施行", _wording(step))
    )
