// api-test errors | vertices | host | flutter | threads SHADER...
//        | locale SHADER | memory COUNT SHADER.spv

#include "ShaderDialect/shader_dialect.h"

#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#define EXPECT(condition)                                                      \
  do {                                                                         \
    if (!(condition)) {                                                        \
      printf("line %d: expected %s\n", __LINE__, #condition);                  \
      exit(1);                                                                 \
    }                                                                          \
  } while (0)

enum { kMaxShaders = 8, kThreads = 4, kMaxBytes = 1 << 20 };

static struct Shader {
  const char *name;
  char bytes[kMaxBytes];
  size_t size;
  SdResult *expected;
} shaders[kMaxShaders];
static int numShaders;
static SdOptions *options;

static SdResult *compile(SdCompiler *compiler, const struct Shader *shader) {
  SdResult *result =
      sdCompile(compiler, shader->bytes, shader->size, shader->name, options);
  EXPECT(sdResultSucceeded(result));
  return result;
}

static void addShader(const char *path) {
  EXPECT(numShaders < kMaxShaders);
  struct Shader *shader = &shaders[numShaders++];
  FILE *file = fopen(path, "rb");
  EXPECT(file);
  shader->name = path;
  shader->size = fread(shader->bytes, 1, kMaxBytes, file);
  fclose(file);
  SdCompiler *fresh = sdCompilerCreate();
  shader->expected = compile(fresh, shader);
  sdCompilerDestroy(fresh);
}

static void testErrors(void) {
  EXPECT(!sdOptionsSet(options, "msl-teleport", NULL));
  EXPECT(strstr(sdOptionsGetError(options), "unknown option 'msl-teleport'"));
  EXPECT(!sdOptionsSet(options, "msl-version", NULL));
  EXPECT(!sdOptionsSet(options, "msl-ios", "no"));
  EXPECT(!sdOptionsSet(options, "msl-version", "99"));
  EXPECT(!sdOptionsSet(options, NULL, NULL) &&
         !sdOptionsSet(NULL, "msl", NULL));
  EXPECT(!sdOptionsBind(options, "pixel", 0, 0, 1, 2, 3));
  EXPECT(!sdOptionsBindJSON(options, "{", 1));
  EXPECT(!sdOptionsAddVertexBinding(options, 0, 4, false, 2, SD_AUTOMATIC));
  EXPECT(!sdOptionsAddVertexAttribute(options, 0, 0, /*format=*/131, 0));
  EXPECT(!sdOptionsAddVertexLayoutJSON(options, "[]", 2));
  const char *rename[] = {"main", "paint", "frag"};
  EXPECT(sdOptionsSetValues(options, "rename-entry-point", rename, 3));
  EXPECT(!*sdOptionsGetError(options));

  SdCompiler *compiler = sdCompilerCreate();
  const char *bad = "#version 450\nvoid main() { nothing = 1; }\n";
  const char *good = "#version 450\nvoid main() {}\n";
  SdResult *results[] = {
      sdCompile(compiler, bad, strlen(bad), "bad.frag", options),
      sdCompile(compiler, NULL, 8, NULL, options),
      sdCompile(NULL, good, strlen(good), "good.frag", NULL),
      sdCompile(compiler, good, strlen(good), "good.frag", options)};
  sdCompilerDestroy(compiler);

  const SdMessage *message = sdResultGetMessage(results[0], 0);
  EXPECT(message->severity == SD_ERROR && message->line == 2);
  EXPECT(!strcmp(message->file, "bad.frag") &&
         strstr(message->text, "nothing"));
  for (int i = 0; i < 3; ++i) {
    size_t size = 1;
    EXPECT(!sdResultSucceeded(results[i]) && sdResultGetMessage(results[i], 0));
    EXPECT(!*sdResultGetOutput(results[i], &size) && !size);
    EXPECT(!sdValueGetField(sdResultGetReflection(results[i]), "functions"));
  }

  const SdValue *reflection = sdResultGetReflection(results[3]);
  const SdValue *functions = sdValueGetField(reflection, "functions");
  const SdValue *name =
      sdValueGetField(sdValueGetElement(functions, 0), "name");
  EXPECT(!strcmp(sdValueGetString(name), "paint"));
  EXPECT(sdValueGetCount(functions) == 1 && !sdValueGetElement(functions, 1));
  EXPECT(sdValueGetInteger(name, -7) == -7 && !sdValueGetString(functions));
  EXPECT(sdValueGetNumber(sdValueGetField(reflection, "format_version"), 0) ==
         1);
  for (int i = 0; i < 4; ++i)
    sdResultDestroy(results[i]);
}

static void *compileAll(void *first) {
  SdCompiler *compiler = sdCompilerCreate();
  for (int i = 0; i < numShaders; ++i) {
    const struct Shader *shader = &shaders[((size_t)first + i) % numShaders];
    SdResult *result = compile(compiler, shader);
    EXPECT(!strcmp(sdResultGetOutput(result, NULL),
                   sdResultGetOutput(shader->expected, NULL)));
    EXPECT(!strcmp(sdResultGetReflectionJSON(result),
                   sdResultGetReflectionJSON(shader->expected)));
    sdResultDestroy(result);
  }
  sdCompilerDestroy(compiler);
  return NULL;
}

static void testThreads(void) {
  pthread_attr_t small;
  pthread_t threads[kThreads];
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 512 << 10);
  for (size_t i = 0; i < kThreads; ++i)
    EXPECT(!pthread_create(&threads[i], &small, compileAll, (void *)i));
  for (size_t i = 0; i < kThreads; ++i)
    pthread_join(threads[i], NULL);
}

