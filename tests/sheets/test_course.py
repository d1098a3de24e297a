"""One sheet from setting to marking. The tests share a file so that it is set only once."""

import json
import pickle
import re
from base64 import b64decode
from zipfile import ZipFile

import pypdfium2
import pytest
from playwright.sync_api import expect

from proofbook.publish.errors import BuildError
from proofbook.publish.sheets.loading import Paper
from proofbook.publish.sheets.students import class_list, identified

SECRETS = ["quince", "7921", *(str(7919 * a) for a in (3, 5, 7, 11))]
START = "E[(X+Y)^2]\n= Var(X+Y) + E[X+Y]^2\n"
PROOF = f"{START}= Var(X) + Var(Y) + 2Cov(X,Y) + E[X+Y]^2\n= Var(X) + Var(Y) + E[X+Y]^2"


def text_of(pdf):
    return "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))


@pytest.fixture(scope="module")
def out(course):
    return course / "_build" / "sheets" / "quiz"


@pytest.fixture(scope="module")
def paper(course):
    return Paper(course / "quiz.py", course)


def key_on_paper(out, id):
    return int(re.search(r"key is (\d+)", text_of(out / "students" / f"{id}.pdf"))[1])


@pytest.fixture
def script(out, paper):
    """What the page would save."""

    def saved(student, **texts):
        [own] = identified(paper, [(student, "")])
        answers = {}
        for each, variant in zip(paper.sheet.questions, own.variants, strict=True):
            told = json.loads((out / f"site/questions/{each.number}-{variant}.json").read_bytes())
            answers[each.id] = {"asked": told["asked"], "text": texts.get(each.id, "")}
        about = {"format": "proofbook-answers", "version": 1, "sheet": "quiz"}
        return about | {"student": student, "answers": answers}

    return saved


def test_students_receive_no_answer_and_no_class_list(out):
    site = out / "site"
    received = {
        path: path.read_bytes().decode(errors="ignore")
        for path in site.rglob("*")
        if path.suffix in (".html", ".json", ".js") and "runtime" not in path.parts
    }
    for path in site.glob("questions/*"):
        told = json.loads(path.read_bytes())
        assert set(told) <= {"kind", "asked", "html", "letters", "symbols", "unit", "form"}
        if "letters" in told:
            packed = b64decode(told["letters"])
            received[path] += f"{packed} {pickle.loads(packed)}"
    with ZipFile(site / "_static/runtime/book.zip") as bundled:
        assert {name.split("/")[0] for name in bundled.namelist()} == {"proofbook"}
        received |= {n: bundled.read(n).decode() for n in bundled.namelist() if n.endswith(".py")}
    received[out / "questions.pdf"] = text_of(out / "questions.pdf")
    copies = {path: text_of(path) for path in out.glob("students/*")}
    assert len(copies) == 3
    for path, text in (received | copies).items():
        assert not [word for word in SECRETS if word in text], path
    assert not [path for path, text in received.items() if re.search("kestrel|Müller", text)]
    assert [path.stem for path, text in copies.items() if "kestrel" in text] == ["kestrel"]
    scheme = text_of(out / "scheme.pdf")
    assert all(word in scheme for word in [*SECRETS[:3], "kestrel"])


def test_the_page_shows_a_reading_and_saves_what_is_marked(out, serve, visit, mark):
    page, key = visit(serve(out / "site")), key_on_paper(out, "00417")
    page.get_by_label("Your student id").fill(" 417")
    page.get_by_role("button", name="Start").click()
    expect(page.locator("#mean")).to_contain_text(f"key is {key}.")
    field = lambda number: page.get_by_label(f"Your answer to question {number}")  # noqa: E731
    field(1).fill(f"{2 * key * 7919}/2")
    expect(page.locator("#mean .live-output")).to_have_text(f"Read as {key * 7919}.")
    field(2).fill("Var(89 b X)")
    field(3).fill(f"{START}= Var(X) + (")
    expect(page.locator("#spread .live-output")).to_contain_text("not among", timeout=120_000)
    field(2).fill("7921 b² Var X")
    expect(page.locator("#spread .live-output")).to_have_text(re.compile(r"^Read as (?!.*among)"))
    expect(page.locator("#square .fault")).to_contain_text("Not read", timeout=60_000)
    expect(page.locator("#spread .help")).to_contain_text("Type its terms as b, Var(X).")
    page.get_by_role("button", name="Save the file").click()
    expect(page.locator("#hand-in .status")).to_contain_text("Not read: 3.")
    field(3).fill(PROOF)
    field(4).get_by_role("radio").nth(1).check()
    page.reload()
    expect(field(3)).to_have_value(PROOF)
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save the file").click()
    expect(page.locator("#hand-in .status")).to_contain_text("Not answered: 5.")
    assert not page.errors
    row = mark({"a.json": saving.value.path().read_bytes()})["a.json"]
    assert (row["student"], row["name"], row["status"]) == ("00417", "Zoë Müller", "marked")
    assert [row[name] for name in ("Q1", "Q2", "Q3", "Q4", "Q5", "total")] == [*"22610", "11"]


def test_variants_never_change_and_are_spread_evenly(paper):
    drawn = [each.variants[0] for each in identified(paper, [(str(n), "") for n in range(400)])]
    assert drawn[:12] == [1, 2, 3, 3, 1, 2, 2, 3, 1, 1, 1, 3]
    assert all(70 < drawn.count(variant) < 130 for variant in range(4))


