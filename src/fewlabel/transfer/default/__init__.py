"""The default g: richer statistics, static vectors, and learning from unlabelled text."""
