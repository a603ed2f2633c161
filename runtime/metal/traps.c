// The handlers that clang's checks for undefined behaviour call. They are
// linked into each shader, so that no sanitizer runtime is needed.

void __metal_trap(const char *what, const char *file, unsigned line);

struct location {
  const char *file;
  unsigned line;
};

#define HANDLER(check, what)                                                   \
  __attribute__((visibility("hidden"))) void __ubsan_handle_##check(           \
      const struct location *at) {                                             \
    __metal_trap(what, at->file, at->line);                                    \
  }

HANDLER(add_overflow, "a signed addition overflows")
HANDLER(sub_overflow, "a signed subtraction overflows")
HANDLER(mul_overflow, "a signed multiplication overflows")
HANDLER(negate_overflow, "a signed negation overflows")
HANDLER(divrem_overflow, "an integer division is by zero or overflows")
HANDLER(float_cast_overflow, "a float does not fit its integer")
HANDLER(out_of_bounds, "an index is out of range")
HANDLER(missing_return, "a function ends without returning a value")
HANDLER(builtin_unreachable, "unreachable code is reached")
