"""Writing the picture that a subcommand has drawn."""

import io
from pathlib import Path

import pygame
from PIL import Image

from game.cli.arguments import fail
from game.storage.atomic import write_atomically


def write_png(picture: pygame.Surface, path: Path) -> None:
    png = io.BytesIO()
    # pygame's own writer takes four times as long, for a file that is a tenth smaller.
    Image.frombytes("RGB", picture.size, pygame.image.tobytes(picture, "RGB")).save(png, "PNG", compress_level=2)
    try:
        write_atomically(path, png.getvalue())
    except OSError as error:
        fail(f"{path}: cannot be written: {error.strerror}.")
