"""The `frozen` that the engine's hundreds of classes are made with."""

from functools import partial
from typing import TYPE_CHECKING, Any

import attrs


def _described(self: Any) -> str:
    shown = (field.name for field in attrs.fields(type(self)) if field.repr)
    values = ", ".join(f"{name}={getattr(self, name)!r}" for name in shown)
    return f"{type(self).__name__}({values})"


if TYPE_CHECKING:
    # mypy understands a class's fields only under the decorator in attrs.
    from attrs import frozen as frozen
else:

    def frozen(kind=None, /, **options):
        """Like `attrs.frozen`, with one `__repr__` for all.

        Compiling one for each is a third of the cost of a class, which is paid at every start.
        """
        if kind is None:
            return partial(frozen, **options)
        kind.__repr__ = _described
        return attrs.frozen(kind, repr=False, **options)
