from tests.engine.em.shown import ending


def test_components_that_labels_name_are_not_rematched(stage, run):
    swapped = run("penguins", reveal=1, alpha=0.01, start="drag", means=[217, 47, 190, 39, 196, 49])
    assert swapped["accuracy"] < 0.1
    assert run("penguins", reveal=1)["accuracy"] > 0.9
    assert (
        "labels hurt: at α = 20" in ending(stage("penguins", reveal=1, alpha=20)).caption.sentence
    )


def test_penguins_fall_into_their_species_without_labels(run):
    report = run("penguins")
    assert (report["points"], report["labelled"]) == (342, 0)
    assert report["classes"] == ("Adelie", "Chinstrap", "Gentoo")
    assert report["accuracy"] > 0.94
