import pickle

import pytest

import fumikura
from fumikura import Library, Models, Scope
from fumikura.base.writing import drafting, write_whole
from fumikura.library.storage.database import Database
from support.documents import lines, pdf, write

CAUSES = [
    ("PathNotFound", lambda library, at: library.restore(at / "ない.zip")),
    ("PathNotFound", lambda library, at: library.backup(at / "ない" / "控え.zip")),
    ("PathNotFound", lambda library, at: library.index(at / "ない")),
    ("PathNotFound", lambda library, at: fumikura.evaluate(at / "ない.csv")),
    ("PathNotFound", lambda library, at: Models().import_from(at / "ない.gguf")),
    ("PathError", lambda library, at: library.restore(at)),
    ("BadRequest", lambda library, at: library.search(" ")),
    ("BadRequest", lambda library, at: library.ask("定年", scope=Scope(types="pdf"))),
    ("NoDocuments", lambda library, at: Library(at / "空").search("定年")),
    ("ModelMissing", lambda library, at: library.ask("定年", model="nothing")),
    ("NetworkForbidden", lambda library, at: Models().install("multilingual-minilm")),
    ("UnreadableFile", lambda library, at: fumikura.extract(write(at / "壊れ.pdf", "broken"))),
    ("PasswordNeeded", lambda library, at: fumikura.extract(write(at / "鍵.pdf", pdf(lines("秘密"), encrypt="pass")))),
    ("Damaged", lambda library, at: Library(write(at / "壊れ" / "library.sqlite3", "x" * 5000).parent).status()),
]


def test_each_cause_that_a_caller_can_act_on_has_its_class(sample_library, tmp_path):
    for name, call in CAUSES:
        with pytest.raises(fumikura.FumikuraError) as raised:
            call(sample_library, tmp_path)
        assert type(raised.value) is getattr(fumikura, name), raised.value
        assert "Errno" not in str(raised.value)
        assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)
    with Database(sample_library.folder).writing(), pytest.raises(fumikura.Busy):
        sample_library.index()


def test_a_caller_that_catches_pythons_own_error_still_does(library, tmp_path):
    with pytest.raises(FileNotFoundError, match=r"ない\.zip: it does not exist") as raised:
        library.restore(tmp_path / "ない.zip")
    assert raised.value.filename == str(tmp_path / "ない.zip")


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(documents):
    write_whole(path := documents / "設定.json", "前")
    with pytest.raises(ZeroDivisionError), drafting(path) as draft:
        draft.write_bytes(b"half")
        raise ZeroDivisionError
    assert [(file, file.read_text(encoding="utf-8")) for file in documents.iterdir()] == [(path, "前")]
