from tests.rigs.bench import micropython  # noqa: F401
