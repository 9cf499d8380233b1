"""Open edX's own LTI code, with the least of Django that it needs to run alone."""

import warnings

import django
from django.conf import settings

settings.configure(
    SECRET_KEY="only-for-tests",
    PLATFORM_NAME="Made-up School",
    USE_TZ=True,
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}},
    INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes", "lti_consumer"],
    LOGGING_CONFIG=None,
)

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # its dependencies use much that is deprecated
    django.setup()
    from django.core.exceptions import ValidationError
    from lti_consumer.data import Lti1p3LaunchData
    from lti_consumer.lti_1p3.consumer import LtiAdvantageConsumer
    from lti_consumer.lti_1p3.extensions.rest_framework.serializers import (
        LtiAgsScoreSerializer,
        LtiDlLtiResourceLinkSerializer,
    )
    from lti_consumer.lti_1p3.key_handlers import PlatformKeyHandler
    from lti_consumer.models import LtiAgsScore
    from lti_consumer.utils import get_data_from_cache

__all__ = [
    "Lti1p3LaunchData",
    "LtiAdvantageConsumer",
    "LtiAgsScore",
    "LtiAgsScoreSerializer",
    "LtiDlLtiResourceLinkSerializer",
    "PlatformKeyHandler",
    "ValidationError",
    "get_data_from_cache",
]
