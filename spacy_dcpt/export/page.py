"""HTML that needs no other file and no script, as a page or inside a notebook."""

from dataclasses import dataclass, field
from html import escape
from pathlib import Path

from ..files.output import replacing
from .table import printable

# Every rule is under .dcpt, and colours are blended with the host's own, so that the same markup
# suits a light or dark page or notebook.
_STYLE = """<style>
.dcpt{font:14px/1.5 system-ui,"PingFang SC","Microsoft YaHei","Noto Sans CJK SC",sans-serif;
--c:#8a8f98;--faint:color-mix(in srgb,currentColor 62%,transparent);overflow-wrap:anywhere}
.dcpt article{border-top:1px solid #8884;padding:10px 0 14px}
.dcpt header,.dcpt footer,.dcpt dt small{color:var(--faint);font-size:12px}
.dcpt header span{margin-left:1.2em}
.dcpt p,.dcpt dd{font-size:18px;white-space:pre-wrap}
.dcpt p{margin:4px 0 6px 104px;padding:0;line-height:1.7;text-align:left}
.dcpt dl{display:grid;grid-template-columns:104px minmax(0,1fr);margin:0 0 8px}
.dcpt dt,.dcpt dd{float:none;width:auto;margin:0;padding:7px 0 0;border-top:1px solid #8882}
.dcpt dt{font-size:15px;font-weight:600;padding-top:19px}
.dcpt dt small{margin-left:.5em;font-weight:400;display:inline-block}
.dcpt dd{line-height:44px;color:var(--faint)}
.dcpt dd span{position:relative;margin:0 1px;padding:0 3px;border-radius:4px 4px 0 0;
color:color-mix(in srgb,var(--c) 35%,rgb(from currentColor r g b/1));
background:color-mix(in srgb,var(--c) 20%,transparent);border-bottom:2px solid var(--c)}
.dcpt dd .narrow{padding:0 7px}
.dcpt dd small{position:absolute;left:1px;top:-14px;font-size:10px;font-weight:600;
line-height:14px;white-space:nowrap;user-select:none}
.dcpt .V{--c:#e5484d;font-weight:700}.dcpt .Sup{--c:#d6409f}.dcpt .ARG0{--c:#2f81f7}
.dcpt .ARG1{--c:#1fa463}.dcpt .ARGN{--c:#8e63e6}.dcpt .ARGM{--c:#d98b0b}
.dcpt figure{margin:8px 0;overflow-x:auto}.dcpt svg{fill:currentColor;text-anchor:middle}
.dcpt svg path{stroke:#8a8f98}.dcpt svg [class]{fill:var(--c);font-weight:700}
.dcpt table{border-collapse:collapse;margin:12px 0;width:100%;font-size:13px;table-layout:auto}
.dcpt caption{caption-side:top;text-align:left;color:inherit;font-size:15px;padding:4px 0}
.dcpt th,.dcpt td{text-align:left;padding:2px 8px;font-variant-numeric:tabular-nums}
.dcpt th{background:#8882}.dcpt tr>:not(:last-child){width:1%;white-space:nowrap}
.dcpt td i{display:block;height:10px}
.dcpt .for{background:#2f81f7}.dcpt .against{background:#d98b0b}
</style>
"""
HEAD = f"""<!DOCTYPE html>
<html lang="zh">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Semantic roles</title>
{_STYLE}<body class="dcpt" style="max-width:1100px;margin:16px auto;padding:0 16px">
"""
TAIL = "</body>\n</html>\n"


def as_text(text: str) -> str:
    """The text as HTML that shows just those characters."""
    return escape(printable(text))


@dataclass(frozen=True)
class Page:
    """Shows inline in Jupyter. `html` is the whole page."""

    body: str = field(repr=False)

    @property
    def html(self) -> str:
        return HEAD + self.body + TAIL

    def save(self, path: str | Path) -> None:
        with replacing(Path(path)) as temporary:
            temporary.write_text(self.html, "utf-8")

    def _repr_html_(self) -> str:
        # The two classes keep MathJax from typesetting what stands between dollar signs.
        classes = "dcpt tex2jax_ignore mathjax_ignore"
        return f'{_STYLE}<div class="{classes}" lang="zh">{self.body}</div>'
