"""A numba number that holds eight doubles, so that scalar code works on eight series at once.

A recursive filter cannot be vectorised along time, and the compiler does not vectorise a loop over
series that holds a whole optimiser. LLVM maps this type to the registers that the processor has.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.imputils import impl_ret_borrowed, lower_cast
from numba.extending import models, overload, register_model
from numba.np.arrayobj import populate_array

# Callers leave out an intrinsic's first argument, which its declared type does not say.
intrinsic: Any = extending.intrinsic

WIDTH = 8
VECTOR = ir.VectorType(ir.DoubleType(), WIDTH)


class Lanes(types.Type):
    """The numba type of a vector of eight doubles, with one lane for each series."""

    def __init__(self) -> None:
        super().__init__("Lanes")

    def can_convert_from(self, context: Any, other: types.Type) -> Any:
        """Return how numba converts `other` to a double, which then fills every lane."""
        return context.can_convert(other, types.float64)

    def unify(self, context: Any, other: types.Type) -> types.Type | None:
        """Return this type for a variable that holds both lanes and a float, and else None."""
        return self if isinstance(other, types.Float) else None


LANES = Lanes()
register_model(Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, VECTOR))


@lower_cast(types.Number, Lanes)
def _broadcast(context: Any, builder: Any, source: Any, _: Any, value: Any) -> Any:
    vector, value = VECTOR(None), context.cast(builder, value, source, types.float64)
    for lane in range(WIDTH):
        vector = builder.insert_element(vector, value, cgutils.int32_t(lane))
    return vector


def lanes(shape: tuple[int, ...]) -> np.ndarray:
    """Return zeros of shape (*shape, WIDTH), placed so that no vector straddles two cache lines."""
    padded = np.zeros((np.prod(shape) + 1) * WIDTH)
    start = -padded.ctypes.data // 8 % WIDTH
    return padded[start : start - WIDTH].reshape(*shape, WIDTH)


@intrinsic
def as_lanes(_: Any, array: Any) -> Any:
    """Return a view of a contiguous float64 array, (..., WIDTH), without its last axis."""
    kind = types.Array(LANES, array.ndim - 1, "C", aligned=False)

    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        source = context.make_array(array)(context, builder, arguments[0])
        view = populate_array(
            context.make_array(kind)(context, builder),
            data=builder.bitcast(source.data, VECTOR.as_pointer()),
            shape=cgutils.unpack_tuple(builder, source.shape)[:-1],
            strides=cgutils.unpack_tuple(builder, source.strides)[:-1],
            itemsize=8 * WIDTH,
            meminfo=source.meminfo,
        )
        return impl_ret_borrowed(context, builder, kind, view._getvalue())

    return kind(array), emit


@intrinsic
def if_less(_: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    """Return `then if a < b else otherwise`, in each lane."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.select(builder.fcmp_ordered("<", *values[:2]), *values[2:])

    return LANES(LANES, LANES, LANES, LANES), emit


def _define(operation: Callable[..., Any], instruction: str) -> None:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return getattr(builder, instruction)(*values, flags=["contract"])

    apply = intrinsic(lambda _, a, b: (LANES(LANES, LANES), emit))
    overload(operation)(lambda a, b: (lambda a, b: apply(a, b)) if LANES in (a, b) else None)


for _name, _instruction in {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}.items():
    _define(getattr(operator, _name), _instruction)
    _define(getattr(operator, f"i{_name}"), _instruction)
