"""CPU time and peak memory of reading, as files grow. Each file is read on one core, in a process of its own.

python tests/benchmarks/reading_speed.py [--pdf FILE] [--only pdf|xlsx|csv] [FILE…]

With no files, it builds PDFs of up to 1,000 pages and sheets of up to 200,000 rows. --pdf repeats the pages of a
real file. The built-in pages embed no font, which is PDFium's slowest case.
"""

import argparse
import io
import multiprocessing
import random
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import psutil
import pypdfium2

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from fumikura.readers.context import Context
from fumikura.readers.parsing import read_file

WORDS = "社員は 会社に 申請書を 提出し、 所属長の 承認を 得なければ ならない。 出張の 旅費は 翌月末までに 精算する。".split()
HEADER = ["伝票番号", "日付", "部署", "摘要", "金額", "税率"]


def long_pdf(pages):
    """Each page has 1,200 characters of text, a ruled table and a page number."""
    from support.documents import draw, lines, pdf, ruled
    from support.office import LODGING

    rng = random.Random(0)

    def page(canvas):
        text = "".join(rng.choices(WORDS, k=400))
        draw(canvas, lines(*(text[40 * row :][:40] for row in range(30)), top=70))
        ruled([*LODGING, ["係長", "2000円", f"{rng.randrange(10**4)}円"]], top=640)(canvas)
        draw(canvas, [(290, 810, 9, str(canvas.getPageNumber()))])

    return pdf(*[page] * pages)


def repeated_pdf(path, pages):
    with pypdfium2.PdfDocument(path) as source, pypdfium2.PdfDocument.new() as copy:
        while len(copy) < pages:
            copy.import_pages(source, list(range(min(len(source), pages - len(copy)))))
        copy.save(output := io.BytesIO())
    return output.getvalue()


def ledger(rows):
    rng = random.Random(0)
    for row in range(rows):
        yield [row, 45000 + row % 365, f"第{row % 9}課", "".join(rng.choices(WORDS, k=3)), rng.randrange(10**6), 0.1]


def long_xlsx(rows):
    """Written as text, which is many times quicker than through a library."""
    from support.office import unzipped, xlsx, zipped

    parts = unzipped(xlsx([HEADER, [1, (1, "ggge年m月d日"), "", "", (1, "#,##0"), (1, "0%")]]))
    sheet = io.StringIO()
    for number, values in enumerate([HEADER, *ledger(rows)], start=1):
        sheet.write(f'<row r="{number}">')
        for letter, style, value in zip("ABCDEF", "010023", values, strict=True):
            inside = (
                f't="inlineStr"><is><t>{value}</t></is>' if isinstance(value, str) else f's="{style}"><v>{value}</v>'
            )
            sheet.write(f'<c r="{letter}{number}" {inside}</c>')
        sheet.write("</row>")
    return zipped(
        parts | {"xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{sheet.getvalue()}</sheetData></worksheet>"}
    )


def long_csv(rows):
    return "\r\n".join(",".join(map(str, row)) for row in [HEADER, *ledger(rows)]).encode("cp932")


def peak_megabytes():
    if sys.platform == "linux":  # Unlike ru_maxrss, this is not inherited from the parent.
        return int(Path("/proc/self/status").read_text(encoding="utf-8").split("VmHWM:")[1].split()[0]) / 1000
    memory = psutil.Process().memory_info()
    return getattr(memory, "peak_wset", memory.rss) / 1e6


def measure(path):
    started = time.process_time()
    blocks = read_file(path, Context()).blocks
    seconds = time.process_time() - started
    return seconds, peak_megabytes(), blocks[-1].marks[-1][1].page or len(blocks)


def report(path):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        seconds, megabytes, count = process.submit(measure, path).result()
    print(
        f"{path.name:<34}{seconds:7.1f} s{megabytes:7.0f} MB{count / seconds:9.1f} pages or rows a second", flush=True
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--pdf", type=Path)
    parser.add_argument("--only", choices=("pdf", "xlsx", "csv"))
    options = parser.parse_args()
    for path in options.files:
        report(path)
    build_pdf = partial(repeated_pdf, options.pdf) if options.pdf else long_pdf
    plans = {"pdf": (build_pdf, 1000), "xlsx": (long_xlsx, 200_000), "csv": (long_csv, 200_000)}
    with tempfile.TemporaryDirectory() as folder:
        for kind in () if options.files else [options.only] if options.only else plans:
            build, most = plans[kind]
            for size in (most // 4, most // 2, most):
                (path := Path(folder) / f"{size}.{kind}").write_bytes(build(size))
                report(path)


if __name__ == "__main__":
    main()
