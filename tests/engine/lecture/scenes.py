"""Making scenes, saving them, and looking into their files."""

import io
import json
import zipfile

import numpy as np
from PIL import Image

from lectern.engine.core.frame import frame_of
from lectern.engine.core.tab import OpenLesson, TabModel
from lectern.engine.labs import lab
from lectern.engine.lecture.file import INDEX, read_lecture, write_lecture
from lectern.engine.lecture.recording import lasting, rebuild
from lectern.engine.lecture.scene import Scene


def stage_of(lab_name, lesson_name, at=3, **changes):
    stage = TabModel(lab(lab_name)).apply(OpenLesson(lesson_name, changes)).stage
    return stage.seek(stage.cursor + at)


def scene_of(stage, steps=2, **words):
    return Scene(lasting(stage, steps), **words)


def frame_at(scene, position):
    return frame_of(rebuild(scene.recording).seek(position))


def reopened(folder, *scenes):
    write_lecture(scenes, folder / "talk.lectern")
    return read_lecture(folder / "talk.lectern").scenes


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewritten(path, index=None, **changed):
    content = members(path)
    if index:
        parsed = json.loads(content[INDEX])
        index(parsed)
        content[INDEX] = json.dumps(parsed)
    target = path.with_name("changed.lectern")
    with zipfile.ZipFile(target, "w") as archive:
        for name, data in (content | changed).items():
            archive.writestr(name, data)
    return target


def holds(path, mark):
    """Whether some text, a number or an RGB colour is anywhere in a lecture's file."""
    for name, content in members(path).items():
        if isinstance(mark, str | float) and str(mark).encode() in content:
            return True
        if isinstance(mark, float) and name.endswith(".npy"):
            found = np.isclose(np.load(io.BytesIO(content)), mark, rtol=1e-9, atol=0)
        elif isinstance(mark, list) and name.endswith(".png"):
            found = (np.asarray(Image.open(io.BytesIO(content)))[..., :3] == mark).all(axis=2)
        else:
            continue
        if found.any():
            return True
    return False


def arrange(model, change, *more):
    """Change the chosen scene with a function from `arranging`."""
    chosen = {model.status.scene.identity} if model.status.scene else set()
    return model.rearrange(lambda scenes: change(scenes, chosen, *more))
