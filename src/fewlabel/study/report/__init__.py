"""The report, its appendix, the LaTeX tables and the headline metrics."""
