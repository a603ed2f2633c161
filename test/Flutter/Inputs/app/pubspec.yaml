name: app
environment:
  sdk: ^3.7.0

dev_dependencies:
  shader_dialect:
    path: ../shader_dialect

flutter:
  assets:
    - path: shaders/glow.frag
      platforms: [web]
      transformers:
        - package: shader_dialect
          args: [--web]
    - path: shaders/glow.frag
      platforms: [android, ios, linux, macos, windows]
      transformers:
        - package: shader_dialect
          args: [--native]
    - path: web_shaders/
      transformers:
        - package: shader_dialect
          args: [--web]
