import pytest

from fumikura.japanese.file_names import date_in_name, name_of


@pytest.mark.parametrize(
    ("one", "other", "are_versions"),
    [
        ("請求書_見本商事_202609", "請求書_見本商事_202611", False),
        ("202609請求書見本商事", "202611請求書見本商事", False),
        ("見積_見本商事_2026年3月", "見積_見本商事_2026年8月", False),
        ("報告書_大阪_R7", "報告書_大阪_R8", False),
        ("請求書_見本商事_202609", "請求書_見本商事_202609_修正", True),
        ("請求書発行規程_2023", "請求書発行規程_2026", True),
        ("請求書_作成手順_2023", "請求書_作成手順_2026", True),
    ],
)
def test_the_records_of_a_series_are_not_versions(one, other, are_versions):
    assert name_of(f"/a/{one}.pdf").is_version_of(name_of(f"/a/{other}.pdf")) == are_versions


@pytest.mark.parametrize(
    ("stem", "number", "day"),
    [
        ("議事録_20260608", "", (2026, 6, 8)),
        ("R8.10会議録", "", (2026, 10)),
        ("2026-6-8 メモ", "", (2026, 6, 8)),
        ("規則（令和元年５月）", "", (2019, 5)),
        ("2027年度計画_20261105", "", (2026, 11, 5)),
        ("20261130-0472", "20261130-0472", (2026, 11, 30)),
        ("Q-2008-02", "", ()),
        ("IMG_2019", "", ()),
        ("請求書2011", "2011", ()),
        ("20260231", "", ()),
    ],
)
def test_the_date_in_a_name(stem, number, day):
    assert date_in_name(stem, number) == day
