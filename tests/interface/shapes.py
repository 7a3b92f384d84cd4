"""The keys of an action or a file, with their types, ranges and defaults."""

import json

import msgspec
from msgspec import inspect

from hushboard.engine.codec import to_json
from tests.interface.items import Item

_CUSTOM = {"Square": "square", "SquareSet": "list of squares"}
_LIMITS = (("ge", "min_length"), ("le", "max_length"))


def keys(struct, prefix="", leaving_out=()):
    """A line for each, and for each key of the tables within."""
    return _keys(inspect.type_info(struct), prefix, leaving_out)


def _keys(struct, prefix, leaving_out=()):
    for field in struct.fields:
        name, parts = field.encode_name, [*_parts(field.type)]
        if name in leaving_out:
            continue
        words = [value for part in parts if isinstance(part, inspect.LiteralType) for value in part.values]
        yield Item(f"{prefix}{name}: {_described(field.type)}{_default(field)}", [name, *words])
        for part in parts:
            if isinstance(part, inspect.StructType):
                yield from _keys(part, f"{prefix}{name}.")


def _parts(shape):
    yield shape
    within = [getattr(shape, name) for name in ("type", "item_type", "value_type") if hasattr(shape, name)]
    for part in (*within, *getattr(shape, "types", ())):
        yield from _parts(part)


def _default(field):
    if field.required:
        return ""
    default = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
    return f" = {json.dumps(to_json(default))}"


def _described(shape):
    match shape:
        case inspect.Metadata():
            return _described(shape.type)
        case inspect.UnionType():
            return " | ".join(map(_described, shape.types))
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, shape.values))
        case inspect.EnumType():
            return " | ".join(json.dumps(each.value) for each in shape.cls)
        case inspect.CustomType():
            return _CUSTOM[shape.cls.__name__]
        case inspect.StructType():
            return "table"
        case inspect.DictType():
            return f"{_described(shape.value_type)} by name"
        case inspect.TupleType():
            return f"[{', '.join(map(_described, shape.item_types))}]"
        case inspect.CollectionType():
            return f"list{_range(shape)} of {_described(shape.item_type)}"
    return type(shape).__name__.removesuffix("Type").lower() + _range(shape)


def _range(shape):
    limits = [getattr(shape, value, getattr(shape, length, None)) for value, length in _LIMITS]
    least, most = ("" if limit is None else str(limit) for limit in limits)
    return f"({least}..{most})" if least or most else ""
