"""Build one system's installers into dist/. docs/release.md lists what that needs."""

import argparse
import sys
import tomllib
from pathlib import Path

import for_linux
import for_macos
import for_windows
from program import assemble, describe_sizes
from steps import ROOT, say, sha256_of
from targets import HOST, LINUX, MACOS, PYTHON, TARGETS, WINDOWS

_WRAPPERS = {WINDOWS: for_windows.wrap, LINUX: for_linux.wrap, MACOS: for_macos.wrap}


def main() -> None:
    catalogue = tomllib.loads((ROOT / "resources" / "models.toml").read_text(encoding="utf-8"))["model"]
    embedders, rerankers = ([m["name"] for m in catalogue if m["role"] == role] for role in ("embedding", "reranking"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=TARGETS)
    parser.add_argument("--embedder", choices=embedders, default=embedders[0], help="the embedding model that ships")
    parser.add_argument("--reranker", choices=rerankers, default=rerankers[0], help="the reranking model that ships")
    parser.add_argument("--quick", action="store_true", help="compress less, for trying a change")
    parser.add_argument("--output", type=Path, default=ROOT / "dist", metavar="FOLDER")
    options = parser.parse_args()
    target = TARGETS[options.system]
    if not sys.version.startswith(f"{PYTHON}."):
        parser.error(f"run this with Python {PYTHON}, whose bytecode ships")
    if target is not HOST and (HOST, target) != (LINUX, WINDOWS):
        parser.error(f"the installer for {target.name} cannot be built on {HOST.name}")

    program = assemble(target, [options.embedder, options.reranker])
    options.output.mkdir(parents=True, exist_ok=True)
    say("Packing")
    for installer in _WRAPPERS[target](program, options.output.resolve(), options.quick):
        checksum = f"{sha256_of(installer)}  {installer.name}\n"
        installer.with_name(f"{installer.name}.sha256").write_text(checksum, encoding="ascii", newline="\n")
        print(f"{installer}: {installer.stat().st_size / 1e6:.0f} MB")
    print(describe_sizes(program, target))


if __name__ == "__main__":
    main()
