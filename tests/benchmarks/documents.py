"""What facts cost: their share of keyword indexing, and the time to list a library of invoices and contracts.

PYTHONPATH=tests python tests/benchmarks/documents.py WORK [--files N] [--folder FOLDER]

With --folder, that folder is indexed in place of the made-up files.
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path

from fumikura import Library, Monitor
from fumikura.library.facts.updating import update_facts
from fumikura.library.storage.database import Database
from support.contents import prose


def write_files(folder, count):
    """Short files, on which facts cost the most: eight invoices to one contract and one set of minutes."""
    for n in range(count):
        day, firm = f"{2020 + n % 7}年{n % 12 + 1}月{n % 28 + 1}日", f"第{n % 300}商事株式会社"
        items = "\n".join(f"品目{n % 97 + row}\t{row + 1}\t1,000\t{row + 1},000" for row in range(6))
        text = f"請求書\n請求番号 A-{n}\n発行日 {day}\n{firm} 御中\n見本工業株式会社\nご請求金額 {n * 11:,}円\n{items}"
        if n % 10 == 0:
            text = f"経営会議 議事録\n日時 {day}\n{prose(n, 8)}"
        elif n % 10 == 1:
            text = (
                f"取引契約書\n{firm}（以下「甲」という。）と見本工業株式会社（以下「乙」という。）は契約する。\n{prose(n, 12)}\n"
                f"第13条 契約期間は{day}から1年間とする。期間満了の3か月前までに申出がないときは、1年間更新する。"
            )
        path = folder / str(n // 500) / f"書類{n}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def seconds(work, times=1):
    waits = []
    for _ in range(times):
        started = time.perf_counter()
        work()
        waits.append(time.perf_counter() - started)
    return min(waits)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("work", type=Path)
    parser.add_argument("--files", type=int, default=20_000)
    parser.add_argument("--folder", type=Path)
    options = parser.parse_args()
    folder = options.folder or options.work / "documents"
    if not folder.exists():
        write_files(folder, options.files)
    with Library(options.work / "library") as library:
        if not library.folders():
            indexing = seconds(lambda: library.index(folder, keywords_only=True, ocr=False))
            with Database(library.folder).writing() as db:
                with db:
                    db.execute("DELETE FROM documents")
                facts = seconds(lambda: update_facts(db, Monitor()))
            print(f"keywords: {indexing:.1f} s, of which facts {facts:.2f} s: {facts / (indexing - facts):.0%} more")
        print(f"{len(library.documents()):,} documents, best of three")
        for wanted in ({}, {"party": "第7商事"}, {"by_notice": True}):
            print(f"Library.documents({wanted}): {seconds(lambda wanted=wanted: library.documents(**wanted), 3):.2f} s")
    for form in ([], ["--json"], ["--csv"]):
        line = [sys.executable, "-m", "fumikura", "--library", library.folder, "documents", *form]
        wait = seconds(lambda line=line: subprocess.run(line, capture_output=True, check=True), 3)
        print(f"fumikura documents {' '.join(form)}: {wait:.2f} s")


if __name__ == "__main__":
    main()
