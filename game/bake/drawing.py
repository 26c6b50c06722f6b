"""An SVG source, read as a stack of parts that each have a material and a layer."""

import io
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import pygame

from game.bake import SourceError

SVG = "http://www.w3.org/2000/svg"
ElementTree.register_namespace("", SVG)  # pygame's reader does not know prefixed tags


class View(NamedTuple):
    """A rectangle of a drawing, in the drawing's units."""

    left: float
    top: float
    width: float
    height: float


class Part(NamedTuple):
    material: str
    layer: str
    shape: str  # SVG text of what gives the part its outline
    coloured: str  # the same with its decal


class Drawing:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._root = ElementTree.parse(path).getroot()
        except ElementTree.ParseError as error:
            raise self.fault(str(error)) from error
        self.view = View(*self.numbers("viewBox", 4))
        self._parts = [_part(group) for group in self._root if "data-mat" in group.attrib]

    def fault(self, cause: str) -> SourceError:
        return SourceError(f"{self.path}: {cause}")

    def word(self, attribute: str) -> str:
        return self._root.get(attribute, "")

    def numbers(self, attribute: str, count: int) -> list[float]:
        try:
            numbers = [float(word) for word in self.word(attribute).replace(",", " ").split()]
        except ValueError:
            numbers = []
        if len(numbers) != count:
            raise self.fault(f"{attribute} should be {count} numbers")
        return numbers

    def parts(self, layers: Collection[str] = ("body",)) -> list[Part]:
        return [part for part in self._parts if part.layer in layers]


def _part(group: ElementTree.Element) -> Part:
    coloured = ElementTree.tostring(group, encoding="unicode")
    for decal in group.findall("*[@data-decal]"):
        group.remove(decal)
    shape = ElementTree.tostring(group, encoding="unicode")
    return Part(group.attrib["data-mat"], group.get("data-layer", "body"), shape, coloured)


def rasterise(body: str, view: View, size: tuple[int, int]) -> pygame.Surface:
    box = " ".join(map(str, view))
    text = f'<svg viewBox="{box}" width="{size[0]}" height="{size[1]}" preserveAspectRatio="none">{body}</svg>'
    return pygame.image.load_sized_svg(io.BytesIO(text.encode()), size)
