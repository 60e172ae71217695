"""The program that holds the Mermaid library. It answers each line of JSON with another.

The library is native code, and a short diagram can keep it busy for good, so it runs apart.
"""

import faulthandler
import json
import sys

_MEMORY_BYTES = 2**31
_FONTS = 'Arial,"Liberation Sans","PingFang SC","Noto Sans CJK SC","Microsoft YaHei",sans-serif'
# The stock slices are so pale that the dark scheme makes them all alike.
_SLICES = "#56a0dc #f0a030 #40b890 #e080b0 #a890e8 #d8c840 #e87860 #90a0a8".split()
_OPTIONS = {
    # Text as SVG text, not as HTML in a foreignObject, which only browsers draw.
    "svg": {"pipeline": "resvg-safe", "root_background_color": "transparent"},
    "layout": {"container_width": 700},
    "resources": {"limits": {"max_svg_bytes": 2**21}},
    "site_config": {
        "htmlLabels": False,
        "theme": "default",
        "look": "classic",
        "fontFamily": _FONTS,
        "themeVariables": {"fontFamily": _FONTS, "pieOpacity": "1"}
        | {f"pie{number}": colour for number, colour in enumerate(_SLICES, 1)},
        "flowchart": {"minNodeWidth": 0, "wrappingWidth": 200},
        # A state's name would be measured as wrapped, but drawn on one line.
        "state": {"minNodeWidth": 0, "wrappingWidth": 2000},
        "gantt": {"fontSize": 14, "sectionFontSize": 14, "barHeight": 24, "leftPadding": 110},
    },
}


def serve(seconds: float) -> None:
    import merman

    if sys.platform == "linux":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        if most == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, most))
    library = merman.Merman()
    for request in sys.stdin:
        faulthandler.dump_traceback_later(seconds, exit=True)
        try:
            answer = {"svg": library.render_svg(json.loads(request), json.dumps(_OPTIONS))}
        except merman.MermanError.Binding as error:
            span = error.diagnostic and error.diagnostic.span
            answer = {"error": error.message, "code": error.code_name, "byte": span and span.start}
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    serve(float(sys.argv[1]))
