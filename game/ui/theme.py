"""The interface's colours and sizes. Sizes are in design units, which are pixels in a 1600 x 900 window."""

Colour = str  # "#rrggbb" or "#rrggbbaa"

FRIEND, FOE, FOE_RIM = "#4db5ff", "#ff7a2e", "#ffe0c0"
WARNING, ACTIVE, GOOD, BAD = "#ffe14d", "#ffe9a0", "#8fe0b0", "#ff9a86"
BLAST, BLAST_EDGE, MOVEMENT, MAGIC = "#7a0c22", "#ffe2a0", "#c4eaff", "#b79cff"
ACCENT, TEXT, DIM, FAINT, INK = "#e9b95c", "#f1e8d4", "#a9a69f", "#7c7d84", "#17111c"
PANEL_TOP, PANEL_BOTTOM, BORDER = "#242935", "#12151c", "#6b5a3a"
WELL, LINE, SELECTED, HOVERED = "#0c0e14", "#454b5a", "#3f3a26", "#2c3242"
FOCUS = "#ffffff"

SMALL, BODY, LARGE, HEADING = 14, 17, 20, 23
ROW, GAP, PADDING = 38, 8, 16  # a control's height, the space between controls, and a panel's margin

SMALLEST_WINDOW = (1280, 720)
SMALLEST_CANVAS = (711, 400)  # the smallest window at 200%
ROOMY_CANVAS = (1024, 576)  # on less than this, columns become tabs and panels fold away


def scale_for(window: tuple[int, int], percent: int) -> float:
    """Pixels to a design unit. Small windows keep their text legible, and large ones give the map a little more."""
    fit = min(window[0] / 1600, window[1] / 900)
    # Only a desktop that is smaller than the smallest window meets this limit.
    most = min(window[0] / SMALLEST_CANVAS[0], window[1] / SMALLEST_CANVAS[1])
    return min(max(0.9, min(fit, 1), 0.9 * fit) * percent / 100, most)


def is_cramped(canvas: tuple[int, int]) -> bool:
    return canvas[0] < ROOMY_CANVAS[0] or canvas[1] < ROOMY_CANVAS[1]
