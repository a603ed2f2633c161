// Prepares a shader for SDL_CreateGPUShader or SDL_CreateGPUComputePipeline:
// prints MSL 1.2 with SDL's indices, and then the fields of the create info.
//
// SDL sorts a stage's resources into groups. A descriptor set holds its groups
// one after another, and so does each of Metal's tables, in another order.

#include <ShaderDialect/shader_dialect.h>

#include <stdio.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/// In the order in which a descriptor set has them.
typedef enum Kind { SAMPLED, TEXTURE, STORAGE, UNIFORM } Kind;

typedef struct Group {
  /// The field of the create info that takes `count`.
  const char *field;
  Kind kind;
  uint32_t set;
  uint32_t count;
} Group;

enum { MAX_GROUPS = 6 };

/// A stage's groups, in the order in which Metal's tables have them.
typedef struct Layout {
  const char *stage;
  Group groups[MAX_GROUPS];
} Layout;

static const Layout layouts[] = {
    {"vert",
     {{"num_samplers", SAMPLED, 0, 0},
      {"num_storage_textures", TEXTURE, 0, 0},
      {"num_uniform_buffers", UNIFORM, 1, 0},
      {"num_storage_buffers", STORAGE, 0, 0}}},
    {"frag",
     {{"num_samplers", SAMPLED, 2, 0},
      {"num_storage_textures", TEXTURE, 2, 0},
      {"num_uniform_buffers", UNIFORM, 3, 0},
      {"num_storage_buffers", STORAGE, 2, 0}}},
    {"comp",
     {{"num_samplers", SAMPLED, 0, 0},
      {"num_readonly_storage_textures", TEXTURE, 0, 0},
      {"num_readwrite_storage_textures", TEXTURE, 1, 0},
      {"num_uniform_buffers", UNIFORM, 2, 0},
      {"num_readonly_storage_buffers", STORAGE, 0, 0},
      {"num_readwrite_storage_buffers", STORAGE, 1, 0}}}};

/// The reflection's lists of resources.
static const struct {
  const char *key;
  Kind kind;
} lists[] = {{"textures", SAMPLED}, {"separate_samplers", SAMPLED},
             {"images", TEXTURE},   {"separate_images", TEXTURE},
             {"ssbos", STORAGE},    {"ubos", UNIFORM}};

static bool refuse(const char *subject, const char *reason) {
  fprintf(stderr, "error: %s: %s\n", subject, reason);
  return false;
}

static const char *getString(const SdValue *object, const char *key) {
  const char *text = sdValueGetString(sdValueGetField(object, key));
  return text ? text : "";
}

static uint32_t getNumber(const SdValue *object, const char *key) {
  return (uint32_t)sdValueGetInteger(sdValueGetField(object, key), 0);
}

static const SdValue *getElement(const SdValue *object, const char *key,
                                 size_t index) {
  return sdValueGetElement(sdValueGetField(object, key), index);
}

static bool isBuffer(Kind kind) { return kind == STORAGE || kind == UNIFORM; }

/// HLSL gives a texture and its sampler one binding, and SDL counts them once.
static bool hasSampler(const SdValue *reflection, const SdValue *image) {
  const SdValue *sampler;
  for (size_t i = 0; (sampler = getElement(reflection, "separate_samplers", i));
       ++i)
    if (getNumber(sampler, "set") == getNumber(image, "set") &&
        getNumber(sampler, "binding") == getNumber(image, "binding"))
      return true;
  return false;
}

static Group *findGroup(Layout *layout, Kind kind, uint32_t set) {
  for (size_t i = 0; i < MAX_GROUPS && layout->groups[i].field; ++i)
    if (layout->groups[i].kind == kind && layout->groups[i].set == set)
      return &layout->groups[i];
  return NULL;
}

static bool bindResource(SdOptions *options, const Layout *layout,
                         const Group *group, const SdValue *resource) {
  uint32_t firstBinding = 0, firstIndex = 0;
  for (size_t i = 0; i < MAX_GROUPS; ++i) {
    const Group *other = &layout->groups[i];
    if (other->set == group->set && other->kind < group->kind)
      firstBinding += other->count;
    if (other < group && isBuffer(other->kind) == isBuffer(group->kind))
      firstIndex += other->count;
  }

  const char *name = getString(resource, "name");
  uint32_t binding = getNumber(resource, "binding");
  if (binding < firstBinding || binding - firstBinding >= group->count)
    return refuse(name, "a set must number its sampled textures, storage "
                        "textures and buffers in that order, without gaps");
  uint32_t index = firstIndex + binding - firstBinding;
  const char *type = isBuffer(group->kind)    ? "buffer"
                     : group->kind == SAMPLED ? "sampled_image"
                                              : "texture";
  return sdOptionsBindDescriptors(options, NULL, group->set, binding, type, 1,
                                  index, index, index) ||
         refuse(name, sdOptionsGetError(options));
}

