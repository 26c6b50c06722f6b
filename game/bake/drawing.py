"""An SVG source, read as a stack of parts that each have a material. Those of a figure are grouped in bones."""

import io
from copy import deepcopy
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

    def moved(self, transform: str) -> "Part":
        shape, coloured = (f'<g transform="{transform}">{text}</g>' for text in (self.shape, self.coloured))
        return self._replace(shape=shape, coloured=coloured)


class Group(NamedTuple):
    """Parts that move as one."""

    bone: str
    joint: list[float]
    parts: list[Part]


class Drawing:
    """What has a `data-eyes` other than `eyes` is left out."""

    def __init__(self, path: Path, eyes: str = "open") -> None:
        self.path = path
        try:
            self._root = ElementTree.parse(path).getroot()
        except ElementTree.ParseError as error:
            raise self.fault(str(error)) from error
        for parent in self._root.findall(".//*[@data-eyes]/.."):
            if unknown := {child.get("data-eyes", eyes) for child in parent} - {"open", "shut"}:
                raise self.fault(f'data-eyes "{min(unknown)}" should be open or shut')
            parent[:] = [child for child in parent if child.get("data-eyes", eyes) == eyes]
        self.view = View(*self.numbers("viewBox", 4))
        self.parts = _parts(self._root)

    def fault(self, cause: str) -> SourceError:
        return SourceError(f"{self.path}: {cause}")

    def word(self, attribute: str) -> str:
        return self._root.get(attribute, "")

    def numbers(self, attribute: str, count: int, of: ElementTree.Element | None = None) -> list[float]:
        text = (self._root if of is None else of).get(attribute, "")
        try:
            numbers = [float(word) for word in text.replace(",", " ").split()]
        except ValueError:
            numbers = []
        if len(numbers) != count:
            raise self.fault(f"{attribute} should be {count} numbers")
        return numbers

    def layer(self, name: str) -> list[Part]:
        """With the parts that are in no layer."""
        return [part for part in self.parts if part.layer in ("", name)]

    def head(self) -> list[Part]:
        return [part for group in self.groups() if group.bone == "head" for part in group.parts]

    def groups(self) -> list[Group]:
        """The joint of an arm is followed by its hand."""
        bones = ((group.attrib["data-bone"], group) for group in self._root.findall("*[@data-bone]"))
        return [
            Group(bone, self.numbers("data-joint", 4 if bone.endswith("arm") else 2, group), _parts(group))
            for bone, group in bones
        ]


def _parts(parent: ElementTree.Element) -> list[Part]:
    return [_part(deepcopy(group)) for group in parent.findall(".//*[@data-mat]")]


def _part(group: ElementTree.Element) -> Part:
    coloured = ElementTree.tostring(group, encoding="unicode")
    for decal in group.findall("*[@data-decal]"):
        group.remove(decal)
    shape = ElementTree.tostring(group, encoding="unicode")
    return Part(group.attrib["data-mat"], group.get("data-layer", ""), shape, coloured)


def rasterise(body: str, view: View, size: tuple[int, int]) -> pygame.Surface:
    box = " ".join(map(str, view))
    text = f'<svg viewBox="{box}" width="{size[0]}" height="{size[1]}" preserveAspectRatio="none">{body}</svg>'
    return pygame.image.load_sized_svg(io.BytesIO(text.encode()), size)