static long getPeakMemory(void) {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

/// Each translation has a name of its own, which a context would keep for good.
static void testMemory(int count) {
  char *counter = shaders[0].bytes;
  while (strncmp(counter, "counter", 7))
    EXPECT(++counter < shaders[0].bytes + shaders[0].size);
  SdCompiler *compiler = sdCompilerCreate();
  long early = 0;
  for (int i = 0; i < count; ++i) {
    for (int digit = 1, rest = i; digit < 7; ++digit, rest /= 10)
      counter[digit] = '0' + rest % 10;
    sdResultDestroy(compile(compiler, &shaders[0]));
    if (i == count / 4)
      early = getPeakMemory();
  }
  printf("peak after a quarter %ld, at the end %ld\n", early, getPeakMemory());
  EXPECT(getPeakMemory() < early + early / 8);
  sdCompilerDestroy(compiler);
}

static void testVertices(void) {
  const char *source = "#version 450\n"
                       "layout(location = 0) in vec4 a;\n"
                       "layout(location = 1) in vec4 b;\n"
                       "void main() { gl_Position = a + b; }\n";
  const char *json = "{\"attributes\": [{\"location\": 1, \"binding\": 2, "
                     "\"format\": \"r16_sfloat\"}]}";
  EXPECT(sdOptionsSet(options, "robust", NULL));
  EXPECT(sdOptionsAddVertexBinding(options, 2, 8, true, 3, 5));
  EXPECT(sdOptionsAddVertexAttribute(options, 0, 2, /*format=*/37, 4));
  EXPECT(sdOptionsAddVertexLayoutJSON(options, json, strlen(json)));
  SdCompiler *compiler = sdCompilerCreate();
  SdResult *result =
      sdCompile(compiler, source, strlen(source), "a.vert", options);
  fputs(sdResultGetOutput(result, NULL), stdout);
  sdResultDestroy(result);
  sdCompilerDestroy(compiler);
}

static void testHost(void) {
  const char *control = "#version 450\n"
                        "layout(vertices = 5) out;\n"
                        "void main() {}\n";
  const char *source = "#version 450\n"
                       "#extension GL_EXT_nonuniform_qualifier : require\n"
                       "layout(quads) in;\n"
                       "layout(binding = 2) uniform sampler2D maps[];\n"
                       "void main() { gl_Position = textureLod(\n"
                       "  maps[gl_PrimitiveID], gl_TessCoord.xy, 0); }\n";
  EXPECT(sdOptionsSet(options, "msl-ios", NULL));
  EXPECT(sdOptionsSet(options, "msl-ios", "false"));
  EXPECT(!sdOptionsBindDescriptors(options, NULL, 0, 2, "table", 3, 1, 4, 6));
  EXPECT(sdOptionsBindDescriptors(options, NULL, 0, 2, "sampled_image", 3, 1, 4,
                                  6));
  EXPECT(
      sdOptionsAddAdjacentStage(options, control, strlen(control), "a.tesc"));
  SdCompiler *compiler = sdCompilerCreate();
  SdResult *result =
      sdCompile(compiler, source, strlen(source), "a.tese", options);
  fputs(sdResultGetOutput(result, NULL), stdout);
  const char *key;
  for (size_t i = 0; (key = sdValueGetKey(sdResultGetReflection(result), i));
       ++i)
    printf("key %s\n", key);
  sdResultDestroy(result);
  sdCompilerDestroy(compiler);
}

static void testFlutter(void) {
  const char *source = "uniform int n;\n"
                       "out vec4 color;\n"
                       "void main() { color = vec4(n); }\n";
  EXPECT(!sdOptionsSet(options, "runtime-stage-gles", NULL));
  EXPECT(sdOptionsSet(options, "msl", "false"));
  EXPECT(sdOptionsSet(options, "runtime-stage-metal", NULL));
  EXPECT(sdOptionsSet(options, "sksl", NULL));
  EXPECT(sdOptionsSet(options, "flutter-version", "3.41"));
  SdCompiler *compiler = sdCompilerCreate();
  SdResult *result =
      sdCompile(compiler, source, strlen(source), "a.frag", options);
  EXPECT(!sdResultSucceeded(result));
  sdResultDestroy(result);
  EXPECT(sdOptionsSet(options, "iplr", NULL));
  result = sdCompile(compiler, source, strlen(source), "a.frag", options);
  size_t size = 0;
  const char *asset = sdResultGetOutput(result, &size);
  EXPECT(size > 8 && !memcmp(asset + 4, "IPLR", 4));
  sdResultDestroy(result);
  sdCompilerDestroy(compiler);
}

static void testGLSL(void) {
  const char *source = "#version 450\n"
                       "layout(location = 0) out vec4 color;\n"
                       "void main() { color = vec4(1); }\n";
  EXPECT(sdOptionsSet(options, "msl", "false"));
  EXPECT(sdOptionsSet(options, "glsl", NULL));
  SdCompiler *compiler = sdCompilerCreate();
  const char *versions[] = {"100", "450", "300"};
  for (int i = 0; i < 3; ++i) {
    EXPECT(sdOptionsSet(options, "version", versions[i]));
    SdResult *result =
        sdCompile(compiler, source, strlen(source), "a.frag", options);
    EXPECT(sdResultSucceeded(result));
    fputs(sdResultGetOutput(result, NULL), stdout);
    sdResultDestroy(result);
  }
  sdCompilerDestroy(compiler);
}

int main(int argc, char **argv) {
  EXPECT(argc > 1);
  options = sdOptionsCreate();
  sdOptionsSetReflection(options, true);
  EXPECT(sdOptionsSet(options, "msl", NULL));
  if (!strcmp(argv[1], "errors")) {
    testErrors();
  } else if (!strcmp(argv[1], "vertices")) {
    testVertices();
  } else if (!strcmp(argv[1], "host")) {
    testHost();
  } else if (!strcmp(argv[1], "flutter")) {
    testFlutter();
  } else if (!strcmp(argv[1], "glsl")) {
    testGLSL();
  } else if (!strcmp(argv[1], "threads")) {
    for (int i = 2; i < argc; ++i)
      addShader(argv[i]);
    testThreads();
  } else if (!strcmp(argv[1], "locale")) {
    EXPECT(argc == 3);
    addShader(argv[2]);
    EXPECT(setlocale(LC_NUMERIC, "") && *localeconv()->decimal_point == ',');
    const char *map = "{\"auxiliary_buffers\": {\"buffer-size\": 25.0}}";
    EXPECT(sdOptionsBindJSON(options, map, strlen(map)));
    compileAll(NULL);
    EXPECT(*localeconv()->decimal_point == ',');
  } else {
    EXPECT(argc == 4);
    addShader(argv[3]);
    testMemory(atoi(argv[2]));
  }
  return 0;
}
