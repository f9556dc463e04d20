"""Leaving out what Fumikura never loads. The smoke tests show that the rest is enough."""

import re
from collections.abc import Iterable
from pathlib import Path

from steps import files_under, remove, run
from targets import LINUX, WINDOWS, Target

_STANDARD_LIBRARY = """
test idlelib lib2to3 ensurepip venv tkinter turtledemo turtle.py curses pydoc_data config-3* site-packages
lib-dynload/readline* lib-dynload/_curses* lib-dynload/_tkinter* lib-dynload/_crypt* lib-dynload/nis*
lib-dynload/*test* lib-dynload/xx* **/__pycache__
"""
_UNIX_PYTHON = """
compiler_compat conda-meta include share lib/cmake lib/pkgconfig lib/*.a lib/python3.1 lib/libpython* lib/libitm*
lib/libatomic* lib/libquadmath* lib/libxcb-* lib/libgcc_s.so lib/libgcc_s_asneeded.so
"""
_WINDOWS_PYTHON = """
Library Scripts Tools bin conda-meta etc include libs share *.pdb vcamp140.dll vccorlib140.dll DLLs/*test* DLLs/xx*
DLLs/_tkinter.pyd
"""
_LIBRARIES = """
bin share *.pth *.whl **/*.lib **/*.a **/*.h **/*.hpp **/*.pxd **/*.pyx **/*.cmake **/__pycache__
numpy/**/tests scipy/**/tests sklearn/**/tests sympy/**/tests networkx/**/tests mpmath/tests shapely/tests
jsonschema/tests chromadb/test Cryptodome/SelfTest onnx/backend/test llama_cpp/server
torch/test torch/include torch/share torch/lib/*test* torch/lib/libaoti* torch/lib/libbackend_with_compiler*
cv2/data/*.xml cv2/opencv_videoio_ffmpeg* onnxruntime/capi/libonnxruntime.* onnxruntime/capi/onnxruntime.dll
*.dist-info/licenses *.dist-info/sboms *.dist-info/direct_url.json shiboken6/msvcp140* shiboken6/vc* shiboken6/concrt*
"""
# Qt goes by a list of what stays, as some of its other modules are only under the GPL.
_QT_KEPT = re.compile(
    r"""[^/]+\.py | support/.* | (lib)?pyside6\.abi3\..*
    | Qt(Core|Gui|Widgets|Svg|Network|PrintSupport)\.(abi3\.so|pyd)
    | (Qt/lib/(lib)?)?Qt6?(Core|Gui|Widgets|Svg|Network|PrintSupport|DBus|OpenGL|XcbQpa)\.(dll|so.*|framework/.*)
    | Qt/lib/(libicu|libQt6WaylandClient).*
    | (Qt/)?translations/qtbase_(ja|en)\.qm
    | (Qt/)?plugins/(iconengines|styles|printsupport|platformthemes|wayland-decoration-client)/.*
    | (Qt/)?plugins/\w+/(lib)?q(windows|cocoa|xcb|wayland-generic|offscreen|svg|ico|jpeg|gif)\.\w+
    | Qt/plugins/platforminputcontexts/lib(ibus|compose).* | Qt/plugins/wayland-shell-integration/libxdg-shell\.so""",
    re.VERBOSE,
)


def prune_python(python: Path, target: Target) -> None:
    _remove_matches(python / target.standard_library, _STANDARD_LIBRARY)
    if target is WINDOWS:
        for library in python.glob("Library/bin/*.dll"):
            library.replace(python / library.name)
        _remove_matches(python, _WINDOWS_PYTHON)
        # micromamba leaves a lib beside Lib. On Windows the two are one folder.
        _remove_all(path for path in python.iterdir() if path.name == "lib")
    else:
        _remove_matches(python, _UNIX_PYTHON)
        _remove_all(path for path in python.glob("bin/*") if path != python / target.interpreter)
    if target is LINUX:
        for binary in (python / target.interpreter, *python.glob("lib/python*/lib-dynload/*.so")):
            run("strip", "--strip-debug", "-o", stripped := binary.with_name("stripped"), binary)
            stripped.replace(binary)


def prune_libraries(site: Path) -> None:
    _remove_matches(site, _LIBRARIES)
    _remove_all(path for path in site.glob("torch/bin/*") if path.name != "torch_shm_manager")
    qt = site / "PySide6"
    _remove_all(path for path in files_under(qt) if not _QT_KEPT.fullmatch(path.relative_to(qt).as_posix()))
    for folder in sorted(site.rglob("*"), reverse=True):
        if folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()


def _remove_matches(folder: Path, patterns: str) -> None:
    for pattern in patterns.split():
        _remove_all(folder.glob(pattern))


def _remove_all(paths: Iterable[Path]) -> None:
    for path in list(paths):
        remove(path)
