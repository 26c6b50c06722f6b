"""One of Tiled's files, XML or JSON, as the data of its JSON form."""

import json
from pathlib import Path
from typing import Any, TypeVar
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

import msgspec

from game.content.faults import Report
from game.content.files import read_text

MAX_DEPTH, MAX_ELEMENTS = 64, 1_000_000
_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}

T = TypeVar("T")


def read_document(path: Path, shape: type[T], report: Report) -> T:
    text = read_text(path, report)
    try:
        data = _as_json(_parse_xml(text, report)) if text.lstrip().startswith("<") else json.loads(text)
    except expat.ExpatError as error:
        raise report.fatal(error.lineno, _damaged(f"it is not valid XML: {expat.ErrorString(error.code)}")) from None
    except json.JSONDecodeError as error:
        raise report.fatal(error.lineno, _damaged(f"it is not valid JSON: {error.msg}")) from None
    except (RecursionError, ValueError):
        raise report.fatal(1, _damaged("it is nested too deep, or holds a number with too many digits")) from None
    return converted(data, shape, report)


def converted(data: object, shape: type[T], report: Report, line: int = 1) -> T:
    try:
        # Not strictly, since XML has only text.
        return msgspec.convert(data, shape, strict=False)
    except (msgspec.ValidationError, RecursionError, UnicodeError) as error:
        raise report.fatal(line, _damaged(str(error)[:200])) from None


def _damaged(cause: str) -> str:
    return f"This is not a file as Tiled writes it ({cause}). Open it in Tiled and save it again."


def _parse_xml(text: str, report: Report) -> Element:
    parser, builder = expat.ParserCreate(), TreeBuilder()
    depth = count = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, count
        depth, count = depth + 1, count + 1
        if depth > MAX_DEPTH or count > MAX_ELEMENTS:
            limit = f"{MAX_ELEMENTS} elements, nested {MAX_DEPTH} deep"
            raise report.fatal(parser.CurrentLineNumber, f"The file is past the limit of {limit}.")
        builder.start(tag, attributes | {"line": str(parser.CurrentLineNumber)})

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag)

    def refuse_entity(*_: object) -> None:
        raise report.fatal(parser.CurrentLineNumber, _damaged("it declares an XML entity"))

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = builder.data, refuse_entity
    parser.Parse(text, True)
    return builder.close()


def _as_json(element: Element) -> dict[str, Any]:
    data: dict[str, Any] = {key: value for key, value in element.attrib.items() if value}
    members: dict[str, list[dict[str, Any]]] = {"layers": []} if element.tag == "map" else {}
    for child in element:
        if child.tag in _LAYERS and element.tag != "tile":
            members.setdefault("layers", []).append(_as_json(child) | {"type": _LAYERS[child.tag]})
        elif child.tag in ("tileset", "object", "tile") and element.tag != "template":
            members.setdefault(f"{child.tag}s", []).append(_as_json(child))
        else:
            data |= _detail(child)
    return data | members


def _detail(element: Element) -> dict[str, Any]:
    """What a child element adds to its parent."""
    match element.tag:
        case "properties":
            return {"properties": _properties(element)}
        case "image":
            return {"image": element.get("source", ""), "transparentcolor": element.get("trans", "")}
        case "data":
            chunks = [chunk.attrib | {"data": _tile_data(chunk)} for chunk in element.findall("chunk")]
            packing = {key: element.get(key, "") for key in ("encoding", "compression")}
            return packing | ({"chunks": chunks} if chunks else {"data": _tile_data(element)})
        case "polygon" | "polyline":
            pairs = element.get("points", "").split()
            return {element.tag: [dict(zip("xy", pair.split(","), strict=False)) for pair in pairs]}
        case "animation":
            return {"animation": [frame.attrib for frame in element]}
        case "ellipse":
            return {"ellipse": True}
        case "tileoffset" | "tileset" | "object":
            return {element.tag: _as_json(element)}
    return {}


def _tile_data(element: Element) -> str | list[str]:
    return [tile.get("gid", "0") for tile in element] or (element.text or "").strip()


def _properties(element: Element) -> dict[str, Any]:
    return {entry.get("name", ""): _value(entry) for entry in element}


def _value(entry: Element) -> Any:
    if (members := entry.find("properties")) is not None:
        return _properties(members)
    if items := entry.findall("item"):
        return [_value(item) for item in items]
    return entry.get("value", entry.text or "")
