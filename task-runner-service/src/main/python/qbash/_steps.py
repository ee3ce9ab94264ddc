"""Named steps."""

import contextlib
import dataclasses
from collections.abc import Iterator

from qbash import _runtime


@dataclasses.dataclass
class Step:
    result: object = None
    """Set this to have it kept with the step."""


@contextlib.contextmanager
def step(name: str, /, **inputs: object) -> Iterator[Step]:
    """Record a block as a step of the run, with the SDK calls in it as its parts. Keywords are kept as its inputs."""
    runtime, record = _runtime.current(), Step()
    number = runtime.begin_step(str(name), inputs)
    outer = _runtime.enclosing_step.set(number)
    error = None
    try:
        yield record
    except BaseException as failure:
        if not (isinstance(failure, SystemExit) and failure.code in (None, 0)):
            error = f"{type(failure).__name__}: {failure}"
        raise
    finally:
        _runtime.enclosing_step.reset(outer)
        runtime.end_step(number, record.result, error)
