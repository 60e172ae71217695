from courselab.common.seeds import above, beats, gain


def test_one_overlapping_seed_spoils_a_comparison():
    better, worse = [{"x": 0.9}, {"x": 0.6}], [{"x": 0.1}, {"x": 0.5}]
    assert above(better, worse, "x")
    assert not above(better, worse, "x", margin=0.2)


def test_a_win_on_average_must_clear_the_margin_on_every_score():
    better = [{"x": 1.0, "y": 0.5}, {"x": 0.0, "y": 0.5}]
    worse = [{"x": 0.25, "y": 0.5}]
    assert gain(better, worse, "x") == 0.25
    assert beats(better, worse, "x")
    assert not above(better, worse, "x")
    assert not beats(better, worse, "x", by=0.25)
    assert not beats(better, worse, "x", "y")
