"""Turns what the app shows into a picture, cell by cell. It needs the DejaVu fonts."""

from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from rich.color import Color, ColorSystem
from textual.strip import Strip

Rgb = tuple[int, int, int]

CELL_WIDTH, CELL_HEIGHT = 12, 24
FONTS = {
    False: ImageFont.truetype("DejaVuSansMono.ttf", 20),
    True: ImageFont.truetype("DejaVuSansMono-Bold.ttf", 20),
}


def picture(strips: Sequence[Strip], colours: ColorSystem = ColorSystem.TRUECOLOR) -> Image.Image:
    image = Image.new("RGB", (strips[0].cell_length * CELL_WIDTH, len(strips) * CELL_HEIGHT))
    draw = ImageDraw.Draw(image)
    for row, strip in enumerate(strips):
        x, y = 0, row * CELL_HEIGHT
        for text, style, _control in strip:
            ground = _rgb(style and style.bgcolor, colours, default=(0, 0, 0))
            ink = _rgb(style and style.color, colours, default=(200, 200, 200))
            draw.rectangle((x, y, x + cell_len(text) * CELL_WIDTH, y + CELL_HEIGHT), ground)
            for character in text:
                # The bold face lacks some of the frames.
                bold = bool(style and style.bold) and not "─" <= character <= "▟"
                if character == "▀":
                    draw.rectangle((x, y, x + CELL_WIDTH - 1, y + CELL_HEIGHT // 2 - 1), ink)
                elif character != " ":
                    draw.text((x, y), character, ink, FONTS[bold])
                x += cell_len(character) * CELL_WIDTH
    return image


def _rgb(colour: Color | None, colours: ColorSystem, default: Rgb) -> Rgb:
    return (
        default
        if colour is None or colour.is_default
        else colour.downgrade(colours).get_truecolor()
    )
