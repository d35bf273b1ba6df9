"""The mathematics of mixtures. Start reading at em.py."""
