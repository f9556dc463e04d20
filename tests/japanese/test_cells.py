from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fumikura.japanese.cells.units import stated_unit, unit_for, unit_in_label
from fumikura.japanese.cells.values import Habits, match_key, read_value

WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


@pytest.mark.parametrize(
    ("text", "number", "unit"),
    [
        ("▲1,200", "-1200", ""),
        ("△ 6,610", "-6610", ""),
        ("1200-", "-1200", ""),
        ("※１,※２ 27,736", "27736", ""),
        ("¥3,000-", "3000", "円"),
        ("\\-3,000", "-3000", "円"),
        ("金壱万円也", "10000", "円"),
        ("1億2,350万円", "123500000", "円"),
        ("月額６，３５０円", "6350", "円/月"),
        ("8.5％", "8.5", "%"),
        ("36名", "36", "人"),
        ("1年6ヶ月", "18", "か月"),
        ("1 234 567", "1234567", ""),
        ("~~500~~ 600", "600", ""),
    ],
)
def test_numbers(text, number, unit):
    assert read_value(text)[:3] == ("number", Decimal(number), unit)


@pytest.mark.parametrize(
    ("kind", "texts"),
    [
        ("text", "千葉|三日月|十日町|万|（百万円）|000-000-0101|E-204|1,2O0|12 34|2026/2/30|10～3"),
        ("nil", "－|―|なし|N/A"),
        ("unknown", "未定|実費|別途見積|?"),
        ("error", "#REF!|#DIV/0!|####|#N/A"),
        ("unclear", "約100|100程度|~~500~~|01/02/2024|(1,200)"),
        ("time", "9:10|６時４５分|午後3時"),
    ],
)
def test_what_is_not_a_plain_number(kind, texts):
    assert {text: read_value(text).kind for text in texts.split("|")} == dict.fromkeys(texts.split("|"), kind)


@given(st.dates(date(2020, 1, 1), date(2049, 12, 31)))
def test_a_day_in_any_spelling(day):
    y, m, d = day.year, day.month, day.day
    spellings = [
        f"{y}/{m}/{d}",
        f"{y}.{m:02}.{d:02}",
        f"{day}T09:30:00",
        f"{y}/{m}/{d} 9:30",
        f"{y}年{m}月{d}日（水）",
        f"令和{y - 2018}年 {m}月 {d}日".translate(WIDE),
        f"R{y - 2018:02}.{m}.{d}",
        f"{d}-{day:%b}-{y % 100}",
        f"{day:%B} {d}, {y}",
    ]
    assert {read_value(text)[-2:] for text in spellings} == {(int(f"{day:%Y%m%d}"),) * 2}


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("平成元年二月三日", (19890203, 19890203)),
        ("2024/2", (20240201, 20240229)),
        ("令和8年度", (20260401, 20270331)),
        ("4月8日", (408, 408)),
        ("2026年12月29日～1月3日", (20261229, 20270103)),
    ],
)
def test_periods(text, days):
    assert read_value(text)[-2:] == days


@pytest.mark.parametrize(
    ("text", "unit", "within", "without"),
    [
        ("3年以上10年未満", "年", [3, 9.99], [2.99, 10]),
        ("10万円を超え50万円以下", "円", [100_001, 500_000], [100_000, 500_001]),
        ("15％超", "%", [15.1, 1e9], [15]),
        ("1～99個", "個", [1, 99], [0, 100]),
        ("3～5万円", "円", [30_000, 50_000], [3, 29_999]),
        ("～5km", "km", [0, 5], [5.1]),
        ("6か月以上1年未満", "か月", [6, 11], [12]),
        ("勤続五年以上", "年", [5], [4]),
    ],
)
def test_bands(text, unit, within, without):
    band = read_value(text)
    assert (band.unit, [n for n in within + without if band.low <= n <= band.high]) == (unit, within)


@pytest.mark.parametrize(
    ("column", "first"),
    [
        (["01/02/2024", "13/02/2024"], 20240201),
        (["01/02/2024", "01/13/2024"], 20240102),
        (["26/4/1", "26/4/20"], 20260401),
        (["01/02/2024", "03/04/2024"], None),
        (["1.234", "1.234,50", "12,5"], 1234),
        (["1.234", "1,234", "12,5"], Decimal("1.234")),
        (["(1,200)", "300"], -1200),
        (["(1,200)", "△300"], None),
    ],
)
def test_a_column_explains_what_one_cell_cannot(column, first):
    value = read_value(column[0], Habits.of(column))
    assert (value.day or value.number) == first


@given(st.text("0123456789,.-/:~年月日万円以上未満超△()※eR 〇十", max_size=20))
def test_any_text_has_a_value(text):
    value = read_value(text, Habits.of([text]))
    assert (value.number is not None) == (value.kind in ("number", "time"))


def test_units_are_found_where_they_are_stated():
    lines = [
        "（単位：千円、％）",
        "金額は税別、単位：円",
        "価格表（4月適用・税抜・円）",
        "単位認定の基準",
        "100円単位で切り上げる",
    ]
    assert [stated_unit(line, is_title=True) for line in lines] == ["千円、%", "円（税別）", "円（税抜）", "", ""]
    labels = ["送料（円）", "距離（片道km）", "単価（円／㎡）", "宿泊料（1泊の上限）", "保険料（年）", "1日(日)"]
    assert list(map(unit_in_label, labels)) == ["円", "km", "円/m2", "", "", ""]
    headings = ["売上高", "第1四半期", "前年比", "社員数", "学年"]
    assert [unit_for(heading, "千円、%、人") for heading in headings] == ["千円", "千円", "%", "人", ""]


def test_one_name_has_one_key():
    assert {match_key(name) for name in ("㈱髙橋 電機", "(株)高橋電機", "株式会社　高橋電機")} == {"株式会社高橋電機"}
