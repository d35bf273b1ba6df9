"""The scenes that show own lessons: finding their code, and keeping their slides in its place."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count
from pathlib import Path, PureWindowsPath
from weakref import WeakKeyDictionary

from ..core.frame import frame_of
from ..core.stage import Stage
from ..errors import LecternError
from ..own.loading import LessonFile, OwnLab
from ..own.replay import MOST_BYTES, Recorder
from ..progress import checkpoint
from .gestures import without_gestures
from .members import Member
from .own_runs import reaching, rebuild_own
from .scene import KeptSlides, Recording, Scene, Scenes

MOST_OF_A_PLAY = 500  # slides, of a scene that plays

# For each file and scene, the slides that were last drawn whole, and the code that drew them
_drawn: WeakKeyDictionary[LessonFile, dict[object, tuple[int, KeptSlides]]] = WeakKeyDictionary()


def own_recordings(scenes: Scenes) -> Iterator[Recording]:
    return (scene.recording for scene in scenes if scene.recording and scene.recording.is_own)


def lesson_files(scenes: Scenes) -> list[LessonFile]:
    return list(dict.fromkeys(each.file for each in own_recordings(scenes) if each.file))


def files_beside(scenes: Scenes, folder: Path) -> dict[str, Path]:
    """Where each lesson's code would be. A name that could lead elsewhere gets no path."""
    names = (each.lab for each in own_recordings(scenes))
    plain = (n for n in names if PureWindowsPath(n).name == n and ":" not in n and n.isprintable())
    return {name: folder / name for name in plain}


def with_files(scenes: Scenes, paths: Mapping[str, Path]) -> Scenes:
    """The scenes, with the path of each own lesson's code, found by its name. None of it is run."""
    files = {name: LessonFile(path) for name, path in paths.items()}
    return _each(scenes, lambda _, recording: replace(recording, file=files.get(recording.lab)))


def distinct_names(paths: Iterable[Path]) -> dict[str, Path]:
    """Each file by its name. A later namesake is numbered, as "descent-2.py"."""
    named: dict[str, Path] = {}
    for path in dict.fromkeys(paths):
        numbered = (f"{path.stem}-{n}{path.suffix}" for n in count(2))
        named[next(name for name in chain([path.name], numbered) if name not in named)] = path
    return named


def with_distinct_names(scenes: Scenes, folder: Path | None = None) -> Scenes:
    """For a file in this folder. It holds only names, so namesakes would reopen as one lesson."""
    paths = sorted((file.path for file in lesson_files(scenes)), key=lambda p: p.parent != folder)
    names = {path: name for name, path in distinct_names(paths).items()}
    return _each(scenes, lambda _, r: replace(r, lab=names[r.file.path]) if r.file else r)


def check_runs(scenes: Scenes) -> None:
    """Raises what would cut a scene short, or keep it from being shown."""
    for recording in own_recordings(scenes):
        reaching(rebuild_own(recording), recording.end)


def with_slides(scene: Scene) -> Scene:
    """The scene with what its own lesson draws, for saving.

    A mistake must not prevent that, so then the last good slides stay, or else a first few.
    """
    if not ((recording := scene.recording) and recording.file and recording.own_lab):
        return scene
    recorder = Recorder()
    try:
        slides: KeptSlides | None = _slides(scene, recording, recorder)
    except LecternError:
        known = _drawn.get(recording.file, {})
        _, slides = known.get(_key(scene, recording), (0, recording.slides))
        slides = slides or (_kept(recorder, recording) if recorder.size else None)
    return replace(scene, content=replace(recording, slides=slides))


def without_code(scenes: Scenes) -> Scenes:
    """The scenes for handing out. Each keeps its slides, and what would make it live again.

    A table stays behind, since Lectern cannot tell which of its rows the code shows.
    """

    def handed_out(scene: Scene, recording: Recording) -> Recording:
        slides = None if scene.hidden else _slides(scene, recording, Recorder())
        if recording.sources:
            pinned = None if recording.pinned_view is None else dict[str, object]()
            recording = replace(recording, runs=(), recipe=None, view={}, pinned_view=pinned)
        runs = (
            replace(run, anchors=tuple(a for a in run.anchors if a.position <= recording.end))
            for run in recording.runs
        )
        return replace(recording, slides=slides, file=None, runs=tuple(runs))

    return _each(scenes, handed_out)


def _each(scenes: Scenes, change: Callable[[Scene, Recording], Recording]) -> Scenes:
    return tuple(
        replace(scene, content=change(scene, scene.recording))
        if scene.recording and scene.recording.is_own
        else scene
        for scene in scenes
    )


def _key(scene: Scene, recording: Recording) -> object:
    inked = frozenset(stroke.step for stroke in scene.ink)
    run = recording.recipe or recording.runs
    return run, recording.start, recording.end, recording.plays, inked


def _slides(scene: Scene, recording: Recording, recorder: Recorder) -> KeptSlides:
    lab: OwnLab | None = recording.own_lab
    known = _drawn.setdefault(recording.file, {}) if recording.file else {}
    version, slides = known.get(key := _key(scene, recording), (0, None))
    if not (slides and lab and version == lab.version):
        stage = rebuild_own(recording)
        for step in _steps(stage, scene, recording):
            checkpoint(f"Recording {scene.name}", (step - stage.cursor) / (recording.steps or 1))
            if (there := reaching(stage, step)).cursor < step:
                break
            recorder.add(without_gestures(frame_of(there)))
        slides = _kept(recorder, recording)
        known[key] = lab.version if lab else 0, slides
    return slides


def _steps(stage: Stage, scene: Scene, recording: Recording) -> range | list[int]:
    first = stage.cursor
    if not recording.plays:
        return range(first, max(recording.end, first) + 1)
    last, trial = stage.seek(recording.end), Recorder()
    most = MOST_OF_A_PLAY
    with suppress(LecternError):  # it is met again, after the slides before it have been kept
        trial.add(frame_of(stage))
        shared = trial.size
        trial.add(frame_of(last))
        most = max(min(most, MOST_BYTES // 2 // (trial.size - shared)), 2)
    inked = {each.step for each in scene.ink if first <= each.step <= last.cursor}
    spread = (first + round((last.cursor - first) * i / (most - 1)) for i in range(most))
    return sorted({*spread, *inked, max(recording.end, first)})


def _kept(recorder: Recorder, recording: Recording) -> KeptSlides:
    pages, arrays = recorder.finished()
    return KeptSlides(recording.name, Member(".jsonl", pages), Member(".bin", arrays))
