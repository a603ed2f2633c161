//===- Asset.cpp - Writes the assets that Flutter loads -------------------===//

#include "ShaderDialect/Target/Flutter/Asset.h"
#include "Asset_generated.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::flutter;
using flatbuffers::FlatBufferBuilder;
using flatbuffers::Offset;
namespace json = llvm::json;

std::string flutter::getEntryName(StringRef path) {
  StringRef stem = llvm::sys::path::stem(path);
  std::string name = stem.empty() || !llvm::isAlpha(stem[0]) ? "i_" : "";
  llvm::copy_if(stem, std::back_inserter(name),
                [](char c) { return llvm::isAlnum(c) || c == '_'; });
  return name + "_fragment_main";
}

static unsigned getBits(const Uniform &uniform) {
  return uniform.kind == Uniform::Float ? 32 : 0;
}

std::string flutter::writeWebAsset(const AssetStage &stage, unsigned format) {
  // The JSON has its own numbers for types.
  constexpr int kFloat = 10, kImage = 12;
  json::Array list;
  for (const Uniform &uniform : stage.uniforms)
    list.push_back(json::Object{
        {"name", uniform.name},
        {"location", uniform.location},
        {"type", uniform.kind == Uniform::Sampler ? kImage : kFloat},
        {"bit_width", getBits(uniform)},
        {"rows", uniform.rows},
        {"columns", uniform.columns},
        {"array_elements", uniform.arrayElements}});
  json::Object asset{
      {"sksl", json::Object{{"stage", int(schema::StageKind::Fragment)},
                            {"entrypoint", stage.entryName},
                            {"shader", stage.shader},
                            {"uniforms", std::move(list)}}}};
  if (format)
    asset["format_version"] = format;
  std::string text;
  llvm::raw_string_ostream os(text);
  json::OStream(os, 2).value(std::move(asset));
  return text + '\n';
}

static Offset<schema::Uniform> write(FlatBufferBuilder &builder,
                                     const Uniform &uniform, unsigned format) {
  bool isBlock = uniform.kind == Uniform::Block;
  auto kind = isBlock                            ? schema::UniformKind::Block
              : uniform.kind == Uniform::Sampler ? schema::UniformKind::Image
                                                 : schema::UniformKind::Float;
  const auto *words = uniform.words.empty() ? nullptr : &uniform.words;
  unsigned blockFloats = isBlock ? uniform.getFloatCount() : 0;
  if (format < 2)
    return schema::CreateEarlyUniformDirect(
               builder, uniform.name.c_str(), uniform.location, kind,
               getBits(uniform), uniform.rows, uniform.columns,
               uniform.arrayElements, words, blockFloats)
        .o;
  std::vector<Offset<schema::Member>> members;
  members.reserve(uniform.members.size());
  for (const Uniform &member : uniform.members)
    members.push_back(schema::CreateMemberDirect(
        builder, member.name.c_str(), member.getFloatCount() * sizeof(float)));
  return schema::CreateUniformDirect(
      builder, uniform.name.c_str(), uniform.location, kind, getBits(uniform),
      uniform.rows, uniform.columns, uniform.arrayElements, words,
      isBlock ? &members : nullptr, blockFloats);
}

static Offset<schema::Stage> write(FlatBufferBuilder &builder,
                                   const AssetStage &stage, unsigned format) {
  std::vector<Offset<schema::Uniform>> uniforms;
  uniforms.reserve(stage.uniforms.size());
  for (const Uniform &uniform : stage.uniforms)
    uniforms.push_back(write(builder, uniform, format));
  std::vector<uint8_t> code(stage.shader.begin(), stage.shader.end());
  return schema::CreateStageDirect(builder, schema::StageKind::Fragment,
                                   stage.entryName.c_str(), &uniforms, &code);
}

std::string
flutter::writeNativeAsset(const std::map<Renderer, AssetStage> &stages,
                          unsigned format) {
  FlatBufferBuilder builder;
  std::map<Renderer, Offset<schema::Stage>> written;
  for (const auto &[renderer, stage] : stages)
    written[renderer] = write(builder, stage, format);
  using enum Renderer;
  schema::FinishAssetBuffer(
      builder,
      schema::CreateAsset(builder, written[Skia], written[Metal], written[GLES],
                          written[GLES3], written[Vulkan], format));
  return {reinterpret_cast<const char *>(builder.GetBufferPointer()),
          builder.GetSize()};
}
