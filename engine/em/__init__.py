"""EM for mixtures of Gaussians, with and without labels. Start reading at maths/em.py."""
