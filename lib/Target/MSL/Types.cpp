//===- Types.cpp - Spells types and defines structs -----------------------===//

#include "Printer.h"
#include "ShaderDialect/Dialect/MSL/Names.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

static StringRef getAddressSpace(Space space) {
  switch (space) {
  case Space::Uniform:
  case Space::PushConstant:
    return "constant";
  case Space::Storage:
  case Space::Physical:
  case Space::CrossWorkgroup:
    return "device";
  case Space::Workgroup:
    return "threadgroup";
  case Space::TaskPayload:
    return "object_data";
  default:
    return "thread";
  }
}

void Printer::printImageType(ImageType image) {
  static constexpr StringLiteral kDims[] = {"1d", "2d",      "3d", "cube",
                                            "2d", "_buffer", "2d"};
  SmallString<24> name{image.has(ImageFlags::Depth) ? "depth" : "texture",
                       kDims[unsigned(image.getDim())],
                       image.has(ImageFlags::Multisampled) ? "_ms" : "",
                       image.isArrayed() ? "_array" : ""};
  os << (memberHidesTexture || namer.isTaken(name) ? "metal::" : "") << name
     << '<';
  printNumericType(os, image.getElementType());
  if (image.has(ImageFlags::WriteOnly))
    os << ", access::write";
  else if (image.has(ImageFlags::Storage) && !image.has(ImageFlags::ReadOnly))
    os << ", access::read_write";
  else if (image.has(ImageFlags::Coherent))
    os << ", access::read";
  if (image.has(ImageFlags::Coherent))
    os << ", memory_coherence_device";
  os << '>';
}

void Printer::printType(Type type) {
  TypeSwitch<Type>(type)
      .Case<VectorType, Float32Type, Float16Type, BFloat16Type, Float64Type,
            IntegerType, MatrixType>([&](Type) { printNumericType(os, type); })
      .Case([&](StructType structType) {
        StringRef name = getNames(structType).name;
        os << name;
      })
      .Case([&](ArrayType array) {
        usesArrayAlias |= isPlainArray(array);
        os << (isPlainArray(array) ? "spvArray<" : "array<");
        printType(array.getElementType());
        os << ", ";
        printLength(array);
        os << '>';
      })
      .Case([&](CooperativeMatrixType tile) {
        printNumericType(os << "simdgroup_matrix<", tile.getElementType());
        os << ", 8, 8>";
      })
      .Case([&](ImageType image) { printImageType(image); })
      .Case([&](SamplerType) { os << "sampler"; })
      .Case([&](PackedType packed) {
        printNumericType(os << "packed_", packed.getVector());
      })
      .Case([&](TemplateType applied) {
        printType(applied.getCallee());
        os << '<';
        llvm::interleaveComma(applied.getArguments(), os,
                              [&](Type argument) { printType(argument); });
        os << '>';
      })
      .Case([&](PointerType pointer) { printPointer(pointer, '*', ""); })
      .Case([&](syntax::NamedType named) { os << named.getSpelling(); })
      .Case([&](AccelerationStructureType) {
        os << "raytracing::acceleration_structure<raytracing::instancing>";
      })
      .Case([&](RayQueryType) {
        os << "raytracing::intersection_query<raytracing::instancing, "
              "raytracing::triangle_data>";
      })
      .Default([&](Type) {
        reportUnlowered(currentLoc, "a combined image and sampler");
      });
}

/// A ray query cannot be a field, so its arrays are always C's. Those of
/// textures and samplers never are.
bool Printer::isPlainArray(Type type) const {
  return isa<ArrayType>(type) &&
         (isa<RayQueryType>(stripArrays(type)) ||
          (options.hasNativeArrays() && !isHandle(stripArrays(type))));
}

void Printer::printLength(ArrayType array) {
  if (FlatSymbolRefAttr symbol = array.getCountSymbol())
    os << getSymbolName(symbol.getAttr());
  else
    os << std::max(array.getCount(), 1u);
}

void Printer::printExtents(Type type) {
  while (auto array = dyn_cast<ArrayType>(type)) {
    os << '[';
    printLength(array);
    os << ']';
    type = array.getElementType();
  }
}

void Printer::printPointer(PointerType type, char sigil, StringRef name,
                           StringRef qualifiers) {
  StringRef space = getAddressSpace(type.getSpace());
  if (space == "constant")
    qualifiers = "";
  Type pointee = type.getPointee();
  // Only a reference parameter is plain enough for C's own declarator.
  bool hasExtents = isPlainArray(pointee) && sigil == '&';
  Type inner = hasExtents ? stripArrays(pointee) : pointee;
  if (isa<PointerType>(inner)) {
    printType(inner);
    os << qualifiers << space;
  } else {
    os << qualifiers << space << ' ';
    printType(inner);
  }
  if (!hasExtents) {
    os << ' ' << sigil << name;
    return;
  }
  os << " (" << sigil << name << ')';
  printExtents(pointee);
}

