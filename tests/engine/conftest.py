from tests.engine.toy import toy  # noqa: F401
