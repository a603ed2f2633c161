// host-test SETTING SHADER [OPTION [VALUE]]
//
// Prints the messages, MSL and reflection that a host with SETTING gets, and
// fails if the library changes that setting.

#include "ShaderDialect/shader_dialect.h"

#include <cfenv>
#include <cstdio>
#include <fstream>
#include <locale>
#include <sstream>
#include <string>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace {
/// As in Germany, with no need for that locale to be installed.
struct DecimalComma : std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
  char do_thousands_sep() const override { return '.'; }
  std::string do_grouping() const override { return "\3"; }
};
} // namespace

static void flushToZero() {
#ifdef __SSE__
  constexpr unsigned kResults = 0x8000, kOperands = 0x40;
  _mm_setcsr(_mm_getcsr() | kResults | kOperands);
#else
  constexpr unsigned long kFlush = 1 << 24;
  __builtin_arm_wsr64("fpcr", __builtin_arm_rsr64("fpcr") | kFlush);
#endif
}

static std::string describeSettings() {
  std::ostringstream text;
  text << std::fegetround() << ' ' << std::fetestexcept(FE_ALL_EXCEPT) << ' ';
  std::fenv_t floats;
  std::fegetenv(&floats);
  volatile float tiny = 1e-40f;
  text << (tiny * 2 == 0) << ' ' << 1234.5;
  std::fesetenv(&floats);
  return text.str();
}

int main(int argc, char **argv) {
  if (argc < 3)
    return 2;
  std::ifstream file(argv[2]);
  std::string source(std::istreambuf_iterator<char>(file), {});
  std::string setting = argv[1];
  if (setting == "comma")
    std::locale::global(std::locale(std::locale(), new DecimalComma));
  else if (setting == "up" || setting == "down")
    std::fesetround(setting == "up" ? FE_UPWARD : FE_DOWNWARD);
  else if (setting == "flush")
    flushToZero();
  std::string before = describeSettings();

  SdOptions *options = sdOptionsCreate();
  sdOptionsSet(options, "msl", nullptr);
  sdOptionsSetReflection(options, true);
  if (argc > 3 && !sdOptionsSet(options, argv[3], argv[4]))
    return 2;
  SdCompiler *compiler = sdCompilerCreate();
  SdResult *result =
      sdCompile(compiler, source.data(), source.size(), argv[2], options);
  for (size_t i = 0; sdResultGetMessage(result, i); ++i)
    std::fputs(sdResultGetMessage(result, i)->formatted, stdout);
  if (sdResultSucceeded(result))
    std::printf("%s%s", sdResultGetOutput(result, nullptr),
                sdResultGetReflectionJSON(result));
  sdResultDestroy(result);
  sdCompilerDestroy(compiler);
  sdOptionsDestroy(options);
  return describeSettings() != before;
}
