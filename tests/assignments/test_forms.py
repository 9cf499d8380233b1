import pytest

from patchwork_doodle.assignments.codes import CodeError
from patchwork_doodle.assignments.forms import PrefilledForm, read_form

GOOGLE = "https://docs.google.com/forms/d/e/1FAIpQLS-made_up/viewform"
MICROSOFT = "https://forms.office.com/Pages/ResponsePage.aspx"
ANSWERS = "entry.1=NAME&entry.2=CODE"


@pytest.mark.parametrize(
    ("link", "form"),
    [
        (
            f" {GOOGLE}?usp=pp_url&{ANSWERS}\n",
            PrefilledForm(f"{GOOGLE}?usp=pp_url", "entry.1", "entry.2"),
        ),
        (
            f"{GOOGLE}?entry.7=codice+&entry.8=3+B&entry.9=Nome#top",
            PrefilledForm(f"{GOOGLE}?entry.8=3+B", "entry.9", "entry.7"),
        ),
        (
            f"{MICROSOFT}?id=a-b_c&r1=%22name%22&r2=code",
            PrefilledForm(f"{MICROSOFT}?id=a-b_c", "r1", "r2"),
        ),
    ],
)
def test_the_two_words_mark_the_fields_and_other_answers_stay(link, form):
    assert read_form(link) == form


@pytest.mark.parametrize(
    "page",
    [
        "https://forms.example/viewform",
        "https://forms.gle/abc",
        "javascript:alert(1)//" + GOOGLE,
        GOOGLE.replace("https", "http"),
        GOOGLE.replace(".com", ".com.school.example"),
        GOOGLE.replace(".com", ".com@school.example"),
        GOOGLE.replace("/forms/", "/document/"),
        GOOGLE + "/../../../../../url",
        MICROSOFT.replace("forms.", "www."),
    ],
)
def test_no_other_site_or_page_is_allowed(page):
    with pytest.raises(CodeError, match="not the pre-filled link"):
        read_form(f"{page}?{ANSWERS}")


@pytest.mark.parametrize("query", ["", "?entry.1=NAME", f"?{ANSWERS}&entry.3=nome"])
def test_a_link_without_each_word_once_is_explained(query):
    with pytest.raises(CodeError, match="word NAME"):
        read_form(GOOGLE + query)


def test_a_link_has_a_limit():
    longest = f"{GOOGLE}?{ANSWERS}&entry.3=".ljust(1000, "x")
    assert read_form(longest).name_field == "entry.1"
    with pytest.raises(CodeError, match="1,000 characters"):
        read_form(f"{longest}x")


def test_a_play_link_with_another_site_does_not_open(client):
    response = client.get("/play", query_string={"form": f"https://school.example/?{ANSWERS}"})
    assert (response.status_code, "school.example" in response.text) == (400, False)
