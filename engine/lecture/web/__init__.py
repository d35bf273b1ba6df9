"""The students' page: a lecture as one HTML file, made only from what the class was shown.

A scene is an article that holds each thing once. An element's `data-from` and `data-to` are the
first and last of the scene's steps at which it shows, and the page's script does the rest.
"""
