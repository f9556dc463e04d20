"""The licences of all that ships, in one file; and the check that nothing is only under the GPL."""

import re
from collections.abc import Iterator
from importlib.metadata import PackageMetadata, PathDistribution
from pathlib import Path

from private_python import conda_records
from steps import HERE, ROOT, files_under

TEXTS = HERE / "licence-texts"
_LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice|thirdpartynotices)(?!.*\.(pyi?|html)$)", re.IGNORECASE)
_GPL_FILE = re.compile(
    r"^(lib)?(readline|x264|x265|postproc|mysql)\b.*\.(so|dll|dylib)|VirtualKeyboard|Qt6?(QuickTimeline|WaylandCompositor)",
    re.IGNORECASE,
)


def licence_file(python: Path, site: Path, llama_cpp: Path) -> str:
    """From the folders as they are before pruning."""
    sections = [*_of_python(python), *_of_libraries(site), ("llama.cpp (MIT)", [llama_cpp / "LICENSE"])]
    sections.append(("The dictionaries of everyday words", [ROOT / "resources" / "dictionary" / "NOTICE.txt"]))
    common = [*TEXTS.glob("*.txt"), *ROOT.glob("desktop/fumikura/models/installing/licences/Apache*")]
    sections += [(text.stem, [text]) for text in sorted(common) if text.stem != "preface"]
    parts = [_read(TEXTS / "preface.txt")]
    first_under: dict[str, str] = {}
    for title, files in sections:
        parts.append(f"{'=' * 80}\n{title}\n")
        for text in dict.fromkeys(map(_read, files)):
            earlier = first_under.get(words := " ".join(text.split()))
            parts.append(f"(The same text as under {earlier}.)\n" if earlier else text)
            first_under.setdefault(words, title.partition("\n")[0])
    return "\n".join(parts)


def only_under_gpl(python: Path, shipped: Path) -> list[str]:
    """`python` is as conda-forge gave it, and `shipped` what is left after pruning."""
    stated = {record["name"]: record["license"] for record in conda_records(python)}
    stated |= {about["Name"]: _stated_licence(about) for about in map(_about, shipped.rglob("*.dist-info"))}
    found = [
        name for name, text in stated.items() if re.search(r"\bA?GPL", text) and not re.search(" OR | WITH ", text)
    ]
    for file in files_under(shipped):
        is_gpl_ffmpeg = "avutil" in file.name and b"libavutil license: LGPL" not in file.read_bytes()
        if is_gpl_ffmpeg or _GPL_FILE.search(file.name):
            found.append(file.name)
    return found


def _of_python(python: Path) -> Iterator[tuple[str, list[Path]]]:
    for record in conda_records(python):
        texts = files_under(Path(record["extracted_package_dir"], "info", "licenses"))
        yield f"{record['name']} {record['version']} ({record['license']})", texts


def _of_libraries(site: Path) -> Iterator[tuple[str, list[Path]]]:
    for folder in sorted(site.glob("*.dist-info"), key=lambda folder: folder.name.lower()):
        about = _about(folder)
        listed = {site / file for file in PathDistribution(folder).files or ()} | set(folder.iterdir())
        texts = {file for file in listed if file.is_file() and _LICENCE_FILE.match(file.name)}
        texts |= set(files_under(folder / "licenses"))
        makers = _field(about, "Author") or _field(about, "Author-email")
        yield f"{about['Name']} {about['Version']} ({_stated_licence(about)})\n{makers}".strip(), sorted(texts)


def _about(folder: Path) -> PackageMetadata:
    return PathDistribution(folder).metadata


def _stated_licence(about: PackageMetadata) -> str:
    classifiers = [line.rpartition(" :: ")[2] for line in about.get_all("Classifier", []) if line.startswith("License")]
    first_line = _field(about, "License").partition("\n")[0]
    return _field(about, "License-Expression") or ", ".join(filter(None, [first_line[:80], *classifiers]))


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")


def _field(about: PackageMetadata, name: str) -> str:
    return ", ".join(about.get_all(name, []))
