import pytest
from hypothesis import given
from hypothesis import strategies as st

from fumikura.japanese.figures import find_figures, parse_number


def stated(claim, source):
    (figure,) = find_figures(claim)
    return any(map(figure.is_stated_by, find_figures(source)))


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("3万円", "上限は30,000円"),
        ("三万五千円", "３５，０００円"),
        ("1.5億円", "1億5000万円"),
        ("¥1,200", "1200円"),
        ("2024年", "令和６年度"),
        ("2019年5月", "令和元年五月一日"),
        ("令和6年4月1日", "R6.4.1"),
        ("4月1日", "2024/04/01"),
        ("6ヶ月", "６か月間"),
        ("9時半", "9:30"),
        ("12日", "付与日数\t12"),
    ],
)
def test_figures_are_compared_by_value(claim, source):
    assert stated(claim, source)


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("3万円", "3,000円"),
        ("10日", "10か月"),
        ("4月10日", "4月1日から10日以内"),
        ("令和5年", "2024年"),
        ("2日", "12日"),
    ],
)
def test_near_figures_differ(claim, source):
    assert not stated(claim, source)


def test_numerals_inside_words_are_not_figures():
    assert find_figures("一般に千葉での参加は十分に一時的だ") == []


@given(st.integers(1, 10**12 - 1))
def test_mixed_notation_has_the_plain_value(number):
    groups = ((number // 10**8, "億"), (number // 10**4 % 10**4, "万"), (number % 10**4, ""))
    assert parse_number("".join(f"{group:,}{unit}" for group, unit in groups if group)) == number


@given(st.text("0123１２,.，/:-年月日時半円万千十〇元令和R ¥", max_size=30))
def test_figures_lie_in_order_within_any_text(text):
    edges = [edge for figure in find_figures(text) for edge in (figure.start, figure.end)]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)
