<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ja_JP" sourcelanguage="en">
<context>
    <name>fumikura</name>
    <message>
        <source>The administrator's file {path} has a fault: {fault} The network is not used until it is mended.</source>
        <translation>管理者の設定ファイル {path} に誤りがあります。{fault}修正されるまでネットワークは使いません。</translation>
    </message>
    <message>
        <source>{path} is not read. Take .txt off its name.</source>
        <translation>{path} は読み込まれません。ファイル名の末尾の .txt を取り除いてください。</translation>
    </message>
    <message>
        <source>The administrator's settings in {path} apply.</source>
        <translation>管理者の設定（{path}）が適用されています。</translation>
    </message>
    <message>
        <source>{path}, which the administrator has set, cannot be reached.</source>
        <translation>管理者が指定した {path} にアクセスできません。</translation>
    </message>
    <message>
        <source>it cannot be read ({cause}).</source>
        <translation>ファイルを読み込めません（{cause}）。</translation>
    </message>
    <message>
        <source>it is not TOML ({cause}). Put paths in single quotes.</source>
        <translation>TOML の書式になっていません（{cause}）。パスは一重引用符（'）で囲んでください。</translation>
    </message>
    <message>
        <source>there is no setting called {key}.</source>
        <translation>{key} という設定項目はありません。</translation>
    </message>
    <message>
        <source>allow_network must be true or false, without quotes.</source>
        <translation>allow_network には、引用符を付けずに true か false を書いてください。</translation>
    </message>
    <message>
        <source>{key} needs full paths in single quotes, with variables that are set.</source>
        <translation>{key} には、完全なパスを一重引用符（'）で囲んで書いてください。未設定の環境変数は使えません。</translation>
    </message>
    <message>
        <source>Put this folder beside the installer, or import it on the other computer.</source>
        <translation>このフォルダーをインストーラーと同じ場所に置くか、相手のパソコンで取り込んでください。</translation>
    </message>
    <message>
        <source>write models to a folder, for a computer with no network</source>
        <translation>ネットワークのないパソコン用に、モデルをフォルダーへ書き出す</translation>
    </message>
    <message>
        <source>the models to write (default: those in use)</source>
        <translation>書き出すモデル（省略すると使用中のモデル）</translation>
    </message>
    <message>
        <source>{path} was written by a newer Fumikura. Update this one first.</source>
        <translation>{path} は新しい版の Fumikura で作られています。先にこのパソコンの Fumikura を更新してください。</translation>
    </message>
    <message>
        <source>Missing: {names}.</source>
        <translation>見つからないファイル：{names}。</translation>
    </message>
    <message>
        <source>Damaged: {names}.</source>
        <translation>壊れているファイル：{names}。</translation>
    </message>
    <message>
        <source>The bundle {path} cannot be used. {faults} Copy those files again. Nothing was installed.</source>
        <translation>モデルセット {path} を取り込めません。{faults}これらのファイルをコピーし直してください。モデルは何もインストールされていません。</translation>
    </message>
    <message>
        <source>{path} is there already. Delete it, or choose another folder.</source>
        <translation>{path} がすでにあります。削除するか、別のフォルダーを選んでください。</translation>
    </message>
    <message>
        <source>{path} holds several bundles. Choose one of them.</source>
        <translation>{path} にはモデルセットが複数あります。どれか一つを選んでください。</translation>
    </message>
    <message>
        <source>{name} is already installed, and stays as it is.</source>
        <translation>{name} はインストール済みのため、そのままにします。</translation>
    </message>
    <message>
        <source>{cause} Install Fumikura again, or tell your administrator.</source>
        <translation>{cause}Fumikura をインストールし直すか、管理者に連絡してください。</translation>
    </message>
    <message>
        <source>This model was imported from a disk. Check that its licence lets you pass it on.</source>
        <translation>このモデルはディスクから取り込まれたものです。ライセンスで再配布が認められているか確認してください。</translation>
    </message>
    <message>
        <source>The models of a bundle keep their own names and types.</source>
        <translation>モデルセットを取り込むときは、名前や量子化の種類を指定できません。</translation>
    </message>
    <message>
        <source>There is no model to export. Install one first.</source>
        <translation>書き出すモデルがありません。先にモデルをインストールしてください。</translation>
    </message>
    <message>
        <source>There is no bundle of models in {path}.</source>
        <translation>{path} にモデルセットが見つかりません。</translation>
    </message>
    <message>
        <source>{name} came with Fumikura or from your administrator, and cannot be removed.</source>
        <translation>{name} は Fumikura に付属のモデルか、管理者が用意したモデルのため、削除できません。</translation>
    </message>
    <message>
        <source>{path} is in use but not installed. Import it first.</source>
        <translation>{path} は使用中ですが、インストールされていません。先に取り込んでください。</translation>
    </message>
</context>
</TS>
