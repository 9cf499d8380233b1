"""A class's work, from a file as a teacher keeps it: text, a workbook, a zip or JSON."""

from patchwork_doodle.class_files.classes import Class, ClassFile
from patchwork_doodle.class_files.errors import ClassFileError
from patchwork_doodle.class_files.json_files import GradeRequestSchema, JsonClassFileSchema
from patchwork_doodle.class_files.limits import MAX_FILE_BYTES, Quota, too_many_bytes
from patchwork_doodle.class_files.reading import read_class_file

__all__ = [
    "MAX_FILE_BYTES",
    "Class",
    "ClassFile",
    "ClassFileError",
    "GradeRequestSchema",
    "JsonClassFileSchema",
    "Quota",
    "read_class_file",
    "too_many_bytes",
]
