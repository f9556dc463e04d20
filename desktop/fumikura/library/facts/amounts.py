"""The figures of an invoice, a quotation and their like: number, total, due date, and what it is for."""

import re
from collections.abc import Sequence

from fumikura.japanese.effect import Day
from fumikura.japanese.figures import parse_number
from fumikura.library.facts.kinds import FORMS, Kind
from fumikura.library.facts.letterhead import opening_date
from fumikura.library.facts.lines import Found, Line, agreed, label, labelled

_NUMBERED: dict[Kind | None, tuple[str, ...]] = {
    "invoice": ("請求書", "請求", "ご請求", "Invoice"),
    "quotation": ("見積書", "見積", "お見積", "御見積"),
    "order": ("注文書", "注文", "ご注文", "発注書", "発注"),
    "delivery": ("納品書", "納品"),
    "receipt": ("領収書", "領収証", "領収"),
    "contract": ("契約書", "契約"),
    "policy": ("証券",),
}
_OWN_NUMBER = {
    kind: label(*(word + suffix for word in words for suffix in ("番号", "No.", "No", "№", "#", "Number")))
    for kind, words in _NUMBERED.items()
}
_ANY_NUMBER = label("No.", "No", "№", "伝票番号", "文書番号", "書類番号", "管理番号")
_CODE = re.compile(r"(?:第 ?)?(?P<code>(?=[A-Za-z_/-]*[0-9])[A-Za-z0-9]+(?:[-_/][A-Za-z0-9]+)*)(?: ?号)?(?=[\s)]|$)")
_REFERENCE = re.compile(r"[^\s第]{1,12} ?第 ?[0-9][0-9 -]*号")


def _sums(*stems: str) -> re.Pattern[str]:
    return label(
        *(stem + end for stem in stems for end in ("金額", "額", "合計", "合計金額", "合計額", "総額", "金額合計"))
    )


_STATED_TOTAL: dict[Kind | None, tuple[re.Pattern[str], ...]] = {
    "invoice": (
        _sums("今回請求", "今回ご請求", "今回御請求"),
        label("ご請求金額", "御請求金額", run_on=True),
        _sums("請求", "ご請求", "御請求"),
    ),
    "quotation": (label("お見積金額", "御見積金額", run_on=True), _sums("見積", "お見積", "御見積", "お見積り")),
    "order": (_sums("注文", "ご注文", "発注", "御注文"),),
    "receipt": (_sums("領収"),),
    "contract": (label("契約金額", "請負代金", "請負代金額", "請負代金の額", "請負金額", "売買代金"),),
}
_TOTALS = (
    label("税込合計", "税込合計金額", "税込金額", "総合計", "総額", "総計", "Amount due", "Grand total"),
    label("合計金額", "合計額"),
    label("合計", "Total"),
)
_ON_A_RECEIPT = label("金額")
_AMOUNT = re.compile(
    r"(?:は[、,]?)?(?P<before>\([^()]*\)|税込み?)?[\s:】]*(?P<sum>(?P<minus>[-▲△])?(?P<yen>[¥\\]|金|JPY)? ?(?P<also_minus>[-▲△])?"
    r"(?P<number>[0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,13}|[0-9,.]{1,7}[万億]|[壱弐参一二三四五六七八九十拾百千万萬億]{2,20}(?=円))"
    r"(?:\.00?)?(?P<unit> ?円)?)(?=也|\.?[-―ー]|[\s(とで。、]|税込|$)[-―ー.也]*(?P<after> ?\([^()]*\))?"
)
_NOT_THE_WHOLE = re.compile("税[抜別]|本体|[千万]円|[月年]額|対象|除く|別途")
_FOREIGN = re.compile(r"[$€£]|USD|EUR|(?<![ァ-ヶ])(?:米?ドル|ユーロ)(?![ァ-ヶ])|単位:[千万百]")
_DUE = label(
    *(polite + stem + end for polite in ("", "お", "御", "ご") for stem in ("支払", "支払い", "振込", "振込み", "振り込み", "入金", "納付") for end in ("期限", "期日", "期限日", "予定日")),
    "Due date", "Payment due",
    run_on=True,
)  # fmt: skip
_VALID_UNTIL = label("有効期限", run_on=True)
_SUBJECT = label("件名", "工事名", "案件名", "工事件名", "業務名")


