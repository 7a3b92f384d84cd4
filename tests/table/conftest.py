from tests.table.parlour import parlour  # noqa: F401
