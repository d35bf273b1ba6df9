"""A fit's numbers, for spreadsheets. All are in the file's units."""

from typing import Any, BinaryIO

import numpy as np

from ..core.lesson import Output
from ..files.spreadsheet import write_csv
from .maths.em import one_hot, responsibilities


def write_parameters(lesson: Any, state: Any, file: BinaryIO) -> None:
    fitter, fit = lesson.shown_fit(state)
    (x, y), units = fitter.data.points.names, fitter.units
    sigma = units.covariances(fit.mixture)
    header = ["component", "weight", f"mean {x}", f"mean {y}"]
    header += [f"variance {x}", "covariance", f"variance {y}"]
    weights = np.array([each.phi for each in fit.mixture])
    columns = [np.arange(len(weights)) + 1, weights, *units.means(fit.mixture).T]
    write_csv(file, header, [*columns, sigma[:, 0, 0], sigma[:, 0, 1], sigma[:, 1, 1]])


def write_responsibilities(lesson: Any, state: Any, file: BinaryIO) -> None:
    """Those of the present parameters. Every row sums to 1, so α is left out."""
    fitter, fit = lesson.shown_fit(state)
    cloud, points, k = fitter.cloud, fitter.data.points, len(fit.mixture)
    w = responsibilities(fit.mixture, cloud.standard, fitter.settings.hard)
    if fitter.alpha:
        w[:, cloud.labelled] = one_hot(cloud.labels[cloud.labelled], k)
    unnamed = (f"component {j + 1}" for j in range(len(points.classes), cloud.labels.max() + 1))
    labels = np.array([*points.classes, *unnamed, ""], object)[cloud.labels]
    header = [*points.names, "label", "component", *(f"w{j + 1}" for j in range(k))]
    write_csv(file, header, [*cloud.xy, labels, w.argmax(axis=0) + 1, *w])


OUTPUTS = (
    Output("Save the parameters", ".csv", write_parameters),
    Output("Save the responsibilities", ".csv", write_responsibilities),
)