def test_part_marks_and_what_is_left_to_a_person(mark, script, out):
    attempts = {
        "whole": (PROOF, "6"),
        "one of three lines": (START, "2"),
        "at most half": (PROOF.rpartition("\n")[0], "3"),
        "padded": (START * 3 + "= E[X+Y]^2 + Var(X+Y) + 0\n1 + 1 = 2", "2"),
        "only the claim": ("E[(X+Y)^2] = Var(X) + Var(Y) + E[X+Y]^2", "0"),
        "false": (f"{START}= Var(X) + E[X+Y]^2\n= 0", "2"),
        "in words": ("Expand the square, and note that the cross term vanishes.", ""),
        "unreadable": (f"{START}= Var(X) + (", ""),
        "undecided": (f"{START}E[X^4] >= 0", ""),
    }
    rows = mark({name: script(name, square=text) for name, (text, _) in attempts.items()})
    assert {name: row["Q3"] for name, row in rows.items()} == {n: a[1] for n, a in attempts.items()}
    assert (rows["undecided"]["so far"], rows["undecided"]["undecided"]) == ("2", "4")
    assert "line 3 is undecided" in rows["undecided"]["notes"]
    said = (out / "feedback" / rows["false"]["feedback"]).read_text("utf-8")
    assert "first false line is line 3" in said and "<table>" in said


def test_a_review_quotes_both_answers_and_feedback_recalls_the_question(mark, script, out):
    row, key = (
        mark({"a": script("plover", mean="lots", sign="1")})["a"],
        key_on_paper(out, "plover"),
    )
    assert f"Typed “lots”, expected {7919 * key}." in row["notes"]
    said = (out / "feedback" / row["feedback"]).read_text("utf-8")
    assert f"The key is {key}." in said and re.search("You chose number 1: .*<math", said)


def test_nothing_in_a_file_is_trusted_or_run(mark, script, out, tmp_path):
    own = key_on_paper(out, "plover")
    other = next(id for id in ("00417", "kestrel") if key_on_paper(out, id) != own)
    copied = script(other, mean=str(7919 * key_on_paper(out, other)))
    code = f"__import__('pathlib').Path('{tmp_path}/ran').touch() <script>x</script>"
    rows = mark(
        {
            "a": copied | {"student": "plover", "total": 12},
            "b": script("=cmd|'/../x'!A0", **dict.fromkeys(["mean", "spread", "square"], code)),
            "c": script("kestrel", square="Expand it, and the cross term goes."),
        }
    )
    assert (rows["a"]["Q1"], rows["a"]["status"]) == ("0", "review")
    assert "other numbers" in rows["a"]["notes"]
    assert rows["b"]["student"].startswith("'=cmd") and rows["c"]["name"] == "'=1+1"
    assert "not on the class list" in rows["b"]["notes"] and not (tmp_path / "ran").exists()
    assert (rows["c"]["status"], rows["c"]["total"]) == ("review", "")
    said = (out / "feedback" / rows["b"]["feedback"]).read_text("utf-8")
    assert "<script" not in said and "&lt;script&gt;" in said


def test_each_bad_file_gets_a_row(mark, script):
    good = script("plover", sign="2")
    files = {
        "1": (good, "marked"),
        "2": (json.dumps(good).encode("utf-16"), "duplicate"),
        "3": (b" \n", "empty"),
        "4": (json.dumps(good).encode()[:90], "corrupt"),
        "5": (b"[" * 400_000, "corrupt"),
        "6": (b"0" * 600_000, "too large"),
        "7": (good | {"sheet": "roc"}, "wrong sheet"),
        "8": (good | {"version": 2}, "corrupt"),
        "9": (good | {"answers": {"sign": {"text": 2}}}, "corrupt"),
        "a": (script("kestrel", sign="1"), "review"),
        "b": (script("KESTREL", sign="2", mean="\ud800"), "review"),
    }
    rows = mark({name: content for name, (content, _) in files.items()})
    assert {name: row["status"] for name, row in rows.items()} == {
        n: f[1] for n, f in files.items()
    }
    assert [name for name, row in rows.items() if row["total"] or not row["notes"]] == ["1"]
    assert rows["a"]["feedback"] != rows["b"]["feedback"]


@pytest.mark.parametrize(
    "saved",
    [
        b"Class of 2027,,\n\nLast name,First name, ID \nM\xc3\xbcller,Zo\xc3\xab,417\n,,\n",
        "Surname;Forename;Student No.\r\nMüller;Zoë;417\r\n".encode("utf-8-sig"),
        "Name\tStudent number\rZoë Müller\t417\r".encode("utf-16"),
        "```csv\nid,name\n417,Zoë Müller\0\n```\n".encode(),
        "| Name | ID |\n|---|---|\n| Zoë Müller | 417 |\n".encode(),
    ],
)
def test_a_class_list_as_a_spreadsheet_saves_it(paper, tmp_path, saved):
    (tmp_path / "list.csv").write_bytes(saved)
    assert [each[:2] for each in class_list(paper, tmp_path / "list.csv")] == [
        ("417", "Zoë Müller")
    ]


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (b"id,name\n1,Zo\xeb\n", "CSV UTF-8"),
        (b"1,Ann\n2,Bo\n", "no column headed"),
        (b"id,name\n007,Ann\n7,Bo\n", ":3: 7 is also on line 2"),
        (b"id,name\n1,Ann\n,Bo\n", ":3: this row needs an id"),
        (b"id\n1.23E+11\n", "reformatted"),
    ],
)
def test_a_faulty_class_list_is_explained(paper, tmp_path, saved, message):
    (tmp_path / "list.csv").write_bytes(saved)
    with pytest.raises(BuildError, match=message):
        class_list(paper, tmp_path / "list.csv")
