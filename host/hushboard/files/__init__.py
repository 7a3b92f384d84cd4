"""The one reader of what users type and save."""

from hushboard.files.faults import Fault, FileError, did_you_mean
from hushboard.files.text import means_a_file, read_text
from hushboard.files.toml import TomlFile

__all__ = ["Fault", "FileError", "TomlFile", "did_you_mean", "means_a_file", "read_text"]
