"""llama.cpp for other people's CPUs: one library for each kind, of which it loads the best that the CPU can run."""

import os
import re
import shutil
from pathlib import Path

from steps import CACHE, cached, output_of, remove, run
from targets import HOST, LINUX, MACOS, OLDEST_MACOS, SOURCE_LOCK, WINDOWS, Target, mingw

# SSE4.2, which numpy needs anyway; AVX2; AVX2 with VNNI; AVX-512; AVX-512 with VNNI, as in Zen 4 too.
X86_VARIANTS = ("sse42", "haswell", "alderlake", "skylakex", "icelake")
_MINGW_RUNTIME = ("libstdc++-6.dll", "libgcc_s_seh-1.dll", "libwinpthread-1.dll")
_COMMON = {
    "CMAKE_BUILD_TYPE": "Release",
    "BUILD_SHARED_LIBS": "ON",
    "CMAKE_PLATFORM_NO_VERSIONED_SONAME": "ON",
    "CMAKE_BUILD_WITH_INSTALL_RPATH": "ON",
    "GGML_NATIVE": "OFF",
    **{f"LLAMA_BUILD_{part}": "OFF" for part in ("COMMON", "TESTS", "TOOLS", "EXAMPLES", "SERVER", "APP")},
}
_CHOSEN_AT_START = {"GGML_BACKEND_DL": "ON", "GGML_CPU_ALL_VARIANTS": "ON"}


def llama_libraries(target: Target, bindings: Path) -> Path:
    """`bindings` is llama-cpp-python's source, which holds the llama.cpp that matches it."""
    options = [f"-D{name}={value}" for name, value in (_COMMON | _options(target)).items()]

    def make(folder: Path) -> None:
        work = CACHE / f"{target.name}-llama-objects"
        source = CACHE / "llama.cpp"
        shutil.copytree(bindings / "vendor" / "llama.cpp", source, dirs_exist_ok=True)
        _keep_our_variants(source / "ggml" / "src" / "CMakeLists.txt")
        run("cmake", "-G", "Ninja", "--log-level=ERROR", "-S", source, "-B", work, *options)
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count() or 1)
        run("cmake", "--build", work, "--parallel", jobs, "--target", "llama")
        built = [path for path in (work / "bin").iterdir() if path.suffix in (".dll", ".so", ".dylib")]
        for library in built + (_mingw_runtime() if target is WINDOWS else []):
            run(mingw("strip") if target is WINDOWS else "strip", "-x", "-o", folder / library.name, library)
        remove(work)

    return cached(f"{target.name}-llama", [SOURCE_LOCK, *options, *X86_VARIANTS], make)


def _keep_our_variants(recipe: Path) -> None:
    """It offers one variant or all fourteen, and no option for a few."""
    others = rf"^ *ggml_add_cpu_backend_variant\((?!({'|'.join(X86_VARIANTS)})\b).*$"
    recipe.write_text(re.sub(others, "", recipe.read_text(encoding="utf-8"), flags=re.MULTILINE), encoding="utf-8")


def _options(target: Target) -> dict[str, str]:
    if target is LINUX:
        # The private Python brings libgomp.
        return _CHOSEN_AT_START | {"CMAKE_INSTALL_RPATH": "$ORIGIN;$ORIGIN/../../../.."}
    if target is MACOS:  # Every Apple CPU has what the M1 has.
        return {
            "CMAKE_INSTALL_RPATH": "@loader_path",
            "CMAKE_OSX_DEPLOYMENT_TARGET": OLDEST_MACOS,
            "GGML_CPU_ARM_ARCH": "armv8.4-a+dotprod+fp16",
            "GGML_METAL": "OFF",
            "GGML_OPENMP": "OFF",
        }
    # GCC does not align the stack for AVX on Windows.
    flags = "-Wa,-muse-unaligned-vector-move"
    options = _CHOSEN_AT_START | {"GGML_OPENMP": "OFF"}
    if HOST is not WINDOWS:
        options |= {"CMAKE_SYSTEM_NAME": "Windows", "CMAKE_SYSTEM_PROCESSOR": "AMD64"}
        # Debian 12's headers lack these names; the process's have the same layout and values.
        names = ("STATE", "CURRENT_VERSION", "EXECUTION_SPEED")
        flags += "".join(f" -DTHREAD_POWER_THROTTLING_{name}=PROCESS_POWER_THROTTLING_{name}" for name in names)
    compilers = {"CMAKE_C_COMPILER": mingw("gcc"), "CMAKE_CXX_COMPILER": mingw("g++")}
    return options | compilers | {"CMAKE_C_FLAGS": flags, "CMAKE_CXX_FLAGS": flags}


def _mingw_runtime() -> list[Path]:
    if HOST is WINDOWS:
        return [Path(shutil.which("g++") or "").with_name(name) for name in _MINGW_RUNTIME]
    return [Path(output_of(mingw("g++"), f"-print-file-name={name}")) for name in _MINGW_RUNTIME]
