"""An answer from an LMS's editor, which comes wrapped in HTML."""

import html
import re

_BREAKS = "p|div|br|li|ul|ol|pre|blockquote|h[1-6]|tr|table|tbody|body|html|head"
_INLINE = "span|b|i|u|strong|em|font|code|a|mark|sub|sup|o:p|wbr|meta|td|!doctype"
_TAG = re.compile(rf"</?(?:({_BREAKS})|{_INLINE})(?:[\s/][^<>]{{0,2000}})?>", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#[0-9]{1,7}|#x[0-9a-fA-F]{1,6});")


def without_markup(text: str) -> str:
    """As it was shown, with a line for each paragraph. Other text in angle brackets stays."""
    if "<" not in text and "&" not in text:
        return text
    bare = _TAG.sub(lambda tag: "\n" if tag[1] else "", text)
    bare = _ENTITY.sub(lambda entity: html.unescape(entity[0]), bare)
    return text if bare == text else "\n".join(filter(None, map(str.strip, bare.splitlines())))
