import pytest
from hypothesis import given
from hypothesis import strategies as st

from fumikura.japanese.normalize import fold, squeeze
from fumikura.japanese.sentences import MAX_SENTENCE_CHARS, sentence_spans
from fumikura.japanese.spelling import canonical
from fumikura.japanese.terms import bigrams, words

PUNCTUATED = st.text("あ規ア𠮷a1 　\n\t。、「」（）！．.", max_size=900)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("ＡＢＣ１２３", "abc123"),
        ("ｶﾞｲﾄﾞ", "ガイド"),
        ("部⻑", "部長"),
        ("髙橋", "高橋"),
        ("葛\U000e0100飾", "葛飾"),
        ("か\u3099", "が"),
    ],
)
def test_fold_equates_spellings(one, other):
    assert fold(one) == fold(other)


@pytest.mark.parametrize(
    "sentences",
    [
        ["休日とする。", "本当か？", "はい"],
        ["賃金（手当を除く。）を支払う。", "次の文。"],
        ["彼は「行く。すぐ戻る。」と言った。", "以上。"],
        ["閉じない（括弧がある。", "それでも切れる。"],
        ["１．率は３．５％である．", "次に進む．"],
        ["It costs 3.5 dollars.", "Then it ends."],
    ],
)
def test_sentence_boundaries(sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in sentence_spans(text)] == sentences


@given(PUNCTUATED)
def test_sentences_lose_nothing_and_stay_short(text):
    pieces = [text[start:end] for start, end in sentence_spans(text)]
    assert squeeze("".join(pieces)) == squeeze(text)
    assert all(piece == piece.strip() != "" and len(piece) <= MAX_SENTENCE_CHARS for piece in pieces)


def test_words_are_dictionary_forms_without_particles():
    assert words("書類を届けた") == words("書類は届けない") == ["書類", "届ける"]
    assert words("サーバー") == words("サーバ")
    assert words("伊藤") != words("伊東")


def test_pairs_cross_letter_spacing_but_not_punctuation():
    assert bigrams(canonical("氏　名、住")) == ["氏名", "住"]
    assert canonical("氏 名 住所 電話", typed=True) == "氏名 住所 電話"


@given(st.text(st.characters(), max_size=60))
def test_any_text_gives_terms_of_letters_and_digits(text):
    assert all(term.isalnum() for term in words(fold(text)) + bigrams(fold(text)))
