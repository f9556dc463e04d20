"""Install, use and upgrade the macOS installer, in a home of its own. It has not yet been run."""

import os
import subprocess
import time
from pathlib import Path

from smoke_steps import SCRIPTS, USER, fingerprint, require, smoke_options, write_bundle
from steps import CACHE, emptied, output_of, remove, run

HOME = CACHE / "smoke-macos" / USER
APP = HOME / "Applications" / "Fumikura.app"
COMMAND = APP / "Contents/Resources/bin/fumikura"


def install(image: Path) -> None:
    volume = HOME.with_name("volume")
    run("hdiutil", "attach", "-nobrowse", "-readonly", "-mountpoint", volume, image)
    try:
        remove(APP)
        run("ditto", volume / APP.name, APP)
    finally:
        run("hdiutil", "detach", volume)


def main_job(stage: str) -> None:
    python = APP / "Contents/Resources/python/bin/python3.11"
    run(python, "-I", "-B", SCRIPTS / "main_job.py", stage, HOME, COMMAND)


def main() -> None:
    options = smoke_options(__doc__, "dmg")
    write_bundle(options.gguf, emptied(HOME) / "stick")
    os.environ["FUMIKURA_HOME"] = str(data := HOME / "data")
    install(options.dmg)
    run(COMMAND, "models", "import", HOME / "stick")
    main_job("first")
    with subprocess.Popen([APP / "Contents/MacOS/Fumikura"]) as window:
        try:
            time.sleep(30)
            require(window.poll() is None and output_of("lsappinfo", "find", f"pid={window.pid}"), "the window opens")
        finally:
            window.terminate()
    run("codesign", "--verify", "--strict", APP)  # Use has written nothing into it.
    kept = fingerprint(data)
    install(options.newer or options.dmg)
    require(fingerprint(data) == kept, "an upgrade keeps libraries, history, settings and models")
    main_job("again")
    remove(HOME)


if __name__ == "__main__":
    main()
