"""A class's work, from a file as a teacher keeps it: text, a workbook, a zip or JSON.

Start at `reading.read_class_file`. `readers` turn bytes into tabs, `layouts` find the pupils in a
tab, and `cells` read each text. The result is a `ClassFile`, and `to_class().grade()` grades it.
"""

from patchwork_doodle.class_files.classes import ClassFile, ClassToGrade
from patchwork_doodle.class_files.errors import ClassFileError
from patchwork_doodle.class_files.json_files import GradeRequestSchema, JsonClassFileSchema
from patchwork_doodle.class_files.limits import MAX_FILE_BYTES, Quota, too_many_bytes
from patchwork_doodle.class_files.reading import read_class_file

__all__ = [
    "MAX_FILE_BYTES",
    "ClassFile",
    "ClassFileError",
    "ClassToGrade",
    "GradeRequestSchema",
    "JsonClassFileSchema",
    "Quota",
    "read_class_file",
    "too_many_bytes",
]
