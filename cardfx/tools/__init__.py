"""The frame stepper, recorder, profiler, benchmarks and command line."""
