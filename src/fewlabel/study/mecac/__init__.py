"""The MECAC experiment on Reuters topic pairs."""
