"""Parameter functions, their learners and the classifier."""
