/*===- shader_dialect.h - The C API -------------------------------*- C -*-===*\
|*                                                                            *|
|* Translates SPIR-V, its assembly, GLSL or MLIR from memory to MSL, GLSL,    *|
|* SkSL, SPIR-V or Flutter's assets. No function prints, exits or throws, and *|
|* each accepts NULL for any object. Strings end in a zero byte and belong to *|
|* the object that they came from.                                            *|
|*                                                                            *|
|* One thread at a time may use a compiler or change options. Any number may  *|
|* read options or a result.                                                  *|
|*                                                                            *|
\*===----------------------------------------------------------------------===*/

#ifndef SHADERDIALECT_SHADER_DIALECT_H
#define SHADERDIALECT_SHADER_DIALECT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Functions need no dllimport, so one header serves both kinds of library. */
#if defined(_WIN32) && defined(SD_EXPORTS)
#define SD_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SD_API __attribute__((visibility("default")))
#else
#define SD_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using) */
typedef struct SdOptions SdOptions;
typedef struct SdCompiler SdCompiler;
typedef struct SdResult SdResult;
/** A node of the reflection: an object, array, string, number or boolean. */
typedef struct SdValue SdValue;

typedef enum SdSeverity { SD_ERROR, SD_WARNING, SD_NOTE } SdSeverity;

/** Only the library makes these, so later versions may add fields. */
typedef struct SdMessage {
  SdSeverity severity;
  const char *text;
  /** The source file if the module names one, and else the input's name. */
  const char *file;
  /** From 1; 0 if unknown. */
  uint32_t line;
  uint32_t column;
  /** The SPIR-V instruction and its function; may be empty. */
  const char *instruction;
  /** All of the above, as shader-cross prints it. */
  const char *formatted;
} SdMessage;
/* NOLINTEND(modernize-use-using) */

/** The library's version, such as "1.2.3". */
SD_API const char *sdGetVersion(void);

/*===- Options ------------------------------------------------------------===*\
|* A function that returns false has changed nothing, and sdOptionsGetError   *|
|* says why.                                                                  *|
\*===----------------------------------------------------------------------===*/

SD_API SdOptions *sdOptionsCreate(void);
SD_API void sdOptionsDestroy(SdOptions *options);
SD_API const char *sdOptionsGetError(const SdOptions *options);

/** Sets an option by the name of shader-cross's flag without its dashes, as in
 * ("msl", NULL) or ("msl-version", "30000"). A flag also takes "true" and
 * "false". */
SD_API bool sdOptionsSet(SdOptions *options, const char *name,
                         const char *value);
/** The same for an option with several values, such as "rename-entry-point". */
SD_API bool sdOptionsSetValues(SdOptions *options, const char *name,
                               const char *const *values, size_t count);
/** Whether results have reflection. By default they do not. */
SD_API void sdOptionsSetReflection(SdOptions *options, bool enabled);

/** As an index: leave it to the compiler. */
#define SD_AUTOMATIC UINT32_MAX
/** As a set: the push constants. */
#define SD_PUSH_CONSTANTS UINT32_MAX
/** As a set: the argument buffer of the set that is given as the binding. */
#define SD_ARGUMENT_BUFFER (UINT32_MAX - 1)
/** As a binding: a table in the argument buffer of the set. */
#define SD_SWIZZLES (UINT32_MAX - 1)
#define SD_BUFFER_SIZES (UINT32_MAX - 2)

/** Gives a descriptor its Metal indices in `stage`, which is "vert", "frag",
 * "comp" or the like, or NULL for all. */
SD_API bool sdOptionsBind(SdOptions *options, const char *stage, uint32_t set,
                          uint32_t binding, uint32_t buffer, uint32_t texture,
                          uint32_t sampler);
/** The same for `count` descriptors, which sizes an unsized array unless it is
 * 0. `type` is "buffer", "texture", "sampler" or "sampled_image", and indices
 * of other kinds are ignored; with NULL, all count. */
