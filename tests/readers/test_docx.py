import pytest

from fumikura.readers import limits
from fumikura.readers.parsing import parse
from fumikura.readers.problems import Problem, ReadError
from support.documents import docx, paragraph, run, write


def texts(body, **parts):
    return [block.text for block in parse(docx(body, **parts), ".docx").blocks]


def cell(text, properties=""):
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{paragraph(text)}</w:tc>"


def test_text_is_as_word_shows_it_with_changes_accepted():
    ruby = f"<w:r><w:ruby><w:rt>{run('きげん')}</w:rt><w:rubyBase>{run('期限')}</w:rubyBase></w:ruby></w:r>"
    changed = f"<w:del><w:r><w:delText>5</w:delText></w:r></w:del><w:ins>{run('7')}</w:ins>"
    assert texts(f"<w:p>{ruby}{run('は')}{changed}{run('メモ', '<w:vanish/>')}{run('日')}</w:p>") == ["期限は7日"]


def test_struck_text_does_not_look_current():
    assert texts(f"<w:p>{run('5日', '<w:strike/>')}{run('7日')}</w:p>") == ["~~5日~~7日"]


def test_text_boxes_come_once_and_footnotes_are_kept():
    box = f"<w:txbxContent>{paragraph('囲みの文')}</w:txbxContent>"
    drawing = f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
    note = f"<w:footnote>{paragraph('脚注の文')}</w:footnote>"
    assert texts(f"<w:p>{run('本文')}<w:r>{drawing}</w:r></w:p>", footnotes=note) == ["本文", "囲みの文", "脚注の文"]


def test_automatic_numbers_become_articles():
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="{start}"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for depth, start, style, text in [(0, 10, "japaneseCounting", "第%1条"), (1, 1, "decimalEnclosedCircle", "%2")]
    )
    numbering = f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    body = "".join(
        paragraph("定める。", f'<w:numPr><w:ilvl w:val="{d}"/><w:numId w:val="1"/></w:numPr>') for d in (0, 1, 1, 0, 1)
    )
    blocks = parse(docx(body, numbering=numbering), ".docx").blocks
    assert [block.text.split()[0] for block in blocks] == ["第十条", "①", "②", "第十一条", "①"]
    assert blocks[-1].headings == ("第十一条",)


def test_rows_carry_their_columns_merged_cells_and_heading():
    styles = '<w:style w:styleId="1"><w:name w:val="heading 1"/></w:style>'
    rows = [
        cell("区分") + cell("額"),
        cell("国内", '<w:vMerge w:val="restart"/>') + cell("1万円"),
        cell("", "<w:vMerge/>") + cell("2万円"),
    ]
    table = "<w:tbl>{}</w:tbl>".format("".join(f"<w:tr>{row}</w:tr>" for row in rows))
    last = parse(docx(paragraph("宿泊費", '<w:pStyle w:val="1"/>') + table, styles=styles), ".docx").blocks[-1]
    assert (last.text, last.columns, last.headings) == ("国内\t2万円", "区分\t額", ("宿泊費",))


def test_entities_are_not_followed(tmp_path):
    prolog = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{write(tmp_path / "other.txt", "outside").as_uri()}">]>'
    assert texts(paragraph("本文&e;"), prolog=prolog) == ["本文"]


def test_content_wins_over_the_extension():
    assert parse(docx(paragraph("本文")), ".pdf").text == "本文"


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (docx(paragraph("本文"))[:-30], Problem.DAMAGED),
        (docx("<w:p>"), Problem.DAMAGED),
        (docx(""), Problem.NO_TEXT),
        (docx(paragraph("あ" * 5000)), Problem.TOO_LARGE),
    ],
    ids=["cut off", "bad XML", "blank", "unpacks too large"],
)
def test_refusals_name_their_cause(data, problem, monkeypatch):
    monkeypatch.setattr(limits, "PART_BYTES", 10_000)
    with pytest.raises(ReadError) as refusal:
        parse(data, ".docx")
    assert refusal.value.problem is problem
