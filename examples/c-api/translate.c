// Translates a shader to MSL, and lists where its resources went.

#include <ShaderDialect/shader_dialect.h>

#include <stdio.h>

static void printResources(const SdValue *entry) {
  static const char *const kinds[] = {"buffer", "texture", "sampler"};
  const SdValue *resources = sdValueGetField(entry, "resources");
  for (size_t i = 0; i < sdValueGetCount(resources); ++i) {
    const SdValue *resource = sdValueGetElement(resources, i);
    printf("// %s:", sdValueGetString(sdValueGetField(resource, "name")));
    for (size_t k = 0; k < 3; ++k) {
      int index = sdValueGetInteger(sdValueGetField(resource, kinds[k]), -1);
      if (index >= 0)
        printf(" %s %d", kinds[k], index);
    }
    printf("\n");
  }
}

int main(int argc, char **argv) {
  static char input[1 << 22];
  FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (!file) {
    fprintf(stderr, "usage: translate SHADER\n");
    return 2;
  }
  size_t size = fread(input, 1, sizeof input, file);
  fclose(file);

  SdOptions *options = sdOptionsCreate();
  sdOptionsSetReflection(options, true);
  if (!sdOptionsSet(options, "msl", NULL) ||
      !sdOptionsSet(options, "msl-version", "30000") ||
      !sdOptionsBind(options, NULL, SD_PUSH_CONSTANTS, 0, 8, SD_AUTOMATIC,
                     SD_AUTOMATIC)) {
    fprintf(stderr, "%s\n", sdOptionsGetError(options));
    return 2;
  }

  SdCompiler *compiler = sdCompilerCreate();
  SdResult *result = sdCompile(compiler, input, size, argv[1], options);
  for (size_t i = 0; sdResultGetMessage(result, i); ++i)
    fputs(sdResultGetMessage(result, i)->formatted, stderr);
  fputs(sdResultGetOutput(result, NULL), stdout);
  printResources(sdValueGetElement(
      sdValueGetField(sdResultGetReflection(result), "functions"), 0));

  bool succeeded = sdResultSucceeded(result);
  sdResultDestroy(result);
  sdCompilerDestroy(compiler);
  sdOptionsDestroy(options);
  return succeeded ? 0 : 1;
}
