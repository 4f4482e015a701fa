"""The generated report and the headline metrics."""
