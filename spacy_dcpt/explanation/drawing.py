"""A tree drawn for the terminal and as SVG. `marks` gives the role of some of its labels."""

from collections.abc import Iterator, Mapping

from wcwidth import wcswidth

from ..export.coloured import role_class
from ..export.page import as_text
from ..export.table import printable
from ..kernel.trees import Tree

# In pixels: the height of a level, the width of a narrow character, and the space between labels.
_LEVEL, _CELL, _GAP = 44, 8, 24


def tree_lines(tree: Tree, marks: Mapping[str, str]) -> Iterator[str]:
    label, children = tree.label, tree.children
    last = label
    if len(children) == 1 and not children[0].children:
        last = children[0].label
        label, children = f"{label} {last}", ()
    yield f"{label}  <- {marks[last]}" if last in marks else label
    for place, child in enumerate(children, 1):
        branch, below = ("└─ ", "   ") if place == len(children) else ("├─ ", "│  ")
        for line in tree_lines(child, marks):
            yield branch + line
            branch = below


def tree_svg(tree: Tree, marks: Mapping[str, str]) -> str:
    shapes: list[str] = []

    def width(node: Tree) -> float:
        return max(_CELL * wcswidth(printable(node.label)) + _GAP, sum(map(width, node.children)))

    def height(node: Tree) -> int:
        return _LEVEL + max(map(height, node.children), default=-_LEVEL // 2)

    def draw(node: Tree, x: float, y: int) -> None:
        mark = f' class="{role_class(marks[node.label])}"' if node.label in marks else ""
        shapes.append(f'<text x="{x}" y="{y}"{mark}>{as_text(node.label)}</text>')
        left = x - sum(map(width, node.children)) / 2
        for child in node.children:
            middle, left = left + width(child) / 2, left + width(child)
            shapes.append(f'<path d="M{x} {y + 6}L{middle} {y + _LEVEL - 16}"/>')
            draw(child, middle, y + _LEVEL)

    draw(tree, width(tree) / 2, 16)
    size = f'width="{width(tree)}" height="{height(tree)}"'
    return f'<svg {size} role="img" aria-label="{as_text(str(tree))}">{"".join(shapes)}</svg>'
