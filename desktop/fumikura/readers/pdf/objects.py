"""What a page draws besides its text: rules and pictures."""

import ctypes
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import pypdfium2
import pypdfium2.raw as raw

Point = tuple[float, float]

_MAX_RULE_WIDTH = 3.5
_MAX_SEGMENTS = 3000
_MAX_DEPTH = 8


@dataclass
class Drawn:
    """In the page's own coordinates."""

    strokes: list[tuple[Point, Point]] = field(default_factory=list)
    picture_area: float = 0
    outline_segments: int = 0
    """Of filled shapes. Text that was turned into outlines has thousands."""
    has_hidden_text: bool = False
    """A copier lays what its own OCR found invisibly over the scan."""


def read_drawn(page: pypdfium2.PdfPage) -> Drawn:
    drawn = Drawn()
    handles = [raw.FPDFPage_GetObject(page.raw, index) for index in range(raw.FPDFPage_CountObjects(page.raw))]
    _visit(handles, pypdfium2.PdfMatrix(), drawn, 0)
    return drawn


def _visit(handles: list[Any], outer: pypdfium2.PdfMatrix, drawn: Drawn, depth: int) -> None:
    last_text = None
    for handle in handles:
        kind = raw.FPDFPageObj_GetType(handle)
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            last_text = handle
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            _add_path(handle, outer, drawn)
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            a, b, c, d, _, _ = _matrix(handle, outer).get()
            drawn.picture_area += abs(a * d - b * c)
        elif kind == raw.FPDF_PAGEOBJ_FORM and depth < _MAX_DEPTH:
            inner = [raw.FPDFFormObj_GetObject(handle, index) for index in range(raw.FPDFFormObj_CountObjects(handle))]
            _visit(inner, _matrix(handle, outer), drawn, depth + 1)
    if last_text and raw.FPDFTextObj_GetTextRenderMode(last_text) == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
        drawn.has_hidden_text = True


def _matrix(handle: Any, outer: pypdfium2.PdfMatrix) -> pypdfium2.PdfMatrix:
    own = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(handle, own)
    return pypdfium2.PdfMatrix.from_raw(own).multiply(outer)


def _add_path(handle: Any, outer: pypdfium2.PdfMatrix, drawn: Drawn) -> None:
    fills, strokes = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(handle, fills, strokes)
    count = raw.FPDFPath_CountSegments(handle)
    drawn.outline_segments += count if fills.value else 0
    if count > _MAX_SEGMENTS or not (fills.value or strokes.value) or _is_artwork(handle, count):
        return
    for points in _straight_runs(handle, count, _matrix(handle, outer)):
        if strokes.value:
            drawn.strokes += pairwise(points)
            continue
        # Word draws each border as a thin filled rectangle.
        (left, *_, right), (bottom, *_, top) = (sorted(2 * axis) for axis in zip(*points, strict=True))
        if right - left < _MAX_RULE_WIDTH and top - bottom >= right - left:
            drawn.strokes.append((((left + right) / 2, bottom), ((left + right) / 2, top)))
        elif top - bottom < _MAX_RULE_WIDTH:
            drawn.strokes.append(((left, (top + bottom) / 2), (right, (top + bottom) / 2)))


def _is_artwork(handle: Any, count: int) -> bool:
    """An illustration has thousands of paths, and a glance at each must do. Rules are drawn without curves."""
    glanced = (raw.FPDFPath_GetPathSegment(handle, index) for index in range(1, min(count, 8), 2))
    return any(raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_BEZIERTO for segment in glanced)


def _straight_runs(handle: Any, count: int, matrix: pypdfium2.PdfMatrix) -> list[list[Point]]:
    runs: list[list[Point]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(count):
        segment = raw.FPDFPath_GetPathSegment(handle, index)
        kind = raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_BEZIERTO:
            return []
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if kind != raw.FPDF_SEGMENT_LINETO or not runs:
            runs.append([])
        runs[-1].append(matrix.on_point(x.value, y.value))
    return [run for run in runs if len(run) > 1]
