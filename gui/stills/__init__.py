"""Scenes that are not demos."""
