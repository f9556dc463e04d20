"""The set phrases with which Japanese letters, mails and questions open and close. They say nothing of a subject."""

import re

_SET_PHRASES = (
    "(?:いつも|平素は?|日頃より|毎々)?(?:大変|たいへん)?お世話に(?:なって(?:おり|い)ます|なります)",
    "お(?:疲れ|つかれ)(?:様|さま)(?:です|でした)?|おはようございます|こんにちは|こんばんは",
    "(?:お手数|お忙しいところ恐縮|恐縮)(?:です|をおかけします)が",
    "(?:たびたび|度々)?(?:すみません|すいません|恐れ入ります|失礼(?:いた)?します)が?",
    "(?:以上、?)?(?:今後とも|引き続き|何卒|どうぞ|ご確認(?:のほど)?、?)*(?:よろしく|宜しく)(?:お願い(?:いた|致)?(?:します|申し上げます))?",
    "質問(?:です|があります)",
)
COURTESY = re.compile("|".join(f"(?:{phrase})" for phrase in _SET_PHRASES))
_FORMALITY = re.compile(
    r"(?:拝啓|謹啓|前略|拝復).*|敬具|敬白|草々|以上|記"
    r"|.*(?:ご清[栄祥]|ご健勝|ご高配|厚くお礼|厚く御礼|ご協力を(?:賜り|いただき)).*"
    r"|[^。]{0,40}(?:様|さま|さん|殿|御中|各位)へ?"
)


def is_courtesy(sentence: str) -> bool:
    """A greeting, an address or a closing, and no more."""
    bare = sentence.strip(" 　、。！!")
    return bool(
        COURTESY.fullmatch(bare)
        or (_FORMALITY.fullmatch(bare) and not re.search("[\t:：]|[仕同模多]様$|[一-龠][はがを][^ぁ-ん]", bare))
    )
