"""A checkout builds its page by itself."""

import pytest

from scripts import page_files


@pytest.mark.skipif(not page_files.has_tools(), reason="The page came built, without its tools.")
def test_a_changed_source_is_built_again_in_the_syntax_of_chromium_68(tmp_path, monkeypatch):
    source, built = tmp_path / "page", tmp_path / "built"
    for name, value in {"SOURCE": source, "BUILT": built, "STAMP": built / "digest"}.items():
        monkeypatch.setattr(page_files, name, value)
    (source / "parts").mkdir(parents=True)
    (source / "gate.js").touch()
    (source / "main.css").write_text("p { & b { top: 0 } }")
    (source / "main.js").write_text('import "./parts/part.js";')
    for word in ("first", "second"):
        (source / "parts/part.js").write_text(f'document.title = window.a?.b ?? "{word}";')
        page_files.build_if_stale()
        script = (built / "main.js").read_text()
        assert word in script and "??" not in script and "?." not in script
        assert not page_files.is_stale()
    assert (built / "main.css").read_text() == "p b{top:0}\n"
