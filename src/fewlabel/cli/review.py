"""The list of the rows most worth labelling next."""

from fewlabel.assess.review import Candidates
from fewlabel.cli.console import aligned, counted, excerpt, note


class Review(Candidates):
    def describe(self, first_row: int) -> None:
        """List the chosen rows by their numbers in the output, which count from `first_row`."""
        chosen = self.chosen()
        if chosen.is_empty():
            return
        answers = self.model.answer(chosen["text"])
        guesses = self.model.classes[answers.probabilities.argmax(axis=1)]
        lines = [
            (first_row + row, guess, f"{confidence:.2f}", excerpt(text))
            for row, text, guess, confidence in zip(
                *chosen, guesses, answers.confidence, strict=True
            )
        ]
        note()
        note(f"The {counted(len(lines), 'row')} most worth labelling next:")
        for line in aligned([("row", "best guess", "confidence", "text"), *lines], "rlrl"):
            note(line)
