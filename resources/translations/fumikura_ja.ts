<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ja_JP" sourcelanguage="en">
<context>
    <name>fumikura</name>
    <message>
        <source>No language model wrote this. It only quotes the sentences that match best.</source>
        <translation>言語モデルは使っていません。質問に最もよく合う文をそのまま引用しています。</translation>
    </message>
    <message>
        <source>This follows the version that seems to be in force. An older one differs: {names}</source>
        <translation>現在有効と思われる版にもとづいています。内容の異なる古い版があります: {names}</translation>
    </message>
    <message>
        <source>This is from an older version. A newer one says otherwise, or no longer says it: {names}</source>
        <translation>古い版にもとづく回答です。新しい版では内容が異なるか、記載がありません: {names}</translation>
    </message>
    <message>
        <source>The source was read from a picture (OCR). Check its figures against the original.</source>
        <translation>出典は画像から読み取った文字（OCR）です。数字は原本で確かめてください。</translation>
    </message>
    <message>
        <source>Not in the evidence, so check before you rely on it: {items}</source>
        <translation>根拠の文に見当たらない内容があります。必ず原文を確かめてください: {items}</translation>
    </message>
    <message>
        <source>Part of the answer has no support in the evidence.</source>
        <translation>回答の一部は、根拠の文で裏付けられていません。</translation>
    </message>
    <message>
        <source>The answer was cut short, because it reached the length limit or began to repeat itself.</source>
        <translation>長さの上限に達したか、同じ内容の繰り返しになったため、回答を途中で打ち切りました。</translation>
    </message>
    <message>
        <source>{path} is in the way. Move it, and try again.</source>
        <translation>{path} がすでにあります。別の場所へ移してから、もう一度お試しください。</translation>
    </message>
    <message>
        <source>The library has no documents yet. Add a folder first.</source>
        <translation>ライブラリにまだ文書がありません。先にフォルダーを追加してください。</translation>
    </message>
    <message>
        <source>{path} is not a whole backup of a Fumikura library.</source>
        <translation>{path} は Fumikura のバックアップではないか、途中で切れています。</translation>
    </message>
    <message>
        <source>{path} is damaged. Download or copy it again.</source>
        <translation>{path} が壊れています。ダウンロードかコピーをやり直してください。</translation>
    </message>
    <message>
        <source>The library in {path} was made by a newer Fumikura. Update Fumikura to open it.</source>
        <translation>{path} のライブラリは新しい版の Fumikura で作られています。開くには Fumikura を更新してください。</translation>
    </message>
    <message>
        <source>The model wrote nothing, so the best sentences are quoted.</source>
        <translation>モデルが何も書かなかったため、最もよく合う文を引用します。</translation>
    </message>
    <message>
        <source>The question and its evidence are too long for {name}. Shorten the question.</source>
        <translation>質問と根拠が長すぎて {name} に渡せません。質問を短くしてください。</translation>
    </message>
    <message>
        <source>No language model is in use, so answers only quote.</source>
        <translation>言語モデルを使っていないため、回答は引用だけになります。</translation>
    </message>
    <message>
        <source>{name} loads, with a window of {window:,} tokens.</source>
        <translation>{name} を読み込めました。扱える長さは {window:,} トークンです。</translation>
    </message>
    <message>
        <source>The token ids are those of Fugaku's training tokenizer.</source>
        <translation>トークン ID は、Fugaku の学習に使われたトークナイザーと一致しています。</translation>
    </message>
    <message>
        <source>The token ids differ from those of Fugaku's training tokenizer. Convert the makers' own files instead.</source>
        <translation>トークン ID が、Fugaku の学習に使われたトークナイザーと一致しません。開発元のファイルから変換してください。</translation>
    </message>
    <message>
        <source>{question} → {answer} (reads {reads:.1f} and writes {writes:.1f} tokens a second)</source>
        <translation>{question} → {answer}（毎秒、読み {reads:.1f} トークン、書き {writes:.1f} トークン）</translation>
    </message>
    <message>
        <source>The answer should hold {expected}.</source>
        <translation>正しい回答には「{expected}」が含まれるはずです。</translation>
    </message>
    <message>
        <source>This answer was removed together with the folder that it came from.</source>
        <translation>この回答は、出典のフォルダーを外したときに削除されました。</translation>
    </message>
    <message>
        <source>The folder's name is empty.</source>
        <translation>フォルダーの名前が空です。</translation>
    </message>
    <message>
        <source>There is no file called {path}.</source>
        <translation>{path} というファイルはありません。</translation>
    </message>
    <message>
        <source>{name} must be 1 or more.</source>
        <translation>{name} には 1 以上を指定してください。</translation>
    </message>
    <message>
        <source>Stopped.</source>
        <translation>中止しました。</translation>
    </message>
    <message>
        <source>There is not enough memory. Close other programs and try again.</source>
        <translation>メモリが足りません。ほかのアプリを終了してから、もう一度お試しください。</translation>
    </message>
    <message>
        <source>The disk is full. Free some space and try again.</source>
        <translation>ディスクがいっぱいです。空き容量を増やしてから、もう一度お試しください。</translation>
    </message>
    <message>
        <source>Cannot use {path}: {cause}</source>
        <translation>{path} を使えません。{cause}</translation>
    </message>
    <message>
        <source>permission was denied.</source>
        <translation>アクセスが許可されていません。</translation>
    </message>
    <message>
        <source>it does not exist.</source>
        <translation>存在しません。</translation>
    </message>
    <message>
        <source>it is a folder, not a file.</source>
        <translation>ファイルではなくフォルダーです。</translation>
    </message>
    <message>
        <source>a file is in the place where a folder is needed.</source>
        <translation>フォルダーが必要な場所にファイルがあります。</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>正常</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>注意</translation>
    </message>
    <message>
        <source>Problem</source>
        <translation>問題</translation>
    </message>
    <message>
        <source>Something unexpected went wrong ({kind}). Try again; if it repeats, report it with the file {log}.</source>
        <translation>予期しない問題が起きました（{kind}）。もう一度お試しください。繰り返す場合は {log} を添えてご連絡ください。</translation>
    </message>
    <message>
        <source>Looking for files in {item}</source>
        <translation>ファイルを探しています: {item}</translation>
    </message>
    <message>
        <source>Reading files ({done:,} of {total:,}): {item}</source>
        <translation>ファイルを読み込んでいます（{done:,} / {total:,}）: {item}</translation>
    </message>
    <message>
        <source>Downloading {item} ({done} of {total})</source>
        <translation>{item} をダウンロードしています（{done} / {total}）</translation>
    </message>
    <message>
        <source>Copying {item} ({share:.0%})</source>
        <translation>{item} をコピーしています（{share:.0%}）</translation>
    </message>
    <message>
        <source>Converting {item} for this computer ({share:.0%})</source>
        <translation>{item} をこのパソコン用に変換しています（{share:.0%}）</translation>
    </message>
    <message>
        <source>Loading {item}</source>
        <translation>{item} を読み込んでいます</translation>
    </message>
    <message>
        <source>Preparing search by meaning ({done:,} of {total:,})</source>
        <translation>意味での検索を準備しています（{done:,} / {total:,}）</translation>
    </message>
    <message>
        <source>Checking the library</source>
        <translation>ライブラリを点検しています</translation>
    </message>
    <message>
        <source>Erasing removed text from the library</source>
        <translation>削除された文書の内容をライブラリから消去しています</translation>
    </message>
    <message>
        <source>Asking {item} ({done:,} of {total:,})</source>
        <translation>{item} に質問しています（{done:,} / {total:,}）</translation>
    </message>
    <message>
        <source>The model is reading the evidence (about {seconds:.0f} s left)</source>
        <translation>モデルが根拠を読んでいます（残り約 {seconds:.0f} 秒）</translation>
    </message>
    <message>
        <source>The model is reading the evidence</source>
        <translation>モデルが根拠を読んでいます</translation>
    </message>
    <message>
        <source>A helper process did not respond.</source>
        <translation>補助プロセスが応答しません。</translation>
    </message>
    <message>
        <source>A helper process ended unexpectedly (code {code}).</source>
        <translation>補助プロセスが異常終了しました（コード {code}）。</translation>
    </message>
    <message>
        <source>Watching for changes. Press Ctrl+C to stop.</source>
        <translation>変更を監視しています。終了するには Ctrl+C を押してください。</translation>
    </message>
    <message>
        <source>And {count:,} more; `fumikura status` lists them all.</source>
        <translation>ほかに {count:,} 件あります。`fumikura status` ですべて表示できます。</translation>
    </message>
    <message>
        <source>To enter a password, run the command again with --ask-password.</source>
        <translation>パスワードを入力するには、--ask-password を付けて実行し直してください。</translation>
    </message>
    <message>
        <source>Files removed from the library: {count:,}. The files themselves are untouched.</source>
        <translation>{count:,} 件のファイルをライブラリから外しました。元のファイルはそのままです。</translation>
    </message>
    <message>
        <source>Library: {path}</source>
        <translation>ライブラリ: {path}</translation>
    </message>
    <message>
        <source>Folder (offline): {path}</source>
        <translation>フォルダー（オフライン）: {path}</translation>
    </message>
    <message>
        <source>Folder: {path}</source>
        <translation>フォルダー: {path}</translation>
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
        <source>Added {added:,}, changed {changed:,}, moved {moved:,}, removed {removed:,}, unchanged {unchanged:,}.</source>
        <translation>追加 {added:,} 件、変更 {changed:,} 件、移動 {moved:,} 件、削除 {removed:,} 件、変更なし {unchanged:,} 件。</translation>
    </message>
    <message>
        <source>Files searchable: {read:,}; not read: {unread:,}. Passages: {passages:,}; with vectors: {embedded:,}.</source>
        <translation>検索できるファイル {read:,} 件、読めなかったファイル {unread:,} 件。段落 {passages:,} 件（うちベクトル作成済み {embedded:,} 件）。</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>モデル</translation>
    </message>
    <message>
        <source>Questions</source>
        <translation>質問の数</translation>
    </message>
    <message>
        <source>The right file is first (%)</source>
        <translation>正しいファイルが 1 位（%）</translation>
    </message>
    <message>
        <source>The right file is in the first five (%)</source>
        <translation>正しいファイルが 5 位以内（%）</translation>
    </message>
    <message>
        <source>The evidence read holds the answer (%)</source>
        <translation>読んだ根拠に答えがある（%）</translation>
    </message>
    <message>
        <source>Answered, where there is an answer (%)</source>
        <translation>答えのある質問に回答した（%）</translation>
    </message>
    <message>
        <source>Declined, where there is none (%)</source>
        <translation>答えのない質問を断った（%）</translation>
    </message>
    <message>
        <source>The answer holds the right one (%)</source>
        <translation>回答に正解が含まれる（%）</translation>
    </message>
    <message>
        <source>Character F1</source>
        <translation>文字単位の F1</translation>
    </message>
    <message>
        <source>Answers with a citation (%)</source>
        <translation>出典の付いた回答（%）</translation>
    </message>
    <message>
        <source>Answers with an unsupported figure or name (%)</source>
        <translation>根拠にない数や名前を含む回答（%）</translation>
    </message>
    <message>
        <source>Median seconds to the first token</source>
        <translation>書き始めるまでの秒数（中央値）</translation>
    </message>
    <message>
        <source>Median seconds in all</source>
        <translation>全体の秒数（中央値）</translation>
    </message>
    <message>
        <source>Access token (it is not shown or stored): </source>
        <translation>アクセストークン（表示も保存もしません）: </translation>
    </message>
    <message>
        <source>Wrote {path} ({size}).</source>
        <translation>{path} に書き出しました（{size}）。</translation>
    </message>
    <message>
        <source>Now using {name}.</source>
        <translation>{name} を使います。</translation>
    </message>
    <message>
        <source>Each library makes its vectors anew at its next `index`.</source>
        <translation>各ライブラリのベクトルは、次の `index` で作り直されます。</translation>
    </message>
    <message>
        <source>Removed {name}.</source>
        <translation>{name} を削除しました。</translation>
    </message>
    <message>
        <source>{name} is installed ({size}).</source>
        <translation>{name} をインストールしました（{size}）。</translation>
    </message>
    <message>
        <source>To use it: fumikura models use {name}</source>
        <translation>使うには次を実行します: fumikura models use {name}</translation>
    </message>
    <message>
        <source>{message} (see `{command} --help`)</source>
        <translation>{message}（使い方は `{command} --help` をご覧ください）</translation>
    </message>
    <message>
        <source>Answers questions about your own documents, offline. With no command, opens the window.</source>
        <translation>お手元の文書についての質問に、オフラインで答えます。コマンドを省くとウィンドウを開きます。</translation>
    </message>
    <message>
        <source>the library's folder (default: in your local data folder)</source>
        <translation>ライブラリのフォルダー（省略時はユーザーのデータフォルダー内）</translation>
    </message>
    <message>
        <source>add folders, and bring every folder up to date</source>
        <translation>フォルダーを追加し、すべてのフォルダーを最新の状態にする</translation>
    </message>
    <message>
        <source>make no vectors and download nothing</source>
        <translation>ベクトルを作らず、ダウンロードもしない</translation>
    </message>
    <message>
        <source>leave scans waiting for OCR</source>
        <translation>スキャンの文字認識（OCR）を後回しにする</translation>
    </message>
    <message>
        <source>keep running, and take in changes as they happen</source>
        <translation>終了せずに、変更をその都度取り込む</translation>
    </message>
    <message>
        <source>remove a folder and all that was stored from it</source>
        <translation>フォルダーと、そこから保存した内容をすべてライブラリから消す</translation>
    </message>
    <message>
        <source>show what the library holds, and which files were not read</source>
        <translation>ライブラリの内容と、読めなかったファイルを表示する</translation>
    </message>
    <message>
        <source>print a file's text as the index reads it</source>
        <translation>ファイルから読み取った本文を表示する</translation>
    </message>
    <message>
        <source>ask for the password of protected files</source>
        <translation>保護されたファイルのパスワードを入力する</translation>
    </message>
    <message>
        <source>find the sentences that answer a question</source>
        <translation>質問の答えになる文を探す</translation>
    </message>
    <message>
        <source>list every passage that holds all the words</source>
        <translation>すべての語を含む段落を残らず表示する</translation>
    </message>
    <message>
        <source>answer a question, with citations</source>
        <translation>出典を付けて質問に答える</translation>
    </message>
    <message>
        <source>an installed language model, or a GGUF file</source>
        <translation>インストール済みの言語モデルの名前、または GGUF ファイル</translation>
    </message>
    <message>
        <source>the bare answer: a name, a number or a phrase</source>
        <translation>名前・数・語句だけで短く答える</translation>
    </message>
    <message>
        <source>the longest answer, in tokens</source>
        <translation>回答の長さの上限（トークン数）</translation>
    </message>
    <message>
        <source>how many characters of evidence the model reads</source>
        <translation>モデルに読ませる根拠の文字数</translation>
    </message>
    <message>
        <source>read more evidence, which takes longer</source>
        <translation>時間をかけて、より多くの根拠を読む</translation>
    </message>
    <message>
        <source>the question before this one, which it may continue</source>
        <translation>直前の質問（その続きの質問として解釈できるようにする）</translation>
    </message>
    <message>
        <source>let each question of a batch continue the one before</source>
        <translation>バッチの各質問を、直前の質問の続きとして解釈できるようにする</translation>
    </message>
    <message>
        <source>score search, answers and speed on your own questions</source>
        <translation>お手元の質問で、検索・回答・速さを採点する</translation>
    </message>
    <message>
        <source>CSV, JSON Lines, or SQuAD's format</source>
        <translation>CSV、JSON Lines、SQuAD 形式のいずれか</translation>
    </message>
    <message>
        <source>a model to score; repeat it to compare several</source>
        <translation>採点するモデル（複数指定すると並べて比べる）</translation>
    </message>
    <message>
        <source>ask only a sample of this many questions</source>
        <translation>この数だけ質問を抜き出して使う</translation>
    </message>
    <message>
        <source>get, choose and remove models</source>
        <translation>モデルを入手・選択・削除する</translation>
    </message>
    <message>
        <source>check this computer, the models and the library</source>
        <translation>このパソコン、モデル、ライブラリを診断する</translation>
    </message>
    <message>
        <source>leave out files and folders by name, or list the patterns</source>
        <translation>ファイルやフォルダーを名前で除外する（指定がなければ一覧を表示）</translation>
    </message>
    <message>
        <source>stop leaving these out</source>
        <translation>指定したパターンの除外をやめる</translation>
    </message>
    <message>
        <source>give the new place of a folder or a drive</source>
        <translation>フォルダーやドライブの移動先を指定する</translation>
    </message>
    <message>
        <source>write the library and its history into one file</source>
        <translation>ライブラリと履歴を 1 つのファイルに保存する</translation>
    </message>
    <message>
        <source>take over a backup</source>
        <translation>バックアップから復元する</translation>
    </message>
    <message>
        <source>list the catalogue and what is installed</source>
        <translation>入手できるモデルと、インストール済みのモデルを表示する</translation>
    </message>
    <message>
        <source>download a model, and quantise it if it needs that</source>
        <translation>モデルをダウンロードし、必要なら量子化する</translation>
    </message>
    <message>
        <source>even if this computer has too little memory for it</source>
        <translation>このパソコンのメモリが足りなくてもインストールする</translation>
    </message>
    <message>
        <source>install a GGUF or a model folder from a disk</source>
        <translation>ディスク上の GGUF またはモデルのフォルダーを取り込む</translation>
    </message>
    <message>
        <source>the name to install it under</source>
        <translation>インストールするときの名前</translation>
    </message>
    <message>
        <source>choose a model; `none` chooses no language model</source>
        <translation>使うモデルを選ぶ（`none` で言語モデルを使わない）</translation>
    </message>
    <message>
        <source>delete a model, or an unfinished download</source>
        <translation>モデルや、途中までのダウンロードを削除する</translation>
    </message>
    <message>
        <source>write a quantised GGUF from a model folder or a GGUF</source>
        <translation>モデルのフォルダーや GGUF から、量子化した GGUF を書き出す</translation>
    </message>
    <message>
        <source>the quantisation type, such as Q4_0 or Q8_0</source>
        <translation>量子化の種類（Q4_0、Q8_0 など）</translation>
    </message>
    <message>
        <source>test a language model's tokens, answers and speed</source>
        <translation>言語モデルのトークン、回答、速さを検査する</translation>
    </message>
    <message>
        <source>print JSON, one line per result</source>
        <translation>結果を 1 件 1 行の JSON で出力する</translation>
    </message>
    <message>
        <source>answer each question of a JSON Lines file</source>
        <translation>JSON Lines ファイルの質問に順に答える</translation>
    </message>
    <message>
        <source>how many passages to list (default: 10)</source>
        <translation>表示する段落の数（省略時は 10）</translation>
    </message>
    <message>
        <source>look only here; may be repeated</source>
        <translation>このフォルダーまたはファイルだけを探す（複数指定可）</translation>
    </message>
    <message>
        <source>look only in such files, such as pdf; may be repeated</source>
        <translation>この種類のファイルだけを探す（pdf など。複数指定可）</translation>
    </message>
    <message>
        <source>look only in files changed on or after this day</source>
        <translation>この日以降に更新されたファイルだけを探す</translation>
    </message>
    <message>
        <source>look only in files changed on or before this day</source>
        <translation>この日以前に更新されたファイルだけを探す</translation>
    </message>
    <message>
        <source>give a day such as 2025-04-01</source>
        <translation>2025-04-01 のように日付を指定してください</translation>
    </message>
    <message>
        <source>give a whole number from 1 to 999,999</source>
        <translation>1 から 999,999 までの整数を指定してください</translation>
    </message>
    <message>
        <source>Passages that hold every word: {count:,}</source>
        <translation>すべての語を含む箇所: {count:,} 件</translation>
    </message>
    <message>
        <source>Passages</source>
        <translation>段落</translation>
    </message>
    <message>
        <source>{path} is not UTF-8. Save it again as UTF-8.</source>
        <translation>{path} は UTF-8 ではありません。UTF-8 で保存し直してください。</translation>
    </message>
    <message>
        <source>Line {number} of {path} holds no question. Write each line as {example}.</source>
        <translation>{path} の {number} 行目に質問がありません。各行を {example} の形で書いてください。</translation>
    </message>
    <message>
        <source>Taken as a follow-up: {question}</source>
        <translation>前の質問の続きとして探しました: {question}</translation>
    </message>
    <message>
        <source>The documents do not seem to say.</source>
        <translation>資料には見当たりません。</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>根拠</translation>
    </message>
    <message>
        <source>Nearest passages</source>
        <translation>近い内容の箇所</translation>
    </message>
    <message>
        <source>Source [{number}]: {path}  {location}</source>
        <translation>出典 [{number}]: {path}  {location}</translation>
    </message>
    <message>
        <source>{pattern} is not among the patterns. `fumikura exclude` lists them.</source>
        <translation>{pattern} は除外パターンにありません。`fumikura exclude` で一覧を表示できます。</translation>
    </message>
    <message>
        <source>This takes effect at the next `fumikura index`.</source>
        <translation>次に `fumikura index` を実行したときに反映されます。</translation>
    </message>
    <message>
        <source>Files found in the new place: {count:,}.</source>
        <translation>移動先で {count:,} 件のファイルが見つかりました。</translation>
    </message>
    <message>
        <source>The library is restored.</source>
        <translation>ライブラリを復元しました。</translation>
    </message>
    <message>
        <source>{path} is not on this computer. If it has moved, use `fumikura relocate`.</source>
        <translation>{path} はこのパソコンにありません。場所が変わった場合は `fumikura relocate` で指定してください。</translation>
    </message>
    <message>
        <source>There is no display to open a window on. See `fumikura --help` for the commands.</source>
        <translation>ウィンドウを表示できる画面がありません。コマンドの一覧は `fumikura --help` をご覧ください。</translation>
    </message>
    <message>
        <source>The window cannot open, as a system library is missing: {cause}</source>
        <translation>システムのライブラリが足りないため、ウィンドウを開けません: {cause}</translation>
    </message>
    <message>
        <source>{path} holds no questions that can be read. Use CSV with the columns question, answer and file; JSON Lines with those keys; or SQuAD's format.</source>
        <translation>{path} から質問を読み取れません。「質問」「回答」「ファイル」の列がある CSV、question・answer・file をキーにした JSON Lines、SQuAD 形式のいずれかにしてください。</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>回答</translation>
    </message>
    <message>
        <source>[no source]</source>
        <translation>[根拠なし]</translation>
    </message>
    <message>
        <source>Ask</source>
        <translation>質問する</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>中止</translation>
    </message>
    <message>
        <source>Check-up</source>
        <translation>診断</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>閉じる</translation>
    </message>
    <message>
        <source>Folders and files</source>
        <translation>フォルダーとファイル</translation>
    </message>
    <message>
        <source>Add a folder…</source>
        <translation>フォルダーを追加…</translation>
    </message>
    <message>
        <source>Update</source>
        <translation>更新</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>外す</translation>
    </message>
    <message>
        <source>Enter the password…</source>
        <translation>パスワードを入力…</translation>
    </message>
    <message>
        <source>Documents</source>
        <translation>文書</translation>
    </message>
    <message>
        <source>Not read ({count:,})</source>
        <translation>読めなかったファイル（{count:,}）</translation>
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
        <source>Files searchable: {count:,}</source>
        <translation>検索できるファイル: {count:,} 件</translation>
    </message>
    <message>
        <source>You can search by keywords now. To search by meaning too, Fumikura needs {title} (about {size}) from huggingface.co, or a larger substitute if that cannot be had. Nothing of your documents is sent.</source>
        <translation>キーワードでの検索はもう使えます。意味でも検索するには、huggingface.co から {title}（約 {size}）をダウンロードします。入手できないときは、これより大きい代わりのモデルを使います。文書の内容は送信しません。</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>ダウンロード</translation>
    </message>
    <message>
        <source>Not now</source>
        <translation>今はしない</translation>
    </message>
    <message>
        <source>Updating the library</source>
        <translation>ライブラリを更新しています</translation>
    </message>
    <message>
        <source>Choose a folder of documents</source>
        <translation>文書のあるフォルダーを選んでください</translation>
    </message>
    <message>
        <source>Remove {path} from the library? The files themselves are not touched.</source>
        <translation>{path} をライブラリから外しますか？元のファイルは消えません。</translation>
    </message>
    <message>
        <source>List every match</source>
        <translation>一致する箇所をすべて表示</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>ファイル(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Add a folder…</source>
        <translation>フォルダーを追加(&amp;A)…</translation>
    </message>
    <message>
        <source>Add the &amp;sample documents</source>
        <translation>サンプルの文書を追加(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Update the library</source>
        <translation>ライブラリを更新(&amp;U)</translation>
    </message>
    <message>
        <source>E&amp;xit</source>
        <translation>終了(&amp;X)</translation>
    </message>
    <message>
        <source>&amp;Settings</source>
        <translation>設定(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Models…</source>
        <translation>モデル(&amp;M)…</translation>
    </message>
    <message>
        <source>&amp;Words that mean the same…</source>
        <translation>言い換えの登録(&amp;W)…</translation>
    </message>
    <message>
        <source>Allow &amp;downloading models</source>
        <translation>モデルのダウンロードを許可する(&amp;D)</translation>
    </message>
    <message>
        <source>Fumikura {version}
Answers questions about your own documents, offline.
MIT licence.</source>
        <translation>Fumikura {version}
お手元の文書についての質問に、オフラインで答えます。
MIT ライセンス</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>ヘルプ(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Check this computer…</source>
        <translation>このパソコンを診断(&amp;C)…</translation>
    </message>
    <message>
        <source>&amp;About Fumikura</source>
        <translation>Fumikura について(&amp;A)</translation>
    </message>
    <message>
        <source>The language changes when Fumikura is next started.</source>
        <translation>表示言語は、次に Fumikura を起動したときに切り替わります。</translation>
    </message>
    <message>
        <source>I have read the terms and accept them</source>
        <translation>利用規約を読み、同意します</translation>
    </message>
    <message>
        <source>Access token (it is not stored)</source>
        <translation>アクセストークン（保存しません）</translation>
    </message>
    <message>
        <source>Open its page and licence</source>
        <translation>配布ページと利用規約を開く</translation>
    </message>
    <message>
        <source>Get a token</source>
        <translation>トークンを取得する</translation>
    </message>
    <message>
        <source>Writes the answer from the sentences that were found.</source>
        <translation>見つかった文をもとに、回答の文章を書きます。</translation>
    </message>
    <message>
        <source>Finds passages by meaning, even when the words differ.</source>
        <translation>言葉づかいが違っていても、意味の近い箇所を見つけます。</translation>
    </message>
    <message>
        <source>Optional. Puts the passages found in a better order, and makes each search slower.</source>
        <translation>なくても使えます。見つかった箇所をより適切な順に並べますが、検索は少し遅くなります。</translation>
    </message>
    <message>
        <source>Purpose</source>
        <translation>用途</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>サイズ</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>メモリ</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状態</translation>
    </message>
    <message>
        <source>Use this model</source>
        <translation>このモデルを使う</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>削除</translation>
    </message>
    <message>
        <source>Import a GGUF file…</source>
        <translation>GGUF ファイルを取り込む…</translation>
    </message>
    <message>
        <source>Import a folder…</source>
        <translation>フォルダーを取り込む…</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>モデル</translation>
    </message>
    <message>
        <source>Models run on this computer alone. Without internet, import one from a USB stick.</source>
        <translation>モデルはこのパソコンの中だけで動きます。インターネットにつながらない場合は、USB メモリから取り込んでください。</translation>
    </message>
    <message>
        <source>This computer has too little memory to run {title}. Download it all the same?</source>
        <translation>このパソコンのメモリでは {title} を動かせません。それでもダウンロードしますか？</translation>
    </message>
    <message>
        <source>Choose a GGUF file</source>
        <translation>GGUF ファイルを選んでください</translation>
    </message>
    <message>
        <source>Choose a model's folder</source>
        <translation>モデルのフォルダーを選んでください</translation>
    </message>
    <message>
        <source>{title} is ready, and is now in use.</source>
        <translation>{title} の準備ができました。このモデルを使います。</translation>
    </message>
    <message>
        <source>{title} is ready. Press “Use this model” to switch to it.</source>
        <translation>{title} の準備ができました。切り替えるには「このモデルを使う」を押してください。</translation>
    </message>
    <message>
        <source>Libraries that use another model will prepare search by meaning again, which can take long. Switch to {title}?</source>
        <translation>ほかのモデルを使っているライブラリは、意味での検索の準備をやり直します。時間がかかることがあります。{title} に切り替えますか？</translation>
    </message>
    <message>
        <source>Delete {title} from this computer?</source>
        <translation>{title} をこのパソコンから削除しますか？</translation>
    </message>
    <message>
        <source>Starting</source>
        <translation>準備しています</translation>
    </message>
    <message>
        <source>Stopped. A download goes on from here next time.</source>
        <translation>中止しました。ダウンロードは、次回この続きから再開します。</translation>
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
        <source>about {minutes:,} min left</source>
        <translation>残り約 {minutes:,} 分</translation>
    </message>
    <message>
        <source>Question</source>
        <translation>質問</translation>
    </message>
    <message>
        <source>Ask about your documents</source>
        <translation>文書について質問を入力してください</translation>
    </message>
    <message>
        <source>Thorough (slower)</source>
        <translation>詳しく調べる（時間がかかります）</translation>
    </message>
    <message>
        <source>Any date</source>
        <translation>すべての期間</translation>
    </message>
    <message>
        <source>Changed in the past month</source>
        <translation>1 か月以内に更新</translation>
    </message>
    <message>
        <source>Changed in the past year</source>
        <translation>1 年以内に更新</translation>
    </message>
    <message>
        <source>Changed between…</source>
        <translation>更新日を指定…</translation>
    </message>
    <message>
        <source>All folders</source>
        <translation>すべてのフォルダー</translation>
    </message>
    <message>
        <source>All types</source>
        <translation>すべての種類</translation>
    </message>
    <message>
        <source>First day</source>
        <translation>開始日</translation>
    </message>
    <message>
        <source>Last day</source>
        <translation>終了日</translation>
    </message>
    <message>
        <source>Choose a folder…</source>
        <translation>フォルダーを選ぶ…</translation>
    </message>
    <message>
        <source>Choose a file…</source>
        <translation>ファイルを選ぶ…</translation>
    </message>
    <message>
        <source>(only in: {scope})</source>
        <translation>（対象: {scope}）</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>原文</translation>
    </message>
    <message>
        <source>Click a citation to see it here.</source>
        <translation>出典をクリックすると、ここに原文が表示されます。</translation>
    </message>
    <message>
        <source>Open the file</source>
        <translation>ファイルを開く</translation>
    </message>
    <message>
        <source>Open its folder</source>
        <translation>フォルダーを開く</translation>
    </message>
    <message>
        <source>This text was recognised from a picture (OCR) and may hold misread characters. Check figures and dates against the file.</source>
        <translation>この文章は画像から文字認識（OCR）したもので、読み誤りを含むことがあります。数字や日付は元のファイルで確かめてください。</translation>
    </message>
    <message>
        <source>{path} could not be opened.</source>
        <translation>{path} を開けませんでした。</translation>
    </message>
    <message>
        <source>Words that mean the same</source>
        <translation>言い換えの登録</translation>
    </message>
    <message>
        <source>Write one group on each line, with commas between its words. A question that uses one of them finds the others. Common office terms are built in.</source>
        <translation>同じ意味の言葉を、1 行に 1 組ずつ「、」で区切って書いてください。どの言葉で質問しても、ほかの言葉で書かれた箇所が見つかります。「有休」と「年次有給休暇」などの一般的な言葉は登録済みです。</translation>
    </message>
    <message>
        <source>Searching</source>
        <translation>検索しています</translation>
    </message>
    <message>
        <source>Writing. The answer is checked when it is finished.</source>
        <translation>回答を書いています。書き終えてから根拠と照らし合わせます。</translation>
    </message>
    <message>
        <source>Written by {model}</source>
        <translation>回答したモデル: {model}</translation>
    </message>
    <message>
        <source>A file whose name matches could not be read: {names}</source>
        <translation>名前の一致するファイルがありますが、内容を読めていません: {names}</translation>
    </message>
    <message>
        <source>Set up a model that writes answers…</source>
        <translation>回答を書くモデルを用意する…</translation>
    </message>
    <message>
        <source>Stopped. What was written has not been checked.</source>
        <translation>中止しました。ここまでの文は根拠と照らし合わせていません。</translation>
    </message>
    <message>
        <source>Ask your own documents</source>
        <translation>お手元の文書に質問できます</translation>
    </message>
    <message>
        <source>Try the sample documents</source>
        <translation>サンプルの文書で試す</translation>
    </message>
    <message>
        <source>Type a question below. The sentences that answer it are shown with their source.</source>
        <translation>下の欄に質問を入力してください。答えになる文を、出典とともに表示します。</translation>
    </message>
    <message>
        <source>Add a folder of documents: PDF, Word, Excel, mail, scans and more.
They are only read, and nothing leaves this computer.</source>
        <translation>PDF・Word・Excel・メール・スキャンなどの入ったフォルダーを追加してください。
ファイルは読むだけで、内容がこのパソコンの外に出ることはありません。</translation>
    </message>
    <message>
        <source>The library is sound. Files searchable: {count:,}.</source>
        <translation>ライブラリに異常はありません。検索できるファイルは {count:,} 件です。</translation>
    </message>
    <message>
        <source>{path} cannot be reached. Connect its drive, or give its new place.</source>
        <translation>{path} に接続できません。ドライブを接続するか、移動先を指定してください。</translation>
    </message>
    <message>
        <source>Files not read: {count:,}. The list of files gives each one's cause.</source>
        <translation>読めなかったファイルが {count:,} 件あります。理由はファイルの一覧で確かめられます。</translation>
    </message>
    <message>
        <source>Install an embedding model, then update the library.</source>
        <translation>意味での検索に使うモデルをインストールしてから、ライブラリを更新してください。</translation>
    </message>
    <message>
        <source>Passages without a vector: {count:,}. Update the library.</source>
        <translation>ベクトルのない段落が {count:,} 件あります。ライブラリを更新してください。</translation>
    </message>
    <message>
        <source>Another Fumikura is updating this library. Try again when it has finished.</source>
        <translation>別の Fumikura がこのライブラリを更新しています。終わってから、もう一度お試しください。</translation>
    </message>
    <message>
        <source>{title} could not be downloaded: {cause} {other} is used instead.</source>
        <translation>{title} をダウンロードできませんでした。{cause}代わりに {other} を使います。</translation>
    </message>
    <message>
        <source>No model for search by meaning could be downloaded: {cause} Searching goes by keywords.</source>
        <translation>意味での検索に使うモデルをダウンロードできませんでした。{cause}キーワードだけで検索します。</translation>
    </message>
    <message>
        <source>This library's vectors were made by {name}, which is not installed. Searching goes by keywords.</source>
        <translation>このライブラリのベクトルを作った {name} がインストールされていません。キーワードだけで検索します。</translation>
    </message>
    <message>
        <source>No model for search by meaning is installed. Searching goes by keywords.</source>
        <translation>意味での検索に使うモデルがインストールされていません。キーワードだけで検索します。</translation>
    </message>
    <message>
        <source>Removed text is no longer searched, but erasing it from the library's files needs {size} of free disk. Free some space and update the library.</source>
        <translation>削除した文書はもう検索されませんが、ライブラリのファイルから消去するには {size} の空き容量が必要です。空きを増やしてからライブラリを更新してください。</translation>
    </message>
    <message>
        <source>Removed text is not yet erased, as another Fumikura is reading the library. Update the library later.</source>
        <translation>別の Fumikura がライブラリを使用中のため、削除した文書の消去が済んでいません。あとでライブラリを更新してください。</translation>
    </message>
    <message>
        <source>{pattern} would leave out everything. Give a name, such as *.tmp.</source>
        <translation>{pattern} ではすべてのファイルが除外されます。*.tmp のように名前を指定してください。</translation>
    </message>
    <message>
        <source>The name of {path} holds characters that cannot be decoded. Rename it.</source>
        <translation>{path} の名前に文字化けがあります。名前を付け直してください。</translation>
    </message>
    <message>
        <source>The folder {path} does not exist. Check the name, and that its drive is connected.</source>
        <translation>フォルダー {path} が見つかりません。名前と、ドライブがつながっているかを確かめてください。</translation>
    </message>
    <message>
        <source>{path} is part of {outer}, so it would be read again. Exclude it, or remove that folder instead.</source>
        <translation>{path} は {outer} の中にあるため、外してもまた読み込まれます。除外に指定するか、そのフォルダーごと外してください。</translation>
    </message>
    <message>
        <source>{path} is not in the library.</source>
        <translation>{path} はライブラリに登録されていません。</translation>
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
        <source>{name} (OCR; pages read: {count:,})</source>
        <translation>{name}（文字認識中、{count:,} ページ完了）</translation>
    </message>
    <message>
        <source>An earlier copy of the library is kept in {path}, and may hold text that you have removed since. Delete that folder when you no longer need it.</source>
        <translation>以前のライブラリの控えが {path} に残っています。その後に削除した文書の内容を含むことがあります。不要になったら、このフォルダーを削除してください。</translation>
    </message>
    <message>
        <source>The library was damaged, and is being made anew. The damaged copy is kept in {path}.</source>
        <translation>ライブラリが壊れていたため、作り直しています。壊れたファイルは {path} に残してあります。</translation>
    </message>
    <message>
        <source>{path} is in use. Close every other Fumikura, and try again.</source>
        <translation>{path} は使用中です。ほかの Fumikura をすべて閉じてから、やり直してください。</translation>
    </message>
    <message>
        <source>None of the files of {old} is in {new}. Choose the folder that now holds them.</source>
        <translation>{old} にあったファイルが {new} には 1 つもありません。移動先のフォルダーを選び直してください。</translation>
    </message>
    <message>
        <source>The library in {path} is damaged. Update the library to have it made anew; your documents, folders and history are kept.</source>
        <translation>{path} のライブラリが壊れています。ライブラリを更新すると作り直されます。元の文書、登録したフォルダー、履歴はそのまま残ります。</translation>
    </message>
    <message>
        <source>{path} is a file. A library is a folder.</source>
        <translation>{path} はファイルです。ライブラリにはフォルダーを指定してください。</translation>
    </message>
    <message>
        <source>{path} is not a Fumikura library. Choose another folder.</source>
        <translation>{path} は Fumikura のライブラリではありません。別のフォルダーを選んでください。</translation>
    </message>
    <message>
        <source>The library in {path} cannot be used ({cause}). Check the disk and the folder's permissions.</source>
        <translation>{path} のライブラリを使えません（{cause}）。ディスクの状態とフォルダーのアクセス権を確かめてください。</translation>
    </message>
    <message>
        <source>You may not open {path} now. Its files are left out of searches.</source>
        <translation>現在 {path} を開く権限がありません。この中のファイルは検索結果に表示されません。</translation>
    </message>
    <message>
        <source>{path} cannot be reached. What was read from it earlier is kept.</source>
        <translation>{path} にアクセスできません。以前に読み込んだ内容は残してあります。</translation>
    </message>
    <message>
        <source>{path} was set by your administrator, and cannot be removed.</source>
        <translation>{path} は管理者が設定したフォルダーのため、外せません。</translation>
    </message>
    <message>
        <source>Another Fumikura is using this library's vectors.</source>
        <translation>別の Fumikura がこのライブラリのベクトルを使っています。</translation>
    </message>
    <message>
        <source>The vector index could not be used ({cause}).</source>
        <translation>ベクトルの索引を使えませんでした（{cause}）。</translation>
    </message>
    <message>
        <source>{cause} Searching goes by keywords.</source>
        <translation>{cause}キーワードだけで検索します。</translation>
    </message>
    <message>
        <source>Memory: {total}, of which {free} is free.</source>
        <translation>メモリ: {total}（空き {free}）</translation>
    </message>
    <message>
        <source>Disk: {free} is free for {folder}.</source>
        <translation>ディスク: {folder} の空きは {free} です。</translation>
    </message>
    <message>
        <source>Free some space.</source>
        <translation>空き容量を増やしてください。</translation>
    </message>
    <message>
        <source>The network is used only to download models.</source>
        <translation>ネットワークは、モデルのダウンロードにだけ使います。</translation>
    </message>
    <message>
        <source>Using the network is switched off in the settings.</source>
        <translation>ネットワークの使用が設定で禁止されています。</translation>
    </message>
    <message>
        <source>{name} is installed, and its files are complete.</source>
        <translation>{name} はインストール済みで、ファイルはそろっています。</translation>
    </message>
    <message>
        <source>{cause} Remove {name} and install it again.</source>
        <translation>{cause}{name} を削除して、インストールし直してください。</translation>
    </message>
    <message>
        <source>{size} of {name} has been downloaded. Install it to go on, or remove it to free the space.</source>
        <translation>{name} は {size} までダウンロード済みです。インストールすると続きから再開し、削除すると容量が空きます。</translation>
    </message>
    <message>
        <source>llama.cpp does not run on this computer ({cause}). Install Fumikura again here; searching works without it.</source>
        <translation>このパソコンでは llama.cpp が動きません（{cause}）。このパソコンで Fumikura をインストールし直してください。検索はこのままでも使えます。</translation>
    </message>
    <message>
        <source>CPU: {threads} threads; llama.cpp uses {features}.</source>
        <translation>CPU: {threads} スレッド。llama.cpp が使う機能: {features}</translation>
    </message>
    <message>
        <source>Without AVX2, answers are several times slower. Choose a small model.</source>
        <translation>AVX2 がないため、回答に数倍の時間がかかります。小さいモデルを選んでください。</translation>
    </message>
    <message>
        <source>This computer can run {name}; install it from the list of models.</source>
        <translation>このパソコンでは {name} が動きます。モデルの一覧からインストールしてください。</translation>
    </message>
    <message>
        <source>This computer has too little memory or disk for the catalogue's language models.</source>
        <translation>このパソコンのメモリかディスクの空きでは、一覧にある言語モデルを使えません。</translation>
    </message>
    <message>
        <source>{name} needs {needed} of memory, more than is free. Close other programs, or choose a smaller model.</source>
        <translation>{name} にはメモリが {needed} 必要ですが、空きが足りません。ほかのアプリを終了するか、小さいモデルを選んでください。</translation>
    </message>
    <message>
        <source>Answers are written by {name}.</source>
        <translation>回答は {name} が書きます。</translation>
    </message>
    <message>
        <source>The tensor {name} holds values that are not numbers. The model's files are damaged.</source>
        <translation>テンソル {name} に数でない値があります。モデルのファイルが壊れています。</translation>
    </message>
    <message>
        <source>The model lacks the tensor {name}. Its files may be incomplete.</source>
        <translation>モデルにテンソル {name} がありません。ファイルがそろっていない可能性があります。</translation>
    </message>
    <message>
        <source>The tensor {name} has the shape {found}, but config.json calls for {expected}.</source>
        <translation>テンソル {name} の形は {found} ですが、config.json では {expected} のはずです。</translation>
    </message>
    <message>
        <source>The model has tensors that Fumikura does not know: {names}</source>
        <translation>Fumikura の知らないテンソルがあります: {names}</translation>
    </message>
    <message>
        <source>The model's setting {key} = {value} is not supported.</source>
        <translation>モデルの設定 {key} = {value} には対応していません。</translation>
    </message>
    <message>
        <source>{name} is stored as {dtype}, which cannot be converted. Use the model's original weights.</source>
        <translation>{name} は {dtype} 形式で保存されていて、変換できません。モデルの元の重みを使ってください。</translation>
    </message>
    <message>
        <source>{path} holds no model.safetensors. Fumikura reads weights only in that format.</source>
        <translation>{path} に model.safetensors がありません。Fumikura が読める重みはこの形式だけです。</translation>
    </message>
    <message>
        <source>{names} is missing from {path}. Download or copy it again.</source>
        <translation>{path} に {names} がありません。ダウンロードかコピーをやり直してください。</translation>
    </message>
    <message>
        <source>{path} is only a Git LFS pointer, not the weights. Download the file itself.</source>
        <translation>{path} は Git LFS のポインターで、重みそのものではありません。ファイル本体をダウンロードしてください。</translation>
    </message>
    <message>
        <source>{path} is cut off. Download or copy it again.</source>
        <translation>{path} は途中で切れています。ダウンロードかコピーをやり直してください。</translation>
    </message>
    <message>
        <source>The architecture {kind} cannot be converted; only GPT-2 and Llama can. Import a GGUF of this model instead.</source>
        <translation>アーキテクチャ {kind} は変換できません。変換できるのは GPT-2 と Llama です。このモデルの GGUF を取り込んでください。</translation>
    </message>
    <message>
        <source>The settings files in {path} are incomplete or wrong ({cause}).</source>
        <translation>{path} の設定ファイルに不足か誤りがあります（{cause}）。</translation>
    </message>
    <message>
        <source>The tokenizer in {path} has more tokens than the model. They do not belong together.</source>
        <translation>{path} のトークナイザーは、モデルより語彙が多く、組み合わせが合っていません。</translation>
    </message>
    <message>
        <source>Downloading {title} (about {size}) from huggingface.co. Nothing of your documents is sent.</source>
        <translation>{title}（約 {size}）を huggingface.co からダウンロードします。文書の内容は送信しません。</translation>
    </message>
    <message>
        <source>{page} no longer holds the model's files.</source>
        <translation>{page} にモデルのファイルがありません。</translation>
    </message>
    <message>
        <source>{title} could not be loaded ({cause}). Its files may be incomplete or damaged.</source>
        <translation>{title} を読み込めませんでした（{cause}）。ファイルが足りないか、壊れている可能性があります。</translation>
    </message>
    <message>
        <source>The model file {path} does not exist.</source>
        <translation>モデルのファイル {path} が見つかりません。</translation>
    </message>
    <message>
        <source>{path} is not a GGUF model file. Choose a file whose name ends in .gguf.</source>
        <translation>{path} は GGUF 形式のモデルではありません。名前が .gguf で終わるファイルを選んでください。</translation>
    </message>
    <message>
        <source>{path} is damaged, or is a kind of GGUF that this version cannot read.</source>
        <translation>{path} は壊れているか、この版では読めない種類の GGUF です。</translation>
    </message>
    <message>
        <source>{path} is one part of a split GGUF. Use a model that is a single file.</source>
        <translation>{path} は分割された GGUF の一部です。1 つのファイルになったモデルを使ってください。</translation>
    </message>
    <message>
        <source>{path} cannot be run as a language model ({cause}). Choose another file.</source>
        <translation>{path} は言語モデルとして実行できません（{cause}）。別のファイルを選んでください。</translation>
    </message>
    <message>
        <source>{path} has the architecture {kind}, which this version of Fumikura does not know.</source>
        <translation>{path} のアーキテクチャ {kind} には、この版の Fumikura は対応していません。</translation>
    </message>
    <message>
        <source>The download of {file} was cut off. Try again to go on with it.</source>
        <translation>{file} のダウンロードが途中で切れました。もう一度実行すると続きから再開します。</translation>
    </message>
    <message>
        <source>{file} arrived damaged (its checksum is wrong). Try again.</source>
        <translation>{file} が壊れた状態で届きました（チェックサムが合いません）。もう一度お試しください。</translation>
    </message>
    <message>
        <source>The reply did not come from huggingface.co. Check the proxy settings.</source>
        <translation>huggingface.co からの正しい応答がありません。プロキシの設定を確かめてください。</translation>
    </message>
    <message>
        <source>An access token is needed, or the one given is wrong (401). Accept the licence at {page}, then give a token.</source>
        <translation>アクセストークンが必要か、入力されたトークンが違います（401）。{page} で利用規約に同意してから、トークンを入力してください。</translation>
    </message>
    <message>
        <source>Access was refused (403). Accept the licence at {page} with the account that the token belongs to.</source>
        <translation>アクセスを拒否されました（403）。トークンを発行したアカウントで、{page} の利用規約に同意してください。</translation>
    </message>
    <message>
        <source>Access was refused (403). This network may not allow {page}.</source>
        <translation>アクセスを拒否されました（403）。このネットワークでは {page} への接続が許可されていない可能性があります。</translation>
    </message>
    <message>
        <source>The model was not found at {page} (404).</source>
        <translation>{page} にモデルが見つかりません（404）。</translation>
    </message>
    <message>
        <source>The server answered with an error ({status}). Try again later.</source>
        <translation>サーバーがエラーを返しました（{status}）。しばらくしてから、もう一度お試しください。</translation>
    </message>
    <message>
        <source>The server's certificate is not trusted. If your office inspects traffic, have its certificate authority installed on this computer.</source>
        <translation>サーバーの証明書を信頼できません。職場で通信を検査している場合は、その認証局の証明書をこのパソコンに入れるよう管理者に依頼してください。</translation>
    </message>
    <message>
        <source>The proxy refused the connection. Check the proxy settings.</source>
        <translation>プロキシに接続を拒否されました。プロキシの設定を確かめてください。</translation>
    </message>
    <message>
        <source>huggingface.co cannot be reached. Check the connection and try again.</source>
        <translation>huggingface.co に接続できません。接続を確かめてから、もう一度お試しください。</translation>
    </message>
    <message>
        <source>A model called {name} is already installed. Remove it first.</source>
        <translation>{name} というモデルはインストール済みです。先に削除してください。</translation>
    </message>
    <message>
        <source>{path} holds several GGUF files. Choose one of them.</source>
        <translation>{path} には GGUF ファイルが複数あります。どれか 1 つを選んでください。</translation>
    </message>
    <message>
        <source>The model in {path} needs program code of its own, which Fumikura does not run.</source>
        <translation>{path} のモデルは独自のプログラムを必要とします。Fumikura はそれを実行しません。</translation>
    </message>
    <message>
        <source>That is not an access token. Copy it again from huggingface.co; it begins with hf_.</source>
        <translation>アクセストークンの形式が違います。huggingface.co からコピーし直してください（hf_ で始まります）。</translation>
    </message>
    <message>
        <source>There is no installed model or GGUF file called {name}. Choose another model.</source>
        <translation>{name} というモデルも GGUF ファイルも見つかりません。別のモデルを選んでください。</translation>
    </message>
    <message>
        <source>The language model {name} stopped: {cause} Memory may have run out. Close other programs and ask again, or choose a smaller model.</source>
        <translation>言語モデル {name} が停止しました。{cause} メモリが足りなかった可能性があります。ほかのアプリを終了して質問し直すか、小さいモデルを選んでください。</translation>
    </message>
    <message>
        <source>There is not enough memory for {path}. Close other programs, or choose a smaller model.</source>
        <translation>{path} を動かすにはメモリが足りません。ほかのアプリを終了するか、小さいモデルを選んでください。</translation>
    </message>
    <message>
        <source>{name} needs {needed} of memory to itself, and this computer has {total} in all. Choose a smaller model.</source>
        <translation>{name} だけでメモリが {needed} 必要ですが、このパソコンのメモリは全部で {total} です。小さいモデルを選んでください。</translation>
    </message>
    <message>
        <source>There is not enough room in {folder}: {needed} is needed and {free} is free.</source>
        <translation>{folder} の空き容量が足りません。{needed} 必要ですが、空きは {free} です。</translation>
    </message>
    <message>
        <source>Writing answers</source>
        <translation>回答を書く</translation>
    </message>
    <message>
        <source>Search by meaning</source>
        <translation>意味で検索する</translation>
    </message>
    <message>
        <source>Reranking</source>
        <translation>順位を整える</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>Installed</source>
        <translation>インストール済み</translation>
    </message>
    <message>
        <source>Partly downloaded ({size})</source>
        <translation>ダウンロード途中（{size}）</translation>
    </message>
    <message>
        <source>Too large for this computer</source>
        <translation>このパソコンには大きすぎます</translation>
    </message>
    <message>
        <source>Recommended for this computer</source>
        <translation>このパソコンにおすすめ</translation>
    </message>
    <message>
        <source>Not installed</source>
        <translation>未インストール</translation>
    </message>
    <message>
        <source>memory {size}</source>
        <translation>メモリ {size}</translation>
    </message>
    <message>
        <source>download {size}</source>
        <translation>ダウンロード {size}</translation>
    </message>
    <message>
        <source>disk {peak} while it is converted here, then {size}</source>
        <translation>ディスク 変換中 {peak}、変換後 {size}</translation>
    </message>
    <message>
        <source>disk {size}</source>
        <translation>ディスク {size}</translation>
    </message>
    <message>
        <source>The makers' own files. Sign in at {page} (an account is free), accept the terms there, and make an access token of type Read.</source>
        <translation>開発元のファイルです。{page} にサインインして（アカウントは無料です）利用規約に同意し、種類が「Read」のアクセストークンを作ってください。</translation>
    </message>
    <message>
        <source>A copy converted by a third party. Using it means accepting the makers' terms: read them by way of {page}. A token is needed only if the download is refused.</source>
        <translation>第三者が変換したファイルです。使うには開発元の利用規約への同意が必要です。{page} から規約をお読みください。トークンは、ダウンロードを拒否されたときだけ必要です。</translation>
    </message>
    <message>
        <source>The catalogue has no model called {name}. It has: {names}</source>
        <translation>{name} というモデルは一覧にありません。一覧にあるのは次のモデルです: {names}</translation>
    </message>
    <message>
        <source>{name} is not installed. Install it first.</source>
        <translation>{name} はインストールされていません。先にインストールしてください。</translation>
    </message>
    <message>
        <source>No model called {name} is installed.</source>
        <translation>{name} というモデルはインストールされていません。</translation>
    </message>
    <message>
        <source>{path} is not a model folder: it has no config.json.</source>
        <translation>{path} には config.json がなく、モデルのフォルダーではありません。</translation>
    </message>
    <message>
        <source>The model's chat template does not work ({cause}). Choose another model.</source>
        <translation>このモデルのチャットテンプレートを使えません（{cause}）。別のモデルを選んでください。</translation>
    </message>
    <message>
        <source>{name} is not a type that Fumikura writes. Choose one of: {types}</source>
        <translation>{name} という種類には変換できません。次から選んでください: {types}</translation>
    </message>
    <message>
        <source>Converting {name} failed: {cause} Memory may have run out, or its files may be damaged.</source>
        <translation>{name} の変換に失敗しました。{cause} メモリが足りないか、ファイルが壊れている可能性があります。</translation>
    </message>
    <message>
        <source>{path} would be overwritten. Choose another name for the output.</source>
        <translation>{path} を上書きしてしまいます。出力には別の名前を指定してください。</translation>
    </message>
    <message>
        <source>Another Fumikura is installing {name}. Wait until it has finished.</source>
        <translation>別の Fumikura が {name} をインストールしています。終わるまでお待ちください。</translation>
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
        <source>The file is empty.</source>
        <translation>ファイルが空です。</translation>
    </message>
    <message>
        <source>The file holds no text.</source>
        <translation>ファイルに文字がありません。</translation>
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
        <source>The file needs a password. Enter it to have the file read.</source>
        <translation>パスワードで保護されています。パスワードを入力すると読み込めます。</translation>
    </message>
    <message>
        <source>The password that was entered does not open this file. Enter its own password.</source>
        <translation>入力されたパスワードでは開けませんでした。このファイルのパスワードを入力してください。</translation>
    </message>
    <message>
        <source>The file is protected in a way that Fumikura cannot open, such as rights management. Save an unprotected copy.</source>
        <translation>権限管理など、Fumikura では開けない方式で保護されています。保護を外したコピーを保存してください。</translation>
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
        <source>The file is over the limit of {limit}. Split it into smaller files.</source>
        <translation>ファイルが上限（{limit}）を超えています。小さなファイルに分けてください。</translation>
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
        <source>The reader crashed on this file. Open it and save it again.</source>
        <translation>このファイルの読み込み中に異常終了しました。開いて保存し直してください。</translation>
    </message>
    <message>
        <source>Permission was denied. Ask whoever manages the folder.</source>
        <translation>開く権限がありません。フォルダーの管理者に確認してください。</translation>
    </message>
    <message>
        <source>Another program has it locked, or is saving it. It is tried again later.</source>
        <translation>ほかのプログラムが使用中か、保存の途中です。あとで自動的に読み直します。</translation>
    </message>
    <message>
        <source>It is only in the cloud, and is not downloaded. To have it read, keep it on this computer.</source>
        <translation>クラウド上にだけあるファイルはダウンロードしません。読み込むには、このパソコンに保存してください。</translation>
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
        <source>Only its name matches; the file could not be read</source>
        <translation>ファイル名だけが一致（内容は読めていません）</translation>
    </message>
    <message>
        <source>The question is empty. Type what you want to know.</source>
        <translation>質問が空です。知りたいことを入力してください。</translation>
    </message>
    <message>
        <source>The question is over the limit of {limit:,} characters. Shorten it.</source>
        <translation>質問が上限（{limit:,} 文字）を超えています。短くしてください。</translation>
    </message>
    <message>
        <source>A newer version, {name}, says otherwise or no longer says this.</source>
        <translation>新しい版「{name}」では内容が異なるか、記載がありません。</translation>
    </message>
    <message>
        <source>Also in: {names}</source>
        <translation>同じ内容のファイル: {names}</translation>
    </message>
    <message>
        <source>An older version, {name}, differs: {text}</source>
        <translation>古い版「{name}」では内容が異なります: {text}</translation>
    </message>
    <message>
        <source>No file of the library is within the chosen folders, types and dates. Widen the search.</source>
        <translation>指定された場所・種類・期間に当てはまるファイルがありません。対象を広げてください。</translation>
    </message>
    <message>
        <source>Which document? Give its name, as in 「就業規則を要約して」, or narrow the search to one file.</source>
        <translation>どの文書を要約しますか？「就業規則を要約して」のように名前を書くか、対象を 1 つのファイルに絞ってください。</translation>
    </message>
    <message>
        <source>{name} has been changed or removed since this was found. Ask again.</source>
        <translation>{name} は、この検索のあとで変更または削除されました。もう一度質問してください。</translation>
    </message>
    <message>
        <source>The file cannot be found now. This is its text as it was last read.</source>
        <translation>ファイルが見つかりません。最後に読み込んだときの内容を表示しています。</translation>
    </message>
    <message>
        <source>The file has changed since it was read. Update the library to see its present text.</source>
        <translation>読み込んだあとでファイルが変更されています。今の内容を見るには、ライブラリを更新してください。</translation>
    </message>
</context>
</TS>
