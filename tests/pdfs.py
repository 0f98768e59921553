"""PDF files written by hand, so that a test decides every drawing operation. Places are points from the top left."""

import math

WIDTH, HEIGHT = 595, 842
SIZE, LEADING = 10, 15

_FONT = (
    b"<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/ToUnicode 4 0 R/DescendantFonts["
    b"<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/DW 1000/W[1 95 500]"
    b"/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 4>>/FontDescriptor<</Type/FontDescriptor"
    b"/FontName/STSong-Light/Flags 6/Ascent 880/Descent -120/FontBBox[0 -120 1000 880]/StemV 80>>>>]>>"
)


def width_of(words, size=SIZE):
    return sum(0.5 if char.isascii() else 1 for char in words) * size


def text(x, y, words, size=SIZE, degrees=0, style=""):
    """`y` is the baseline; `style` is operators such as "0.8 g"."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    matrix = f"{cos:.4f} {sin:.4f} {-sin:.4f} {cos:.4f} {x} {HEIGHT - y}"
    return f"q {style} BT /F {size} Tf {matrix} Tm <{words.encode('utf-16-be').hex()}> Tj ET Q\n"


def prose(y, paragraphs, left=70, right=525):
    """Paragraphs wrapped character by character."""
    drawn = ""
    for paragraph in paragraphs:
        while paragraph:
            fitting = max(n for n in range(1, len(paragraph) + 1) if n == 1 or width_of(paragraph[:n]) <= right - left)
            drawn += text(left, y, paragraph[:fitting])
            paragraph, y = paragraph[fitting:], y + LEADING
    return drawn


def line(x0, y0, x1, y1):
    return f"0.5 w {x0} {HEIGHT - y0} m {x1} {HEIGHT - y1} l S\n"


def filled(left, top, right, bottom, grey=0.0):
    return f"q {grey} g {left} {HEIGHT - bottom} {right - left} {bottom - top} re f Q\n"


def rules(xs, ys):
    return "".join([*(line(xs[0], y, xs[-1], y) for y in ys), *(line(x, ys[0], x, ys[-1]) for x in xs)])


def cells(xs, ys, rows):
    """Text at the top left of each cell; a new line starts a paragraph."""
    return "".join(
        prose(y + 13, words.split("\n"), left + 5, right - 5)
        for y, row in zip(ys, rows, strict=False)
        for left, right, words in zip(xs, xs[1:], row, strict=False)
    )


def table(xs, ys, rows):
    return rules(xs, ys) + cells(xs, ys, rows)


def _stream(content):
    return b"<</Length %d>>stream\n%s\nendstream" % (len(content), content)


def pdf(pages, *, page_entries="", trailer="", unicode_of=None):
    """`unicode_of` maps a drawn character to what the text layer says it is."""
    pairs = [f"<{ord(drawn):04x}> <{ord(said):04x}>" for drawn, said in (unicode_of or {}).items()]
    mapping = (
        f"1 begincodespacerange <0000> <ffff> endcodespacerange {len(pairs)} beginbfchar {' '.join(pairs)} endbfchar"
    )
    kids = " ".join(f"{5 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>".encode()]
    objects += [_FONT, _stream(mapping.encode())]
    for content in pages:
        resources = "/Resources<</Font<</F 3 0 R>>/ExtGState<</Faint<</ca 0.2>>>>>>"
        entries = f"/MediaBox[0 0 {WIDTH} {HEIGHT}]{page_entries}{resources}/Contents {len(objects) + 2} 0 R"
        objects += [f"<</Type/Page/Parent 2 0 R{entries}>>".encode(), _stream(content.encode())]
    data, index = bytearray(b"%PDF-1.7\n"), ["0000000000 65535 f \n"]
    for number, body in enumerate(objects, 1):
        index.append(f"{len(data):010d} 00000 n \n")
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    ending = f"trailer<</Size {len(index)}/Root 1 0 R{trailer}>>\nstartxref\n{len(data)}\n%%EOF\n"
    return bytes(data) + f"xref\n0 {len(index)}\n{''.join(index)}{ending}".encode()
