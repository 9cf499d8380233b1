import gc

import pytest
from hypothesis import HealthCheck, settings

from patchwork_doodle.web.app import create_app
from tests.quick_apps import share_work_between_apps
from tests.servers import running_service

gc.set_threshold(50_000)  # by default it goes through all that was imported, again and again
share_work_between_apps()

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, because browser and server tests often wait."""
    return (yield) + 1


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.get_closest_marker("long") is None)


def pytest_collection_finish():
    gc.freeze()  # modules and tests live to the end


@pytest.fixture(scope="session")
def app():
    return create_app({"PATCHWORK_LOG_LEVEL": "warning"})


@pytest.fixture(scope="session")
def client(app):
    return app.test_client(use_cookies=False)


@pytest.fixture(scope="session")
def ask(client):
    """Posts a body that fits its schema, and returns the answer."""

    def post(route, body, language="en"):
        response = client.post(route, json=body, headers={"Accept-Language": language})
        assert response.status_code == 200, response.text
        return response.json

    return post


@pytest.fixture(scope="session")
def service():
    """The real server, with the default settings."""
    with running_service() as running:
        yield running