SD_API bool sdOptionsBindDescriptors(SdOptions *options, const char *stage,
                                     uint32_t set, uint32_t binding,
                                     const char *type, uint32_t count,
                                     uint32_t buffer, uint32_t texture,
                                     uint32_t sampler);
/** Adds a binding map in the JSON form that `--bindings` reads. */
SD_API bool sdOptionsBindJSON(SdOptions *options, const char *json,
                              size_t size);

/** These three make a vertex function load its own attributes. A binding has a
 * `divisor` of 1 unless it is `perInstance`, and `buffer` is its Metal index or
 * SD_AUTOMATIC. `format` is a VkFormat. */
SD_API bool sdOptionsAddVertexBinding(SdOptions *options, uint32_t binding,
                                      uint32_t stride, bool perInstance,
                                      uint32_t divisor, uint32_t buffer);
SD_API bool sdOptionsAddVertexAttribute(SdOptions *options, uint32_t location,
                                        uint32_t binding, uint32_t format,
                                        uint32_t offset);
/** Adds a layout in the JSON form that `--msl-vertex-layout` reads. */
SD_API bool sdOptionsAddVertexLayoutJSON(SdOptions *options, const char *json,
                                         size_t size);

/** Adds a module with another stage of the pipeline, as `--msl-adjacent-stage`
 * does. The bytes are copied; `name` is as for sdCompile. */
SD_API bool sdOptionsAddAdjacentStage(SdOptions *options, const void *input,
                                      size_t size, const char *name);

/*===- Translation --------------------------------------------------------===*/

/** A compiler is fastest when it is kept for many translations. */
SD_API SdCompiler *sdCompilerCreate(void);
SD_API void sdCompilerDestroy(SdCompiler *compiler);

/** Translates `size` bytes, or only checks and reflects them if the options
 * name no target. `name`, which may be NULL, stands for the input in messages,
 * and gives GLSL its stage and the folder of its includes. The result is never
 * NULL, and may outlive all arguments. */
SD_API SdResult *sdCompile(SdCompiler *compiler, const void *input, size_t size,
                           const char *name, const SdOptions *options);

SD_API void sdResultDestroy(SdResult *result);
SD_API bool sdResultSucceeded(const SdResult *result);
/** The text, or the words of SPIR-V; empty on failure. `size`, unless NULL,
 * receives the number of bytes. */
SD_API const char *sdResultGetOutput(const SdResult *result, size_t *size);
/** NULL past the last. Notes follow the message that they belong to. */
SD_API const SdMessage *sdResultGetMessage(const SdResult *result,
                                           size_t index);
/** The files that GLSL included; NULL past the last. */
SD_API const char *sdResultGetIncludedFile(const SdResult *result,
                                           size_t index);

/*===- Reflection ---------------------------------------------------------===*\
|* What is absent is NULL, so calls can be chained without checks.            *|
\*===----------------------------------------------------------------------===*/

/** The document that reflection.schema.json describes. */
SD_API const SdValue *sdResultGetReflection(const SdResult *result);
SD_API const char *sdResultGetReflectionJSON(const SdResult *result);

SD_API const SdValue *sdValueGetField(const SdValue *object, const char *key);
/** The keys of an object in alphabetical order; NULL past the last. */
SD_API const char *sdValueGetKey(const SdValue *object, size_t index);
SD_API const SdValue *sdValueGetElement(const SdValue *array, size_t index);
/** The number of elements; 0 for anything but an array. */
SD_API size_t sdValueGetCount(const SdValue *array);
SD_API const char *sdValueGetString(const SdValue *value);
SD_API int64_t sdValueGetInteger(const SdValue *value, int64_t otherwise);
SD_API double sdValueGetNumber(const SdValue *value, double otherwise);
SD_API bool sdValueIsTrue(const SdValue *value);

#ifdef __cplusplus
}
#endif

#endif /* SHADERDIALECT_SHADER_DIALECT_H */
