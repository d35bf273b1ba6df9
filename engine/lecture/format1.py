"""Format 1 named classes and their fields. This turns its scenes into those of format 2."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ..files.tables.table import Column, Table
from .archive import Unpacker
from .members import Member
from .scene import Plain

_SCENE_KEYS = {"note": "subtitle", "cursor": "at", "pinned_subject": "pinned_view"}
_RENAMED = {
    "pins": "anchors",
    "position": "step",
    "Component.weight": "phi",
    "Component.mean": "mu",
    "Component.covariance": "sigma",
}
# Format 1 held the sentence that said why a run had stopped. The first words that it has decide.
_STOPS = {
    "no step along the gradient": "fixed point",
    "no centre moves": "fixed point",
    "every training point is right": "goal",
    "Converged": "converged",
    "have reached the top": "converged",
    "Stalled": "stalled",
    "the limit": "limit",
    "the most allowed": "limit",
    "overflows": "overflow",
    "no training points": "no points",
    "Step units": "no slope",
    "has collapsed": "collapsed",
    "is singular": "singular",
    "separates the classes": "separated",
}


def upgraded(scenes: tuple[Plain, ...], unpacker: Unpacker) -> tuple[Plain, ...]:
    """Arrays and images stay packed. A damaged scene comes out as damaged as it went in."""
    tables: dict[str, Table] = {}

    def value(old: Any, lab: object) -> Any:
        match old:
            case tuple():
                return tuple(value(each, lab) for each in old)
            case {"array": str(path)}:
                return unpacker.member(path, {})
            case {"image": str(path), "name": str(name)}:
                return _without_hidden_colours(unpacker.member(path, {"name": name}))
            case {"type": "Table", "fields": {"name": str(name), "columns": tuple(columns)}}:
                if (key := repr((name, columns))) not in tables:
                    tables[key] = _table(name, value(columns, lab))
                return tables[key]
            case {"type": str(kind), "fields": Mapping() as fields}:
                new = {_RENAMED.get(f"{kind}.{k}", k): value(v, lab) for k, v in fields.items()}
                return new | {"stop": _stop(new["stop"])} if "stop" in new else new
            case Mapping():
                new = {_RENAMED.get(key, key): value(each, lab) for key, each in old.items()}
                return new | _old_reading(lab) if isinstance(new.get("source"), Table) else new
        return old

    def scene(old: Plain) -> Plain:
        new = {_SCENE_KEYS.get(k, k): value(each, old.get("lab")) for k, each in old.items()}
        pinned = new.pop("pinned", False)
        return new | {"kind": "demo"} | ({} if pinned else {"pinned_view": None})

    return tuple(map(scene, scenes))


def _stop(sentence: object) -> str | None:
    found = (stop for words, stop in _STOPS.items() if words in str(sentence))
    return next(found, "ended") if sentence else None


def _old_reading(lab: object) -> dict[str, str]:
    """Format 1 plotted every finite row, and only EM took −1 for no label."""
    return {"wild": "keep", "minus_one": "unlabelled" if lab == "em" else "class"}


def _without_hidden_colours(image: Member) -> object:
    """One with transparency is unpacked, which clears the colours under its clear pixels."""
    with suppress(Exception):
        if image.image().mode != "RGB":
            return image.unpack()
    return image


def _table(name: str, columns: tuple[Any, ...]) -> Any:
    with suppress(Exception):
        whole = (Column(each["name"], each["values"].unpack(), each["levels"]) for each in columns)
        return Table(name, tuple(whole))
    return {"name": name, "columns": columns}
