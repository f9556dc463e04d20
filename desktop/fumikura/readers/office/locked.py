"""Office files that need a password to open."""

import io

import msoffcrypto
from msoffcrypto.exceptions import InvalidKeyError

from fumikura.readers.context import Context
from fumikura.readers.document import Document
from fumikura.readers.parsing import read_content
from fumikura.readers.problems import Problem, ReadError

# Office encrypts a file that is only protected against changes with one of these, and opens it without asking.
_BUILT_IN_PASSWORDS = ("VelvetSweatshop", "/01Hannes Ruescher/01")


def read(data: bytes, context: Context) -> Document:
    plain = unlock(data, context)
    if not plain.startswith(b"PK"):
        raise ReadError(Problem.DAMAGED)
    return read_content(plain, ".docx", context)


def unlock(data: bytes, context: Context) -> bytes:
    for password in (*context.passwords, *_BUILT_IN_PASSWORDS):
        context.on_step()
        plain = io.BytesIO()
        try:
            file = msoffcrypto.OfficeFile(io.BytesIO(data))
            file.load_key(password=password, **({"verify_password": True} if file.format == "ooxml" else {}))
            file.decrypt(plain)
        except InvalidKeyError:
            continue
        except Exception:  # A scheme that the library lacks, or damage: it raises many kinds for both.
            raise ReadError(Problem.PROTECTED) from None
        return plain.getvalue()
    raise context.locked()
