"""The slide: its cards, its caption and the pointer's tools."""
