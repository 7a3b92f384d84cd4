"""The formats of a movement sheet, and how an earlier sheet is told from any other picture."""

from hushboard.printing.saving import Kind

TITLE = "Hushboard movement sheet"
# How each format starts, and how it holds the title.
_FORMATS = {
    ".svg": (b"<svg ", f"<title>{TITLE}</title>".encode()),
    ".png": (b"\x89PNG", f"tEXtTitle\0{TITLE}".encode()),
    ".pdf": (b"%PDF-", f"/Title ({TITLE})".encode()),
}


def _is_a_sheet(content: bytes) -> bool:
    return any(content.startswith(start) and title in content for start, title in _FORMATS.values())


SHEET = Kind("a movement sheet", "sheet.png", tuple(_FORMATS), _is_a_sheet)
