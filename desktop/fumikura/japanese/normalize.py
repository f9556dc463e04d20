"""One spelling for matching. People are always shown the original."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import partial

# NFKC folds the Kangxi radicals but not these, which PDF fonts put in place of the kanji they resemble.
_RADICALS = (
    "⺟母⺠民⻁虎⻄西⻆角⻑長⻘青⻝食⻣骨⻤鬼⻨麦⻩黄⻫斉⻭歯⻯竜⻲亀⺐尢⺒巳⺓幺⺛旡⺝月⺞歹⺩王⺫目⻃西⻊足⻗雨⻡首"
)
_OLD_FORMS = (
    "髙高﨑崎嵜崎𠮷吉邊辺邉辺齋斎齊斉澤沢濱浜濵浜廣広國国學学會会眞真櫻桜惠恵德徳榮栄龍竜嶋島嶌島圓円萬万與与"
    "條条當当體体實実對対舊旧縣県區区權権勞労經経營営證証號号數数關関發発續続從従應応變変處処價価假仮禮礼壽寿"
    "亞亜惡悪壓圧圍囲醫医驛駅鹽塩橫横價価畫画擴拡覺覚樂楽勸勧觀観氣気歸帰據拠擧挙驅駆勳勲徑径繼継輕軽藝芸缺欠檢検"
    "險険驗験嚴厳效効鑛鉱黑黒濟済雜雑參参殘残絲糸齒歯兒児辭辞寫写收収澁渋獸獣敍叙將将燒焼稱称乘乗狀状讓譲觸触圖図"
    "醉酔隨随靜静竊窃專専戰戦錢銭雙双壯壮爭争總総裝装藏蔵臟臓屬属墮堕帶帯滯滞臺台瀧滝擇択單単擔担團団斷断遲遅晝昼"
    "蟲虫廳庁聽聴鐵鉄轉転點点傳伝黨党盜盗燈灯獨独讀読屆届腦脳廢廃拜拝賣売麥麦髮髪拔抜祕秘拂払佛仏竝並辯弁辨弁"
    "寶宝豐豊沒没滿満譯訳藥薬豫予餘余譽誉樣様來来賴頼亂乱覽覧兩両獵猟勵励齡齢戀恋爐炉灣湾錄録歲歳黃黄步歩每毎"
    "冨富峯峰舘館渕淵曾曽槇槙彌弥淺浅瀨瀬靑青淸清𡈽土桒桑栁柳"
)
_DASHES = dict.fromkeys(map(ord, "‐‑‒–—―−"), "-")
_SAME_CHARACTER = str.maketrans((_RADICALS + _OLD_FORMS)[::2], (_RADICALS + _OLD_FORMS)[1::2]) | _DASHES | {0x301C: "~"}

# Zero-width characters, the soft hyphen and the selectors that pick a kanji's shape.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

KANJI = "々〆〇\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
HIRAGANA = "ぁ-ゖゝゞ"
KATAKANA = "ァ-ヺーヽヾ"


def translator(table: Mapping[int, int | str]) -> Callable[[str], str]:
    """`str.translate`, several times quicker on Japanese text in which few characters change."""
    changing = re.compile(f"[{re.escape(''.join(map(chr, table)))}]+")
    return partial(changing.sub, lambda run: run.group().translate(table))


_to_same_character = translator(_SAME_CHARACTER)


def fold(text: str) -> str:
    """Fold width, case, look-alike radicals and old kanji."""
    text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", printable(text)))
    return _to_same_character(unicodedata.normalize("NFKC", text.casefold()))


def printable(text: str) -> str:
    """Without control characters and lone surrogates, which MeCab, SQLite and terminals cannot take."""
    return _UNPRINTABLE.sub("", text)


def squeeze(text: str) -> str:
    return "".join(text.split())
