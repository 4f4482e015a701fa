"""The reproduction of Do and Ng (2005)."""
