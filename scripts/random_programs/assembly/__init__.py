"""Random SPIR-V assembly, for the shapes that glslang never writes.

Variables may lack names, pointers and values are made long before their use, and
one object is reached by several pointers. All arithmetic is on integers.
"""
