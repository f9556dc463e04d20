"""Each system's icon file, from the SVG. Runs on the private Python: draw_icons.py SVG FOLDER"""

import sys
from pathlib import Path

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

_PIXELS = 1024


def main(svg: str, folder: Path) -> None:
    canvas = QImage(_PIXELS, _PIXELS, QImage.Format.Format_RGBA8888)
    canvas.fill(Qt.GlobalColor.transparent)
    with QPainter(canvas) as painter:
        QSvgRenderer(svg).render(painter)
    icon = Image.frombytes("RGBA", (_PIXELS, _PIXELS), bytes(canvas.constBits()))
    icon.save(folder / "fumikura.ico")
    icon.save(folder / "fumikura.icns")
    panel = Image.new("RGBA", (164, 314), "white")  # Beside the first and last pages of the Windows installer.
    panel.alpha_composite(icon.resize((112, 112)), (26, 40))
    panel.convert("RGB").save(folder / "panel.bmp")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
