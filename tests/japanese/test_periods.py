from datetime import date

import pytest

from fumikura.japanese.periods import periods_in
from fumikura.japanese.spelling import canonical

TODAY = date(2027, 2, 10)


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("先月の売上", ["2027-01-01 2027-01-31"]),
        ("今年度の件数", ["2026-04-01 2027-03-31"]),
        ("令和7年度の下期", ["2025-10-01 2026-03-31"]),
        ("2025年度の1月", ["2026-01-01 2026-01-31"]),
        ("2025年11月から2月まで", ["2025-11-01 2026-02-28"]),
        ("2025年7月と8月", ["2025-07-01 2025-07-31", "2025-08-01 2025-08-31"]),
        ("去年の4月以降", ["2026-04-01 9999-12-31"]),
        ("2025年2月30日", []),
        ("3か月と12号", []),
    ],
)
def test_a_period_is_its_days(text, days):
    assert [f"{p.first} {p.last}" for p in periods_in(canonical(text, typed=True), TODAY)] == days


def test_a_period_without_a_year_takes_any():
    (half,) = periods_in("下期", TODAY)
    assert not half.has_year
    assert (half.in_year(2023).first, half.in_year(2023).last) == (date(2023, 10, 1), date(2024, 3, 31))
    assert half.holds(*periods_in("2024年2月"))
    assert not half.holds(*periods_in("2024年4月"))
