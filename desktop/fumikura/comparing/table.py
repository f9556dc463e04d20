"""What a 新旧対照表 holds, and what its Word and Excel forms share. The new text stands on the left, as is customary."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from xml.sax.saxutils import escape

from fumikura.base.i18n import tr
from fumikura.comparing.changes import Change, Piece
from fumikura.japanese.normalize import printable

SCHEMAS = "http://schemas.openxmlformats.org"
NEW_COLOUR, OLD_COLOUR, HEADER_COLOUR = "C00000", "1F4E9E", "E7E6E6"
FONT = "Yu Gothic"


@dataclass(frozen=True)
class Table:
    old_name: str
    new_name: str
    changes: Sequence[Change]
    cautions: Sequence[str]

    @property
    def title(self) -> str:
        return tr("Table of changes")

    @property
    def notes(self) -> list[str]:
        key = tr("What changed is underlined. What did not change is left out.")
        return [key if self.changes else tr("The text of the two files is the same."), *self.cautions]

    @property
    def header(self) -> tuple[str, str, str]:
        return tr("New: {name}", name=self.new_name), tr("Old: {name}", name=self.old_name), tr("Remarks")


def sides_of(change: Change) -> tuple[list[Piece], list[Piece]]:
    """The new text and the old."""
    return (
        list(change.new.pieces()) if change.new else [(tr("(deleted)"), False)],
        list(change.old.pieces()) if change.old else [(tr("(newly added)"), False)],
    )


def xml_text(text: str) -> str:
    return escape(printable(text).replace("\v", " ").replace("\f", " "))


def relationships(**targets: str) -> str:
    """Each has its type for an id."""
    links = "".join(
        f'<Relationship Id="{kind}" Type="{SCHEMAS}/officeDocument/2006/relationships/{kind}" Target="{target}"/>'
        for kind, target in targets.items()
    )
    return f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{links}</Relationships>'


def package(parts: Mapping[str, tuple[str, str]], links: Mapping[str, str]) -> bytes:
    """An Office file. `parts` gives each name its content type and its XML, the main part first."""
    types = "".join(
        f'<Override PartName="/{name}" ContentType="application/vnd.openxmlformats-officedocument.{kind}+xml"/>'
        for name, (kind, _) in parts.items()
    )
    members = {
        "[Content_Types].xml": f'<Types xmlns="{SCHEMAS}/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{types}</Types>',
        "_rels/.rels": relationships(officeDocument=next(iter(parts))),
        **links,
        **{name: xml for name, (_, xml) in parts.items()},
    }
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in members.items():
            archive.writestr(name, f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{xml}')
    return output.getvalue()
