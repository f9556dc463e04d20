"""Spreadsheets, slides, archives and mail built for a test."""

import io
import random
import zipfile
from email.message import EmailMessage

import openpyxl
import pyzipper
import xlwt
from msoffcrypto.format.ooxml import OOXMLFile

RELATIONSHIP = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
SPACES = f'xmlns:a="urn:a" xmlns:p="urn:p" xmlns:r="{RELATIONSHIP}"'
_CONTENT_TYPES = '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>'
LODGING = [["役職", "日当", "宿泊費の上限"], ["部長", "3000円", "14000円"], ["課長", "2500円", "12000円"]]


def zipped(members, password=None):
    output = io.BytesIO()
    with pyzipper.AESZipFile(output, "w", zipfile.ZIP_DEFLATED, encryption=password and pyzipper.WZ_AES) as archive:
        archive.setpassword(password and password.encode())
        for name, content in members.items():
            archive.writestr(name, content)
    return output.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def links(**kinds):
    """Each link's id is its kind."""
    inside = "".join(f'<Relationship Id="{k}" Type="{RELATIONSHIP}/{k}" Target="{to}"/>' for k, to in kinds.items())
    return f"<Relationships>{inside}</Relationships>"


def xlsx(rows, merged=(), name="旅費"):
    """A cell is a value, or a value and its number format. `merged` holds (top, left, bottom, right), from 0."""
    book = openpyxl.Workbook()
    book.active.title = name
    for row, column, value, code in _cells(rows):
        book.active.cell(row + 1, column + 1, value).number_format = code
    for top, left, bottom, right in merged:
        book.active.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    book.save(output := io.BytesIO())
    return output.getvalue()


def xls(rows, merged=(), name="旅費"):
    book = xlwt.Workbook()
    sheet = book.add_sheet(name)
    for row, column, value, code in _cells(rows):
        sheet.write(row, column, value, xlwt.easyxf(num_format_str=code))
    for top, left, bottom, right in merged:
        sheet.merge(top, bottom, left, right)
    book.save(output := io.BytesIO())
    return output.getvalue()


def _cells(rows):
    for row, values in enumerate(rows):
        for column, value in enumerate(values):
            if value != "":
                yield row, column, *(value if isinstance(value, tuple) else (value, "General"))


def encrypted(package, password):
    # The library's writer spoils a package of under 4,096 bytes.
    padded = zipped(
        {"[Content_Types].xml": _CONTENT_TYPES} | unzipped(package) | {"padding": random.Random(0).randbytes(4096)}
    )
    OOXMLFile(io.BytesIO(padded)).encrypt(password, output := io.BytesIO())
    return output.getvalue()


def shape(text, role="", top=0):
    placeholder = f'<p:ph type="{role}"/>' if role else ""
    return (
        f'<p:sp><p:nvSpPr><p:nvPr>{placeholder}</p:nvPr></p:nvSpPr><p:spPr><a:off x="0" y="{top}"/></p:spPr>'
        f"<p:txBody><a:p><a:r><a:t>{text}</a:t></a:r></a:p></p:txBody></p:sp>"
    )


def pptx(shapes, **related):
    """One slide. `related` are the insides of its notesSlide, diagramData or chart."""
    parts = {
        "ppt/presentation.xml": f'<p:presentation {SPACES}><p:sldIdLst><p:sldId id="256" r:id="slide"/></p:sldIdLst></p:presentation>',
        "ppt/_rels/presentation.xml.rels": links(slide="slides/one.xml"),
        "ppt/slides/one.xml": f"<p:sld {SPACES}>{shapes}</p:sld>",
        "ppt/slides/_rels/one.xml.rels": links(**{kind: f"../{kind}.xml" for kind in related}),
    }
    return zipped(parts | {f"ppt/{kind}.xml": f"<part {SPACES}>{inside}</part>" for kind, inside in related.items()})


def odf(kind, body, styles=""):
    spaces = 'xmlns="urn:office" xmlns:t="urn:text"'
    content = f"<document {spaces}><automatic-styles>{styles}</automatic-styles><body><{kind}>{body}</{kind}></body></document>"
    return zipped({"mimetype": f"application/vnd.oasis.opendocument.{kind}", "content.xml": content})


def epub(*chapters, **more):
    """The spine lists the chapters in the order given, against the order of their names."""
    names = [f"章{len(chapters) - index}.xhtml" for index in range(len(chapters))]
    items = "".join(f'<item id="{name}" href="{name}"/>' for name in names)
    spine = "".join(f'<itemref idref="{name}"/>' for name in names)
    parts = {
        "META-INF/container.xml": '<container><rootfile full-path="OPS/book.opf"/></container>',
        "OPS/book.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>",
    }
    pages = {
        f"OPS/{n}": f"<html><head><title/></head><body>{c}</body></html>" for n, c in zip(names, chapters, strict=True)
    }
    return zipped(parts | pages | {f"META-INF/{name}.xml": content for name, content in more.items()})


def mail(subject, body, attachments=()):
    message = EmailMessage()
    message["Subject"], message["From"], message["To"] = subject, "総務 山田 <yamada@example.jp>", "all@example.jp"
    message["Date"] = "Mon, 01 Apr 2024 09:05:00 +0900"
    message.set_content(body, charset="iso-2022-jp")
    for name, content in dict(attachments).items():
        message.add_attachment(content, "application", "octet-stream", filename=name)
    if attachments:
        message.set_boundary(f"boundary-{len(subject)}")
    return message.as_bytes()
