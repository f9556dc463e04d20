"""「この文書を要約して」: whether a summary is asked for, and of which document."""

import re
import time
from pathlib import Path

from fumikura.base.errors import BadRequest
from fumikura.base.i18n import tr
from fumikura.japanese.courtesy import COURTESY
from fumikura.japanese.normalize import fold, squeeze
from fumikura.japanese.spelling import canonical
from fumikura.library.facts.facts import Facts
from fumikura.library.view import LibraryView
from fumikura.retrieval.kinds.documents.description import described
from fumikura.retrieval.kinds.documents.finding import Finder, are_versions
from fumikura.retrieval.kinds.documents.gist import gist
from fumikura.retrieval.question.wording import read_tokens
from fumikura.retrieval.results import Quote, SearchResult

_MANNER = "(?:簡単に|簡潔に|短く|手短に|ざっくりと?|ざっと|かいつまんで|わかりやすく|分かりやすく|箇条書きで|[0-9]+(?:行|文|字|文字)(?:以内|くらい|程度)?[でに]|[、 ])"
_REQUEST = re.compile(
    rf"(?P<name>.*?)の?(?:内容|中身|全体)?(?:[をのはでに]|って|について)*{_MANNER}*"
    "(?:要約|まとめ|概要|要点|あらすじ|要旨|サマリー?|(?:ざっくり|かいつまんで)と?(?=教|説明|言|$)|(?:[0-9]+行|一言|ひとこと)で|どういう内容|どんな内容|(?:何|なに)が書いて|(?:何|なんて)書いて"
    "|(?P<decided>(?:何|なに)が決ま|決まったこと|決定事項))(?P<rest>.*)"
    r"|(?:please )?summari[sz]e(?P<english>.*?)\.?"
)
# As UniDic's lemmas. Whatever else follows, as in 「概要は誰が書く」, makes it another question.
_ASKING = frozenset(
    "為る 有る 居る 教える 作る 作成 下さる 頂く 貰う 呉れる 欲しい 願う 御 致す 出来 知る 説明 言う 何 頂戴 頼む 纏める 見せる 可能 良い 宜しい".split()
)
_THIS = re.compile(
    r"(?:(?:この|その)?(?:文書|資料|ファイル|書類|pdf|規則|規程)|(?:この|その)(?:議事録|メール|契約書)|これ|それ|this(?:document|file)?|it)?"
)


def summary(view: LibraryView, question: str, current: Path | None, budget: int) -> SearchResult | None:
    """None when the question asks for no summary of a document. `current` is the one that was last cited."""
    started = time.perf_counter()
    request = _REQUEST.fullmatch(COURTESY.sub("", canonical(question, typed=True)).strip("、。 "))
    if not request or not _only_asks(request["rest"] or ""):
        return None
    name = (request["name"] or request["english"] or "").strip('「」『』" ')
    if request["decided"] and not name:
        return None
    documents = _this(view, current) if _THIS.fullmatch(squeeze(name)) else _named(view, name)
    if not documents or (request["decided"] and documents[0].kind != "minutes"):
        return None
    passages, chosen = gist(view, documents, budget)
    hits = [Quote.of(stored) for stored in passages]
    return (
        SearchResult(question, hits, chosen, True, time.perf_counter() - started, certain=True, kind="summary")
        if chosen
        else None
    )


def _only_asks(rest: str) -> bool:
    words = (token.word for token in read_tokens("要約" + re.sub(rf"{_MANNER}|^[っり](?=た|まし)", "", rest))[1:])
    return all(not word.has_content or word.lemma in _ASKING or word.surface in ("お願い", "教え") for word in words)


def _this(view: LibraryView, current: Path | None) -> list[Facts]:
    meant = view.files(lambda path: Path(path) == current) or view.files(at_most=2)
    if len(meant) > 1:
        raise BadRequest(
            tr("Which document? Give its name, as in 「就業規則を要約して」, or narrow the search to one file.")
        )
    return [facts for file in meant for facts in view.facts.of_file(file.id)]


def _named(view: LibraryView, name: str) -> list[Facts]:
    """By its name, its title, its parties and its date. Of a series or of versions, the newest."""
    if exact := view.files(lambda path: fold(Path(path).name) == name, at_most=1):
        return view.facts.of_file(exact[0].id)
    wanted = described(name)
    finder = Finder(view, wanted)
    found = finder.equals()
    if not found or not found[0].is_named or found[0].missing or not (finder.things or wanted.kind):
        return []
    first, *others = (match.facts for match in found)
    is_one = all(are_versions(first, other) or first.kind == other.kind in ("minutes", "mail") for other in others)
    if wanted.age == "older":
        return others[:1]
    if not is_one and not wanted.age:
        names = tr("; ").join(facts.path.name for facts in (first, *others[:4]))
        raise BadRequest(tr("Which document? Several fit, such as {names}.", names=names))
    return [first] if first.member or first.sheet else view.facts.of_file(first.file_id)
