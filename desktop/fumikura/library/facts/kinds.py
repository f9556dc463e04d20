"""A document's title, and the kind that the title's last word names."""

import re
from typing import Literal

from fumikura.japanese.dates import DATE
from fumikura.japanese.normalize import fold, squeeze
from fumikura.japanese.parties import find_firms, has_legal_form
from fumikura.japanese.terms import bigrams
from fumikura.library.facts.lines import Line, Text, label, labelled

Kind = Literal[
    "invoice", "quotation", "order", "delivery", "receipt", "contract", "policy",
    "rules", "minutes", "notice", "mail", "report", "manual", "list",
]  # fmt: skip

FORMS: tuple[Kind, ...] = ("invoice", "quotation", "order", "delivery", "receipt")
"""Those that pass between two traders, and have a total."""

WORDS: dict[Kind, str] = {
    "invoice": "請求書|請求明細書|invoice",
    "quotation": "見積書|見積もり書|見積り書|見積|見積もり|見積り|quotation",
    "order": "注文書|発注書|注文請書|発注請書|purchaseorder",
    "delivery": "納品書",
    "receipt": "領収書|領収証|レシート|receipt",
    "contract": "契約書|契約証書|契約|覚書|合意書|協定書|agreement",
    "policy": "保険証券|証券",
    "rules": "規程|規定|規則|細則|学則|会則|規約|定款|内規|約款|要綱|条例|法律|政令|省令|法",
    "minutes": "議事録|会議録|議事要旨|議事概要|議事要録|議事メモ|会議記録|会議メモ|委員会記録|打合せ記録|打ち合わせ記録|打合せメモ|打ち合わせメモ|minutes",
    "notice": "お知らせ|ご案内|御案内|通知|通知書|通達|回覧|事務連絡",
    "mail": "メール",
    "report": "報告書|報告|日報|週報|月報|レポート|白書",
    "manual": "マニュアル|手順書|手順|手引き|手引|取扱説明書|操作説明書|使用説明書|要領書|ガイド|ガイドブック|ハンドブック|manual|guide",
    "list": "台帳|名簿|一覧|一覧表|価格表|料金表|単価表|リスト",
}
"""What each kind is called, the commonest name first."""

_ENDINGS: dict[Kind, re.Pattern[str]] = {
    kind: re.compile(f"(?:{words})$", re.IGNORECASE) for kind, words in WORDS.items() if kind != "mail"
}
_AFTER_THE_KIND = re.compile(
    r"(?:\([^()]*\)|【[^【】]*】|(?:令和|平成|[RH])?[0-9元][0-9./年月日度-]*[版分]?|第[0-9.]+[版回号]|[vV](?:er)?[0-9.]+|控え?|写し?|案)$"
)
_BARE_FORM = re.compile(r"(?:.*月度?分?|御|ご|お|合計|適格|.*兼)?")
_TITLE_LINES = 8
_MAX_TITLE_CHARS = 70
_NOT_A_TITLE = re.compile(
    r"^[\W\d_]*$|^[・※*●○◯①-⑳>]|^[0-9]{1,2}[.) ]|^\([^()]*\)$|^第 ?[0-9一二三四五六七八九十]+ ?[編章節款条]|:(?! [A-Z])"
    r"|(?:御中|様|殿|各位|皆さま)(?: |$)|^[(【\[]?(?:別[紙添記表]|(?:参考)?資料|様式|書式)(?:[\W\d第号の]|条関係)*$|第[0-9 ]+号$"
    r"|^(?:No\b|〒|TEL|FAX|https?:)|^[(【\[]?(?:(?:社外|部外|関係者外|極)?秘|.*限り|取扱注意|目 *次|表 *紙|はじめに|以 *上|記)[)】\]]?$|皆さま|皆様"
)
_ADDRESSED = re.compile(r"御 *中|[様殿](?:\s|$)|bill to", re.IGNORECASE | re.MULTILINE)
_SUM = re.compile(r"合 *計|金 *額|請求額|[¥\\]|[0-9]円|total", re.IGNORECASE)
_ARTICLE = re.compile(r"^第 ?[1一] ?条", re.MULTILINE)
_BETWEEN_PARTIES = re.compile(
    r"[「(]乙[」)]|甲と乙|甲及び乙|甲乙|^乙\s|^(?:契約|雇用|賃貸借)期間\s|\bbetween\b", re.MULTILINE
)
_TITLED = label("【提出書類】", "【表題】", "【文書名】", "表題:", "題名:", "文書名:")
_AFTER_A_DATE = re.compile(r"\s|\(|$|現在|版|改[正定訂]|施行|制定")
_INSURED = re.compile("保険期間|証券番号")


