"""Text to terms, and the terms' vectors."""
