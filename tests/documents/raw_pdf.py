"""PDFs written by hand, uncompressed, for what no well-behaved library would write."""

CHAIN = (
    b"110 640 95 40 re S 250 640 95 40 re S 205 660 m 242 660 l S 250 660 m 241 664 l 241 656 l f "
    b"BT /F 10 Tf 130 657 Td (Cutter) Tj 140 0 Td (Press) Tj ET "
)
CAPTION = b"BT /F 10 Tf 130 610 Td (Figure 1: Architecture of the pipeline.) Tj ET "


def raw_pdf(content=CHAIN + CAPTION, forms=(), page=b"/MediaBox [0 0 595 842]", pages=1, side=1):
    """`/F` is a font, `/I` an image that claims to be `side` pixels square, `/X0`... the forms."""
    names = b"".join(b"/X%d %d 0 R " % (n, 7 + n) for n in range(len(forms)))
    resources = b"/Resources << /Font << /F 5 0 R >> /XObject << /I 6 0 R %s>> >>" % names
    image = b"/Subtype /Image /Width %d /Height %d /ColorSpace /DeviceGray /BitsPerComponent 8"
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Count %d /Kids [%s] >>" % (pages, b"3 0 R " * pages),
        b"<< /Type /Page /Parent 2 0 R %s /Contents 4 0 R %s >>" % (page, resources),
        _stream(b"", content),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
        _stream(image % (side, side), b"\x40"),
        *(_stream(b"/Subtype /Form /BBox [0 0 595 842] " + resources, form) for form in forms),
    ]
    data, table = b"%PDF-1.7\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    trailer = b"trailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n"
    return data + table + trailer % (len(objects) + 1, len(data))


def nested_forms(depth, each=1):
    """Forms of which each draws the next `each` times."""
    return [b"/X%d Do " % (n + 1) * each for n in range(depth - 1)] + [b"9 9 9 9 re f"]


def _stream(entries, data):
    return b"<< %s /Length %d >>\nstream\n%s\nendstream" % (entries, len(data), data)
