"""What the tests run the firmware on, besides CPython."""