void Printer::printDeclarator(Type type, StringRef name) {
  if (auto pointer = dyn_cast<PointerType>(type))
    return printPointer(pointer, '*', name);
  if (!isPlainArray(type))
    return SourcePrinter::printDeclarator(type, name);
  printDeclarator(stripArrays(type), name);
  printExtents(type);
}

void Printer::printDeclarator(Space space, Type type, StringRef name) {
  StringRef keyword = getAddressSpace(space);
  // Before a pointer's type, it would be the space of the pointee.
  if (isa<PointerType>(isPlainArray(type) ? stripArrays(type) : type))
    return printDeclarator(type, (keyword + " " + name).str());
  os << keyword << ' ';
  printDeclarator(type, name);
}

StringRef Printer::claimGlobal(StringRef wanted) {
  return namer.claim(getProgramScopeName(wanted), /*global=*/true);
}

StringRef Printer::getMemberName(StructType type, unsigned index) {
  return getNames(type).members[index];
}

/// The struct that a member of `type` holds or points to, if any.
static StructType getInnerStruct(Type type) {
  type = stripArrays(type);
  while (auto pointer = dyn_cast<PointerType>(type))
    type = stripArrays(pointer.getPointee());
  return dyn_cast<StructType>(type);
}

/// Whether each member can keep its name.
static bool hasUsableNames(StructType type) {
  llvm::SmallPtrSet<Attribute, 16> seen;
  return llvm::all_of(type.getMembers(), [&](const StructMember &member) {
    return Namer::isSane(member.name) && !isKeyword(member.name) &&
           seen.insert(member.name).second && !getInnerStruct(member.type);
  });
}

void Printer::nameMembers(StructType type, StructNames &names) {
  if (hasUsableNames(type)) {
    for (const StructMember &member : type.getMembers())
      names.members.push_back(member.name);
    return;
  }
  // A member may hide a function, but not the type of another member.
  Namer members(isKeyword);
  llvm::SmallDenseSet<Type> seen;
  for (const StructMember &member : type.getMembers())
    if (StructType inner = getInnerStruct(member.type);
        inner && seen.insert(inner).second)
      members.claim(getNames(inner).name);
  for (auto [index, member] : llvm::enumerate(type.getMembers()))
    names.members.push_back(internString(
        type.getContext(),
        members.claim(member.name.empty() ? "_m" + llvm::utostr(index)
                                          : member.name.str())));
}

const Printer::StructNames &Printer::getNames(StructType type) {
  if (auto known = structs.find(type); known != structs.end())
    return *known->second;
  StructNames &names = *(structs[type] = std::make_unique<StructNames>());
  names.name = claimGlobal(type.getSourceName());

  nameMembers(type, names);
  memberHidesTexture |= llvm::any_of(names.members, isTextureType);

  size_t start = os.tell();
  defineStruct(type, names);
  finished += os.str().substr(start);
  os.truncate(start);
  return names;
}

void Printer::defineStruct(StructType type, const StructNames &names) {
  AnnotateOp annotation = annotations.lookup(type);
  os << "\nstruct " << names.name << " {\n";
  for (auto [index, member] : llvm::enumerate(type.getMembers())) {
    // Builtins and runtime arrays must be C arrays; neither is ever copied.
    auto array = dyn_cast<ArrayType>(member.type);
    bool isPlain = array && (array.isRuntime() || (member.io && annotation) ||
                             isPlainArray(array));
    Type element = !isPlain ? member.type : array.getElementType();
    bool isNested = isPlain && isPlainArray(element);
    os << "    ";
    printDeclarator(isNested ? stripArrays(element) : element,
                    names.members[index]);
    if (annotation && printBrackets(annotation.getMembers()[index]) && isPlain)
      os << ' ';
    if (isPlain) {
      os << '[';
      printLength(array);
      os << ']';
    }
    if (isNested)
      printExtents(element);
    os << ";\n";
  }
  if (annotation && annotation.getViews()) {
    for (auto view : annotation.getViews()->getAsRange<ArrayAttr>()) {
      StringRef name = cast<StringAttr>(view[0]);
      os << "    // Also viewed as "
         << (Namer::isSane(name) ? name : "another type");
      printBrackets(view[1]);
      os << '\n';
    }
  }
  os << "};\n";
}
