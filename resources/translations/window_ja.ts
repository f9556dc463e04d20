<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ja_JP" sourcelanguage="en">
<context>
    <name>fumikura</name>
    <message>
        <source>The evidence does not say this.</source>
        <translation>根拠の文には書かれていません。</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>コピー</translation>
    </message>
    <message>
        <source>Select all</source>
        <translation>すべて選択</translation>
    </message>
    <message>
        <source>Figures or names not in the evidence</source>
        <translation>根拠にない数字・名前あり</translation>
    </message>
    <message>
        <source>Sentences with no source</source>
        <translation>根拠のない文あり</translation>
    </message>
    <message>
        <source>From an older version</source>
        <translation>古い版にもとづく回答</translation>
    </message>
    <message>
        <source>The file has changed or gone</source>
        <translation>ファイルの変更・移動あり</translation>
    </message>
    <message>
        <source>An older version differs</source>
        <translation>内容の異なる旧版あり</translation>
    </message>
    <message>
        <source>Read by OCR</source>
        <translation>OCR の文字</translation>
    </message>
    <message>
        <source>Cut short</source>
        <translation>途中まで</translation>
    </message>
    <message>
        <source>Only quoting</source>
        <translation>引用のみ</translation>
    </message>
    <message>
        <source>Each sentence has a source</source>
        <translation>すべての文に出典あり</translation>
    </message>
    <message>
        <source>Older version</source>
        <translation>旧版</translation>
    </message>
    <message>
        <source>Thorough</source>
        <translation>詳しく調べる</translation>
    </message>
    <message>
        <source>Reads more evidence, and takes longer.</source>
        <translation>より多くの根拠を読みます。そのぶん時間がかかります。</translation>
    </message>
    <message>
        <source>Narrow by type or date</source>
        <translation>種類や更新日で絞り込む</translation>
    </message>
    <message>
        <source>List matches</source>
        <translation>一覧で探す</translation>
    </message>
    <message>
        <source>Search everything</source>
        <translation>絞り込みを解除</translation>
    </message>
    <message>
        <source>No file is ticked. Tick the folders or files to search, on the left.</source>
        <translation>検索の対象がありません。左の一覧で、探したいフォルダーやファイルにチェックを付けてください。</translation>
    </message>
    <message>
        <source>Word and text</source>
        <translation>Word・テキスト</translation>
    </message>
    <message>
        <source>Excel and CSV</source>
        <translation>Excel・CSV</translation>
    </message>
    <message>
        <source>Slides</source>
        <translation>スライド</translation>
    </message>
    <message>
        <source>Mail</source>
        <translation>メール</translation>
    </message>
    <message>
        <source>Pictures</source>
        <translation>画像</translation>
    </message>
    <message>
        <source>Type of file</source>
        <translation>ファイルの種類</translation>
    </message>
    <message>
        <source>When it was changed</source>
        <translation>更新日</translation>
    </message>
    <message>
        <source>ticked files ({count:,})</source>
        <translation>チェックしたファイル {count:,} 件</translation>
    </message>
    <message>
        <source>Only in: {scope}</source>
        <translation>対象: {scope}</translation>
    </message>
    <message>
        <source>Search the history</source>
        <translation>履歴を検索</translation>
    </message>
    <message>
        <source>History</source>
        <translation>履歴</translation>
    </message>
    <message>
        <source>Delete all…</source>
        <translation>すべて削除…</translation>
    </message>
    <message>
        <source>No conversation holds these words.</source>
        <translation>この言葉を含む会話はありません。</translation>
    </message>
    <message>
        <source>Your questions are kept here.</source>
        <translation>質問と回答は、ここに保存されます。</translation>
    </message>
    <message>
        <source>Delete this conversation?</source>
        <translation>この会話を削除しますか？</translation>
    </message>
    <message>
        <source>This cannot be undone. Your documents are not touched.</source>
        <translation>削除すると元に戻せません。文書のファイルは消えません。</translation>
    </message>
    <message>
        <source>Delete the whole history?</source>
        <translation>履歴をすべて削除しますか？</translation>
    </message>
    <message>
        <source>Today</source>
        <translation>今日</translation>
    </message>
    <message>
        <source>Yesterday</source>
        <translation>昨日</translation>
    </message>
    <message>
        <source>{when} · questions: {count:,}</source>
        <translation>{when}・質問 {count:,} 件</translation>
    </message>
    <message>
        <source>Passages that match what you are typing</source>
        <translation>入力中の言葉に合う箇所</translation>
    </message>
    <message>
        <source>Matching passages. Press ↓ to look at one, or Enter to ask.</source>
        <translation>見つかった箇所（↓ キーで原文を表示、Enter で質問）</translation>
    </message>
    <message>
        <source>No passage holds these words. These are the nearest.</source>
        <translation>この言葉を含む箇所はありません。近い内容の箇所です</translation>
    </message>
    <message>
        <source>Its name matches, but it could not be read.</source>
        <translation>ファイル名は一致しますが、内容を読めていません。</translation>
    </message>
    <message>
        <source>This answer could not be kept in the history. {cause}</source>
        <translation>この回答を履歴に保存できませんでした。{cause}</translation>
    </message>
    <message>
        <source>This can be a miss. Look at the nearest passages, or try other words.</source>
        <translation>見落としのこともあります。近い内容の箇所を見るか、言葉を変えて質問してください。</translation>
    </message>
    <message>
        <source>Copy with sources</source>
        <translation>出典付きでコピー</translation>
    </message>
    <message>
        <source>Save as CSV…</source>
        <translation>CSV で保存…</translation>
    </message>
    <message>
        <source>Show {count:,} more</source>
        <translation>あと {count:,} 件を表示</translation>
    </message>
    <message>
        <source>Copied</source>
        <translation>コピーしました</translation>
    </message>
    <message>
        <source>About Fumikura</source>
        <translation>Fumikura について</translation>
    </message>
    <message>
        <source>Answers questions about your own documents, offline. MIT licence.</source>
        <translation>お手元の文書についての質問に、オフラインで答えます。MIT ライセンスで提供しています。</translation>
    </message>
    <message>
        <source>Licences</source>
        <translation>ライセンス</translation>
    </message>
    <message>
        <source>Fumikura is built on the software below, and uses Qt under the GNU LGPL, version 3. Each model has its own licence, shown under Models.</source>
        <translation>Fumikura は次のソフトウェアを利用しています。Qt は GNU LGPL バージョン 3 にもとづいて使用しています。各モデルのライセンスは「モデル」の画面で確認できます。</translation>
    </message>
    <message>
        <source>Show the log of faults</source>
        <translation>不具合の記録の場所を開く</translation>
    </message>
    <message>
        <source>It holds no text of your documents.</source>
        <translation>記録に文書の内容は含まれません。</translation>
    </message>
    <message>
        <source>see the package</source>
        <translation>パッケージに記載</translation>
    </message>
    <message>
        <source>Checking this computer and the library</source>
        <translation>このパソコンとライブラリを調べています</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>キー操作</translation>
    </message>
    <message>
        <source>To</source>
        <translation>操作</translation>
    </message>
    <message>
        <source>Press</source>
        <translation>キー</translation>
    </message>
    <message>
        <source>Break the line</source>
        <translation>改行する</translation>
    </message>
    <message>
        <source>Go to the matching passages</source>
        <translation>見つかった箇所へ移動</translation>
    </message>
    <message>
        <source>Tick or untick</source>
        <translation>チェックを付ける・外す</translation>
    </message>
    <message>
        <source>&amp;Library</source>
        <translation>ライブラリ(&amp;L)</translation>
    </message>
    <message>
        <source>New library…</source>
        <translation>新しいライブラリ…</translation>
    </message>
    <message>
        <source>Rename this library…</source>
        <translation>このライブラリの名前を変更…</translation>
    </message>
    <message>
        <source>Delete this library…</source>
        <translation>このライブラリを削除…</translation>
    </message>
    <message>
        <source>Each library has its own folders and history: one for work and one for home, say.</source>
        <translation>フォルダーと履歴は、ライブラリごとに分かれます。「仕事」と「自宅」のように使い分けられます。</translation>
    </message>
    <message>
        <source>Name of the new library</source>
        <translation>新しいライブラリの名前</translation>
    </message>
    <message>
        <source>Name of this library</source>
        <translation>このライブラリの名前</translation>
    </message>
    <message>
        <source>Its index and its history are erased. Your documents are not touched.</source>
        <translation>検索用のデータと履歴が消えます。文書のファイルは消えません。</translation>
    </message>
    <message>
        <source>It is only taken off this list. Its folder stays: {path}</source>
        <translation>一覧から外すだけで、ライブラリのフォルダーは残ります: {path}</translation>
    </message>
    <message>
        <source>Delete the library “{name}”?</source>
        <translation>ライブラリ「{name}」を削除しますか？</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>システムに合わせる</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>ライト</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>ダーク</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>設定</translation>
    </message>
    <message>
        <source>Read scans and pictures (OCR)</source>
        <translation>スキャンや画像の文字を読み取る（OCR）</translation>
    </message>
    <message>
        <source>Allow downloading models</source>
        <translation>モデルのダウンロードを許可する</translation>
    </message>
    <message>
        <source>Files and folders to leave out</source>
        <translation>読み込まないファイルとフォルダー</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Colours</source>
        <translation>配色</translation>
    </message>
    <message>
        <source>Text size</source>
        <translation>文字の大きさ</translation>
    </message>
    <message>
        <source>Display</source>
        <translation>表示</translation>
    </message>
    <message>
        <source>One name on each line; * stands for any characters. This holds for the open library alone.</source>
        <translation>名前を 1 行に 1 つずつ書きます。* はどんな文字にも当てはまります。いま開いているライブラリだけの設定です。</translation>
    </message>
    <message>
        <source>It takes some seconds a page, and is done after everything else.</source>
        <translation>1 ページに数秒かかるため、ほかのファイルを読み終えてから行います。</translation>
    </message>
    <message>
        <source>Your administrator has forbidden the use of the network.</source>
        <translation>管理者がネットワークの使用を禁止しているため、変更できません。</translation>
    </message>
    <message>
        <source>The network is used for nothing else. Documents and questions are never sent.</source>
        <translation>これ以外にネットワークは使いません。文書や質問を送信することはありません。</translation>
    </message>
    <message>
        <source>Network and data</source>
        <translation>ネットワークとデータ</translation>
    </message>
    <message>
        <source>This library is kept in</source>
        <translation>このライブラリの保存場所</translation>
    </message>
    <message>
        <source>Back up…</source>
        <translation>バックアップを作成…</translation>
    </message>
    <message>
        <source>Restore…</source>
        <translation>バックアップから復元…</translation>
    </message>
    <message>
        <source>For example:
{example}</source>
        <translation>例:
{example}</translation>
    </message>
    <message>
        <source>Remove “{name}” from the library?</source>
        <translation>「{name}」をライブラリから外しますか？</translation>
    </message>
    <message>
        <source>The files themselves are not touched. Their text, and the answers drawn from it, are erased from Fumikura.</source>
        <translation>元のファイルは消えません。Fumikura が読み込んだ本文と、それにもとづく過去の回答は消去されます。</translation>
    </message>
    <message>
        <source>Removing {name}</source>
        <translation>{name} を外しています</translation>
    </message>
    <message>
        <source>It is not touched, and earlier answers stay. To have it read again, delete its line in Settings, under Documents.</source>
        <translation>元のファイルと過去の回答は消えません。もう一度読み込むには、「設定」の「文書」でその行を消してください。</translation>
    </message>
    <message>
        <source>Files found in the new place: {count:,}</source>
        <translation>新しい場所で {count:,} 件のファイルが見つかりました。</translation>
    </message>
    <message>
        <source>Where is “{name}” now?</source>
        <translation>「{name}」の移動先を選んでください</translation>
    </message>
    <message>
        <source>Backup</source>
        <translation>バックアップ</translation>
    </message>
    <message>
        <source>Saved {path}. It holds the documents' text, so keep it as safe as they are.</source>
        <translation>{path} に保存しました。文書の本文を含むので、元の文書と同じように管理してください。</translation>
    </message>
    <message>
        <source>Making a backup</source>
        <translation>バックアップを作成しています</translation>
    </message>
    <message>
        <source>Choose a backup</source>
        <translation>バックアップのファイルを選んでください</translation>
    </message>
    <message>
        <source>Restore this library from “{name}”?</source>
        <translation>このライブラリを「{name}」から復元しますか？</translation>
    </message>
    <message>
        <source>Its folders and history become those of the backup. What it holds now is set aside, not deleted.</source>
        <translation>フォルダーの一覧と履歴が、バックアップの内容に置き換わります。いまの内容は削除せず、別の場所に残します。</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>復元</translation>
    </message>
    <message>
        <source>Restoring the backup</source>
        <translation>バックアップから復元しています</translation>
    </message>
    <message>
        <source>This folder cannot be reached. Connect its drive; if it has moved, show where it is now.</source>
        <translation>このフォルダーが見つかりません。ドライブを接続してください。移動した場合は、移動先を指定してください。</translation>
    </message>
    <message>
        <source>Read in part. {reason}</source>
        <translation>一部だけ読み込みました。{reason}</translation>
    </message>
    <message>
        <source>More</source>
        <translation>その他の操作</translation>
    </message>
    <message>
        <source>Add a folder</source>
        <translation>フォルダーを追加</translation>
    </message>
    <message>
        <source>Folders that you add are listed here. Tick the ones to search.</source>
        <translation>追加したフォルダーがここに並びます。チェックの付いたものが検索の対象です。</translation>
    </message>
    <message>
        <source>Show where it is now…</source>
        <translation>移動先を指定…</translation>
    </message>
    <message>
        <source>Updating is stopped. Resume</source>
        <translation>中止した更新を再開</translation>
    </message>
    <message>
        <source>Search by meaning too…</source>
        <translation>意味でも検索できるようにする…</translation>
    </message>
    <message>
        <source>Not read while OCR is off ({count:,})</source>
        <translation>OCR が無効のため読み込んでいません（{count:,}）</translation>
    </message>
    <message>
        <source>Search by meaning is not ready yet</source>
        <translation>意味での検索は準備中です</translation>
    </message>
    <message>
        <source>Search only this</source>
        <translation>これだけを検索の対象にする</translation>
    </message>
    <message>
        <source>Tick all</source>
        <translation>すべてにチェックを付ける</translation>
    </message>
    <message>
        <source>Untick all</source>
        <translation>すべてのチェックを外す</translation>
    </message>
    <message>
        <source>Show in its folder</source>
        <translation>保存場所を開く</translation>
    </message>
    <message>
        <source>Remove from the library…</source>
        <translation>ライブラリから外す…</translation>
    </message>
    <message>
        <source>Files not read</source>
        <translation>読めなかったファイル</translation>
    </message>
    <message>
        <source>Why, and what to do</source>
        <translation>理由と対処法</translation>
    </message>
    <message>
        <source>File</source>
        <translation>ファイル</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>フォルダー</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>もう一度読み込む</translation>
    </message>
    <message>
        <source>Answers leave out what could not be read. Choose a reason to see its files.</source>
        <translation>読めなかった内容は、回答に使われません。理由を選ぶと、該当するファイルが下に表示されます。</translation>
    </message>
    <message>
        <source>Every file has been read.</source>
        <translation>読めなかったファイルはありません。</translation>
    </message>
    <message>
        <source>{reason} ({count:,})</source>
        <translation>{reason}（{count:,} 件）</translation>
    </message>
    <message>
        <source>It could not be printed. Check the printer, or save it as a PDF.</source>
        <translation>印刷できませんでした。プリンターを確かめるか、PDF で保存してください。</translation>
    </message>
    <message>
        <source>Saved {name}. It lies in a folder of this library, so later answers may cite it.</source>
        <translation>{name} を保存しました。検索の対象のフォルダー内にあるため、今後の回答の出典に使われることがあります。</translation>
    </message>
    <message>
        <source>Saved {name}.</source>
        <translation>{name} を保存しました。</translation>
    </message>
    <message>
        <source>Question: {question}</source>
        <translation>質問: {question}</translation>
    </message>
    <message>
        <source>Sources</source>
        <translation>出典</translation>
    </message>
    <message>
        <source>Location</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>本文</translation>
    </message>
    <message>
        <source>Headings</source>
        <translation>見出し</translation>
    </message>
    <message>
        <source>Remarks</source>
        <translation>備考</translation>
    </message>
    <message>
        <source>Save as</source>
        <translation>名前を付けて保存</translation>
    </message>
    <message>
        <source>{path} could not be saved: {cause} If another program has it open, close it there; or choose another place.</source>
        <translation>{path} を保存できませんでした。{cause}ほかのアプリで開いている場合は閉じるか、別の場所を選んでください。</translation>
    </message>
    <message>
        <source>Fumikura is already running, but does not answer. Wait, or end it.</source>
        <translation>Fumikura はすでに起動していますが、応答がありません。しばらく待つか、終了してからやり直してください。</translation>
    </message>
    <message>
        <source>My library</source>
        <translation>マイライブラリ</translation>
    </message>
    <message>
        <source>Library {number}</source>
        <translation>ライブラリ {number}</translation>
    </message>
    <message>
        <source>Type a name.</source>
        <translation>名前を入力してください。</translation>
    </message>
    <message>
        <source>There is already a library of this name.</source>
        <translation>同じ名前のライブラリがすでにあります。</translation>
    </message>
    <message>
        <source>Models…</source>
        <translation>モデル…</translation>
    </message>
    <message>
        <source>The download of {title} is unfinished. It goes on from where it stopped.</source>
        <translation>{title} のダウンロードが途中です。続きから再開できます。</translation>
    </message>
    <message>
        <source>Files &amp;not read…</source>
        <translation>読めなかったファイル(&amp;N)…</translation>
    </message>
    <message>
        <source>&amp;Back up…</source>
        <translation>バックアップを作成(&amp;B)…</translation>
    </message>
    <message>
        <source>&amp;Restore…</source>
        <translation>バックアップから復元(&amp;R)…</translation>
    </message>
    <message>
        <source>&amp;Conversation</source>
        <translation>会話(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;New conversation</source>
        <translation>新しい会話(&amp;N)</translation>
    </message>
    <message>
        <source>Go to the &amp;question box</source>
        <translation>質問欄へ移動(&amp;Q)</translation>
    </message>
    <message>
        <source>Search the &amp;history</source>
        <translation>履歴を検索(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Copy the answer with its sources</source>
        <translation>回答を出典付きでコピー(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Print…</source>
        <translation>印刷(&amp;P)…</translation>
    </message>
    <message>
        <source>Save as P&amp;DF…</source>
        <translation>PDF で保存(&amp;D)…</translation>
    </message>
    <message>
        <source>Save as &amp;Markdown…</source>
        <translation>Markdown で保存(&amp;M)…</translation>
    </message>
    <message>
        <source>Save the list as CS&amp;V…</source>
        <translation>一覧を CSV で保存(&amp;V)…</translation>
    </message>
    <message>
        <source>S&amp;ource</source>
        <translation>原文(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Next match</source>
        <translation>次の箇所(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Previous match</source>
        <translation>前の箇所(&amp;P)</translation>
    </message>
    <message>
        <source>Zoom &amp;in</source>
        <translation>拡大(&amp;I)</translation>
    </message>
    <message>
        <source>Zoom &amp;out</source>
        <translation>縮小(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Usual size</source>
        <translation>標準の大きさ(&amp;U)</translation>
    </message>
    <message>
        <source>Open the &amp;file</source>
        <translation>ファイルを開く(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Show in its folder</source>
        <translation>保存場所を開く(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>表示(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Documents and history</source>
        <translation>文書と履歴(&amp;D)</translation>
    </message>
    <message>
        <source>Go to the &amp;next pane</source>
        <translation>次の欄へ移動(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Larger text</source>
        <translation>文字を大きく(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Smaller text</source>
        <translation>文字を小さく(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Colours</source>
        <translation>配色(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Settings…</source>
        <translation>設定(&amp;S)…</translation>
    </message>
    <message>
        <source>&amp;Keys…</source>
        <translation>キー操作(&amp;K)…</translation>
    </message>
    <message>
        <source>It came with Fumikura or from your administrator, and cannot be deleted.</source>
        <translation>Fumikura に付属しているか、管理者が用意したモデルのため、削除できません。</translation>
    </message>
    <message>
        <source>Read the terms</source>
        <translation>利用規約を開く</translation>
    </message>
    <message>
        <source>Import the models that came with Fumikura</source>
        <translation>付属のモデルを取り込む</translation>
    </message>
    <message>
        <source>From a USB stick…</source>
        <translation>USB メモリから…</translation>
    </message>
    <message>
        <source>Get the models</source>
        <translation>モデルを用意します</translation>
    </message>
    <message>
        <source>You can search by keywords already, also while the models are being fetched.</source>
        <translation>キーワードでの検索はもう使えます。モデルの準備中も質問できます。</translation>
    </message>
    <message>
        <source>{title} (recommended)</source>
        <translation>{title}（おすすめ）</translation>
    </message>
    <message>
        <source>None: only quote the documents</source>
        <translation>使わない（文書をそのまま引用します）</translation>
    </message>
    <message>
        <source>Models were found beside the installer. No internet connection is needed.</source>
        <translation>インストーラーと同じ場所にモデルが見つかりました。インターネット接続は不要です。</translation>
    </message>
    <message>
        <source>Downloading is switched off on this computer. Bring the models from another on a USB stick.</source>
        <translation>このパソコンではダウンロードが無効になっています。ほかのパソコンで書き出したモデルを、USB メモリから取り込んでください。</translation>
    </message>
    <message>
        <source>They come from huggingface.co; nothing of your documents is sent. If the search model cannot be had, a larger one is used.</source>
        <translation>huggingface.co からダウンロードします。文書の内容は送信しません。検索用のモデルを入手できないときは、これより大きい代わりのモデルを使います。</translation>
    </message>
    <message>
        <source>licence: {name}</source>
        <translation>ライセンス: {name}</translation>
    </message>
    <message>
        <source>it is then converted here, which needs {size} of disk</source>
        <translation>ダウンロード後に変換します（空き容量が {size} 必要）</translation>
    </message>
    <message>
        <source>USB stick</source>
        <translation>USB メモリ</translation>
    </message>
    <message>
        <source>Export the models in use…</source>
        <translation>使用中のモデルを書き出す…</translation>
    </message>
    <message>
        <source>Only quote, without it</source>
        <translation>使うのをやめる（引用のみ）</translation>
    </message>
    <message>
        <source>Choose where to write the models</source>
        <translation>モデルを書き出す場所を選んでください</translation>
    </message>
    <message>
        <source>Libraries that use another model will prepare search by meaning again, which can take long.</source>
        <translation>ほかのモデルを使っているライブラリは、意味での検索の準備をやり直します。時間がかかることがあります。</translation>
    </message>
    <message>
        <source>Switch to {title}?</source>
        <translation>{title} に切り替えますか？</translation>
    </message>
    <message>
        <source>Switch</source>
        <translation>切り替える</translation>
    </message>
    <message>
        <source>{duration} on a line of {speed} Mbps</source>
        <translation>{speed} Mbps の回線で{duration}</translation>
    </message>
    <message>
        <source>The models in use are now in {path}. On the other computer, import that folder.</source>
        <translation>使用中のモデルを {path} に書き出しました。もう一方のパソコンで、このフォルダーを取り込んでください。</translation>
    </message>
    <message>
        <source>{path} cannot be found. It has been moved or deleted, or its drive is not connected.</source>
        <translation>{path} が見つかりません。移動または削除されたか、ドライブが接続されていません。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>キャンセル</translation>
    </message>
    <message>
        <source>The sheet of the source</source>
        <translation>原文のシート</translation>
    </message>
    <message>
        <source>The text of the chosen cell</source>
        <translation>選んだセルの内容</translation>
    </message>
    <message>
        <source>Sheets</source>
        <translation>シート</translation>
    </message>
    <message>
        <source>The page of the source</source>
        <translation>原文のページ</translation>
    </message>
    <message>
        <source>Previous match</source>
        <translation>前の箇所</translation>
    </message>
    <message>
        <source>Next match</source>
        <translation>次の箇所</translation>
    </message>
    <message>
        <source>Show more</source>
        <translation>前後をさらに表示</translation>
    </message>
    <message>
        <source>How the source is shown</source>
        <translation>原文の表示方法</translation>
    </message>
    <message>
        <source>Original</source>
        <translation>原本</translation>
    </message>
    <message>
        <source>Opening the file</source>
        <translation>ファイルを開いています</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>縮小</translation>
    </message>
    <message>
        <source>Usual size</source>
        <translation>標準の大きさ</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>拡大</translation>
    </message>
    <message>
        <source>Below is the quotation as it was then.</source>
        <translation>以下は、回答した時点の引用です。</translation>
    </message>
    <message>
        <source>The library holds no text of this file.</source>
        <translation>このファイルの本文は、ライブラリにありません。</translation>
    </message>
    <message>
        <source>Only its text can be shown. {cause}</source>
        <translation>原本を表示できないため、本文だけを表示します。{cause}</translation>
    </message>
    <message>
        <source>page {number:,} of {count:,}</source>
        <translation>{number:,} / {count:,} ページ</translation>
    </message>
    <message>
        <source>only rows {first:,}-{last:,}</source>
        <translation>{first:,}～{last:,} 行目のみ</translation>
    </message>
    <message>
        <source>Choose your documents</source>
        <translation>文書のあるフォルダーを選びます</translation>
    </message>
    <message>
        <source>PDF, Word, Excel, PowerPoint, mail and scans. You can also drop folders on this window.</source>
        <translation>PDF・Word・Excel・PowerPoint・メール・スキャンを読めます。フォルダーをこのウィンドウへドラッグしても追加できます。</translation>
    </message>
    <message>
        <source>Questions to try on the samples</source>
        <translation>サンプルの文書への質問の例</translation>
    </message>
    <message>
        <source>Your files are only read, and nothing leaves this computer.</source>
        <translation>ファイルは読むだけです。内容がこのパソコンの外に出ることはありません。</translation>
    </message>
    <message>
        <source>about {seconds} s</source>
        <translation>約 {seconds} 秒</translation>
    </message>
    <message>
        <source>about {minutes} min</source>
        <translation>約 {minutes} 分</translation>
    </message>
    <message>
        <source>about {hours} h {minutes} min</source>
        <translation>約 {hours} 時間 {minutes} 分</translation>
    </message>
    <message>
        <source>about {hours:,} h</source>
        <translation>約 {hours:,} 時間</translation>
    </message>
    <message>
        <source>{duration} left</source>
        <translation>残り{duration}</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>進み具合</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>一時停止中</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>再開</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>一時停止</translation>
    </message>
    <message>
        <source>Switch library</source>
        <translation>ライブラリを切り替える</translation>
    </message>
    <message>
        <source>New conversation</source>
        <translation>新しい会話</translation>
    </message>
    <message>
        <source>The file has no page {number}.</source>
        <translation>このファイルに {number} ページ目はありません。</translation>
    </message>
    <message>
        <source>{member} cannot be shown here. Open the file in its own program.</source>
        <translation>{member} はここでは表示できません。「ファイルを開く」で確認してください。</translation>
    </message>
    <message>
        <source>This file cannot be drawn here. Open it in its own program.</source>
        <translation>このファイルはここでは表示できません。「ファイルを開く」で確認してください。</translation>
    </message>
</context>
</TS>
