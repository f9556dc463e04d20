"""onnxruntime, which both OCR and the embedder use, with its telemetry off."""

import os
from typing import Any


def load_onnxruntime() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Read when it is imported.
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    return onnxruntime
