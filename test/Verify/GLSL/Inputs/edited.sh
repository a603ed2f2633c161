#!/bin/sh
# Usage: edited.sh SHADER SCRIPT [OPTION...]: verifies originals/SHADER against
# texts/SHADER.glsl after the sed SCRIPT, which must change something.
shader=$1
sed "$2" "texts/$shader.glsl" >edited.glsl
shift 2
if cmp -s "texts/$shader.glsl" edited.glsl; then
  echo "the edit changes nothing"
  exit 3
fi
exec shader-verify --target glsl "originals/$shader" --source edited.glsl "$@"
