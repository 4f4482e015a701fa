"""MECAC: an ensemble that clusters documents by how its classifiers voted."""
