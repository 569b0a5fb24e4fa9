"""A screen as a PNG, drawn as a terminal would draw it. It needs Pillow and DejaVu Sans Mono."""

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len

from whomp.tui.client.terminal.map.layout import BRAILLE

WIDTH, HEIGHT, FONT_SIZE = 9, 18, 15
# Terminals draw these themselves, as boxes: left, top, right and bottom, in cells.
BOXES = {"▀": (0, 0, 1, 0.5), "━": (0, 0.4, 1, 0.6)}
BOXES |= {char: (0, 1 - eighths / 8, 1, 1) for eighths, char in enumerate("▁▂▃▄▅▆▇█", 1)}


def picture_of(strips):
    names = "DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf"
    fonts = [ImageFont.truetype(name, FONT_SIZE) for name in names]
    image = Image.new("RGB", (strips[0].cell_length * WIDTH, len(strips) * HEIGHT))
    draw = ImageDraw.Draw(image)
    for row, strip in enumerate(strips):
        x, y = 0, row * HEIGHT
        for text, style, _ in filter(lambda segment: segment.text, strip):
            ink = style.color.get_truecolor() if style.color else (255, 255, 255)
            paper = style.bgcolor.get_truecolor(foreground=False)
            draw.rectangle((x, y, x + cell_len(text) * WIDTH - 1, y + HEIGHT - 1), tuple(paper))
            for char in text:
                _draw_character(draw, char, x, y, tuple(ink), fonts[bool(style.bold)])
                if style.underline:
                    draw.line((x, y + HEIGHT - 2, x + WIDTH - 1, y + HEIGHT - 2), tuple(ink))
                x += cell_len(char) * WIDTH
    return image


def _draw_character(draw, char, x, y, ink, font):
    if char in BOXES:
        left, top, right, bottom = BOXES[char]
        corner = x + right * WIDTH - 1, y + round(bottom * HEIGHT) - 1
        draw.rectangle((x + left * WIDTH, y + round(top * HEIGHT), *corner), ink)
    elif 0 <= (dots := ord(char) - 0x2800) < 256:
        for row, bits in enumerate(BRAILLE):
            for column, bit in enumerate(bits):
                if dots & bit:
                    left, top = x + 1 + round(column * 4.5), y + 1 + round(row * 4.5)
                    draw.rectangle((left, top, left + 1, top + 1), ink)
    else:
        draw.text((x, y), char, ink, font)
