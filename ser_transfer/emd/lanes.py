"""A cubic at several samples at once.

Most pieces of an envelope are a few samples long, and no two alike. A compiler's vectorised loop
is no use on those, and a plain one ends in a mispredicted branch. This is portable LLVM, which
becomes whatever vector instructions the processor has.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

LANES = 16


@intrinsic
def store_cubic(
    _typing: Any, curve: Any, start: Any, u: Any, c0: Any, c1: Any, c2: Any, c3: Any
) -> Any:
    """Set curve[start + i] to c0 + c1 (u + i) + c2 (u + i)² + c3 (u + i)³, for i below LANES."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        vector = ir.VectorType(ir.DoubleType(), LANES)
        everywhere = ir.VectorType(ir.IntType(32), LANES)(None)

        def broadcast(scalar: Any) -> Any:
            first = builder.insert_element(vector(None), scalar, ir.IntType(32)(0))
            return builder.shuffle_vector(first, first, everywhere)

        array, index, offset, *coefficients = arguments
        times = builder.fadd(broadcast(offset), vector([float(lane) for lane in range(LANES)]))
        values = broadcast(coefficients.pop())
        for coefficient in reversed(coefficients):
            product = builder.fmul(values, times, flags=["contract"])
            values = builder.fadd(product, broadcast(coefficient), flags=["contract"])
        data = context.make_array(signature.args[0])(context, builder, array).data
        address = builder.bitcast(builder.gep(data, [index]), vector.as_pointer())
        builder.store(values, address, align=8)

    return types.void(types.float64[::1], types.intp, *[types.float64] * 5), generate
