"""The 新旧対照表 for Word: A4 landscape, with each article's changes under its heading."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from fumikura.comparing.changes import Change, Piece
from fumikura.comparing.table import (
    FONT,
    HEADER_COLOUR,
    NEW_COLOUR,
    OLD_COLOUR,
    SCHEMAS,
    Table,
    package,
    relationships,
    sides_of,
    xml_text,
)

_SPACE = f'xmlns:w="{SCHEMAS}/wordprocessingml/2006/main"'
_WIDTHS = (6200, 6200, 2170)
_PAGE = (
    '<w:sectPr><w:pgSz w:w="16838" w:h="11906" w:orient="landscape"/><w:pgMar w:top="1134" w:right="1134" '
    'w:bottom="1134" w:left="1134" w:header="567" w:footer="567" w:gutter="0"/></w:sectPr>'
)
_STYLES = (
    f'<w:styles {_SPACE}><w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="{FONT}" w:eastAsia="{FONT}" '
    f'w:hAnsi="{FONT}"/><w:sz w:val="20"/><w:lang w:eastAsia="ja-JP"/></w:rPr></w:rPrDefault></w:docDefaults></w:styles>'
)


def word_file(table: Table) -> bytes:
    title = _paragraph(_run(table.title, '<w:b/><w:sz w:val="32"/>'), '<w:jc w:val="center"/>')
    notes = "".join(_paragraph(_run(note)) for note in table.notes)
    edges = ("top", "left", "bottom", "right", "insideH", "insideV")
    borders = "".join(f'<w:{edge} w:val="single" w:sz="4" w:color="808080"/>' for edge in edges)
    margins = "".join(f'<w:{edge} w:w="80" w:type="dxa"/>' for edge in ("left", "right"))
    columns = "".join(f'<w:gridCol w:w="{width}"/>' for width in _WIDTHS)
    header = _row([_paragraph(_run(name, "<w:b/>")) for name in table.header], is_header=True)
    grid = (
        f'<w:tbl><w:tblPr><w:tblW w:w="{sum(_WIDTHS)}" w:type="dxa"/><w:tblBorders>{borders}</w:tblBorders>'
        f'<w:tblLayout w:type="fixed"/><w:tblCellMar>{margins}</w:tblCellMar></w:tblPr>'
        f"<w:tblGrid>{columns}</w:tblGrid>{header}{''.join(_rows(table.changes))}</w:tbl>"
    )
    document = f"<w:document {_SPACE}><w:body>{title}{notes}{grid}<w:p/>{_PAGE}</w:body></w:document>"
    parts = {
        "word/document.xml": ("wordprocessingml.document.main", document),
        "word/styles.xml": ("wordprocessingml.styles", _STYLES),
    }
    return package(parts, {"word/_rels/document.xml.rels": relationships(styles="styles.xml")})


def _rows(changes: Sequence[Change]) -> Iterator[str]:
    for _, group in groupby(changes, lambda change: change.heading):
        for number, change in enumerate(group):
            cells = []
            sides = zip((change.new, change.old), sides_of(change), (NEW_COLOUR, OLD_COLOUR), strict=True)
            for side, pieces, colour in sides:
                is_headed = side and not number and not _opens_with(side.text, side.heading)
                heading = _paragraph(_run(side.heading, "<w:b/>")) if side and is_headed else ""
                cells.append(heading + _marked(pieces, colour))
            yield _row([*cells, _paragraph(_run(change.remark))])


def _opens_with(text: str, heading: str) -> bool:
    return "".join(text.split()).startswith("".join(heading.split()))


def _marked(pieces: Iterable[Piece], colour: str) -> str:
    mark = f'<w:color w:val="{colour}"/><w:u w:val="single"/>'
    return _paragraph("".join(_run(text, mark if is_marked else "") for text, is_marked in pieces))


def _row(cells: list[str], is_header: bool = False) -> str:
    shade = f'<w:shd w:val="clear" w:color="auto" w:fill="{HEADER_COLOUR}"/>' if is_header else ""
    inside = "".join(
        f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{shade}</w:tcPr>{cell}</w:tc>'
        for width, cell in zip(_WIDTHS, cells, strict=True)
    )
    return f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' if is_header else ''}</w:trPr>{inside}</w:tr>"


def _paragraph(runs: str, properties: str = "") -> str:
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"


def _run(text: str, properties: str = "") -> str:
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{xml_text(text)}</w:t></w:r>'
