import pytest

from tests.servers import AS_ON_WINDOWS, SERVE, running_service


@pytest.fixture(scope="session", params=["gunicorn", "as on Windows"])
def command(request):
    return SERVE if request.param == "gunicorn" else (*AS_ON_WINDOWS, "serve")


@pytest.fixture(scope="session")
def server(command):
    """Each of the two servers, which must behave alike."""
    with running_service(command=command) as running:
        yield running
