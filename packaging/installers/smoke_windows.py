"""Install, use, upgrade and uninstall the Windows installer: under Wine, or on a Windows that can be thrown away."""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import wine
from smoke_steps import (
    POLICY,
    SCRIPTS,
    USER,
    fingerprint,
    photograph,
    require,
    smoke_options,
    virtual_screen,
    write_bundle,
)
from steps import CACHE, emptied, remove, say
from targets import HOST, WINDOWS

_UNINSTALL_KEY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\Fumikura"
_SHORTCUT = "Microsoft/Windows/Start Menu/Programs/Fumikura.lnk"
EXIT_FAILED, EXIT_IN_USE, EXIT_NO_MODELS = 2, 3, 4


class Computer:
    def __init__(self, stick: Path) -> None:
        self.stick = stick
        if HOST is WINDOWS:
            self.drive, self.home = Path(os.environ["SYSTEMDRIVE"] + "/"), Path.home()
        else:
            self.drive = wine.fresh_windows()
            self.home = self.drive / "users" / USER
        self.data, self.shared = self.home / "AppData/Local/Fumikura", self.drive / "ProgramData/Fumikura"
        require(not self.data.exists() and not self.shared.exists(), "there is no Fumikura here to spoil")

    def line(self, *words: str | Path) -> list[str]:
        if HOST is WINDOWS:
            return list(map(str, words))
        return ["wine", *(wine.windows_path(word) if isinstance(word, Path) else word for word in words)]

    def output(self, *words: str | Path) -> str:
        done = subprocess.run(self.line(*words), stdin=subprocess.DEVNULL, capture_output=True, check=False)
        return (done.stdout + done.stderr).decode("utf-8", "replace")

    def install(self, installer: Path, *options: str) -> int:
        say(f"Installing {installer.name} {' '.join(options)}")
        remove(copy := self.stick / "setup.exe")
        shutil.copyfile(installer, copy)
        return subprocess.call(self.line(copy, "/S", *options))

    def uninstall(self, program: Path, *options: str) -> None:
        """It starts a copy of itself and returns, so its end is waited for."""
        subprocess.run(self.line(program / "uninstall.exe", "/S", *options), check=True)
        deadline = time.monotonic() + 600
        while (program.exists() or (options and self.data.exists())) and time.monotonic() < deadline:
            time.sleep(2)
        time.sleep(5)
        require(not program.exists(), "uninstalling leaves nothing of the program")

    def script(self, program: Path, name: str, *arguments: str | Path) -> list[str]:
        return self.line(program / "bin/fumikura.exe", "-I", "-X", "utf8", SCRIPTS / name, *arguments)

    def main_job(self, program: Path, stage: str) -> None:
        line = self.script(program, "main_job.py", stage, self.home / USER, program / "bin/fumikura.exe")
        # By way of a pipe: Wine cannot hand Python a terminal or a log file.
        with subprocess.Popen(line, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as job:
            for said in job.stdout or ():
                print(said.decode("utf-8", "replace").rstrip(), flush=True)
        require(job.returncode == 0, "the main job is done")


def for_one_user(computer: Computer, installer: Path, newer: Path) -> None:
    program, shortcut = computer.home / "AppData/Local/Programs/Fumikura", computer.home / "AppData/Roaming" / _SHORTCUT
    require(computer.install(installer, "/CurrentUser") == 0, "it installs silently, with the bundle beside it")
    require(shortcut.exists(), "it is in the Start menu")
    require(r"Fumikura\bin" in computer.output("reg", "query", r"HKCU\Environment"), "its command is on PATH")
    computer.main_job(program, "first")

    line = computer.script(program, "window_on_windows.py", program / "Fumikura.exe")
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as window:
        said = window.stdout.readline() if window.stdout else b""
        require(said.strip() == b"open", f"the window opens ({said.strip()!r})")
        require(computer.install(newer, "/CurrentUser") == EXIT_IN_USE, "an upgrade waits for the window to close")
        photograph("window-on-windows")
        window.communicate(b"\n")
    require(window.returncode == 0, "the window closes")

    kept, stale = fingerprint(computer.data), program / "python/Lib/site-packages/stale.py"
    stale.touch()
    require(computer.install(newer) == 0 and not stale.exists(), "an upgrade finds the program and replaces it")
    require(fingerprint(computer.data) == kept, "it keeps libraries, history, settings and models")
    print(computer.output(program / "bin/fumikura.exe", "--version"))
    computer.main_job(program, "again")

    kept = fingerprint(computer.data)
    computer.uninstall(program)
    registry = computer.output("reg", "query", rf"HKCU\{_UNINSTALL_KEY}") + computer.output(
        "reg", "query", r"HKCU\Environment"
    )
    require(not shortcut.exists() and "Fumikura" not in registry, "nor of its shortcut and registry entries")
    require(fingerprint(computer.data) == kept, "it keeps the user's data")


def for_all_users(computer: Computer, installer: Path) -> None:
    program = computer.drive / "Program Files/Fumikura"
    theirs = emptied(computer.drive / "Theirs" / "python").parent
    require(computer.install(installer, r"/D=C:\Theirs") == EXIT_FAILED, "a folder that holds other things is refused")
    remove(theirs)

    remove(computer.data / "models")
    (computer.stick / "fumikura.toml").write_text(POLICY, encoding="utf-16")
    part = next(computer.stick.glob("*/*.fumikura-part"))
    part.rename(aside := computer.stick / "aside")
    require(computer.install(installer, "/AllUsers") == EXIT_NO_MODELS, "a missing part is told by the exit code")
    require(part.name in (program / "setup-error.txt").read_text(encoding="utf-16"), "and is named")
    aside.rename(part)
    require(computer.install(installer, "/AllUsers") == 0, "it installs for all users")
    require((computer.shared.parent / _SHORTCUT).exists(), "it is in everyone's Start menu")
    listed = computer.output(program / "bin/fumikura.exe", "models", "list", "--json")
    require(listed.count('"shared": true') == 3, "the bundle's model and the encoders are everyone's")
    require(
        "fumikura.toml" in computer.output(program / "bin/fumikura.exe", "doctor"), "the administrator's file applies"
    )
    computer.uninstall(program, "/Purge")
    require(not computer.data.exists() and not (computer.shared / "models").exists(), "/Purge deletes the data")
    require(any((computer.home / USER).rglob("*.docx")), "but never a document")


def main() -> None:
    options = smoke_options(__doc__, "installer")
    stick = emptied(CACHE / "USB メモリ")
    write_bundle(options.gguf, stick)
    with ExitStack() as held:
        if HOST is not WINDOWS:
            held.enter_context(virtual_screen())
        computer = Computer(stick)
        if HOST is not WINDOWS:
            held.callback(wine.stop)
        for_one_user(computer, options.installer, options.newer or options.installer)
        for_all_users(computer, options.newer or options.installer)
    remove(stick)


if __name__ == "__main__":
    main()
