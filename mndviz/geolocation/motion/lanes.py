"""`Lanes`: a run of single-precision numbers that kernels treat as one, with +, -, * and /.

Planes are only a few vectors long. On loops so short, the set-up that the compiler adds when it vectorises them
costs several times the arithmetic. LLVM maps `Lanes` to whatever registers the processor has.

Only kernels can call these functions, and they leave out the `builder`. A plain number stands for itself in every
lane. Nothing here checks bounds.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.core.typeconv import Conversion
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, lower_cast, models, register_model

LANES = 16
type Lanes = Any
type Value = Any  # of LLVM

_FLOATS, _INTS = ir.VectorType(ir.FloatType(), LANES), ir.VectorType(ir.IntType(32), LANES)
_ZEROS = ir.Constant(_FLOATS, None)


class _LanesType(types.Type):
    def can_convert_from(self, _: Any, other: Any) -> Any:
        return Conversion.safe if isinstance(other, types.Number) else None


@register_model(_LanesType)
class _InRegisters(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _FLOATS)


_LANES, _ARRAY, _INDEX = _LanesType("lanes"), types.float32[::1], types.intp


@lower_cast(types.Number, _LanesType)
def _from_number(context: Any, builder: Any, kind: Any, _: Any, number: Value) -> Value:
    return _repeated(builder, context.cast(builder, number, kind, types.float32))


def _repeated(builder: Any, number: Value) -> Value:
    empty = ir.Constant(ir.VectorType(number.type, LANES), None)
    return builder.shuffle_vector(builder.insert_element(empty, number, _INTS.element(0)), empty, _INTS(None))


def _for_kernels(signature: Any, symbol: Any = None) -> Callable[[Callable[..., Value]], Any]:
    """Let kernels call a function that writes LLVM instructions, by its name or as the operator `symbol`."""

    def define(emit: Callable[..., Value]) -> Any:
        class Typing(AbstractTemplate):
            key = symbol or emit

            def generic(self, given: Any, _: Any) -> Any:
                return signature if symbol is None or _LANES in given else None

        @lower_builtin(symbol or emit, *signature.args)
        def lowered(context: Any, builder: Any, _: Any, values: Any) -> Value:
            starts = [
                context.make_array(kind)(context, builder, value).data if kind == _ARRAY else value
                for kind, value in zip(signature.args, values, strict=True)
            ]
            result = emit(builder, *starts)
            return context.get_dummy_value() if result is None else result

        infer_global(symbol or emit, types.Function(Typing))
        return emit

    return define


def _arithmetic(instruction: str, *symbols: Any) -> None:
    for symbol in symbols:
        _for_kernels(_LANES(_LANES, _LANES), symbol)(
            lambda builder, one, other: getattr(builder, instruction)(one, other, flags=["contract"])
        )


_arithmetic("fadd", operator.add, operator.iadd)
_arithmetic("fsub", operator.sub)
_arithmetic("fmul", operator.mul)
_arithmetic("fdiv", operator.truediv)


def _address(builder: Any, array: Value, at: Value) -> Value:
    return builder.bitcast(builder.gep(array, [at]), _FLOATS.as_pointer())


def _call(builder: Any, name: str, result: Any, *values: Value, fastmath: Any = ()) -> Value:
    function = get_or_insert_function(builder.module, ir.FunctionType(result, [v.type for v in values]), f"llvm.{name}")
    return builder.call(function, values, fastmath=fastmath)


@_for_kernels(_LANES(_LANES))
def spread(_: Any, number: Value) -> Value:
    """Return the number in every lane."""
    return number


@_for_kernels(_LANES(_ARRAY, _INDEX))
def get(builder: Any, array: Value, at: Value) -> Value:
    """Return `array[at:at + LANES]`."""
    return builder.load(_address(builder, array, at), align=4)


@_for_kernels(types.none(_ARRAY, _INDEX, _LANES))
def put(builder: Any, array: Value, at: Value, lanes: Value) -> None:
    """Set `array[at:at + LANES]`."""
    builder.store(lanes, _address(builder, array, at), align=4)


@_for_kernels(types.none(_ARRAY, _INDEX, _ARRAY, _INDEX, types.int32))
def copy_some(builder: Any, source: Value, at: Value, result: Value, to: Value, count: Value) -> None:
    """Copy min(`count`, LANES) numbers, and touch nothing beyond them."""
    is_wanted, alignment = builder.icmp_signed("<", _INTS(list(range(LANES))), _repeated(builder, count)), count.type(4)
    origin, target = _address(builder, source, at), _address(builder, result, to)
    lanes = _call(builder, f"masked.load.v{LANES}f32.p0", _FLOATS, origin, alignment, is_wanted, _ZEROS)
    _call(builder, f"masked.store.v{LANES}f32.p0", ir.VoidType(), lanes, target, alignment, is_wanted)


@_for_kernels(_LANES(_LANES, _LANES))
def above(builder: Any, lanes: Value, least: Value) -> Value:
    """Return the lanes, with 0 for those that do not exceed `least`."""
    return builder.select(builder.fcmp_ordered(">", lanes, least), lanes, _ZEROS)


@_for_kernels(_LANES(_LANES, _LANES, _LANES))
def where_near(builder: Any, distance: Value, limit: Value, lanes: Value) -> Value:
    """Return the `lanes` where |`distance`| < `limit`, and 0 elsewhere."""
    length = _call(builder, f"fabs.v{LANES}f32", _FLOATS, distance)
    return builder.select(builder.fcmp_ordered("<", length, limit), lanes, _ZEROS)


@_for_kernels(types.float32(_LANES))
def summed(builder: Any, lanes: Value) -> Value:
    """Return the sum of the lanes."""
    number = _FLOATS.element
    return _call(builder, f"vector.reduce.fadd.v{LANES}f32", number, number(0), lanes, fastmath=["reassoc"])
