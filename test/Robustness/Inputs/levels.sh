#!/bin/bash
# usage: levels.sh MODULE TARGET FLAG
set -euo pipefail

# Reads a level, and writes it if parsing and printing it changes nothing.
same() {
  local text
  text=$(cat)
  shader-opt <<<"$text" | diff -B - <(echo "$text") >&2
  echo "$text"
}

shader-translate --import-spirv "$1" | same |
  shader-opt --convert-spirv-to-shader | same |
  shader-opt "--shader-to-$2-pipeline" | same |
  shader-translate "--export-$2" -o by-level
shader-cross "$1" "$3" | cmp - by-level
