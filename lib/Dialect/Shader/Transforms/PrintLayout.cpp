//===- PrintLayout.cpp - Compare the layouts of each block ----------------===//

#include "ShaderDialect/Dialect/Shader/Layout.h"
#include "ShaderDialect/Dialect/Shader/ShaderOps.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

namespace mlir::shader {
#define GEN_PASS_DEF_PRINTLAYOUTPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

static constexpr std::pair<LayoutRule, StringLiteral> kRules[] = {
    {LayoutRule::Std140, "std140"},
    {LayoutRule::Std430, "std430"},
    {LayoutRule::Scalar, "scalar"},
    {LayoutRule::Metal, "metal"}};

namespace {
/// Prints rows of a label, the declared number and one number for each rule.
class Table {
public:
  Table(raw_ostream &os, const Twine &title) : os(os) {
    os << "// ";
    llvm::printEscapedString(title.str(), os);
    os << "\n// " << llvm::right_justify("declared", kColumn);
    for (StringRef name : llvm::make_second_range(kRules))
      os << llvm::right_justify(name, kColumn);
    os << '\n';
  }

  void addRow(const Twine &label, std::optional<uint64_t> declared,
              function_ref<uint64_t(LayoutRule)> compute) {
    os << "// "
       << llvm::right_justify(declared ? llvm::utostr(*declared) : "-",
                              kColumn);
    for (LayoutRule rule : llvm::make_first_range(kRules))
      os << llvm::right_justify(llvm::utostr(compute(rule)), kColumn);
    os << "  ";
    llvm::printEscapedString(label.str(), os);
    os << '\n';
  }

private:
  static constexpr unsigned kColumn = 9;
  raw_ostream &os;
};
} // namespace

static std::optional<uint64_t> ifDeclared(uint64_t number) {
  return number ? std::optional(number) : std::nullopt;
}

static void addStrides(Table &table, const StructMember &member) {
  Type type = member.type;
  while (auto array = dyn_cast<ArrayType>(type)) {
    type = array.getElementType();
    table.addRow("  array stride", ifDeclared(array.getStride()),
                 [&](LayoutRule rule) {
                   return getArrayStride(type, rule, member.isRowMajor());
                 });
  }
  if (auto matrix = dyn_cast<MatrixType>(type))
    table.addRow("  matrix stride", ifDeclared(member.matrixStride),
                 [&](LayoutRule rule) {
                   return getMatrixStride(matrix, rule, member.isRowMajor());
                 });
}

static void printStruct(raw_ostream &os, StructType type, bool isBlock) {
  Table table(os, (isBlock ? "block " : "struct ") + type.getSourceName());
  bool isDeclared = type.size() && type.getMember(0).offset;
  table.addRow("size", ifDeclared(isDeclared ? getDeclaredSize(type) : 0),
               [&](LayoutRule rule) { return getLayout(type, rule).size; });
  table.addRow("alignment", std::nullopt, [&](LayoutRule rule) {
    return getLayout(type, rule).alignment;
  });
  llvm::SmallDenseMap<LayoutRule, SmallVector<uint64_t>> offsets;
  for (LayoutRule rule : llvm::make_first_range(kRules))
    offsets[rule] = getMemberOffsets(type, rule);
  for (unsigned index : llvm::seq(type.size())) {
    const StructMember &member = type.getMember(index);
    std::string name =
        member.name.empty() ? llvm::utostr(index) : member.name.str();
    table.addRow("offset of " + name, member.offset,
                 [&](LayoutRule rule) { return offsets[rule][index]; });
    addStrides(table, member);
  }
}

namespace {
struct PrintLayout : shader::impl::PrintLayoutPassBase<PrintLayout> {
  void runOnOperation() override {
    llvm::SetVector<StructType> structs;
    for (ResourceOp resource : getOperation().getOps<ResourceOp>())
      if (hasDeclaredLayout(resource.getSpace()))
        structs.insert(cast<StructType>(stripArrays(resource.getType())));
    size_t blocks = structs.size();
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
    for (size_t next = 0; next < structs.size(); ++next) {
      StructType type = structs[next];
      printStruct(llvm::outs(), type, next < blocks);
      for (const StructMember &member : type.getMembers()) {
        Type held = stripArrays(member.type);
        if (auto pointer = dyn_cast<PointerType>(held))
          held = stripArrays(pointer.getPointee());
        if (isa<StructType>(held) && hasLayout(held))
          structs.insert(cast<StructType>(held));
      }
    }
    llvm::outs().flush();
    markAllAnalysesPreserved();
  }
};
} // namespace
