from tests.soak.lecturer import soak


def test_a_random_lecturer_loses_nothing_and_leaks_nothing(tmp_path):
    faults = soak(1, 390, tmp_path)  # one whole pack of episodes
    assert not faults, "\n\n".join(faults)