/// Counts each resource in its group or, given `options`, binds it.
static bool visitResources(const SdValue *reflection, Layout *layout,
                           SdOptions *options) {
  for (size_t list = 0; list < COUNT(lists); ++list) {
    Kind kind = lists[list].kind;
    const SdValue *resource;
    for (size_t i = 0; (resource = getElement(reflection, lists[list].key, i));
         ++i) {
      const char *name = getString(resource, "name");
      Group *group = findGroup(layout, kind, getNumber(resource, "set"));
      if (!group)
        return refuse(name, "SDL has no such resource in this set");
      if (sdValueGetField(resource, "array"))
        return refuse(name, "SDL has no arrays of resources");
      if (kind == TEXTURE && hasSampler(reflection, resource))
        continue;
      if (!options)
        ++group->count;
      else if (!bindResource(options, layout, group, resource))
        return false;
    }
  }
  return true;
}

/// Fills in `layout` for the module that `reflection` describes, and sets the
/// options that translate it.
static bool configure(const SdValue *reflection, Layout *layout,
                      SdOptions *options) {
  const char *stage =
      getString(getElement(reflection, "entryPoints", 0), "mode");
  for (size_t i = 0; i < COUNT(layouts); ++i)
    if (!strcmp(stage, layouts[i].stage))
      *layout = layouts[i];
  if (!layout->stage)
    return refuse(stage, "SDL has no such stage");

  static const char *const unbound[] = {"push_constants", "subpass_inputs",
                                        "acceleration_structures"};
  for (size_t i = 0; i < COUNT(unbound); ++i)
    if (getElement(reflection, unbound[i], 0))
      return refuse(unbound[i], "SDL has none");

  return sdOptionsSet(options, "msl", NULL) &&
         sdOptionsSet(options, "msl-version", "10200") &&
         visitResources(reflection, layout, NULL) &&
         visitResources(reflection, layout, options);
}

/// A translation may need buffers that the shader did not declare.
static bool checkBuffers(const SdValue *function) {
  const char *extra =
      sdValueGetKey(sdValueGetField(function, "auxiliary_buffers"), 0);
  if (extra)
    return refuse(extra, "the shader needs this buffer, which SDL lacks");
  const SdValue *resource;
  for (size_t i = 0; (resource = getElement(function, "resources", i)); ++i)
    if (sdValueGetField(resource, "texture") &&
        sdValueGetField(resource, "buffer"))
      return refuse(getString(resource, "name"),
                    "its atomics need a buffer, which SDL lacks");
  return true;
}

static bool printShader(const SdResult *result, const Layout *layout) {
  const SdValue *function =
      getElement(sdResultGetReflection(result), "functions", 0);
  if (!checkBuffers(function))
    return false;
  fputs(sdResultGetOutput(result, NULL), stdout);
  printf("\n// entrypoint = \"%s\"\n", getString(function, "name"));
  for (size_t i = 0; i < MAX_GROUPS && layout->groups[i].field; ++i)
    printf("// %s = %u\n", layout->groups[i].field, layout->groups[i].count);
  const SdValue *size;
  for (size_t i = 0; (size = getElement(function, "workgroup_size", i)); ++i)
    printf("// threadcount_%c = %d\n", "xyz"[i],
           (int)sdValueGetInteger(size, 1));
  return true;
}

static bool report(const SdResult *result) {
  for (size_t i = 0; sdResultGetMessage(result, i); ++i)
    fputs(sdResultGetMessage(result, i)->formatted, stderr);
  return sdResultSucceeded(result);
}

int main(int argc, char **argv) {
  static char input[1 << 22];
  FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (!file) {
    fprintf(stderr, "usage: sdl-shader SHADER\n");
    return 2;
  }
  size_t size = fread(input, 1, sizeof input, file);
  fclose(file);

  SdCompiler *compiler = sdCompilerCreate();
  SdOptions *options = sdOptionsCreate();
  sdOptionsSetReflection(options, true);

  // With no target, the module is only checked and reflected.
  SdResult *module = sdCompile(compiler, input, size, argv[1], options);
  Layout layout = {0};
  bool succeeded = report(module) &&
                   configure(sdResultGetReflection(module), &layout, options);
  sdResultDestroy(module);

  if (succeeded) {
    SdResult *metal = sdCompile(compiler, input, size, argv[1], options);
    succeeded = report(metal) && printShader(metal, &layout);
    sdResultDestroy(metal);
  }
  sdOptionsDestroy(options);
  sdCompilerDestroy(compiler);
  return succeeded ? 0 : 1;
}
