"""Do and Ng's parameter functions and their learners (NIPS 2005)."""
