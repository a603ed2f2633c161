//===- Options.h - What a translation can be asked for --------------------===//
//
// One table names every option. shader-cross's flags and help and the C API's
// option names all come from it.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_DRIVER_OPTIONS_H
#define SHADERDIALECT_DRIVER_OPTIONS_H

#include "ShaderDialect/Conversion/ShaderToGLSL/Options.h"
#include "ShaderDialect/Conversion/ShaderToSkSL/Options.h"
#include "ShaderDialect/Dialect/MSL/Options.h"
#include "ShaderDialect/Dialect/Shader/ShaderEnums.h"
#include "ShaderDialect/Dialect/Shader/Transforms/RobustnessOptions.h"
#include "ShaderDialect/Flutter.h"
#include "ShaderDialect/Frontend/GLSL.h"
#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <map>
#include <set>

namespace mlir::shader::driver {

enum class Target { None, MSL, SkSL, SPIRV, GLSL, Flutter };

struct EntryRename {
  std::string from;
  std::string to;
  Stage stage;
};

/// A new name for the variable at a location, or for the resource at a binding
/// or the block that is its type.
struct VariableRename {
  enum Kind { Input, Output, Resource, Block };

  Kind kind;
  /// A set only for the last two.
  uint32_t set, number;
  std::string name;
};

/// A module with another stage of the same pipeline.
struct AdjacentStage {
  std::string name;
  std::string bytes;
};

/// What `Target::Flutter` writes.
struct FlutterOptions {
  /// Refuses what cannot go together.
  llvm::Error check() const;
  unsigned getFormat() const {
    return version.value_or(flutter::Version()).getFormat();
  }

  std::set<flutter::Renderer> renderers;
  /// An asset, and not one bare shader; and the web's, not the native one.
  bool iplr = false, json = false;
  std::optional<flutter::Version> version;
  std::string entryPrefix;
};

struct Options {
  /// Without one, the input is only checked and reflected.
  Target target = Target::None;
  /// Whether to fill in `Result::reflection`.
  bool reflect = false;

  /// The name after renaming; empty for the first entry point.
  std::string entry;
  std::optional<Stage> stage;
  std::vector<EntryRename> renames;
  std::vector<VariableRename> variableRenames;
  bool removeUnusedVariables = false;
  bool allEntryPoints = false;
  /// Values to bake, as text, by `SpecId`.
  std::map<uint32_t, std::string> specConstants;

  bool validate = false;
  bool viaSPIRVDialect = false;
  bool warningsAsErrors = false;

  Robustness robustness;
  sksl::Options sksl;
  FlutterOptions flutter;
  /// Whether to fill in `Result::inputSPIRV`.
  bool keepInputSPIRV = false;

  GLSLOptions glsl;
  /// Its version follows from the next two.
  glsl::Options glslOutput;
  std::optional<unsigned> glslVersion;
  std::optional<bool> glslES;
  msl::Options msl;
  std::vector<AdjacentStage> adjacentStages;
  /// "1.0" to "1.6", or empty for the lowest that serves.
  std::string spirvVersion;
};

/// The sections of `--help`, in order.
enum class Topic {
  Target,
  Files,
  Module,
  GLSL,
  Robustness,
  MSL,
  MSLResources,
  MSLTextures,
  MSLVertices,
  MSLFragments,
  MSLPatches,
  MSLArithmetic,
  MSLBuffers,
  GLSLOutput,
  SkSL,
  Flutter,
  SPIRV,
  General
};

struct OptionSpelling {
  /// Without dashes. A name that ends in `=` takes its value only that way.
  StringLiteral name;
  /// A word for each value that it takes, separated by spaces.
  StringLiteral values;
  Topic topic;
  /// Empty for a second spelling, which `--help` leaves out.
  StringLiteral help;

  unsigned getNumValues() const {
    return values.empty() ? 0 : values.count(' ') + 1;
  }
};

using OptionValues = ArrayRef<StringRef>;

template <typename Settings>
struct OptionRow {
  OptionSpelling spelling;
  /// Is given as many values as the spelling has. A flag may be given "true" or
  /// "false".
  llvm::Error (*apply)(Settings &, OptionValues);
};

ArrayRef<OptionRow<Options>> getOptionTable();

/// Applies the row called `name`. Every error names the option.
llvm::Error setOption(Options &options, StringRef name, OptionValues values);

/// Reads a decimal or `0x` number up to `max`.
llvm::Error parseNumber(StringRef text, uint32_t &number, uint32_t max = ~0u);
/// Reads each of `numbers` from the text at its place.
llvm::Error parseNumbers(OptionValues texts, ArrayRef<uint32_t *> numbers);
/// Reads a stage as `frag` or as `fragment`.
llvm::Error parseStage(StringRef text, std::optional<Stage> &stage);

/// Adds one binding, refusing a second answer for the same descriptor.
llvm::Error addBinding(msl::Options &options, const msl::Binding &binding);
/// Drops the indices that a descriptor of `type`, such as "texture", does not
/// take.
llvm::Error setDescriptorType(msl::Binding &binding, StringRef type);
/// Adds a binding spelt as for `--bind`.
llvm::Error parseBinding(Options &options, StringRef text);
/// Adds the bindings of a JSON document, as `--bindings` reads it.
llvm::Error parseBindingMap(Options &options, StringRef json);
/// Adds the vertex layout of a JSON document, as `--msl-vertex-layout` reads
/// it.
llvm::Error parseVertexLayout(Options &options, StringRef json);

} // namespace mlir::shader::driver

#endif // SHADERDIALECT_DRIVER_OPTIONS_H
