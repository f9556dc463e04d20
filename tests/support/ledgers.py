"""Random ledgers, saved in the ways that offices save them, and questions whose answers are worked out here."""

import csv
import io
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from itertools import groupby

import openpyxl

FIRMS = ["青葉製作所", "白樺物産", "銀河食品", "小波運輸", "東雲電装", "東雲興産"]
GOODS = ["コピー用紙", "トナー", "封筒", "ファイル"]
STAFF = ["高橋 一郎", "高橋 花子", "森 健", "森田 恵", "川村 翔"]
_WIDE = {ord(c): ord(c) + 0xFEE0 for c in "0123456789,-"}
_DAYS = (
    lambda day: day.isoformat(),
    lambda day: f"{day.year}/{day.month}/{day.day}",
    lambda day: f"{day.year}年{day.month}月{day.day}日",
    lambda day: f"令和{day.year - 2018}年{day.month}月{day.day}日",
    lambda day: f"R{day.year - 2018}.{day.month}.{day.day}",
    lambda day: f"{day:%Y%m%d}",
    lambda day: f"{day:%Y/%m/%d} 0:00:00",
)
_NUMBERS = (
    str,
    lambda n: f"{n:,}",
    lambda n: f"{n:,}".translate(_WIDE),
    lambda n: f"{n:,}".replace("-", "△"),
    lambda n: f"{n:,}".replace("-", "▲"),
    lambda n: f"({-n:,})" if n < 0 else f" {n:,} ",
)
_IN_YEN = (lambda n: f"{n:,}円", lambda n: f"{'-' * (n < 0)}￥{abs(n):,}")


@dataclass(frozen=True)
class Sale:
    day: date
    firm: str
    goods: str
    staff: str
    quantity: int
    amount: int
    spoilt: str = ""
    """What stands in place of its amount."""


@dataclass(frozen=True)
class Ledger:
    sales: list[Sale]
    unit: str
    name: str
    data: bytes


@dataclass(frozen=True)
class Asked:
    question: str
    number: Decimal | None
    """None where no number would be right."""
    unit: str = ""


def random_ledger(rng):
    start, unit = date(rng.choice([2021, 2024]), 4, 1), rng.choice(["円", "円", "千円"])
    days = sorted(start + timedelta(rng.randrange(365)) for _ in range(rng.choice([40, 90, 260])))
    spoils = [""] * 60 + ["未定", "#REF!"] * (rng.random() < 0.25)
    sales = []
    for day in days:
        amount = rng.randint(1, 9999) * rng.choice([1] * 9 + [-1]) * (10 if unit == "円" else 1)
        names = map(rng.choice, (FIRMS, GOODS, STAFF))
        sales.append(Sale(day, *names, rng.randint(1, 40), amount, rng.choice(spoils)))
    form = rng.choice(["csv", "csv", "txt", "xlsx", "sheets", "md"])
    sheets = _sheets(rng, sales, unit, form)
    return Ledger(sales, unit, f"売上台帳.{'xlsx' if form == 'sheets' else form}", _saved(rng, sheets, form))


def _sheets(rng, sales, unit, form):
    is_native = form in ("xlsx", "sheets") and rng.random() < 0.7
    day = (lambda same: same) if is_native else rng.choice(_DAYS)
    number = int if is_native else rng.choice(_NUMBERS + _IN_YEN * (unit == "円"))
    has_title, has_subtotals, has_total, has_dittos, has_gaps = (rng.random() < 0.4 for _ in range(5))
    header = ["売上日", "得意先", "商品名", "担当", "数量", "金額" if has_title else f"金額（{unit}）"]
    order, margin = [0, *rng.sample(range(1, 6), 5)], [""] * (form != "md" and rng.random() < 0.2)

    def line(cells):
        return margin + [cells[at] for at in order]

    def total(label, some):
        counted = sum(sale.amount for sale in some if not sale.spoilt)
        return line([label, "", "", "", sum(sale.quantity for sale in some), number(counted)])

    months = [(month, list(some)) for month, some in groupby(sales, lambda sale: sale.day.month)]
    sheets = {}
    for name, part in {f"{m}月": [(m, some)] for m, some in months}.items() if form == "sheets" else [("売上", months)]:
        rows = sheets[name] = [["売上台帳"], [f"（単位：{unit}）"], []] * has_title + [line(header)]
        for month, some in part:
            for before, sale in zip([None, *some], some, strict=False):
                firm = rng.choice(["株式会社{}", "(株){}", "{}"]).format(sale.firm)
                firm = "〃" if has_dittos and before and before.firm == sale.firm else firm
                amount = sale.spoilt or number(sale.amount)
                rows.append(line([day(sale.day), firm, sale.goods, sale.staff, sale.quantity, amount]))
            rows += [total(f"{month}月 小計", some)] * has_subtotals + [[]] * (has_gaps and form != "md")
        rows += [total("合計", [sale for _, some in part for sale in some])] * has_total
    return sheets


