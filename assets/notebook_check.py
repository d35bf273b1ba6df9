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
    rtol, atol = (0, 0.1) if right.dtype.kind == "i" else (5e-5, 1e-6 * size + 1e-8)
    wrong = ~np.isclose(yours, right, rtol, atol, equal_nan=True)
    if not wrong.any():
        return ""
    at = tuple(np.argwhere(wrong)[0].tolist())
    where = f" in {wrong.sum()} of {wrong.size} entries. At index {list(at)}," if at else ":"
    return f"is off{where} you have {yours[at]:.8g} and Lectern has {right[at]:.8g}"


def faults(step, inputs, answers):
    """For each result, what is off in yours."""
    yours = step(**copy.deepcopy(inputs)) or {}
    return {name: fault(yours.get(name), right) for name, right in answers.items()}


def report(found):
    for name, each in found.items():
        print(f"✗ {name} {each}." if each else f"✓ {name}")


def further(answers, case):
    """The inputs of a further case, so that you can run step(**further(answers, 1)) yourself."""
    arrays = unpacked(answers[case]["inputs"])
    return {name: each if each.ndim else each.item() for name, each in arrays.items()}


def check(step, answers, **inputs):
    """Compare your results with Lectern's: on these inputs, and then on each further case."""
    report(found := faults(step, inputs, unpacked(answers[0]["results"])))
    for case in range(1, len(answers)):
        if any(found.values()):
            break
        inputs = further(answers, case)
        numbers = [f"{name} = {each:g}" for name, each in inputs.items() if not np.ndim(each)]
        where = f"further(answers, {case})" + (f", where {', '.join(numbers)}" if numbers else "")
        try:
            found = faults(step, inputs, unpacked(answers[case]["results"]))
        except Exception:
            print(f"Your function fails on {where}. Does it take every size from its inputs?")
            raise
        if any(found.values()):
            print(f"Right on this step's numbers, but not on {where}:")
            report(found)
    first = next((name for name, each in found.items() if each), None)
    print(f"Begin with {first}: later results may depend on it." if first else "All correct.")
