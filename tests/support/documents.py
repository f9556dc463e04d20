"""Documents built for a test."""

import io
import zipfile
from pathlib import Path

import pytest
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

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
