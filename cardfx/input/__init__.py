"""One path for all input: a picker, a focus and a stack of captures, for cards and controls."""
