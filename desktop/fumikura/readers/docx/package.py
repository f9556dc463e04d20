"""The XML parts inside a Word file."""

import io
import posixpath
import zipfile
import zlib

from lxml import etree

from fumikura.base.monitor import describe_size
from fumikura.readers.problems import Problem, ReadError

Element = etree._Element

MAX_PART_BYTES = 200_000_000
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


class Package:
    def __init__(self, data: bytes) -> None:
        if data.startswith(_COMPOUND_FILE):
            encrypted = "EncryptedPackage".encode("utf-16-le") in data
            raise ReadError(Problem.PASSWORD if encrypted else Problem.UNSUPPORTED)
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            raise ReadError(Problem.DAMAGED) from None
        self._members = {member.filename.replace("\\", "/").lower(): member for member in self._archive.infolist()}
        self._main = self._target("", "officeDocument") or "word/document.xml"

    def main(self) -> Element:
        if (root := self._parse(self._main)) is None:
            raise ReadError(Problem.DAMAGED)
        if root.tag != "document":  # A workbook or slides under a Word name.
            raise ReadError(Problem.UNSUPPORTED)
        return root

    def related(self, kind: str) -> Element:
        """The document's styles, numbering, footnotes or endnotes; an empty element where it has none."""
        root = self._parse(self._target(self._main, kind))
        return etree.Element(kind) if root is None else root

    def _target(self, source: str, kind: str) -> str:
        folder, name = posixpath.split(source)
        links = self._parse(posixpath.join(folder, "_rels", f"{name}.rels"))
        for link in () if links is None else links:
            if link.get("Type", "").endswith(f"/{kind}") and link.get("TargetMode") != "External":
                return posixpath.normpath(posixpath.join("/", folder, link.get("Target", ""))).lstrip("/")
        return ""

    def _parse(self, name: str) -> Element | None:
        """A part with its namespaces dropped, so that Strict and Transitional files look alike."""
        if (member := self._members.get(name.lower())) is None:
            return None
        if member.file_size > MAX_PART_BYTES:
            raise ReadError(Problem.TOO_LARGE, describe_size(MAX_PART_BYTES))
        parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
        try:
            root = etree.fromstring(self._archive.read(member), parser)
        except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, etree.XMLSyntaxError):
            raise ReadError(Problem.DAMAGED) from None
        for element in root.iter(etree.Element):
            element.tag = str(element.tag).rpartition("}")[2]
        return root


def attribute(element: Element | None, name: str = "val") -> str | None:
    if element is None:
        return None
    return next((str(value) for key, value in element.items() if str(key).rpartition("}")[2] == name), None)


def number(element: Element | None, name: str = "val") -> int | None:
    text = attribute(element, name) or ""
    return int(text) if text.isdecimal() and len(text) < 10 else None