def _saved(rng, sheets, form):
    if form in ("xlsx", "sheets"):
        book = openpyxl.Workbook(write_only=True)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append([None if cell == "" else cell for cell in row])
        book.save(output := io.BytesIO())
        return output.getvalue()
    (rows,) = sheets.values()
    if form == "md":
        lines = [f"|{'|'.join(map(str, row))}|" if len(row) > 1 else "".join(row) for row in rows]
        lines.insert(next(at for at, row in enumerate(rows) if len(row) > 1) + 1, "|---" * 6 + "|")
        return "\n".join(lines).encode()
    delimiter = "\t" if form == "txt" else rng.choice(",,;")
    quoting, ending = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]), rng.choice(["\r\n", "\n"])
    quoting = csv.QUOTE_MINIMAL if form == "txt" else quoting
    csv.writer(text := io.StringIO(), delimiter=delimiter, quoting=quoting, lineterminator=ending).writerows(rows)
    return text.getvalue().encode("utf-16" if form == "txt" else rng.choice(["utf-8", "utf-8-sig", "cp932"]))


def random_question(rng, ledger):
    conditions = [rng.choice(kind) for kind in rng.sample(_conditions(rng, ledger), rng.choice([1, 1, 2, 2, 3]))]
    about = rng.choice(["の", "の", " "]).join(words for words, _ in conditions)
    tests = [test for _, test in conditions]
    sales = [sale for sale in ledger.sales if all(test and test(sale) for test in tests)]
    amounts = [Decimal(sale.amount) for sale in sales]
    is_whole = not any(sale.spoilt for sale in sales)
    total, mean = sum(amounts, Decimal(0)), sum(amounts) / len(amounts) if amounts else None
    ending, number, unit = rng.choice([
        ("の売上の合計は？", total, ledger.unit),
        ("の売上はいくら", total, ledger.unit),
        (" 金額 合計", total, ledger.unit),
        ("の平均金額を教えてください", mean, ledger.unit),
        ("の金額の最高額はいくら？", max(amounts, default=None), ledger.unit),
        ("の売上は何件？", Decimal(len(sales)), "件"),
        ("の数量の合計", Decimal(sum(sale.quantity for sale in sales)), ""),
    ])  # fmt: skip
    is_known = None not in tests and (is_whole or unit != ledger.unit)
    return Asked(about + ending, number if is_known else None, unit)


def _conditions(rng, ledger):
    """Of each kind, some wordings with their tests. One with no test names nothing, or two things."""
    (firm, other), (goods, more), staff = rng.sample(FIRMS, 2), rng.sample(GOODS, 2), rng.choice(STAFF)
    day, least = rng.choice(ledger.sales).day, rng.randint(5, 35)
    month, quarter, first = day.month, (day.month - 4) % 12 // 3, rng.randint(4, 9)
    return [
        [
            (firm, lambda sale: sale.firm == firm),
            (f"株式会社{firm}", lambda sale: sale.firm == firm),
            (f"{firm}以外", lambda sale: sale.firm != firm),
            (rng.choice(["南風商会", other[:2] + "建設"]), None),
        ],
        [(goods, lambda sale: sale.goods == goods), (f"{more}以外", lambda sale: sale.goods != more)],
        [
            (f"{staff.replace(' ', '')}さん", lambda sale: sale.staff == staff),
            ("森田さん", lambda sale: sale.staff == "森田 恵"),
            ("森さん", lambda sale: sale.staff == "森 健"),
        ],
        [
            (f"{month}月", lambda sale: sale.day.month == month),
            (f"{day.year}年{month}月", lambda sale: sale.day.month == month),
            (f"第{quarter + 1}四半期", lambda sale: (sale.day.month - 4) % 12 // 3 == quarter),
            ("上期", lambda sale: 4 <= sale.day.month <= 9),
            ("下半期", lambda sale: not 4 <= sale.day.month <= 9),
            (f"{first}月から{first + 2}月まで", lambda sale: first <= sale.day.month <= first + 2),
            (f"{day.year - 3}年{month}月", None),
        ],
        [
            (f"数量{least}以上", lambda sale: sale.quantity >= least),
            (f"数量が{least}未満", lambda sale: sale.quantity < least),
        ],
    ]
