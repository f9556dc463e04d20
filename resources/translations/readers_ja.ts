<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ja_JP" sourcelanguage="en">
<context>
    <name>fumikura</name>
    <message>
        <source>The file is empty.</source>
        <translation>ファイルが空です。</translation>
    </message>
    <message>
        <source>The file holds no text.</source>
        <translation>ファイルに文字がありません。</translation>
    </message>
    <message>
        <source>The pages are pictures with no readable text. Save a copy with OCR (a searchable PDF).</source>
        <translation>ページが画像で、読み取れる文字がありません。OCR 付きの（検索できる）PDF として保存し直してください。</translation>
    </message>
    <message>
        <source>Read in part: these pages are pictures with no readable text: {pages}.</source>
        <translation>一部だけ読み込みました。次のページは画像で、読み取れる文字がありません: {pages}</translation>
    </message>
    <message>
        <source>The file is damaged, or is not what its name says. Open it and save it again.</source>
        <translation>ファイルが壊れているか、拡張子と中身が違います。開いて保存し直してください。</translation>
    </message>
    <message>
        <source>Read in part: some characters are damaged ({count}).</source>
        <translation>一部だけ読み込みました。壊れた文字があります（{count} 文字）。</translation>
    </message>
    <message>
        <source>Read in part: these pages are damaged: {pages}.</source>
        <translation>一部だけ読み込みました。次のページが壊れています: {pages}</translation>
    </message>
    <message>
        <source>The file is not text in a known encoding. Save it again as UTF-8.</source>
        <translation>テキストとして読めない文字コードです。UTF-8 で保存し直してください。</translation>
    </message>
    <message>
        <source>The file needs a password. Save a copy without one.</source>
        <translation>パスワードが必要です。パスワードなしのコピーを保存してください。</translation>
    </message>
    <message>
        <source>This kind of file cannot be read. Save it as PDF, Word (.docx) or text.</source>
        <translation>この種類のファイルは読めません。PDF、Word（.docx）、テキストのいずれかで保存してください。</translation>
    </message>
    <message>
        <source>The file is over the limit of {limit}. Split it into smaller files.</source>
        <translation>ファイルが上限（{limit}）を超えています。小さなファイルに分けてください。</translation>
    </message>
    <message>
        <source>Reading took over {seconds} seconds. Split the file, or save it again.</source>
        <translation>読み込みが {seconds} 秒で終わりませんでした。ファイルを分けるか、保存し直してください。</translation>
    </message>
    <message>
        <source>The reader crashed on this file. Open it and save it again.</source>
        <translation>このファイルの読み込み中に異常終了しました。開いて保存し直してください。</translation>
    </message>
    <message>
        <source>Permission was denied, or another program has it locked.</source>
        <translation>アクセスが許可されていないか、ほかのアプリがロックしています。</translation>
    </message>
    <message>
        <source>It could not be opened ({cause}).</source>
        <translation>開けませんでした（{cause}）。</translation>
    </message>
    <message>
        <source>The name holds characters that cannot be decoded. Rename it.</source>
        <translation>名前に文字化けがあります。名前を付け直してください。</translation>
    </message>
    <message>
        <source>Links to folders are not followed. Add the folder itself.</source>
        <translation>フォルダーへのリンクはたどりません。リンク先のフォルダーを追加してください。</translation>
    </message>
    <message>
        <source>Its folder cannot be reached. The text read earlier is still searched.</source>
        <translation>フォルダーにアクセスできません。以前に読み込んだ内容は検索できます。</translation>
    </message>
    <message>
        <source>page {number}</source>
        <translation>{number}ページ</translation>
    </message>
    <message>
        <source>pages {first}-{last}</source>
        <translation>{first}〜{last}ページ</translation>
    </message>
    <message>
        <source>line {number}</source>
        <translation>{number}行目</translation>
    </message>
    <message>
        <source>paragraph {number}</source>
        <translation>{number}段落目</translation>
    </message>
</context>
</TS>
