"""Every program that is one small slip away from a given one."""

import ast
from itertools import chain

ALIKE = [
    (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq),
    (ast.In, ast.NotIn),
    (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod),
    (ast.And, ast.Or),
    ("rank", "suit", "colour", "order"),
    ("sum", "min", "max", "any", "all", "len"),
    ("set", "list", "sorted"),
    ("Q♠", "Q♥", "Q♣", "K♠", "K♥", "J♠"),
    ("akulina", "vedma", "fofany", "koldun", "koshka"),
    ("colour", "rank"),
    ("draw", "offer", "longest"),
    ("play 7♦", "play 6♥", "play 9♠"),
    ("six", "queen"),
]
PARTS = ["[1:]", "[:-1]", "[::2]", "[::-1]", *(f"[:{length}]" for length in (1, 2, 3, 4, 8, 12))]


def others(one):
    return [other for group in ALIKE if one in group for other in group if other != one]


def expression(source):
    return ast.parse(source, mode="eval").body


def changed(node, **fields):
    return type(node)(**{**dict(ast.iter_fields(node)), **fields})


def slips(node, variables):
    """What might stand in a node's place."""
    match node:
        case ast.Constant(bool() as truth):
            yield ast.Constant(not truth)
        case ast.Constant(int() | float() as number):
            yield from (ast.Constant(near) for near in (number + 1, number - 1, number * 0.98, number + 4))
        case ast.Constant(str() as text):
            yield from map(ast.Constant, others(text))
        case ast.Name(name, ast.Load()) if name in variables:
            yield from (expression(other) for other in variables - {name})
            yield from (expression(name + end) for end in (*PARTS, " + 1", " - 1", " % 7", " % 36"))
            yield from (expression(f"{limit}({name}, {at})") for limit in ("min", "max") for at in (2, 3, 4, 5))
        case ast.Name(name, ast.Load()):
            yield from map(expression, others(name))
        case ast.Attribute(_, name):
            yield from (changed(node, attr=other) for other in others(name))
            if name == "rank":
                source = ast.unparse(node)
                yield from map(expression, (f"min({source}, 13)", f"max({source}, 7)", f"str({source})[0]"))
        case ast.Compare(_, [operator]):
            yield from (changed(node, ops=[other()]) for other in others(type(operator)))
            yield from (ast.Constant(True), ast.Constant(False))
        case ast.BinOp(left, operator, right):
            yield from (changed(node, op=other()) for other in others(type(operator)))
            yield from (left, right, changed(node, left=right, right=left))
        case ast.BoolOp(operator):
            yield from (changed(node, op=other()) for other in others(type(operator)))
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.Call(_, arguments, keywords):
            yield from arguments
            yield from (changed(node, keywords=[each for each in keywords if each is not out]) for out in keywords)
        case ast.While(test, body):
            yield ast.If(test, body, [])
        case ast.If() | ast.Assign() | ast.AugAssign() | ast.Expr() | ast.Return():
            yield ast.Pass()


def variations(node, variables):
    if isinstance(node, list):
        for at, each in enumerate(node):
            yield from ([*node[:at], other, *node[at + 1 :]] for other in variations(each, variables))
    elif isinstance(node, ast.AST):
        yield from slips(node, variables)
        for name, part in ast.iter_fields(node):
            yield from (changed(node, **{name: other}) for other in variations(part, variables))


def mutants(source):
    """Their sources, in a fixed order."""
    tree = ast.parse(source)
    stored = (node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    variables = set(chain(stored, (node.arg for node in ast.walk(tree) if isinstance(node, ast.arg))))
    found = {ast.unparse(ast.fix_missing_locations(each)) for each in variations(tree, variables)}
    return sorted(found - {ast.unparse(tree)})


class Finite(ast.NodeTransformer):
    """Makes an endless loop an error."""

    def visit_For(self, node):
        self.generic_visit(node)
        values = ast.unparse(node.iter)
        node.iter = expression(f"(_each if _turn < 200 else 1 / 0 for _turn, _each in enumerate({values}))")
        return node

    def visit_While(self, node):
        self.generic_visit(node)
        turns = expression("range(200)")
        leave = ast.If(ast.UnaryOp(ast.Not(), node.test), [ast.Break()], [])
        give_up = ast.Raise(expression("TimeoutError"))
        return ast.For(ast.Name("_turn", ast.Store()), turns, [leave, *node.body], [give_up])


def compiled(source):
    return compile(ast.fix_missing_locations(Finite().visit(ast.parse(source))), "<mutant>", "exec")
