"""The one reader and writer of what users type and save."""

from hushboard.files.faults import Fault, FileError, did_you_mean
from hushboard.files.saving import save_text
from hushboard.files.text import decode_text, means_a_file, read_text
from hushboard.files.toml import TomlFile

__all__ = [
    "Fault",
    "FileError",
    "TomlFile",
    "decode_text",
    "did_you_mean",
    "means_a_file",
    "read_text",
    "save_text",
]
