"""What a user would write in place of each command."""
