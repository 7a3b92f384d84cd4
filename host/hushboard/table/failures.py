"""Telling of a fault in the code without telling a secret."""

import sys
import traceback


def complain(what: str, error: BaseException) -> None:
    """Where it failed, and the error's type. Its message is left out: `KeyError: K17` names a square."""
    where = "".join(traceback.format_tb(error.__traceback__))
    print(f"{what} failed:\n{where}{type(error).__name__}", file=sys.stderr)
