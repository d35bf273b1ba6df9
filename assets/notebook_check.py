import base64
import copy
import io

import numpy as np


def unpacked(text):
    """Arrays that are too long to print, or that would give the answers away."""
    return dict(np.load(io.BytesIO(base64.b64decode(text))))


def fault(yours, right):
    """What is off, if anything."""
    if yours is None:
        return "is not filled in"
    try:
        yours = np.asarray(yours, float)
    except (TypeError, ValueError):
        return "is off: it should be a number or an array"
    if yours.squeeze().shape != right.squeeze().shape:
        return f"is off: its shape is {yours.shape}, and should be {right.shape}"
    yours, size = yours.reshape(right.shape), abs(right[np.isfinite(right)]).max(initial=0)
    slack = 0.1 if right.dtype.kind == "i" else 1e-6 * size + 1e-8
    wrong = ~np.isclose(yours, right, rtol=0 if right.dtype.kind == "i" else 1e-5, atol=slack)
    if not wrong.any():
        return ""
    at = tuple(np.argwhere(wrong)[0].tolist())
    where = f" in {wrong.sum()} of {wrong.size} entries. At index {list(at)}," if at else ":"
    return f"is off{where} you have {yours[at]:.8g} and Lectern has {right[at]:.8g}"


def check(step, answers, **inputs):
    """Run your function on the inputs, and compare each result with Lectern's."""
    yours = step(**copy.deepcopy(inputs)) or {}
    faults = {name: fault(yours.get(name), right) for name, right in unpacked(answers).items()}
    for name, found in faults.items():
        print(f"✗ {name} {found}." if found else f"✓ {name}")
    first = next((name for name, found in faults.items() if found), None)
    print(f"Begin with {first}: later results may depend on it." if first else "All correct.")
