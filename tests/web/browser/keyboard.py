"""A page worked by keys alone. Wherever Tab stops to press something, the focus has to be in sight."""

from playwright.sync_api import expect

from hushboard.grid.square import Square

MOST_TABS = 60
_KEY_TOWARDS = """(control) => {
  const focused = document.activeElement;
  if (control === focused) return null;
  return focused.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_PRECEDING ? "Shift+Tab" : "Tab";
}"""
# An input that is drawn as its label has the outline there.
_SHOWS_FOCUS = """(control) => {
  const drawn = getComputedStyle(control).opacity === "0" ? control.closest("label") : control;
  return getComputedStyle(drawn).outlineStyle !== "none";
}"""


class Keyboard:
    def __init__(self, screen):
        self.screen, self.page = screen, screen.page

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def tab_to(self, control):
        expect(control).to_be_enabled()
        for _ in range(MOST_TABS):
            if not (key := control.evaluate(_KEY_TOWARDS)):
                break
            self.press(key)
        expect(control).to_be_focused()
        expect(control).to_be_in_viewport()
        assert control.evaluate(_SHOWS_FOCUS)

    def use(self, *buttons):
        """Each is a button's name, or a locator."""
        for button in buttons:
            self.tab_to(self.screen.button(button) if isinstance(button, str) else button)
            self.press("Enter")

    def point_at(self, name, held=""):
        self.tab_to(self.page.locator(".map > svg"))
        cursor = self.page.locator(".cursor")
        here, there = Square.parse(cursor.get_attribute("data-cursor")), Square.parse(name)
        east, south = there.column - here.column, there.row - here.row
        arrows = ["Right"] * east + ["Left"] * -east + ["Down"] * south + ["Up"] * -south
        self.press(*(f"{held}Arrow{arrow}" for arrow in arrows))
        expect(cursor).to_have_attribute("data-cursor", name)
        expect(cursor).to_be_visible()

    def tap(self, *squares):
        for square in squares:
            self.point_at(square)
            self.press("Enter")
