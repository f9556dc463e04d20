"""What a ledger costs to index and to add up, as it grows.

python tests/benchmarks/tables.py [--rows 25000 100000 1000000] [--release FOLDER]

--release names the `desktop` folder of an earlier Fumikura, which then indexes the same ledgers of up to 100,000 rows.
Indexing is by keywords only. Every total is checked against one that is added up here.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path

import psutil

import fumikura
from fumikura.library.storage.database import Database
from fumikura.library.tables.conditions import Contains, During
from fumikura.library.tables.reading import Tables

FAMILIES = "佐藤 鈴木 高橋 田中 伊藤 渡辺 山本 中村 小林 加藤".split()
FIRMS = [f"株式会社{name}{trade}" for name in FAMILIES for trade in "電機 商事 製菓 工業 物産".split()]
GOODS = "段ボール箱 保冷ボックス クラフトテープ 緩衝材 化粧箱".split()


def write_ledger(path, rows):
    """Returns the total of each firm in each month."""
    rng, totals = random.Random(0), Counter()
    with path.open("w", encoding="cp932", newline="") as file:
        file.write("伝票番号,売上日,得意先,商品名,数量,金額,担当\r\n")
        for row in range(rows):
            firm, month, amount = rng.choice(FIRMS), rng.randint(1, 12), rng.randrange(100, 10**6)
            totals[firm, month] += amount
            day, goods = f"2026/{month}/{rng.randint(1, 28)}", rng.choice(GOODS)
            file.write(f'U{row:07},{day},{firm},{goods},{rng.randint(1, 900)},"{amount:,}",{rng.choice(FAMILIES)}\r\n')
    return totals


def index(code, documents, home):
    """Seconds on the clock, CPU seconds of all its processes, and the largest one's megabytes."""
    env = os.environ | {"PYTHONPATH": str(code), "FUMIKURA_HOME": str(home), "FUMIKURA_OFFLINE": "1"}
    command = [sys.executable, "-m", "fumikura", "index", str(documents), "--keywords-only"]
    started, cpu, peak = time.perf_counter(), {}, 0
    run = psutil.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while run.poll() is None:
        with suppress(psutil.Error):
            for process in (run, *run.children(recursive=True)):
                cpu[process.pid], peak = sum(process.cpu_times()[:2]), max(peak, process.memory_info().rss)
        time.sleep(0.1)
    if run.returncode:
        sys.exit(f"indexing with {code} failed")
    return time.perf_counter() - started, sum(cpu.values()), peak / 1e6


def report_index(name, code, documents, home):
    seconds, cpu, peak = index(code, documents, home)
    size = Database(home / "library").path.stat().st_size / 1e6
    print(
        f"  index, {name:<22}{seconds:7.1f} s, CPU {cpu:.1f} s, memory {peak:.0f} MB, database {size:.0f} MB",
        flush=True,
    )
    return cpu


def timed(name, work):
    started, cpu = time.perf_counter(), time.process_time()
    result = work()
    print(f"  {name:<29}{time.perf_counter() - started:7.2f} s, CPU {time.process_time() - cpu:.2f} s", flush=True)
    return result


def report_totals(home, expected):
    with Database(home / "library").reading() as db:
        tables = Tables(db, lambda ids: ids)
        table = timed("find by three words", lambda: tables.find(["小林電機", "売上", "金額"]))[0][0]
        _, day, firm, _, _, amount, _ = table.columns
        where = [Contains(firm, "小林電機"), During(day, date(2026, 7, 1), date(2026, 7, 31))]
        assert timed("total", lambda: tables.totals(table, amount))[0].sum == expected.total()
        some = timed("total of a firm in a month", lambda: tables.totals(table, amount, where))
        assert some[0].sum == expected["株式会社小林電機", 7]
        groups = timed("total by firm", lambda: tables.totals(table, amount, by=firm))
        assert {g.group: g.sum for g in groups} == {f: sum(expected[f, m] for m in range(1, 13)) for f in FIRMS}
        timed("ten largest rows", lambda: tables.select(table, order_by=amount, descending=True, at_most=10))
        print(f"  passages to embed: {db.execute('SELECT count(DISTINCT digest) FROM passages').fetchone()[0]}")


def report_answers(home, expected):
    """From the question to the answer, by keywords alone."""
    with fumikura.Library(home / "library") as library:
        library.ask("売上")
        for question, total in (
            ("売上の合計は？", expected.total()),
            ("小林電機の7月の売上", expected["株式会社小林電機", 7]),
            ("売上が一番多い得意先", max(sum(expected[firm, m] for m in range(1, 13)) for firm in FIRMS)),
        ):
            answer = timed(f"ask {question}", partial(library.ask, question, brief=True, model="none"))
            assert answer.certain and f"{total:,}" in answer.answer, answer.answer


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[25_000, 100_000])
    parser.add_argument("--release", type=Path)
    options = parser.parse_args()
    for rows in options.rows:
        with tempfile.TemporaryDirectory() as scratch:
            (documents := Path(scratch, "documents")).mkdir()
            expected = write_ledger(documents / "売上台帳.csv", rows)
            print(f"{rows:,} rows")
            cpu = report_index("this code", Path(fumikura.__file__).parents[1], documents, Path(scratch, "now"))
            if options.release and rows <= 100_000:
                before = report_index("the release", options.release, documents, Path(scratch, "then"))
                print(f"  CPU time against the release: {cpu / before:.2f}")
            report_totals(Path(scratch, "now"), expected)
            report_answers(Path(scratch, "now"), expected)


if __name__ == "__main__":
    main()
