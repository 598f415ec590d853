"""In a browser NumPy's usual integer has 32 bits, so 13! silently overflows. A reader's code gets 64, as elsewhere.

NumPy has no setting for that. So the code is compiled to widen whatever a call or an operator gives.
"""

import ast
import sys
from collections.abc import Callable
from types import CodeType
from typing import Any

# These compute with the numbers of a plain list, before there is a result to widen.
_COMPUTE = {"convolve", "cumprod", "cumsum", "cumulative_prod", "cumulative_sum", "dot", "inner", "kron"}
_COMPUTE |= {"matrix_power", "nanprod", "nansum", "outer", "polyval", "prod", "sum", "vdot"}


def widen(names: dict[str, Any], code: str) -> None:
    """Get these names ready for some code, if that needs it. Code that asks for 32 bits by name is left alone."""
    if sys.maxsize < 2**32 and "numpy" in code and "int32" not in code:
        names.update(__widened__=_widened, __calling__=_calling)


def compiled(code: str | ast.Module, file: str, names: dict[str, Any]) -> CodeType:
    """For `exec` with these names."""
    tree = ast.parse(code, file) if isinstance(code, str) else code
    if "__widened__" in names:
        tree = ast.fix_missing_locations(_Widening().visit(tree))
    return compile(tree, file, "exec", dont_inherit=True)


class _Widening(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        node.func = _through("__calling__", node.func)
        return _through("__widened__", node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        return _through("__widened__", node)

    def visit_match_case(self, node: ast.match_case) -> ast.match_case:
        node.body = list(map(self.visit, node.body))  # A pattern must stay as it is written.
        return node


def _through(name: str, node: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), [node], []), node)


def _widened(value: Any) -> Any:
    if type(value) is tuple and any(_has_dtype(each, "int32") for each in value[:3]):  # as `np.unique` gives
        return tuple(map(_widened, value))
    return value.astype("int64") if _has_dtype(value, "int32") else value


def _has_dtype(value: Any, name: str) -> bool:
    return type(value).__module__ == "numpy" and getattr(value, "dtype", None) == name


def _calling(function: Any) -> Any:
    owner = getattr(function, "__self__", None)
    modules = (getattr(function, "__module__", ""), type(function).__module__, type(owner).__module__)
    is_numpys = not isinstance(function, type) and any(str(each).startswith("numpy") for each in modules)
    return _with_wide_arguments(function) if is_numpys else function


def _with_wide_arguments(function: Any) -> Callable[..., Any]:
    numpy = sys.modules["numpy"]
    is_a_ufunc = isinstance(getattr(function, "__self__", function), numpy.ufunc)
    computes = is_a_ufunc or getattr(function, "__name__", "") in _COMPUTE

    def call(*values: Any, **named: Any) -> Any:
        wide = [numpy.int64 if each is int else each for each in values]
        if computes and wide and isinstance(wide[0], list | tuple | range | int):
            wide[0] = _widened(numpy.asarray(wide[0]))
        try:
            return function(*wide, **{name: numpy.int64 if each is int else each for name, each in named.items()})
        except TypeError as error:
            if "Cannot cast" not in str(error):
                raise
        # Counts and places, as in `np.bincount`, must have 32 bits.
        return function(*map(_narrowed, values), **{name: _narrowed(each) for name, each in named.items()})

    return call


def _narrowed(value: Any) -> Any:
    fits = _has_dtype(value, "int64") and (abs(value) < 2**31).all()
    return value.astype("int32") if fits else value
