"""Random programs whose results every correct implementation agrees on.

Integers wrap, and their divisors, shifts and indices are masked into range.
Floats are multiples of 1/16 no larger than 64, so that sums and products are
exact, with or without fused operations, and may steer branches. Functions that
round only ever feed the output. Every loop has a small bound. Only a pixel that
has been discarded would break these rules by going on.

`programs` writes GLSL, and `assembly.programs` the SPIR-V that glslang does not.
"""
