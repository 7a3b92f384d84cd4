"""Arguments that several commands share."""

from hushboard.errors import UserError


def key_values(flag: str, pairs: list[str] | None) -> dict[str, str]:
    """What a repeated `flag KEY=VALUE` was given. `flag` is spelt as the user types it: `--option`."""
    values: dict[str, str] = {}
    for pair in pairs or ():
        key, _, value = (part.strip() for part in pair.partition("="))
        if not key or not value:
            raise UserError(f"{flag} {pair!r} needs a name and a value. Write it as {flag} NAME=VALUE.")
        if values.setdefault(key, value) != value:
            raise UserError(f"{flag} sets {key} to both {values[key]!r} and {value!r}. Keep one of them.")
    return values
