"""Opt-in measurements, most of which need the environment that envs/make-heavy builds."""
