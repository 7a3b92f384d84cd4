from tests.rigs.bench import bench, micropython  # noqa: F401
