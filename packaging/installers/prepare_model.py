"""Download the embedder that ships, and use it once, so that users never wait for its export to ONNX.

Runs on the private Python: prepare_model.py NAME LICENCE_FILE
"""

import sys
from pathlib import Path

from fumikura import FumikuraError, Library, Models, Monitor, sample_folder
from fumikura.models.installed import model_in_use
from fumikura.models.installing.licensing import licence_text


def main(name: str, licence_file: Path) -> None:
    monitor = Monitor(on_notice=print)
    Models().install(name, monitor=monitor)
    Models().use(name)
    with Library() as library:
        embedded = library.index(sample_folder(), monitor=monitor).embedded
    model = model_in_use("embedding")
    if not (embedded and model and model.name == name):
        sys.exit(f"{name} made no vectors.")
    licence_file.write_text(licence_text(model), encoding="utf-8")


if __name__ == "__main__":
    try:
        main(sys.argv[1], Path(sys.argv[2]))
    except FumikuraError as error:
        sys.exit(f"{error}\n--embedder chooses another model.")
