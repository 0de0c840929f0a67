"""The text of a student's cell: what its code says, and how to show it safely."""

from __future__ import annotations

import ast
import re
import symtable

_TAG = re.compile(
    r"<(?=[A-Za-z/!?])(?!/?(?:b|i|u|p|br|em|strong|su[bp]|[ou]l|li|table|t[rdh]) ?/?>"
    r"""|img(?: +(?:src|alt|width|height)="[^"<>]*")+ */?>)"""
)


def syntax(code: str) -> ast.Module | None:
    try:
        compile(code, "cell", "exec")  # unlike parsing, this refuses a return outside a function
        return ast.parse(code)
    except (SyntaxError, ValueError, RecursionError):
        return None


def gist(text: str) -> object:
    """What a formatter leaves unchanged."""
    tree = syntax(text)
    return ast.dump(tree) if tree and tree.body else text.split()


def new_imports(code: str, given: str) -> list[str]:
    """The import statements of ``code`` that ``given`` lacks."""

    def statements(text: str) -> list[str]:
        trees = [tree] if (tree := syntax(text)) else map(syntax, text.splitlines())  # it may hold a %magic
        nodes = [node for tree in trees if tree for node in tree.body]
        return [ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]

    return [line for line in statements(code) if line not in statements(given)]


def bound_names(code: str, imported: bool = True) -> set[str]:
    """The global names to which a cell gives a value, with or without those that it imports."""
    if not syntax(code):
        code = re.sub(r"(?m)^(\s*)[%!].*", r"\1pass", code)  # IPython's magics and shell commands
    symbols = symtable.symtable(code, "cell", "exec").get_symbols() if syntax(code) else []
    return {each.get_name() for each in symbols if each.is_assigned() or (imported and each.is_imported())}


def inert(text: str) -> str:
    """Keep "FN<TP" and "<script>" as text in Formgrader and the feedback, neither of which cleans HTML.

    An unseen character breaks each tag but the plainest. In a formula a space does, since TeX ignores it.
    """
    return _TAG.sub("<\u2060", re.sub(r"\$[^$]+\$", lambda formula: _TAG.sub("< ", formula[0]), text))


def quoted(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
