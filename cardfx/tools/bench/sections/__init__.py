"""The benchmarks, a module for each subject. The runner imports all that it finds here."""
