"""A syllabus that cites a released id must still be right."""


def test_no_released_id_has_disappeared(built_book):
    released = (built_book.parent / "released-ids.txt").read_text(encoding="utf-8").split()
    assert released
    permalinks = built_book / "html" / "r"
    assert [id for id in released if not (permalinks / id / "index.html").is_file()] == []
