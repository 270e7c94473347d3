"""Float32 vectors that live in registers, for loops that the compiler cannot vectorise by itself.

Inside a kernel they take +, -, * and, as bit sets, &. The narrower operand, or a number, is repeated to the width of
the other. Widths are constant powers of two. Arrays are read as flat, contiguous float32, and bounds are not checked.
"""

import operator
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from whyodd._base.compiled import CPU, kernel

LANES = 16 if "+avx512f" in CPU else 8  # one register, or two on Arm
WORD = 64  # values whose flags fill an integer
LINE = 16  # values in a cache line
ROUNDER = 1.5 * 2**23  # a small float32 added to this becomes a whole number, held in the lowest bits


class Vector(numba.types.Type):
    def __init__(self, width: int) -> None:
        super().__init__(f"Vector({width})")
        self.width, self.llvm = width, ir.VectorType(ir.FloatType(), width)


register_model(Vector)(lambda manager, vector: models.PrimitiveModel(manager, vector, vector.llvm))

# Each operation is given its arguments' types, and returns its signature and what generates its code.
_operation: Any = intrinsic(prefer_literal=True)


@kernel
def aligned_zeros(size: int) -> np.ndarray:
    """Memory that starts on a cache line, so that no load straddles two."""
    memory = np.zeros(size + LINE, np.float32)
    start = -np.int64(memory.ctypes.data) // memory.itemsize % LINE
    return memory[start : start + size]


@_operation
def zeros(_typing: Any, width: Any) -> Any:
    vector = Vector(width.literal_value)
    return vector(width), lambda *_: vector.llvm(None)


