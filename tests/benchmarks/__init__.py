"""Benchmarks: `python -m tests.benchmarks.NAME`. docs/benchmarks.md has the figures."""
