name: shader_dialect
description: An asset transformer that compiles fragment shaders with shader-cross.
version: 0.1.0
publish_to: none

environment:
  sdk: ^3.7.0
