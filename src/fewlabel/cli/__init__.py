"""The command line."""

from fewlabel.cli.app import main

__all__ = ["main"]