def title_and_kind(text: Text, stem: str = "") -> tuple[Line | None, Kind | None]:
    """The first line that could be a title, unless one just below it names a kind, as under a school's name."""
    candidates = _candidates(text)
    for rank, line in enumerate(candidates):
        kind = kind_named(line.text, text)
        if kind and (rank == 0 or kind in FORMS or (rank == 1 and _continues(candidates[0], line))):
            return line, kind
    for value in labelled(text.head[:_TITLE_LINES], _TITLED):
        if "\t" not in value.text and _could_be_title(value):
            return value, kind_named(value.text, text)
    first = next((line for line in candidates if not re.search("[部課室局省庁]$", line.text)), None)
    return (first, None) if first and _looks_like_a_title(first, text, stem) else (None, None)


def kind_named(title: str, text: Text) -> Kind | None:
    """Only if the text bears it out: 「請負に関する契約書」 may head a page about stamp duty."""
    name = squeeze(title).strip("「」『』<>《》〈〉-~=■◆")
    if re.search(r"\([^()]*(?:通知|通達|お知らせ|ご案内)\)$", name):
        return "notice"
    name = name[1:-1] if re.fullmatch("【[^【】]*】", name) else name
    while (shorter := _AFTER_THE_KIND.sub("", name)) != name:
        name = shorter
    for kind, ending in _ENDINGS.items():
        if (word := ending.search(name)) and _is_borne_out(kind, name[: word.start()], word[0], text):
            return kind
    return None


def _is_borne_out(kind: Kind, before: str, word: str, text: Text) -> bool:
    head = "\n".join(line.text for line in text.head)
    if kind in FORMS:
        is_addressed = bool(_ADDRESSED.search(head))
        has_sum = bool(_SUM.search(head) or any(_SUM.search(line.text) for line in text.tail))
        return has_sum and (
            is_addressed or (bool(_BARE_FORM.fullmatch(before)) and not any(line.is_sentence for line in text.head[:3]))
        )
    if kind == "contract":
        return bool(_BETWEEN_PARTIES.search(head) or _ARTICLE.search(head))
    if kind == "policy":
        return bool(_INSURED.search(head))
    if word in ("法", "法律", "政令", "省令", "規定"):
        return any(_ARTICLE.search(passage.heading.replace("１", "1")) for passage in text.passages[:40])
    return True


def _candidates(text: Text) -> list[Line]:
    found = []
    for line in text.head:
        if (line.is_sentence and not line.is_heading) or _ARTICLE.match(line.text):
            break
        for cell in line.cells():
            is_form = any(_ENDINGS[kind].search(squeeze(cell.text)) for kind in FORMS)
            is_in_table = line.passage.columns or line.text.count("\t") > 1
            if _could_be_title(cell) and (cell.start == line.start or is_form) and not (is_in_table and not is_form):
                found.append(cell)
    return found


def _could_be_title(cell: Line) -> bool:
    if len(cell.text) > _MAX_TITLE_CHARS or cell.text.endswith("。") or _NOT_A_TITLE.search(cell.text):
        return False
    if (date := DATE.match(cell.text)) and _is_no_kind(cell.text) and _AFTER_A_DATE.match(cell.text, date.end()):
        return False
    firms = list(find_firms(cell.text))
    return not firms or not _is_no_kind(cell.text)


def _is_no_kind(words: str) -> bool:
    return not any(ending.search(squeeze(words)) for ending in _ENDINGS.values())


def _continues(first: Line, second: Line) -> bool:
    """Is the second the title proper, and not the first heading of the body?"""
    return first.passage.id == second.passage.id and not first.is_heading and not second.is_heading


def _looks_like_a_title(cell: Line, text: Text, stem: str) -> bool:
    """Any first line could be one. It must be a heading, be in the file's name, end as a letter's does, or be dated."""
    above = [
        line
        for line in text.head
        if line.source.passage_id < cell.passage.id or (line.passage is cell.passage and line.start <= cell.start)
    ]
    below = text.head[len(above) :]
    if len(above) > _TITLE_LINES or not below or len(cell.text) < 2 or re.match(r"[-◆■【(]", cell.text):
        return False
    if any(line.passage.columns or line.is_heading for line in above[:-1] if not has_legal_form(line.text)):
        return False
    pairs = set(bigrams(fold(stem)))
    is_in_name = len(pairs & set(bigrams(fold(cell.text)))) * 2 >= len(pairs) > 0
    return (
        cell.is_heading
        or is_in_name
        or cell.text.endswith("について")
        or any(DATE.search(line.text) and not line.is_sentence for line in (cell, below[0]))
    )
