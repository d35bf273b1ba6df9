"""A ready lecture, with its demos and the claims that its tests make about each scene."""

from functools import cached_property

import numpy as np

from lectern.engine.assets import ASSETS
from lectern.engine.core.frame import frame_of
from lectern.engine.core.stage import Stage
from lectern.engine.labs import TITLES, lab
from lectern.engine.lecture.recording import rebuild
from lectern.engine.lecture.written.manuscript import Manuscript
from tests.lectures.quotes import EveryStep, faults, subtitle_faults

FOLDER = ASSETS / "lectures"


class Demo:
    """A scene's runs. A step is counted as `at` counts it, and is by default the scene's last."""

    def __init__(self, recording):
        self.recording, self._opening = recording, rebuild(recording)
        self.settings = self._opening.settings
        self.steps = range(recording.start, recording.end + 1)
        self._stages = {}

    def stage(self, step=None):
        step = self.recording.end if step is None else step
        if step not in self._stages:
            self._stages[step] = self._stages.get(step - 1, self._opening).seek(step)
        return self._stages[step]

    def frame(self, step=None):
        return frame_of(self.stage(step))

    def lesson(self, step=None, side=-1):
        """Side 0 is the left of two."""
        stage = self.stage(step)
        return stage.demo_of(stage.runs[side])

    def state(self, step=None, side=-1):
        stage = self.stage(step)
        run = stage.runs[side]
        return run.state_at(stage.position(run))

    def report(self, step=None, side=-1):
        """What `lectern run` prints."""
        return self.lesson(step, side).report(self.state(step, side))

    def series(self, key, side=-1):
        """One number of the report, at each of the scene's steps."""
        return np.array([self.report(step, side)[key] for step in self.steps])

    def sides(self, key):
        """One number of the report, for the left run and the right."""
        return np.array([self.report(side=side)[key] for side in (0, 1)])

    def at_every_step(self, truth):
        return EveryStep(map(truth, self.steps))

    def has(self, **settings):
        """Whether the settings are these, at every step."""
        return self.at_every_step(
            lambda step: settings.items() <= vars(self.stage(step).settings).items()
        )


def report_of(lab_name, lesson, step=0, **settings):
    """The report of a run that a lecture speaks of, but does not show."""
    stage = Stage.open(lab(lab_name), lab(lab_name).lesson(lesson), settings).seek(step)
    run = stage.runs[-1]
    return stage.demo_of(run).report(run.state_at(stage.position(run)))


class Lecture:
    def __init__(self, name):
        self.path, self._demos, self._claims = FOLDER / name, {}, {}

    @cached_property
    def scenes(self):
        scenes = Manuscript.read(self.path).scenes
        by_title = {scene.title: scene for scene in scenes}
        assert len(by_title) == len(scenes), "two scenes have one title"
        return by_title

    @property
    def titles(self):
        """With those that only a claim has, so that a renamed scene fails."""
        return list(self.scenes | self._claims)

    def demo(self, title):
        if title not in self._demos:
            self._demos[title] = Demo(self.scenes[title].recording)
        return self._demos[title]

    def claims(self, title):
        """Marks the function that gives a scene's claims, from its demo if it has one."""
        return lambda function: self._claims.setdefault(title, function)

    def faults(self, title):
        scene = self.scenes[title]
        demo = [self.demo(title)] if scene.recording else []
        claims = self._claims[title](*demo) if title in self._claims else {}
        found = faults(f"{shown(scene)}\n\n{scene.notes}", claims)
        return found + subtitle_faults(scene.subtitle, claims)


def shown(scene):
    """All that a scene's own text puts before the class."""
    heading = [scene.title, scene.subtitle] if scene.recording else []
    return "\n\n".join([*heading, scene.still.text if scene.still else ""])


def lesson_titles():
    return {lesson.title for name in TITLES for lesson in lab(name).lessons}
