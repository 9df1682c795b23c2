"""What the tests and the benchmarks share: stand-ins for students, and ways to start hosts."""
