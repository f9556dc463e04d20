"""Documents built for a test."""

import io
import sys
import zipfile
from pathlib import Path

import pypdfium2
import pytest
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

from fumikura.readers.parsing import parse
from fumikura.readers.problems import ReadError

ROOT = Path(__file__).resolve().parents[2]
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_RELATIONSHIP = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_FONT = "HeiseiMin-W3"


def shared(relative):
    """Public files that are kept beside the checkout, as their licences differ from ours."""
    path = ROOT.parent / "shared" / relative
    if not path.exists():
        pytest.skip(f"../shared/{relative} is absent")
    return path


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode("utf-8") if isinstance(content, str) else content)
    return path


def pdf(*pages, **options):
    """Each page is a list of (x, y from the top, size, text), or a function that draws on the canvas."""
    pdfmetrics.registerFont(UnicodeCIDFont(_FONT))
    output = io.BytesIO()
    canvas = Canvas(output, pagesize=(595, 842), **options)
    for page in pages:
        if callable(page):
            page(canvas)
        else:
            draw(canvas, page)
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def draw(canvas, pieces):
    for x, y, size, text in pieces:
        canvas.setFont(_FONT, size)
        canvas.drawString(x, 842 - y, text)


def lines(*texts, top=120):
    return [(60, top + 18 * row, 12, text) for row, text in enumerate(texts)]


def paragraph(text, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{run(text)}</w:p>"


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def docx(body, prolog="", **parts):
    """`parts` are the insides of styles, numbering or footnotes."""
    spaces = f'xmlns:w="{WORD}" xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    links = "".join(f'<Relationship Type="{_RELATIONSHIP}/{name}" Target="{name}.xml"/>' for name in parts)
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f"{prolog}<w:document {spaces}><w:body>{body}</w:body></w:document>")
        archive.writestr("word/_rels/document.xml.rels", f"<Relationships>{links}</Relationships>")
        for name, inside in parts.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {spaces}>{inside}</w:{name}>")
    return output.getvalue()


def ruled(rows, top=200, left=60, width=120, open_sides=False):
    """Draws a table. A cell that is None is merged with the one to its left, and one that is ... with the one above."""

    def page(canvas):
        for row, cells in enumerate(rows):
            for column, text in enumerate(cells):
                x, y = left + width * column, 842 - top - 30 * row
                if text is not ...:
                    canvas.line(x, y, x + width, y)
                if text is not None and (column or not open_sides):
                    canvas.line(x, y, x, y - 30)
                draw(canvas, [(x + 8, 842 - y + 20, 12, text)] if isinstance(text, str) else [])
        right, bottom = left + width * len(rows[0]), 842 - top - 30 * len(rows)
        canvas.line(left, bottom, right, bottom)
        if not open_sides:
            canvas.line(right, bottom, right, 842 - top)

    return page


def picture(page, box=(30, 80, 450, 310)):
    """That part of a page, in points from the top left, as a scanner would see it."""
    if not any(Path("/usr/share/fonts").rglob("NotoS*CJK*")) and sys.platform == "linux":
        pytest.skip("needs a Japanese font to draw a scan")
    with pypdfium2.PdfDocument(pdf(page)) as file:
        return file[0].render(scale=2).to_pil().convert("RGB").crop([2 * edge for edge in box])


def saved(image, kind="PNG", **options):
    image.save(output := io.BytesIO(), kind, **options)
    return output.getvalue()


def scanned(image):
    """A page that is only this picture."""
    return lambda canvas: canvas.drawImage(ImageReader(image), 0, 421, 595, 595 * image.height / image.width)


def rows_of(document):
    """Each table row as {column heading: cell}."""
    rows = (block for block in document.blocks if block.columns and block.columns != block.text)
    return [dict(zip(row.columns.split("\t"), row.text.split("\t"), strict=False)) for row in rows]


def refusal(data, suffix, context=None):
    with pytest.raises(ReadError) as raised:
        parse(data, suffix, context)
    return raised.value.problem
