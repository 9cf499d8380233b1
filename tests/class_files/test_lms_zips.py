"""Downloads from Canvas and Google Forms that could be taken for something else."""

from patchwork_doodle.grading.submissions import Claimed
from tests.class_files.builders import GRID, as_csv, read, works, zipped

CLASS = as_csv([["Name", "Grid"], ["Ada", GRID]])


def test_submissions_from_canvas():
    page = "<html><head><title>{0}</title></head>\n<body>\n<h1>{0}</h1>\n<div><p>{1}</p></div>"
    files = {
        "dantada_41_text.html": page.format("Doodle: 3B: Ada D&#39;Ant", GRID),
        "bearbruno_LATE_42_977_my_1_game.txt": GRID,
        "catclara_43_978_photo.jpg": "x",
    }
    bruno, clara, ada = read(zipped(files)).submissions
    assert (ada.id, ada.contact.lms_id, ada.work) == ("Ada D'Ant", "41", works(CLASS)[0][1])
    assert (bruno.id, bruno.contact.lms_id, bruno.work) == ("bearbruno", "42", ada.work)
    assert clara.work.reason.say("en").startswith("File “catclara_43_978_photo.jpg”.")
    assert works(zipped({"class_3_2026_answers.csv": CLASS})) == works(CLASS)


def test_a_final_score_is_the_pupils_even_right_after_the_time():
    rows = [["Timestamp", "Final score", "Name", "Grid"], ["2/3/2026 9:05", 37, "Ada", GRID]]
    assert read(as_csv(rows)).submissions[0].claimed == Claimed(total=37)
