"""The benchmarks behind `./qbash bench`. docs/performance.md gives their method."""
