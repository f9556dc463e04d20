import base64
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fumikura.readers import limits
from fumikura.readers.context import Context
from fumikura.readers.parsing import parse
from fumikura.readers.problems import Problem
from support.documents import docx, lines, paragraph, pdf, refusal, run
from support.legacy import compound, msg, msg_storage
from support.office import LODGING, encrypted, mail, xls, xlsx, zipped


def problems(document):
    return [(warning.member, warning.problem) for warning in document.warnings]


def word(data, charset):
    return f"=?{charset}?B?{base64.b64encode(data).decode()}?="


def test_a_mail_carries_its_subject_sender_and_date_into_its_attachments():
    archive = zipped({"規程/旅費.xlsx": xlsx(LODGING), "規程/Thumbs.db": "x", "図面.xdw": "x"})
    document = parse(mail("旅費の改定", "ご確認ください。", {"資料.zip": archive}), ".eml")
    assert document.text.startswith(
        "旅費の改定\n差出人: 総務 山田 <yamada@example.jp>\n宛先: all@example.jp\n日時: 2024/4/1 9:05\nご確認"
    )
    row = document.blocks[-1]
    assert (row.marks[0][1].member, row.marks[0][1].mail) == ("資料.zip > 規程/旅費.xlsx", "総務 山田 2024/4/1 9:05")
    assert row.headings == ("旅費の改定", "資料.zip", "規程/旅費.xlsx", "旅費")
    assert problems(document) == [("資料.zip > 図面.xdw", Problem.DOCUWORKS)]


@pytest.mark.parametrize("label", ["Shift_JIS", "ISO-2022-JP", "utf-8", "iso-8859-1", "x-unknown"])
def test_vendor_characters_and_wrong_labels_in_mail(label):
    text = "①㈱髙橋の件です".encode("cp932")
    head = f"Subject: {word(text, label)}\nContent-Type: text/plain; charset={label}\n\n"
    assert parse(head.encode() + text, ".eml").text == "①㈱髙橋の件です\n①㈱髙橋の件です"


@given(st.text("旅費の改定①A", min_size=1, max_size=12), st.integers(0, 30))
def test_a_subject_may_be_cut_anywhere_between_words(subject, cut):
    data = subject.encode()
    assert (
        parse(f"Subject: {word(data[:cut], 'utf-8')}\r\n {word(data[cut:], 'UTF-8')}\r\n\r\n".encode(), ".eml").text
        == subject
    )


@pytest.mark.parametrize(
    "naming",
    [
        f'filename="{word("表.txt".encode("iso-2022-jp"), "ISO-2022-JP")}"'.encode(),
        b"filename*1*=%5C.txt;\n filename*0*=Shift_JIS'ja'%95",
        'filename="表.txt"'.encode("cp932"),
    ],
)
def test_attachment_names_however_they_are_written(naming):
    data = b"Subject: a\nContent-Disposition: attachment; " + naming + "\n\n本文".encode()
    assert parse(data, ".eml").blocks[-1].marks[0][1].member == "表.txt"


def test_a_body_in_two_versions_is_read_once_and_a_saved_page_has_no_envelope():
    def message(kind, first):
        return f"Subject: 件\nMIME-Version: 1.0\nContent-Type: multipart/{kind}; boundary=b\n\n--b\nContent-Type: {first}\n\n本文\n--b\nContent-Type: text/html\n\n<p>本文</p>\n--b--".encode()

    assert parse(message("alternative", "text/plain"), ".eml").text == "件\n本文"
    assert parse(message("related", "image/png"), ".mht").text == "本文"


def test_a_mailbox_is_read_message_by_message_without_the_deleted():
    messages = [
        mail("一通目", "甲です。"),
        b"X-Mozilla-Status: 0009\n" + mail("消した", "乙です。"),
        mail("三通目", "丙です。"),
    ]
    blocks = parse(b"".join(b"From - Mon Apr  1 09:05:00 2024\n" + m + b"\n" for m in messages), "").blocks
    assert [(b.marks[0][1].member, b.text) for b in blocks if "です" in b.text] == [
        ("一通目", "甲です。"),
        ("三通目", "丙です。"),
    ]


