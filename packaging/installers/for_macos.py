"""The macOS installer: Fumikura.app in a disk image, for Apple silicon. It has not yet been run."""

import os
import plistlib
import shutil
from pathlib import Path

from program import VERSION, add_shell_launcher, icons
from steps import CACHE, HERE, emptied, files_under, remove, run
from targets import OLDEST_MACOS

_MACH_O = (b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


def wrap(program: Path, output: Path, quick: bool) -> list[Path]:
    add_shell_launcher(program)
    volume = emptied(CACHE / "macos-volume")
    contents = volume / "Fumikura.app" / "Contents"
    # A copy, as signing writes into the files.
    shutil.copytree(program, contents / "Resources", symlinks=True)
    shutil.copyfile(icons() / "fumikura.icns", contents / "Resources" / "fumikura.icns")
    (contents / "MacOS").mkdir()
    run("cc", f"-mmacosx-version-min={OLDEST_MACOS}", "-o", contents / "MacOS" / "Fumikura", HERE / "unix" / "app.c")
    (contents / "Info.plist").write_bytes(plistlib.dumps(_description()))
    _sign(contents.parent)
    (volume / "Applications").symlink_to("/Applications")

    image = output / f"Fumikura-{VERSION}-arm64.dmg"
    kind = "ULFO" if quick else "ULMO"
    run("hdiutil", "create", "-ov", "-volname", "Fumikura", "-srcfolder", volume, "-format", kind, image)
    remove(volume)
    if profile := os.environ.get("FUMIKURA_NOTARY_PROFILE"):
        run("xcrun", "notarytool", "submit", image, "--keychain-profile", profile, "--wait")
        run("xcrun", "stapler", "staple", image)
    return [image]


def _description() -> dict[str, object]:
    return {
        "CFBundleName": "Fumikura",
        "CFBundleIdentifier": "app.fumikura.Fumikura",
        "CFBundleExecutable": "Fumikura",
        "CFBundleIconFile": "fumikura.icns",
        "CFBundlePackageType": "APPL",
        "CFBundleVersion": VERSION,
        "CFBundleShortVersionString": VERSION,
        "CFBundleLocalizations": ["ja", "en"],
        "LSMinimumSystemVersion": OLDEST_MACOS,
        "NSHighResolutionCapable": True,
    }


def _sign(app: Path) -> None:
    """Apple silicon runs no code without a signature, so with no identity it is signed ad hoc. Inner files go first."""
    identity = os.environ.get("FUMIKURA_SIGN_IDENTITY")
    options: list[str | Path] = ["--force", "--sign", identity or "-"]
    if identity:
        options += ["--timestamp", "--options", "runtime", "--entitlements", HERE / "unix" / "entitlements.plist"]
    run("codesign", *options, *filter(_is_code, files_under(app / "Contents" / "Resources")))
    run("codesign", *options, app)


def _is_code(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) in _MACH_O
