"""A number is right exactly, unless the question asks for rounding."""

import re
from pathlib import Path

from playwright.sync_api import expect

from proofbook.judge import Exercise, judge

ROOT = Path(__file__).parents[2]
UNREAD = "could not be read"

# The answer, whether it is rounded, and its unit; then what is said of each thing typed.
NUMBERS = {
    ("1/8", "", ""): {
        "": [
            *("1/8", " 2 / 16 ", "0.125", ".125", "12.5%", "12,5 %", "⅛", "1.25e-1", "-1/-8"),
            *("0,125", "1 in 8", r"$\frac{1}{8}$", "c* = 1/8", "1.25×10⁻¹", "12.5 per cent"),
            *("0.125.", "1.25 x 10^-1", "０．１２５"),
            *(r"\frac{1}{1+7}", r"\frac{1-0.75}{2}", r"1 - \frac{7}{2 \cdot 4}", "1/8 ≈ 0.13"),
            *("p = 1/8 = 12.5%", "x = 0.5/4 ≈ 0.1", "0.33 * 0.38 = 0.125"),
        ],
        "exact value": ["0.13", "0.1"],
        "sign": ["−1/8", "- 0.125", "–⅛"],
        "factor of 100": ["12.5", "0.125%"],
        "one minus": ["7/8"],
        "too high": ["1/7", "0.2", "1½", "1/8 = 0.2", "1/7 ≈ 0.14"],
        "too low": [r"\frac{1-7}{8}"],
        UNREAD: [
            *("", "1/0", "1 8", "a", "1e999", ".", "1" * 99, "1/2/4", "2^-3", "1/8 or 1/4"),
            *("p <= 1/8", "p >= 1/8", "1/80*10^-1", r"\frac{1}{80} \times 10^{-1}", "1/8 ="),
        ],
    },
    ("1/3", "", ""): {"": [str(1 / 3)], "exact value": ["0.333333"], UNREAD: ["x != 1/3"]},
    ("7/12", "", ""): {
        "": ["0.58333...", "0,5833…", "58.33...%", "1/3 + 1/4", "1 - 1/6 - 1/4", "(1+6)/(3*4)"],
        "high": ["0.5858...", "1/3 + 1/2"],
        UNREAD: ["0.583...", "7:12", ">7/12", "(1+6/12", "1/3 +", "7/(3-3)", "1/3 + 25%", "€7/12"],
    },
    ("216", "", "euros"): {"": ["€216", "216 EUR", "216€", "eur 216"], UNREAD: ["$216", "£216"]},
    ("5.3", "", "kg"): {"": ["5.300000000000001"], "high": ["5.30000000001"], UNREAD: ["530%"]},
    ("75", "", ""): {"": ["75,0", "75.000"], "high": ["75,000"]},
    ("0.04", "", ""): {"": ["4%", "1/25", "0.040"], "low": ["0.035"], "high": ["0.045", "0.0401"]},
    ("60.5", "", ""): {
        "": ["60 1/2", "60½", "60 ½", "60,5", "121/2"],
        "low": ["60.45"],
        "high": ["601/2"],
        UNREAD: ["60 3/2", "60.5 pp", "60.5 thousand", "60²"],
    },
    ("-2.2", "", "points"): {"": ["-2 1/5", "(−2.2)", "-2.2 points", "minus 2.2"]},
    ("1200", "", ""): {"": ["1,200", "1 200", "1200.0", "1.200,0"], "high": ["1200.4"]},
    ("0.42", "yes", ""): {
        "": ["≈0.42", "~ .42", "about 0,42", "42%", "0.4167", "5/12", "0.415"],
        "more digits": ["0.4"],
        "high": ["0.425"],
        "low": ["0.4149"],
    },
    ("1.00", "yes", ""): {"": ["1", "0.999997"], "low": ["0.99"]},
    ("83%", "yes", ""): {"": ["83%", "0.834", "5/6"], "high": ["0.836"], "factor of 100": ["83"]},
    ("12", "yes", "marks"): {"": ["12.4", "12 marks"], "high": ["12.5"], UNREAD: ["12 kg"]},
    ("-0.1", "yes", "percentage points"): {
        "": ["-0.1", "-0.1%", "−0.1 pp", "-0,1 p.p.", "-0.1 percentage points", "-0.12 % points"],
        "sign": ["0.1 pp"],
        "factor of 100": ["-0.001", "-10%"],
    },
}


def test_what_students_type_is_read_and_judged(read):
    cases = [(a, why, t) for a, by in NUMBERS.items() for why, ts in by.items() for t in ts]
    verdicts = read("try").evaluate(
        """async cases => {
          const { judgeNumber } = await import(new URL("_static/live/numbers.js", proofbook.root));
          return cases.map(([[answer, rounded, unit], , typed]) =>
            judgeNumber(typed, { answer, rounded, unit }));
        }""",
        cases,
    )
    assert [
        (answer, typed, verdict)
        for (answer, why, typed), verdict in zip(cases, verdicts, strict=True)
        if verdict["right"] != (None if why == UNREAD else not why) or why not in verdict["reason"]
    ] == []


def test_the_judge_says_of_a_number_what_the_page_does():
    exercise = Exercise("number", "-0.1", rounded=True, unit="percentage points")
    verdicts = [judge(exercise, text) for text in ("−0,12 pp", "0.1", "'); process.exit(1)")]
    assert [each.right for each in verdicts] == [True, False, None] and "sign" in repr(verdicts[1])


def test_the_book_allows_rounding_just_where_it_asks_for_it():
    text = "".join(path.read_text("utf-8") for path in ROOT.glob("chapters/*.md"))
    questions = re.findall(r"^:number: .*?\{hint\}", text, re.MULTILINE | re.DOTALL)
    asks = re.compile(r"decimal\s+place|to\s+the\s+nearest")
    assert questions and [q for q in questions if bool(asks.search(q)) != (":rounded:" in q)] == []


def test_the_page_uses_the_unit_and_records_no_verdict_on_what_it_cannot_read(read):
    page = read("adjustment")
    form = page.place("#berkeley-without-a form").type("a little less")
    form.button("Check").click()
    expect(form.output).to_contain_text(UNREAD)
    assert page.locator("[data-verdict]").count() == 0
    assert "right" not in page.evaluate("Object.values(localStorage).join()")
    form.type("-0.1%").button("Check").click()
    expect(form.status).to_contain_text("Right")
