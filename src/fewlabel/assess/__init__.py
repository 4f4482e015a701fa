"""Evaluation, counts, thresholds and what to label next: plain functions on a model."""