def number(head: Sequence[Line], kind: Kind | None) -> Found[str] | None:
    if kind == "notice":
        return agreed([line.as_name() for line in head if _REFERENCE.fullmatch(line.text)])
    if kind not in _OWN_NUMBER:
        return None
    # 「No.」 also heads the column that counts the items.
    beside_no_items = [
        line
        for line in head
        if re.search("[0-9]", line.text) and not re.search(r"(?:登録|注文|発注|見積|TEL|FAX|口座|客様) No", line.text)
    ]
    for wanted, lines in ((_OWN_NUMBER[kind], head), (_ANY_NUMBER, beside_no_items)):
        codes = [
            value.part(*code.span("code")).as_name()
            for value in labelled(lines, wanted)
            if (code := _CODE.match(value.text))
        ]
        if codes:
            return agreed(codes)
    return None


def total(lines: Sequence[Line], kind: Kind | None) -> Found[int] | None:
    """In yen, with tax. The most explicit label decides; if two of its kind disagree, the total is not known."""
    labels = _STATED_TOTAL.get(kind, ()) + (_TOTALS if kind in FORMS else ()) + ((_ON_A_RECEIPT,) * (kind == "receipt"))
    is_foreign = any(_FOREIGN.search(line.text) for line in lines) if labels else False
    for wanted in labels:
        sums = [
            found for value in labelled(lines, wanted) if (found := _amount(value, is_foreign or kind == "contract"))
        ]
        if sums := [found for found in sums if wanted not in _TOTALS[1:] or not _is_taxed_later(lines, found)]:
            return agreed(sums)
    if kind == "receipt":
        return agreed([found for line in lines if line.text[0] in "¥\\金" and (found := _amount(line, True))])
    return None


def due(lines: Sequence[Line], kind: Kind | None) -> Found[Day] | None:
    """The day by which an invoice is to be paid, or a quotation accepted."""
    if kind not in ("invoice", "quotation"):
        return None
    values = labelled(lines, _DUE if kind == "invoice" else _VALID_UNTIL)
    return agreed([date for date in map(opening_date, values) if date and len(date.value) == 3])


def subject(head: Sequence[Line]) -> Found[str] | None:
    for value in labelled(head, _SUBJECT):
        cell = value.cells()[0]
        name = cell.part(0, len(re.split(r"(?:ご|御|お)(?:請求|見積)金額| \S+:", cell.text)[0]))
        if (
            1 < len(name.text) <= 80
            and not name.text.endswith("。")
            and value.passage.text[value.start - 1] in " 　\t\n:：】"
        ):
            return name.as_name()
    return None


def _amount(value: Line, needs_yen: bool) -> Found[int] | None:
    match = _AMOUNT.match(value.text)
    if not match or (needs_yen and not (match["yen"] or match["unit"])):
        return None
    if _NOT_THE_WHOLE.search(f"{match['before']}{match['after']}") or re.match(
        r"\s+[¥\\]?[0-9,]+円?(?:\t|$)", value.text[match.end() :]
    ):
        return None  # Before tax, or one of several figures in a row of totals.
    if not (match["yen"] or match["unit"]) and re.match(r" +[^\s(]{1,2}(?:\s|$)", value.text[match.end() :]):
        return None  # A count, such as 12 個.
    sign = -1 if match["minus"] or match["also_minus"] else 1
    return value.part(*match.span("sum")).found(sign * int(parse_number(match["number"])))


def _is_taxed_later(lines: Sequence[Line], amount: Found[int]) -> bool:
    """「合計」 above 「消費税」 is a subtotal."""
    following = next((line for line in lines if line.source[:2] > amount.source[:2]), None)
    return bool(following and re.match(r"消費税[^込内]*[0-9]円?$", following.text))
