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
        <source>The file is over the limit of {limit}. Split it into smaller files.</source>
        <translation>ファイルが上限（{limit}）を超えています。小さなファイルに分けてください。</translation>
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
    <message>
        <source>Within it, {member}: {reason}</source>
        <translation>中にある {member}: {reason}</translation>
    </message>
    <message>
        <source>{count:,} more files within it were not read.</source>
        <translation>ほかにも、中にある {count:,} 件のファイルを読み込めませんでした。</translation>
    </message>
    <message>
        <source>Scanned pages are waiting for OCR: {pages}. Updating the library reads them.</source>
        <translation>スキャンされたページ（{pages}）は文字認識（OCR）の順番待ちです。ライブラリを更新すると読み込まれます。</translation>
    </message>
    <message>
        <source>OCR could not make out much of these pages: {pages}. Scan them again at 300 dpi.</source>
        <translation>文字認識（OCR）で読み取れない箇所の多いページがあります（{pages}）。300 dpi でスキャンし直してください。</translation>
    </message>
    <message>
        <source>OCR could not start, as a part of Fumikura is missing. Install Fumikura again.</source>
        <translation>Fumikura の一部が見つからないため、文字認識（OCR）を開始できません。Fumikura をインストールし直してください。</translation>
    </message>
    <message>
        <source>The file needs a password. Enter it to have the file read.</source>
        <translation>パスワードで保護されています。パスワードを入力すると読み込めます。</translation>
    </message>
    <message>
        <source>The password that was entered does not open this file. Enter its own password.</source>
        <translation>入力されたパスワードでは開けませんでした。このファイルのパスワードを入力してください。</translation>
    </message>
    <message>
        <source>This kind of file cannot be read. Save it as PDF, Word, Excel or text.</source>
        <translation>この種類のファイルは読み込めません。PDF、Word、Excel、テキストのいずれかで保存してください。</translation>
    </message>
    <message>
        <source>DocuWorks files cannot be read. Convert it to PDF in DocuWorks.</source>
        <translation>DocuWorks 文書は読み込めません。DocuWorks で PDF に変換してください。</translation>
    </message>
    <message>
        <source>Ichitaro files cannot be read. Save it as Word or PDF in Ichitaro.</source>
        <translation>一太郎の文書は読み込めません。一太郎で Word 形式か PDF として保存してください。</translation>
    </message>
    <message>
        <source>The file is from {program} or earlier. Open it and save it in today's format.</source>
        <translation>{program} 以前の形式です。開いて、現在の形式で保存し直してください。</translation>
    </message>
    <message>
        <source>This kind of archive cannot be opened. Unpack it into the folder.</source>
        <translation>この形式の圧縮ファイルは開けません。フォルダーに展開してください。</translation>
    </message>
    <message>
        <source>Outlook's data files cannot be read. Drag the messages from Outlook into the folder.</source>
        <translation>Outlook のデータファイルは読み込めません。必要なメールを Outlook からフォルダーへドラッグしてください。</translation>
    </message>
    <message>
        <source>The file has over {limit} pages. Split it into smaller files.</source>
        <translation>ページ数が上限（{limit} ページ）を超えています。ファイルを分割してください。</translation>
    </message>
    <message>
        <source>The file has over {limit} filled cells. Split it into smaller files.</source>
        <translation>値のあるセルの数が上限（{limit} 個）を超えています。ファイルを分割してください。</translation>
    </message>
    <message>
        <source>The picture has over {limit} pixels. Save it at a lower resolution.</source>
        <translation>画像の画素数が上限（{limit} 画素）を超えています。解像度を下げて保存してください。</translation>
    </message>
    <message>
        <source>The file holds over {limit} files or messages. Split it into smaller files.</source>
        <translation>中のファイルやメールの数が上限（{limit} 件）を超えています。ファイルを分割してください。</translation>
    </message>
    <message>
        <source>It is packed more than {limit} levels deep. Unpack it into the folder.</source>
        <translation>圧縮や添付の入れ子が {limit} 段を超えています。フォルダーに展開してください。</translation>
    </message>
    <message>
        <source>A page or part took over {seconds} seconds. Split the file, or save it again.</source>
        <translation>読み込みに {seconds} 秒以上かかる箇所がありました。ファイルを分割するか、保存し直してください。</translation>
    </message>
    <message>
        <source>Reading needed over {limit} of memory. Split the file, or save it again.</source>
        <translation>読み込みに {limit} を超えるメモリが必要でした。ファイルを分割するか、保存し直してください。</translation>
    </message>
    <message>
        <source>(read by OCR)</source>
        <translation>（OCR で読み取り）</translation>
    </message>
    <message>
        <source>sheet {name}</source>
        <translation>シート「{name}」</translation>
    </message>
    <message>
        <source>slide {number}</source>
        <translation>スライド {number}</translation>
    </message>
    <message>
        <source>speaker's notes</source>
        <translation>ノート</translation>
    </message>
    <message>
        <source>footnote</source>
        <translation>脚注</translation>
    </message>
    <message>
        <source>shape</source>
        <translation>図形</translation>
    </message>
    <message>
        <source>comment</source>
        <translation>コメント</translation>
    </message>
    <message>
        <source>The file is protected in a way that Fumikura cannot open, such as rights management. Save an unprotected copy.</source>
        <translation>権限管理など、Fumikura では開けない方式で保護されています。保護を外したコピーを保存してください。</translation>
    </message>
    <message>
        <source>Enter the password…</source>
        <translation>パスワードを入力…</translation>
    </message>
    <message>
        <source>Password for {name}:</source>
        <translation>{name} のパスワード:</translation>
    </message>
    <message>
        <source>The password is not saved. The file's text is kept in the library on this computer, where it can be searched without the password.</source>
        <translation>パスワードは保存されません。ファイルの本文はこのパソコンのライブラリに保存され、パスワードなしで検索できるようになります。</translation>
    </message>
    <message>
        <source>Password: </source>
        <translation>パスワード: </translation>
    </message>
    <message>
        <source>No password was given. Type it, or pass it on standard input.</source>
        <translation>パスワードが入力されませんでした。入力するか、標準入力で渡してください。</translation>
    </message>
    <message>
        <source>To enter a password, run the command again with --ask-password.</source>
        <translation>パスワードを入力するには、--ask-password を付けて実行し直してください。</translation>
    </message>
    <message>
        <source>Read in part ({count:,})</source>
        <translation>一部だけ読み込み（{count:,}）</translation>
    </message>
    <message>
        <source>Waiting for OCR ({count:,})</source>
        <translation>文字認識の順番待ち（{count:,}）</translation>
    </message>
    <message>
        <source>This text was recognised from a picture (OCR) and may hold misread characters. Check figures and dates against the file.</source>
        <translation>この文章は画像から文字認識（OCR）したもので、読み誤りを含むことがあります。数字や日付は元のファイルで確かめてください。</translation>
    </message>
    <message>
        <source>{name} (OCR; pages read: {count:,})</source>
        <translation>{name}（文字認識中、{count:,} ページ完了）</translation>
    </message>
</context>
</TS>
