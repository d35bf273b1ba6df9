import multiprocessing
import os
import time
from functools import partial

import pytest
from pypdf import PdfReader

from lectern.engine.errors import LecternError
from lectern.engine.lecture.file import read_lecture
from lectern.engine.lecture.pages import Pages
from lectern.engine.lecture.scene_cache import SceneCache
from lectern.engine.progress import Cancelled, watching
from lectern.gui.export import batches, parallel
from lectern.gui.export.parallel import helper_started_early, helpers_for, in_parallel
from lectern.main import main


def once_there_is(path):
    """Holds this process up until a helper is at work."""
    deadline = time.monotonic() + 120
    while not path.exists() and time.monotonic() < deadline:
        time.sleep(0.02)
    return os.getpid()


def test_a_helper_takes_jobs_and_the_results_keep_their_order(tmp_path):
    sign = tmp_path / "sign"
    own, _, helpers = in_parallel([partial(once_there_is, sign), sign.touch, os.getpid], 1)
    assert own == os.getpid() != helpers
    assert not multiprocessing.active_children()


def test_a_helper_that_was_started_early_takes_jobs_or_is_ended_unused(tmp_path, monkeypatch):
    monkeypatch.setattr(parallel, "spare_cores", lambda: 1)
    sign = tmp_path / "sign"
    with helper_started_early("json"):
        (early,) = (child.pid for child in multiprocessing.active_children())
        jobs = [partial(once_there_is, sign), sign.touch, os.getpid]
        assert in_parallel(jobs, helpers_for(len(jobs)))[2] == early
    with helper_started_early("json"):
        assert helpers_for(1) == 0
    assert not multiprocessing.active_children()


def test_a_job_at_which_a_helper_failed_raises_its_error_here(tmp_path):
    sign, failing = tmp_path / "sign", partial(read_lecture, tmp_path / "no.lectern")
    with pytest.raises(LecternError, match=r"no\.lectern"):
        in_parallel([partial(once_there_is, sign), failing, sign.touch], 1)


def test_cancelling_ends_a_helper_that_is_at_work(tmp_path):
    def cancel(*_):
        raise Cancelled

    sign = tmp_path / "sign"
    endless = partial(exec, f"open({str(sign)!r}, 'w').close()\nimport time; time.sleep(600)")
    with watching(cancel), pytest.raises(Cancelled):
        in_parallel([partial(once_there_is, sign), endless], 1)
    assert not multiprocessing.active_children()


@pytest.mark.usefixtures("prepared")
def test_a_pdf_that_is_made_in_parts_is_whole_and_may_be_exported_again(tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "PAGES_OF_A_BATCH", 2)
    lecture, out = tmp_path / "a.md", tmp_path / "out.pdf"
    lecture.write_text("".join(f"# Slide {n}\n\n<https://example.org/{n}>\n\n" for n in range(9)))
    for _ in range(2):
        assert main(["export", str(lecture), "--out", str(out)]) == 0
    links = [page["/Annots"][0].get_object()["/A"]["/URI"] for page in PdfReader(out).pages]
    assert links == [f"https://example.org/{n}" for n in range(9)]


def test_scenes_of_one_run_compute_it_once(tmp_path):
    block = '# A\n\n```lectern\nlab = "em"\nlesson = "steps"\nat = {}\nset.seed = {}\n```\n\n'
    (tmp_path / "a.md").write_text(block.format(4, 1) + block.format(2, 1) + block.format(2, 2))
    pages = Pages(read_lecture(tmp_path / "a.md").scenes, SceneCache())
    first, second, other = (pages.cache.stage(scene.recording) for scene in pages.scenes)
    assert (first.cursor, second.cursor) == (4, 2)
    assert first.runs == second.runs != other.runs
