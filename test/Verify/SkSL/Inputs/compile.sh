#!/bin/bash
# compile.sh OUT FOLDER...: compiles each shader as Flutter does, to NAME.spv
# and after spirv-opt -O to NAME.opt.spv.
set -euo pipefail
out=$1
shift
for folder; do
  for source in "$folder"/*.frag; do
    name=$out/$(basename "$source" .frag)
    shader-cross "$source" --sksl --sksl-version 300 --spirv="$name.spv" -o /dev/null
    # The validator does not know OpenGL's bool uniforms.
    spirv-opt -O --skip-validation "$name.spv" -o "$name.opt.spv"
  done
done
