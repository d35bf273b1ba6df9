import io

import numpy as np
from PIL import Image

from lectern.engine.lecture.pages import Pages
from lectern.engine.lecture.scene_cache import SceneCache
from lectern.gui.editor.thumbnail_process import SIZE
from lectern.gui.export.page import PagePainter
from lectern.gui.shell.own_lessons import REFUSE
from tests.engine.own.lessons import DESCENT, written


def painted(app, thumbnails):
    app.window.scenes.list.viewport().repaint()
    app.wait(lambda: thumbnails.done, seconds=180)
    pngs = map(thumbnails.png, app.window.lecture.scenes)
    return [np.array(Image.open(io.BytesIO(png))).astype(int) for png in pngs]


def test_they_are_the_export_s_pictures_and_follow_the_text_and_the_theme(talk, thumbnails):
    def check():
        painter = PagePainter(SIZE, talk.view.theme)
        for scene, picture in zip(
            talk.window.lecture.scenes, painted(talk, thumbnails), strict=True
        ):
            exported = painter.image(Pages((scene,), SceneCache()).last())
            assert abs(picture - np.array(exported)).mean() < 0.1

    check()
    talk.window.scenes.editor.text.insertPlainText("## A wholly new heading\n\n#")
    talk.menu("View", "Dark theme")
    check()


def test_no_lesson_is_run_for_one_without_leave(app, thumbnails, tmp_path, answers):
    ran = tmp_path / "ran"
    written(tmp_path, f"open({str(ran)!r}, 'w').close()\n{DESCENT}")
    (tmp_path / "talk.md").write_text('## A\n\n```lectern\nlesson = "descent.py"\n```\n')
    answers.choices.append(REFUSE)
    app.window.opener.open(tmp_path / "talk.md")
    app.wait(lambda: not answers.choices)
    app.settle()
    assert len(painted(app, thumbnails)) == 1 and not ran.exists()


def test_a_lesson_that_may_run_is_pictured(app, thumbnails, tmp_path):
    app.window.opener.open(written(tmp_path))
    app.wait(lambda: app.frame.stage.lab.is_own)
    app.menu("Lecture", "Add scene")
    (scene,), (picture,) = app.window.lecture.scenes, painted(app, thumbnails)
    exported = PagePainter(SIZE, app.view.theme).image(Pages((scene,), SceneCache()).last())
    assert abs(picture - np.array(exported)).mean() < 0.5
