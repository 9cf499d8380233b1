"""The tests make hundreds of apps. What would come out the same in each is worked out once."""

from functools import cache

from flask import Flask
from jinja2 import BytecodeCache
from werkzeug.routing import Rule

from patchwork_doodle.web.server.static_files import StaticFile


class _CompiledTemplates(BytecodeCache):
    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code


class _LazyRule(Rule):
    """Compiles what `url_for` needs when it is first asked, which for most routes is never."""

    def _compile_builder(self, append_unknown=True):
        compiled = cache(lambda: Rule._compile_builder(self, append_unknown))
        return lambda rule, /, **values: compiled()(rule, **values)


def share_work_between_apps():
    """Only in this process: the real servers that tests start do it all."""
    Flask.jinja_options = {"bytecode_cache": _CompiledTemplates()}
    Flask.url_rule_class = _LazyRule
    StaticFile.of = cache(StaticFile.of)
