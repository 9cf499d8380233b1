import gzip
import re

import pytest


@pytest.fixture(scope="module")
def script(client):
    """The address of the play page's script."""
    return re.search(r'<script type="module" src="(.*?)"', client.get("/play").text)[1]


@pytest.mark.parametrize("page", ["/", "/play", "/teacher", "/teacher/sheets"])
def test_a_browser_may_keep_all_that_a_page_links(client, page):
    linked = re.findall(r'(?:src|href)="(/pages/static/.*?)"', client.get(page).text)
    assert len(linked) > 1
    for address in linked:
        assert client.get(address).headers["Cache-Control"] == "public, max-age=31536000, immutable"


@pytest.mark.parametrize("accepted", ["gzip", "br, gzip;q=0.5", "*"])
def test_a_script_is_compressed_for_those_who_can_read_that(client, script, accepted):
    plain = client.get(script, headers={"Accept-Encoding": "gzip;q=0"})
    small = client.get(script, headers={"Accept-Encoding": accepted})
    assert (plain.content_encoding, small.content_encoding) == (None, "gzip")
    assert gzip.decompress(small.data) == plain.data
    assert (small.mimetype, small.headers["Vary"]) == ("text/javascript", "Accept-Encoding")


def test_a_file_asked_for_by_another_release_is_given_but_not_kept(client, script):
    other = client.get(re.sub("[0-9a-f]{12}", "0" * 12, script))
    assert (other.data, other.headers["Cache-Control"]) == (client.get(script).data, "no-store")


@pytest.mark.parametrize("name", ["js", "js/nothing.js", "../__init__.py", "0" * 12 + "/"])
def test_nothing_else_is_served(client, name):
    assert client.get(f"/pages/static/{name}").status_code == 404