@_operation
def load(_typing: Any, array: Any, start: Any, width: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _load(builder, _address(context, builder, signature, args), width.literal_value)

    return Vector(width.literal_value)(array, numba.intp, width), generate


@_operation
def as_tuple(_typing: Any, array: Any, count: Any) -> Any:
    """The first values of a contiguous array of any type, held in registers."""
    assert array.layout == "C"
    result = numba.types.UniTuple(array.dtype, count.literal_value)

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        data = context.make_array(array)(context, builder, args[0]).data
        values = [builder.load(builder.gep(data, [cgutils.int32_t(at)])) for at in range(result.count)]
        return context.make_tuple(builder, result, values)

    return result(array, count), generate


@_operation
def gather(_typing: Any, array: Any, start: Any, offsets: Any) -> Any:
    """LANES values from each of a tuple of offsets past the start, side by side."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        base = _address(context, builder, signature, args)
        parts = [
            _load(builder, builder.gep(base, [at]), LANES) for at in cgutils.unpack_tuple(builder, args[2])
        ]
        while len(parts) > 1:
            first, second, *parts = parts
            parts.append(_shuffle(builder, first, second, list(range(2 * first.type.count))))
        return parts[0]

    return Vector(offsets.count * LANES)(array, numba.intp, offsets), generate


@_operation
def store(_typing: Any, array: Any, start: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = builder.bitcast(_address(context, builder, signature, args), vector.llvm.as_pointer())
        builder.store(args[2], address, align=4)

    return numba.void(array, numba.intp, vector), generate


@_operation
def prefetch(_typing: Any, array: Any, start: Any) -> Any:
    """Begin to bring a line into the cache. Past the array's end it is harmless."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = builder.bitcast(_address(context, builder, signature, args), cgutils.voidptr_t)
        arguments = [address, *map(cgutils.int32_t, (1, 3, 1))]  # to be written, soon, as data
        kind = ir.FunctionType(ir.VoidType(), [argument.type for argument in arguments])
        builder.call(cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0"), arguments)

    return numba.void(array, numba.intp), generate


@_operation
def spread(_typing: Any, vector: Any) -> Any:
    """Each value LANES times in a row."""
    places = [place // LANES for place in range(vector.width * LANES)]

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return _shuffle(builder, args[0], args[0], places)

    return Vector(len(places))(vector), generate


@_operation
def below(_typing: Any, vector: Any, limit: Any) -> Any:
    """A bit per value, for up to WORD of them, that is set if the value is below the limit."""

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        flags = builder.fcmp_ordered("<", args[0], _repeat(builder, args[1], vector.width))
        return builder.zext(builder.bitcast(flags, ir.IntType(vector.width)), ir.IntType(WORD))

    return numba.int64(vector, numba.float32), generate


@_operation
def masked(_typing: Any, vector: Any, bits: Any) -> Any:
    """The values whose bit is set, and 0 for the others."""

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        flags = builder.trunc(args[1], ir.IntType(vector.width))
        flags = builder.bitcast(flags, ir.VectorType(ir.IntType(1), vector.width))
        return builder.select(flags, args[0], vector.llvm(None))

    return vector(vector, numba.int64), generate


@_operation
def bit_counts(_typing: Any, vector: Any) -> Any:
    """The number of set bits in each value."""

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        bits = _as_bits(builder, args[0])
        kind = ir.FunctionType(bits.type, [bits.type])
        count = cgutils.get_or_insert_function(builder.module, kind, f"llvm.ctpop.v{vector.width}i32")
        return builder.sitofp(builder.call(count, [bits]), vector.llvm)

    return vector(vector), generate


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Of array.flat[start], from an operation's first two arguments."""
    array = signature.args[0]
    assert (array.dtype, array.layout) == (numba.float32, "C")
    return builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])


def _load(builder: Any, address: Any, width: int) -> Any:
    return builder.load(builder.bitcast(address, Vector(width).llvm.as_pointer()), align=4)


def _shuffle(builder: Any, first: Any, second: Any, places: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.VectorType(cgutils.int32_t, len(places))(places))


def _repeat(builder: Any, value: Any, width: int) -> Any:
    if not isinstance(value.type, ir.VectorType):
        value = builder.insert_element(Vector(1).llvm(None), value, cgutils.int32_t(0))
    return _shuffle(builder, value, value, [place % value.type.count for place in range(width)])


def _elementwise(build: Callable[..., Any]) -> Any:
    def operation(_typing: Any, left: Any, right: Any) -> Any:
        kinds = [kind if isinstance(kind, Vector) else numba.float32 for kind in (left, right)]
        width = max(kind.width for kind in kinds if isinstance(kind, Vector))

        def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            return build(builder, *(_repeat(builder, value, width) for value in args))

        return Vector(width)(*kinds), generate

    return _operation(operation)


def _reduction(build: Callable[..., Any]) -> Any:
    def operation(_typing: Any, vector: Any) -> Any:
        def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            (values,) = args
            while half := values.type.count // 2:
                halves = (_shuffle(builder, values, values, [*range(at, at + half)]) for at in (0, half))
                values = build(builder, *halves)
            return builder.extract_element(values, cgutils.int32_t(0))

        return numba.float32(vector), generate

    return _operation(operation)


def _define(symbol: Callable[..., Any], build: Callable[..., Any]) -> None:
    apply = _elementwise(build)

    @overload(symbol, strict=False)
    def for_vectors(left: Any, right: Any) -> Any:
        return (lambda left, right: apply(left, right)) if Vector in (type(left), type(right)) else None


def _arithmetic(instruction: str) -> Callable[..., Any]:
    # An instruction with flags of its own is spared the kernel's, which would let sums be reordered.
    return lambda builder, *pair: getattr(builder, instruction)(*pair, flags=["contract"])


def _choice(sign: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.select(builder.fcmp_ordered(sign, a, b), a, b)


def _as_bits(builder: Any, values: Any) -> Any:
    return builder.bitcast(values, ir.VectorType(cgutils.int32_t, values.type.count))


def _common_bits(builder: Any, left: Any, right: Any) -> Any:
    return builder.bitcast(builder.and_(_as_bits(builder, left), _as_bits(builder, right)), left.type)


def _add_to_exponent(builder: Any, values: Any, powers: Any) -> Any:
    bits = _as_bits(builder, values)
    shifted = builder.shl(_as_bits(builder, powers), bits.type([23] * bits.type.count))
    return builder.bitcast(builder.add(bits, shifted), values.type)


_define(operator.add, _arithmetic("fadd"))
_define(operator.sub, _arithmetic("fsub"))
_define(operator.mul, _arithmetic("fmul"))
_define(operator.and_, _common_bits)
minimum, maximum = _elementwise(_choice("<")), _elementwise(_choice(">"))
least, greatest, total = _reduction(_choice("<")), _reduction(_choice(">")), _reduction(_arithmetic("fadd"))
times_power_of_two = _elementwise(_add_to_exponent)  # (values, ROUNDER + the whole power)
