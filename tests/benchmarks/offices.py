"""Score answers on the offices in tests/offices, or on other folders of the same form, with no language model.

PYTHONPATH=tests python tests/benchmarks/offices.py WORK [OFFICE…] [--keywords-only] [--wrong KIND,…]

right: the start of the answer holds what it must, and a right file is cited; for `absent`, the answer is not certain.
misleading: it is certain and not right. certain: the share of the right ones that are certain.
"""

import argparse
from collections import defaultdict
from pathlib import Path

from fumikura import Library, Monitor
from support.offices import OFFICES, copy_files, read_cases


def opened(office, work, keywords_only=False):
    folder = work / office.name
    library = Library(folder / ("by-keywords" if keywords_only else "library"))
    library.index(copy_files(office, folder / "files"), keywords_only=keywords_only, monitor=Monitor(on_notice=print))
    return library


def share(flags):
    return f"{100 * sum(flags) / len(flags):5.1f}" if flags else "    -"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("work", type=Path, help="where the libraries are kept")
    parser.add_argument("offices", nargs="*", type=Path, default=sorted(OFFICES.glob("*/")))
    parser.add_argument(
        "--keywords-only", action="store_true", help="also give FUMIKURA_MODELS an empty folder, to use no reranker"
    )
    parser.add_argument("--wrong", default="", help="print the wrong answers of these kinds")
    options = parser.parse_args()
    marks = defaultdict(list)
    for office in options.offices:
        with opened(office, options.work, options.keywords_only) as library:
            for case in read_cases(office):
                answer = library.ask(case.question, after=case.after, model="none")
                is_right = case.is_right(answer)
                for group in (case.kind, *([] if case.kind == "absent" else ["~ present", f"~ {office.name}"])):
                    marks[group].append((is_right, answer.certain))
                if not is_right and case.kind in options.wrong.split(","):
                    print(
                        f"{case.after or ''} → {answer.asked} {answer.taken_as or ''} {case.must}\n    {answer.answer!r:.200}"
                    )
    print(f"{'':16}{'n':>5} right  misleading  certain")
    for group, listed in sorted(marks.items()):
        right, misleading = [r for r, _ in listed], [c and not r for r, c in listed]
        print(
            f"{group:16}{len(listed):5} {share(right)}       {share(misleading)}    {share([c for r, c in listed if r])}"
        )


if __name__ == "__main__":
    main()
