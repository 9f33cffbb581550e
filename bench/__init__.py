"""Benchmarks. docs/performance.md gives their commands and figures."""