def test_outlook_messages_within_messages():
    inner = msg_storage("元の連絡", "①締切は五日。", {"規程.docx": docx(paragraph("添付の本文。"))})
    document = parse(msg("転送", "下記のとおり。", {"元の連絡": inner}), ".msg")
    members = {block.text: block.marks[0][1].member for block in document.blocks if block.text.endswith("。")}
    assert members == {"下記のとおり。": None, "①締切は五日。": "元の連絡", "添付の本文。": "元の連絡 > 規程.docx"}
    assert document.blocks[0].marks[0][1].mail.startswith("山田 2024/4/")


def test_zip_names_from_windows_are_decoded_and_never_used_as_paths(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        archive.writestr("../XXXX.txt", "本文")
    (block,) = parse(output.getvalue().replace(b"XXXX", "表示".encode("cp932")), ".zi_").blocks
    assert block.marks[0][1].member == "../表示.txt"
    assert list(tmp_path.parent.glob("*.txt")) == list(tmp_path.iterdir()) == []


LOCKED = {
    ".pdf": lambda: pdf(lines("部長の査定"), encrypt="pass"),
    ".docx": lambda: encrypted(docx(paragraph("部長の査定")), "pass"),
    ".xlsx": lambda: encrypted(xlsx([["部長の査定"]]), "pass"),
    ".zip": lambda: zipped({"a.txt": "部長の査定"}, "pass"),
}


@pytest.mark.parametrize("suffix", LOCKED)
def test_the_right_password_opens_a_protected_file(suffix):
    data = zipped({f"秘{suffix}": LOCKED[suffix]()})
    assert [w.problem for w in parse(data, ".zip").warnings] == [Problem.PASSWORD]
    assert [w.problem for w in parse(data, ".zip", Context(("wrong",))).warnings] == [Problem.WRONG_PASSWORD]
    assert parse(data, ".zip", Context(("wrong", "pass"))).text == "部長の査定"


def test_a_workbook_that_excel_opens_without_asking_needs_no_password():
    assert parse(encrypted(xlsx([["本文"]]), "VelvetSweatshop"), ".xlsx").text == "本文"


@pytest.mark.parametrize("suffix", [".txt", ".DOC", ".pdf", ".bak", ""])
def test_content_decides_the_format(suffix):
    for data in (xlsx([["本文"]]), xls([["本文"]]), pdf(lines("本文")), docx(paragraph("本文")), msg("本文", "")):
        assert parse(data, suffix).blocks[0].text == "本文"


@pytest.mark.parametrize(
    ("data", "suffix", "problem"),
    [
        (b"\x60\x0e\x82\x01\x07\x80\x03\x00", ".pdf", Problem.DOCUWORKS),
        (compound({"DocumentText": b"x"}), ".doc", Problem.ICHITARO),
        (compound({"\tDRMContent": b"x"}), ".doc", Problem.PROTECTED),
        (b"x", ".JTD", Problem.ICHITARO),
        (b"\x20\x00-lh5-", ".zip", Problem.ARCHIVE),
        (zipped({"a.txt": "x"}), ".jar", Problem.UNSUPPORTED),
        (zipped({"a.txt": "x"})[:-9], ".zip", Problem.DAMAGED),
        (xls(LODGING)[:700], ".xls", Problem.DAMAGED),
    ],
    ids=range(8),
)
def test_what_cannot_be_read_is_named(data, suffix, problem):
    assert refusal(data, suffix) is problem


def test_archives_have_limits(monkeypatch):
    nested = zipped({"a.txt": "奥"})
    for _ in range(limits.NESTING):
        nested = zipped({"a.zip": nested, "b.txt": "手前"})
    document = parse(nested, ".zip")
    assert ([w.problem for w in document.warnings], document.text.count("手前")) == ([Problem.TOO_DEEP], limits.NESTING)
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    assert refusal(zipped({"a.txt": "0" * 1001}), ".zip") is Problem.TOO_LARGE
    monkeypatch.setattr(limits, "MEMBERS", 1)
    assert refusal(zipped({"a.txt": "a", "b.txt": "b"}), ".zip") is Problem.TOO_MANY_MEMBERS


def test_entities_are_not_expanded():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(3))
    data = docx(f"<w:p>{run('本文')}{run('&e3;')}</w:p>", prolog=f'<!DOCTYPE d [<!ENTITY e0 "x">{entities}]>')
    assert parse(data, ".docx").text == "本文"
