"""The pieces of Python that some code uses, by the names under which the chapters teach them."""

import ast
import builtins

NODES = {
    "+ - * /": (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.USub),
    "=": ast.Assign,
    "import": (ast.Import, ast.ImportFrom),
    "queen.suit": ast.Attribute,
    "seed=5": ast.keyword,
    "== !=": (ast.Eq, ast.NotEq),
    "and or": (ast.And, ast.Or),
    "def return": (ast.FunctionDef, ast.Return),
    "if": ast.If,
    "[a, b]": ast.List,
    "in": ast.In,
    "for": ast.For,
    "+=": ast.AugAssign,
    "%": ast.Mod,
    "hand[0]": ast.Subscript,
    "not in": ast.NotIn,
    "< > <= >=": (ast.Lt, ast.Gt, ast.LtE, ast.GtE),
    "while": ast.While,
    "not": ast.Not,
    "//": ast.FloorDiv,
    "[… for …]": ast.ListComp,
    "**": ast.Pow,
    "{key: value}": ast.Dict,
    "hand[1:]": ast.Slice,
    "lambda": ast.Lambda,
}
# These say nothing that their parts do not.
PLAIN = (ast.Module, ast.Expr, ast.Name, ast.expr_context, ast.Call, ast.Constant, ast.Tuple, ast.comprehension)
PLAIN += (ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.Compare, ast.arguments, ast.arg, ast.alias)
PAIRED = {"min": "min max", "max": "min max", "any": "any all", "all": "any all"}
LIBRARY = {*dir(list), *dir(dict), *dir(set), "choice", "comb", "combinations", "Fraction"}


def constructs_in(code):
    """Whatever has no name here goes by its class in `ast`, which no chapter teaches."""
    found = set()
    for node in ast.walk(ast.parse(code)):
        named = {name for name, kinds in NODES.items() if isinstance(node, kinds)}
        found |= named or (set() if isinstance(node, PLAIN) else {type(node).__name__})
        found |= set(_finer(node))
    return found


def _finer(node):
    match node:
        case ast.Constant(value=bool()):
            yield "True False"
        case ast.Constant(value=None):
            yield "None"
        case ast.Constant(value=str()):
            yield '"text"'
        case ast.Tuple(ctx=ast.Store()):
            yield "for a, b"
        case ast.Tuple():
            yield "(a, b)"
        case ast.If(orelse=[_, *_]):
            yield "elif else"
        case ast.comprehension(ifs=[_, *_]):
            yield "[… for … if …]"
        case ast.keyword(arg="key"):
            yield "key="
        case ast.Call(ast.Name(name)) if name in dir(builtins) or name in LIBRARY:
            yield PAIRED.get(name, name)
        case ast.Call(ast.Attribute(attr=name)) if name in LIBRARY:
            yield name
        case ast.FunctionDef(name=name):
            inner = [each for line in node.body for each in ast.walk(line)]
            yield from ["decorator"] * len(node.decorator_list)
            yield from ("def in def" for each in inner if isinstance(each, ast.FunctionDef))
            yield from ("recursion" for each in inner if isinstance(each, ast.Name) and each.id == name)
