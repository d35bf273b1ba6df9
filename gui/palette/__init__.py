"""Views of the k-means palette lab's photographs and its colour cloud."""
