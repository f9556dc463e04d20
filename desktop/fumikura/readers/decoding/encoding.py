"""Decoding Japanese text files. Statistical detectors fail on short files, so each encoding is tried in turn."""

import codecs
import re
from contextlib import suppress

from fumikura.readers.problems import Problem, ReadError

_BOMS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_JIS_ESCAPE = re.compile(rb"\x1b(\$[@B]|\$\([DOPQ]|\([BJI])")
_SHIFT_JIS = re.compile("s(hift)?[-_]?jis|31j|932", re.IGNORECASE)
_SAMPLE_CHARS = 20_000
_KANA = re.compile("[ぁ-んァ-ヶー、。]")
_HALF_WIDTH_KANA = re.compile("[ｦ-ﾟ]")
_NEVER_TYPED = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_MAX_DAMAGE = 0.05


def decode(data: bytes, label: str = "") -> tuple[str, tuple[ReadError, ...]]:
    """The text, and a warning when a few bytes could not be decoded. `label` is the encoding that it claims."""
    text = decode_leniently(data, label).rstrip("\x00\x1a")
    sample = text[:_SAMPLE_CHARS]
    if len(_NEVER_TYPED.findall(sample)) > max(1, _MAX_DAMAGE * len(sample)):
        raise ReadError(Problem.NOT_TEXT)
    damaged = text.count("\ufffd")
    return text, (ReadError(Problem.DAMAGED_CHARACTERS, str(damaged)),) if damaged else ()


def decode_leniently(data: bytes, label: str = "") -> str:
    """Labels are often wrong, so one is believed only when the bytes bear it out."""
    if label and not data.isascii() and not data.startswith(tuple(bom for bom, _ in _BOMS)):
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8")
        with suppress(LookupError, ValueError):
            name = "cp932" if _SHIFT_JIS.search(label) else codecs.lookup(label).name
            # Any bytes pass for Latin-1, which careless programs claim for everything.
            if name not in ("iso8859-1", "cp1252"):
                return data.decode(name)
            if not re.search(rb"[\x80-\xff]{3}|\x82[\x9f-\xf1]", data):
                return data.decode("cp1252")
    return _decode(data)


def _decode(data: bytes) -> str:
    for bom, name in _BOMS:
        if data.startswith(bom):
            return data.decode(name, "replace")
    wide = b"\x00" in data.rstrip(b"\x00") or (data.endswith(b"\x00") and not data.endswith(b"\x00\x00"))
    if not wide:
        if _JIS_ESCAPE.search(data):
            return _decode_iso_2022_jp(data)
        if not data.isascii():
            try:
                return data.decode("utf-8")
            except UnicodeDecodeError:
                pass
    sample = data[:_SAMPLE_CHARS]
    names = ("utf-8", "euc-jp", "cp932", "shift_jis_2004", "utf-16-le", "utf-16-be", "cp1252")
    if data.isascii() and not _NEVER_TYPED.search(sample.decode("ascii")):
        return data.decode("ascii")
    return _decode_as(data, max(names, key=lambda name: _likelihood(_decode_as(sample, name))))


def _decode_as(data: bytes, name: str) -> str:
    return data.decode(name, "fumikura-euc-vendor" if name == "euc-jp" else "replace")


def _likelihood(text: str) -> float:
    """How much it looks like something a person wrote, per character, between -8 and 1."""
    score = 0.0
    for character in text:
        if character == "\ufffd":
            score -= 8
        elif _NEVER_TYPED.match(character):
            score -= 3
        elif character.isascii() or _KANA.match(character):
            score += 1
        elif _HALF_WIDTH_KANA.match(character):
            score += 0.4
        else:
            # JIS puts symbols and the common kanji first.
            encoded = character.encode("cp932", "ignore")
            score += 0.9 if len(encoded) == 2 and encoded < b"\x98\x73" else -0.5
    return score / max(1, len(text))


def _decode_iso_2022_jp(data: bytes) -> str:
    """By way of EUC-JP, because Windows writes ① and ㈱ into it and Python's codec refuses them."""
    pieces = _JIS_ESCAPE.split(data)
    euc = bytearray(pieces[0])
    for mode, run in zip(pieces[1::2], pieces[2::2], strict=True):
        high = bytes(byte | 0x80 if byte > 0x20 else byte for byte in run)
        if mode in (b"$(D", b"$(P"):
            euc += re.sub(rb"[\xa1-\xfe]{2}", b"\x8f\\g<0>", high)
        elif mode.startswith(b"$"):
            euc += high
        else:
            kana = high if mode == b"(I" else re.sub(rb"\x0e([^\x0f]*)\x0f?", _shifted_kana, run)
            euc += re.sub(rb"[\xa1-\xdf]", b"\x8e\\g<0>", kana)
    return _decode_as(bytes(euc), "euc-jp")


def _shifted_kana(match: re.Match[bytes]) -> bytes:
    return bytes(byte | 0x80 for byte in match[1])


def _euc_vendor_character(error: UnicodeError) -> tuple[str, int]:
    """Rows that Windows (①, 髙) or JIS X 0213 added to JIS X 0208."""
    assert isinstance(error, UnicodeDecodeError)
    pair = error.object[error.start : error.start + 2]
    if len(pair) == 2 and min(pair) >= 0xA1 and max(pair) <= 0xFE:
        row, cell = pair[0] - 0xA1, pair[1] - 0xA1
        trail = cell + 0x9F if row % 2 else cell + (0x40 if cell < 63 else 0x41)
        shift_jis = bytes([row // 2 + (0x81 if row < 62 else 0xC1), trail])
        for encoded, name in ((shift_jis, "cp932"), (pair, "euc_jis_2004")):
            if "\ufffd" not in (character := encoded.decode(name, "replace")):
                return character, error.start + 2
    return "\ufffd", error.start + 1


codecs.register_error("fumikura-euc-vendor", _euc_vendor_character)
