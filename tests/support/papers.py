"""Office papers as plain text."""


def minutes(day, *items, name="営業会議"):
    """Each item is a heading and what stands under it."""
    body = "".join(f"## {heading}\n{text}\n\n" for heading, text in items)
    return f"# {name} 議事録\n日時：{day} 10:00〜11:00\n場所：第2会議室\n出席：青木、井上、上田\n\n{body}"


def mail(day, subject, body, sender="aoki@example.jp", to="inoue@example.com"):
    """`day` as in 3 Jun 2024."""
    header = f"From: {sender}\nTo: {to}\nSubject: {subject}\nDate: {day} 12:00:00 +0900\n"
    return f"{header}Content-Type: text/plain; charset=utf-8\n\n{body}\n"


def form(title, number, day, issuer, addressee, total, due="", subject=""):
    lines = [title, f"No. {number}", f"発行日：{day}", f"{addressee} 御中", issuer, subject and f"件名：{subject}"]
    lines += [total and f"合計金額：{total:,}円（税込）", due and f"お支払期限：{due}", "金額は明細のとおりです。"]
    return "\n".join(filter(None, lines))
