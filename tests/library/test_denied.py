"""Nothing of a file that the user may not open shows anywhere in a reply."""

import sys

import pytest

from support.confined import BOUND_BY_PERMISSIONS, run_confined
from support.documents import write

RULE = "（通勤手当）\n第2条 通勤手当は、月額{}を上限として実費を支給する。\n（休日）\n第3条 休日は日曜日とする。\n"
OPEN = {
    "規則_2019.txt": RULE.format("2万円") + "（皆勤手当）\n第4条 皆勤手当は5,000円とする。",
    "案内.txt": "給与は二十五日に支払う。",
}
CLOSED = {
    "規則_2024.txt": RULE.format("77,700円"),
    "規則_2011.txt": RULE.format("88,800円"),
    "案内の写し9999.txt": OPEN["案内.txt"],
    "役員報酬_6666.csv": "氏名,報酬\n伏見,555000\n桐生,444000",
    "買収計画_3333.pdf": "broken",
}


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_no_key_of_any_reply_names_or_quotes_it(documents):
    script = """
        import re, sys
        from pathlib import Path
        from fumikura import FumikuraError, Library, Scope, Viewer
        from fumikura.library.folders import access

        folder, *closed = map(Path, sys.argv[1:])
        secrets = ["_2024", "_2011", "77,700", "88,800", "9999", "6666", "3333", "伏見", "555000", "999000", "999,000"]
        questions = ["通勤手当の上限は", "皆勤手当はいくら", "休日はいつ", "給与の支払日", "2011年の通勤手当", "ふしみさんの報酬",
                     "役員報酬の合計", "買収計画", "規則を要約して", "役員報酬を要約して", "この文書を要約して", "規則は何が変わった？"]

        def shown(library):
            replies = []
            for question in questions:
                for call in (
                    lambda: library.search(question),
                    lambda: library.search(question, every=True),
                    lambda: library.ask(question, after=questions[0]),
                    lambda: library.ask(question, brief=True, scope=Scope(types=["txt", "csv"])),
                ):
                    try:
                        reply = call()
                    except FumikuraError as error:
                        replies.append(str(error))
                    else:
                        replies += [reply, reply.to_json(), [quote.remarks() for quote in reply.hits]]
            with Viewer(library.folder) as viewer:
                for path in closed:
                    try:
                        replies.append(viewer.text(path))
                    except FumikuraError:
                        pass
            text = repr(replies).replace(str(folder), "")
            return [secret for secret in secrets if re.search(rf"(?<![0-9.=]){secret}(?![0-9])", text)]

        with Library() as library:
            library.index(folder, keywords_only=True)
            assert len(shown(library)) >= 9, shown(library)
            for path in closed:
                path.chmod(0)
            access._answers.clear()  # The system's last word on a file is trusted for a moment.
            assert shown(library) == [], shown(library)
            library.index(keywords_only=True)
            assert shown(library) == [], shown(library)
    """
    paths = {name: write(documents / name, text) for name, text in (OPEN | CLOSED).items()}
    run_confined(BOUND_BY_PERMISSIONS, script, documents, *map(paths.get, CLOSED))
