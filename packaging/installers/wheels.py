"""The libraries from PyPI, each checked against its hash."""

import shutil
import subprocess
from pathlib import Path

from steps import cached, link_tree, made_from, pip, remove, run
from targets import HOST, LINUX, SOURCE_LOCK, WINDOWS, Target, pins

TORCH_CPU_INDEX = "https://download.pytorch.org/whl/cpu"


def libraries(target: Target) -> Path:
    """A site-packages folder, complete but for llama.cpp's compiled libraries."""

    def make(folder: Path) -> None:
        options: list[str | Path] = ["--target", folder, "--no-compile", "--only-binary", ":all:"]
        if target is LINUX:
            torch = next(pin for pin, *_ in pins(target.wheel_lock) if pin.startswith("torch=="))
            options += ["--find-links", fetch_cpu_torch(torch).parent]
        if target is WINDOWS and HOST is not WINDOWS:
            options += ["--platform", "win_amd64"]
        run(*pip("install", *options, "--require-hashes", "--requirement", target.wheel_lock))
        _add_source_package(source_of("llama_cpp_python"), "llama_cpp", folder)
        _add_source_package(source_of("unidic-lite"), "unidic_lite", folder)

    return cached(f"{target.name}-libraries", [target.wheel_lock, made_from(_sources())], make)


def fetch_cpu_torch(pin: str) -> Path:
    """PyPI's Linux build brings gigabytes of CUDA. A mirror that has the CPU build is tried before PyTorch's own."""

    def make(folder: Path) -> None:
        command = pip("download", "--dest", folder, pin)
        if subprocess.call(command, stderr=subprocess.DEVNULL):
            run(*command, "--index-url", TORCH_CPU_INDEX)

    return next(cached("cpu-torch", [pin], make).glob("*.whl"))


def source_of(project: str) -> Path:
    return next(_sources().glob(f"{project}-*"))


def _sources() -> Path:
    def make(folder: Path) -> None:
        run(*pip("download", "--dest", folder, "--require-hashes", "--requirement", SOURCE_LOCK))
        for packed in list(folder.glob("*.tar.gz")):
            shutil.unpack_archive(packed, folder)
            remove(packed)

    return cached("sources", [SOURCE_LOCK], make)


def _add_source_package(source: Path, package: str, site: Path) -> None:
    """Both are plain Python and data, which need no building."""
    link_tree(source / package, site / package)
    name, _, version = source.name.rpartition("-")
    about = site / f"{name.replace('-', '_')}-{version}.dist-info"
    about.mkdir()
    shutil.copyfile(source / "PKG-INFO", about / "METADATA")
    for licence in source.glob("LICENSE*"):
        shutil.copyfile(licence, about / licence.name)
