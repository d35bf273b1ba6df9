"""How large an export is, and may be."""

SHORTEST_SIDE, LONGEST_SIDE = 64, 16_384
Size = tuple[int, int]


def usual_size(suffix: str) -> Size:
    return (960, 540) if suffix == ".gif" else (1920, 1080)
