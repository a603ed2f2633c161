# shellcheck shell=bash
# The builds that scripts/fuzz and scripts/sanitize share. Asserts stay on.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# build_with FOLDER FLAGS [ARGUMENT OF scripts/build]...
build_with() {
  "$root/scripts/install-deps" fuzz
  SHADER_BUILD_DIR=$1 "$root/scripts/build" -DCMAKE_BUILD_TYPE=Fuzz \
    -DCMAKE_{C,CXX}_FLAGS_FUZZ="$2" -DSHADER_STATIC_TOOLS=OFF "${@:3}"
}

# build_for_fuzzing FOLDER LEVEL [TARGET]...
build_for_fuzzing() {
  # MLIR's archives carry no type information for vptr checks. The mutator makes
  # no use of compared values, and tracing them is slow.
  local flags="-O$2 -g1 -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize=vptr"
  flags+=" -fno-sanitize-coverage=trace-cmp -fno-sanitize-recover=all"
  build_with "$1" "$flags" -DSHADER_FUZZERS=ON "${@:3}"
}

# MLIR's archives are built without ASan, and reuse memory that we poison. A
# finding aborts, since the sanitizers' own status, 1, is that of a refusal.
export ASAN_OPTIONS=allow_user_poisoning=0:detect_container_overflow=0:abort_on_error=1
export UBSAN_OPTIONS=print_stacktrace=1:abort_on_error=1
export TSAN_OPTIONS=halt_on_error=1:abort_on_error=1
