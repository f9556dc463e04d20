"""Download an encoder that ships, and make its ONNX copy, so that users never wait for that.

Runs on the private Python: prepare_model.py NAME LICENCE_FILE
"""

import sys
from pathlib import Path

from fumikura import FumikuraError, Models, Monitor
from fumikura.models.encoders.onnx_copy import onnx_copy
from fumikura.models.installed import installed_model
from fumikura.models.installing.licensing import licence_text
from fumikura.models.installing.search_models import prepare


def main(name: str, licence_file: Path) -> None:
    monitor = Monitor(on_notice=print)
    Models().install(name, monitor=monitor)
    if not ((model := installed_model(name)) and onnx_copy(model, monitor.cancel)):
        sys.exit(f"{name} has no usable ONNX copy.")
    prepare(model, monitor)
    licence_file.write_text(licence_text(model), encoding="utf-8")


if __name__ == "__main__":
    try:
        main(sys.argv[1], Path(sys.argv[2]))
    except FumikuraError as error:
        sys.exit(f"{error}\n--embedder and --reranker choose other models.")
