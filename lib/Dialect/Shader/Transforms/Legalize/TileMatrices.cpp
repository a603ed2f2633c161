//===- TileMatrices.cpp - Split cooperative matrices ----------------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Evaluate.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Growth.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/ProgramPass.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Transforms.h"
#include "mlir/IR/IRMapping.h"
#include <numeric>

namespace mlir::shader {
#define GEN_PASS_DEF_TILEMATRICESPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

//===----------------------------------------------------------------------===//
// Constants
//===----------------------------------------------------------------------===//

static bool holdsMatrices(Type type) {
  return holds(type, llvm::IsaPred<CooperativeMatrixType>);
}

/// The constant `value`, with ops to fill the matrices in it.
static Value buildConstant(ShaderBuilder &b, Attribute value, Type type) {
  if (!holdsMatrices(type))
    return b.constant(type, value);
  auto getPart = [&](unsigned index) {
    return buildConstant(b, getConstantPart(value, type, index),
                         getPartType(type, index));
  };
  if (isa<CooperativeMatrixType>(type))
    return b.construct(type, getPart(0));
  if (auto array = dyn_cast<ArrayType>(type); array && isa<UnitAttr>(value))
    return buildElements(b, array, [&](Value) { return getPart(0); });
  return buildParts(b, type, getPart);
}

/// Computes `constant` where `use` stands. That may leave further uses.
static void inlineConstant(SpecValueOp use, SpecConstantOp constant) {
  ShaderBuilder b(use);
  if (Attribute value = constant.getValueAttr())
    return replaceOp(use, b.constant(constant.getType(), value));
  IRMapping copies;
  for (Operation &op : constant.getBody().front().without_terminator())
    b.clone(op, copies);
  replaceOp(use, copies.lookup(getYielded(constant.getBody())));
}

/// Moves all that makes a matrix into the functions.
static LogicalResult expandConstants(Program &program) {
  ModuleOp module = program.getModule();
  for (GlobalOp global : module.getOps<GlobalOp>())
    if (global.getInitializerAttr() && holdsMatrices(global.getType()))
      program.storeInitializer(global);
  Growth growth("copying constants that hold cooperative matrices");
  llvm::SetVector<SpecConstantOp> inlined;
  auto inlineUses = [&](Operation *root) {
    for (SpecValueOp use : collectOps<SpecValueOp>(root)) {
      auto constant = program.lookup<SpecConstantOp>(use.getConstantAttr());
      if (!inlined.contains(constant))
        continue;
      if (failed(growth.addCopy(use.getLoc(), constant)))
        return failure();
      inlineConstant(use, constant);
    }
    return success();
  };
  for (SpecConstantOp constant : module.getOps<SpecConstantOp>()) {
    if (failed(inlineUses(constant)))
      return failure();
    if (holdsMatrices(constant.getType()))
      inlined.insert(constant);
    else if (llvm::any_of(constant.getBody().getOps(), [](Operation &op) {
               return llvm::any_of(op.getResultTypes(), holdsMatrices);
             }))
      return emitError(constant.getLoc(),
                       "cannot take a specialisation constant from a "
                       "cooperative matrix");
  }
  for (FuncOp function : module.getOps<FuncOp>())
    if (failed(inlineUses(function)))
      return failure();
  for (SpecConstantOp constant : inlined)
    program.erase(constant);

  for (ConstantOp constant : collectOps<ConstantOp>(module))
    if (ShaderBuilder b(constant); holdsMatrices(constant.getType()))
      replaceOp(constant,
                buildConstant(b, constant.getValue(), constant.getType()));
  return success();
}

//===----------------------------------------------------------------------===//
// Tiles
//===----------------------------------------------------------------------===//

namespace {
/// The row and the column of a tile; both are null if there is only one.
using TileIndex = std::array<Value, 2>;

class Tiler {
public:
  Tiler(Program &program, unsigned side)
      : program(program), side(side),
        defaults(evaluateDefaults(program.getModule())) {}
  LogicalResult run();

private:
  Type getTiledType(Type type);
  Type getRun(Type element, Attribute extent);
  void checkExtent(Attribute extent, Location loc);
  Value lower(ShaderBuilder &b, Operation *op);
  Value lowerAccess(ShaderBuilder &b, Operation *op, Value pointer,
                    Value stride, Value layout);

  Program &program;
  unsigned side;
  DenseMap<StringAttr, int64_t> defaults;
  /// For each extent that is a symbol, the constant that counts its tiles.
  DenseMap<Attribute, FlatSymbolRefAttr> counts;
  bool hasFailed = false;
};
} // namespace

void Tiler::checkExtent(Attribute extent, Location loc) {
  auto symbol = dyn_cast<FlatSymbolRefAttr>(extent);
  auto constant = symbol ? program.lookup<SpecConstantOp>(symbol) : nullptr;
  int64_t size = symbol ? defaults.lookup(symbol.getAttr())
                        : cast<IntegerAttr>(extent).getInt();
  bool isTyped =
      !symbol || (constant && constant.getType().isUnsignedInteger(32));
  if ((size > 0 && size % side == 0 && isTyped) ||
      std::exchange(hasFailed, true))
    return;
  if (!isTyped) {
    emitError(loc) << "the side '" << symbol.getValue()
                   << "' of a cooperative matrix must be a ui32 constant";
    return;
  }
  InFlightDiagnostic error = emitError(loc)
                             << "the sides of a cooperative matrix must be "
                                "multiples of "
                             << side << ", found " << size;
  if (symbol)
    error << " by default; give it a value with --spec-constant";
}

/// An array with an `element` for each tile along `extent`.
Type Tiler::getRun(Type element, Attribute extent) {
  auto symbol = dyn_cast<FlatSymbolRefAttr>(extent);
  if (!symbol)
    return ArrayType::get(element, cast<IntegerAttr>(extent).getInt() / side);
  FlatSymbolRefAttr &count = counts[symbol];
  if (!count) {
    auto whole = program.lookup<SpecConstantOp>(symbol);
    ShaderBuilder b(whole);
    b.setInsertionPointAfter(whole);
    auto tiles = program.adopt(SpecConstantOp::create(
        b, b.getStringAttr(whole.getSourceName() + "_tiles"),
        whole.getTypeAttr(), nullptr, nullptr, nullptr, nullptr));
    b.createBlock(&tiles.getBody());
    Value size = SpecValueOp::create(b, b.getUIntType(), symbol);
    YieldOp::create(b, b.div(size, b.u32(side)));
    count = FlatSymbolRefAttr::get(tiles.getSymNameAttr());
  }
  return ArrayType::get(element.getContext(), element, 0, 0, count);
}

Type Tiler::getTiledType(Type type) {
  auto matrix = dyn_cast<CooperativeMatrixType>(type);
  if (!matrix)
    return type;
  Attribute extent = Builder(type.getContext()).getI32IntegerAttr(side);
  Type tile =
      CooperativeMatrixType::get(type.getContext(), extent, extent,
                                 matrix.getElementType(), matrix.getUse());
  return tile == type
             ? tile
             : getRun(getRun(tile, matrix.getColumns()), matrix.getRows());
}

/// The number of tiles in a column, for `axis` 0, or in a row.
static Value countTiles(ShaderBuilder &b, Type type, unsigned axis) {
  auto rows = dyn_cast<ArrayType>(type);
  if (!rows)
    return b.u32(1);
  return b.length(axis ? cast<ArrayType>(rows.getElementType()) : rows);
}

static Value countElements(ShaderBuilder &b, Type tiled) {
  return MatrixLengthOp::create(
      b, b.getUIntType(), cast<CooperativeMatrixType>(stripArrays(tiled)));
}

static void forEachTile(ShaderBuilder &b, Type type,
                        function_ref<void(TileIndex)> visit) {
  if (!isa<ArrayType>(type))
    return visit({});
  b.forEach(countTiles(b, type, 0), [&](Value row) {
    b.forEach(countTiles(b, type, 1),
              [&](Value column) { visit({row, column}); });
  });
}

/// Points to a tile of the matrix at `pointer`.
static Value getTile(ShaderBuilder &b, Value pointer, TileIndex place) {
  if (isa<ArrayType>(getPointee(pointer)))
    for (Value index : place)
      pointer = b.element(pointer, index ? index : b.u32(0));
  return pointer;
}

/// Points to the element that is the invocation's `index`th of the matrix.
static Value getElement(ShaderBuilder &b, Value pointer, Value index) {
  Type type = getPointee(pointer);
  if (!isa<ArrayType>(type))
    return b.element(pointer, index);
  index = b.convert(index, b.getUIntType());
  Value each = countElements(b, type), across = countTiles(b, type, 1);
  Value tile = b.div(index, each);
  pointer = getTile(b, pointer, {b.div(tile, across), b.rem(tile, across)});
  return b.element(pointer, b.rem(index, each));
}

/// A place that holds `value` while `user` runs: where it has just been loaded
/// from, or else a copy.
static Value getPlaceOf(ShaderBuilder &b, Value value, Operation *user) {
  constexpr unsigned kMaxDistance = 32;
  auto load = value.getDefiningOp<LoadOp>();
  if (load && followsWithoutWrite(load, user, kMaxDistance))
    return load.getPointer();
  return b.var(value.getType(), value);
}

/// The places of the operands of `op` that are matrices; null for the others.
static SmallVector<Value, 3> getOperandPlaces(ShaderBuilder &b, Operation *op) {
  return llvm::map_to_vector<3>(op->getOperands(), [&](Value operand) {
    return operand.getType().isIntOrFloat() ? Value()
                                            : getPlaceOf(b, operand, op);
  });
}

static Value buildTiles(ShaderBuilder &b, Type type,
                        function_ref<Value(TileIndex)> makeTile) {
  if (!isa<ArrayType>(type))
    return makeTile({});
  Value result = b.var(type);
  forEachTile(b, type, [&](TileIndex place) {
    Value tile = makeTile(place);
    b.store(getTile(b, result, place), tile);
  });
  return b.load(result);
}

static Value apply(ShaderBuilder &b, Elementwise kind, ArrayRef<Value> x,
                   Type type) {
  switch (kind) {
  case Elementwise::Neg:
    return b.neg(x[0]);
  case Elementwise::Convert:
    return b.convert(x[0], type);
  case Elementwise::Bitcast:
    return b.bitcast(x[0], type);
  case Elementwise::Add:
    return b.add(x[0], x[1]);
  case Elementwise::Sub:
    return b.sub(x[0], x[1]);
  case Elementwise::Mul:
    return b.mul(x[0], x[1]);
  case Elementwise::Div:
    return b.div(x[0], x[1]);
  }
  llvm_unreachable("all kinds are handled");
}

static Value lowerElementwise(ShaderBuilder &b, Operation *op,
                              Elementwise kind) {
  Type type = op->getResult(0).getType();
  SmallVector<Value, 3> sources = getOperandPlaces(b, op);
  Value result = b.var(type);
  forEachTile(b, type, [&](TileIndex place) {
    b.forEach(countElements(b, type), [&](Value index) {
      SmallVector<Value, 2> elements(op->getOperands());
      for (auto [element, source] : llvm::zip_equal(elements, sources))
        if (source)
          element = b.load(b.element(getTile(b, source, place), index));
      Value target = b.element(getTile(b, result, place), index);
      Value value = apply(b, kind, elements, getPointee(target));
      value.getDefiningOp()->setDiscardableAttrs(op->getRawDictionaryAttrs());
      b.store(target, value);
    });
  });
  return b.load(result);
}

static Value lowerProduct(ShaderBuilder &b, Operation *op) {
  Type type = op->getResult(0).getType(), tile = stripArrays(type);
  if (llvm::none_of(op->getOperandTypes(), llvm::IsaPred<ArrayType>) &&
      type == tile)
    return b.clone(*op)->getResult(0);
  SmallVector<Value, 3> sources = getOperandPlaces(b, op);
  return buildTiles(b, type, [&](TileIndex place) {
    auto addProduct = [&](Value step, Value addend) {
      Value left = b.load(getTile(b, sources[0], {place[0], step}));
      Value right = b.load(getTile(b, sources[1], {step, place[1]}));
      Value before = b.load(addend);
      Operation *product = b.clone(*op);
      product->setOperands({left, right, before});
      product->getResult(0).setType(tile);
      return product->getResult(0);
    };
    // The first step stands apart, since `c` may have other elements.
    Value sum =
        b.var(tile, addProduct({}, getTile(b, sources[2], place)), "sum");
    Value steps = countTiles(b, getPointee(sources[0]), 1);
    if (getConstantInt(steps) != 1)
      b.forEach(b.sub(steps, b.u32(1)), [&](Value step) {
        b.store(sum, addProduct(b.add(step, b.u32(1)), sum));
      });
    return b.load(sum);
  });
}

/// `op` is a load or a store, whose last operands are `stride` and `layout`.
Value Tiler::lowerAccess(ShaderBuilder &b, Operation *op, Value pointer,
                         Value stride, Value layout) {
  bool isLoad = op->getNumResults();
  Type type = (isLoad ? op->getResult(0) : op->getOperand(1)).getType();
  Value source = isLoad ? Value() : getPlaceOf(b, op->getOperand(1), op);
  Type element = getPartType(stripArrays(type), 0), unit = getPointee(pointer);
  unsigned from = getScalarBits(unit) * getWidth(unit),
           to = getScalarBits(element), common = std::gcd(from, to);
  if (getWidth(unit) == 3 && !std::exchange(hasFailed, true))
    b.emitError("cannot find a cooperative matrix in vectors of three");
  // The verifier saw neither a specialisation constant nor what has folded.
  std::optional<int64_t> known = getConstantInt(layout);
  auto symbol = layout.getDefiningOp<SpecValueOp>();
  if (uint64_t(symbol ? defaults.lookup(symbol.getConstantAttr().getAttr())
                      : known.value_or(0)) > 1) {
    if (!std::exchange(hasFailed, true))
      b.emitError("the layout of a cooperative matrix must be by rows or by "
                  "columns");
    known = 0;
  }
  stride = b.convert(b.withSign(stride, false), b.getUIntType());
  if (from != common)
    stride = b.mul(stride, b.u32(from / common));
  if (to != common)
    stride = b.div(stride, b.u32(to / common));
  pointer = b.bitcast(pointer, PointerType::get(element, getSpace(pointer)));

  auto access = [&](TileIndex place) {
    SmallVector<Value, 4> operands{pointer, stride, layout};
    if (place[0]) {
      auto choose = [&](bool isMajor) {
        if (known)
          return place[isMajor ? *known : 1 - *known];
        Value byRows =
            b.compare(Predicate::EQ, layout, b.zero(layout.getType()));
        return b.select(byRows, place[!isMajor], place[isMajor]);
      };
      Value start = b.mul(choose(true), stride);
      start = b.mul(b.add(start, choose(false)), b.u32(side));
      operands[0] =
          OffsetOp::create(b, pointer.getType(), pointer, start, to / 8);
    }
    if (source)
      operands.insert(operands.begin() + 1, b.load(getTile(b, source, place)));
    Operation *copy = b.clone(*op);
    copy->setOperands(operands);
    if (!isLoad)
      return Value();
    copy->getResult(0).setType(stripArrays(type));
    return Value(copy->getResult(0));
  };
  if (isLoad)
    return buildTiles(b, type, access);
  forEachTile(b, type, [&](TileIndex tile) { access(tile); });
  return {};
}

/// `op` has the new types already, so its own accessors would not take them.
Value Tiler::lower(ShaderBuilder &b, Operation *op) {
  OperandRange x = op->getOperands();
  return TypeSwitch<Operation *, Value>(op)
      .Case<MatrixLoadOp, MatrixStoreOp>([&](auto access) {
        return lowerAccess(b, op, access.getPointer(), access.getStride(),
                           access.getLayout());
      })
      .Case([&](MatrixMulAddOp) { return lowerProduct(b, op); })
      .Case([&](ElementwiseOp each) {
        return lowerElementwise(b, op, each.getKind());
      })
      .Case([&](MatrixLengthOp length) {
        Type type = getTiledType(length.getMatrix());
        Value count = countElements(b, type);
        for (unsigned axis : llvm::seq(isa<ArrayType>(type) ? 2 : 0))
          count = b.mul(count, countTiles(b, type, axis));
        return count;
      })
      .Case([&](ConstructOp fill) {
        return buildTiles(b, fill.getType(), [&](TileIndex) {
          return b.construct(stripArrays(fill.getType()), x);
        });
      })
      .Case([&](ElementOp) { return getElement(b, x[0], x[1]); })
      .Case([&](ExtractOp extract) {
        Value source = getPlaceOf(b, x[0], op);
        return b.load(getElement(b, source, b.u32(extract.getIndex())));
      })
      .Case([&](InsertOp insert) {
        Value copy = b.var(insert.getType(), x[1]);
        b.store(getElement(b, copy, b.u32(insert.getIndex())), x[0]);
        return b.load(copy);
      });
}

/// Whether `op` does more to a matrix than move it.
static bool worksOnMatrix(Operation *op) {
  if (isa<ConstructOp, InsertOp>(op))
    return isa<CooperativeMatrixType>(op->getResult(0).getType());
  if (auto extract = dyn_cast<ExtractOp>(op))
    return isa<CooperativeMatrixType>(extract.getComposite().getType());
  if (auto element = dyn_cast<ElementOp>(op))
    return isa<CooperativeMatrixType>(getPointee(element.getBase()));
  return isa<MatrixLoadOp, MatrixStoreOp, MatrixMulAddOp, ElementwiseOp,
             MatrixLengthOp>(op);
}

LogicalResult Tiler::run() {
  ModuleOp module = program.getModule();
  SmallVector<Operation *> ops;
  Operation *current = nullptr;
  AttrTypeWalker checker;
  checker.addWalk([&](CooperativeMatrixType matrix) {
    checkExtent(matrix.getRows(), current->getLoc());
    checkExtent(matrix.getColumns(), current->getLoc());
  });
  forEachOp(module, [&](Operation *op) {
    current = op;
    checker.walk(op->getAttrDictionary());
    for (Type type : op->getResultTypes())
      checker.walk(type);
    if (worksOnMatrix(op))
      ops.push_back(op);
  });
  if (hasFailed)
    return failure();
  replaceTypes(module, [&](Type type) { return getTiledType(type); });
  for (Operation *op : ops) {
    ShaderBuilder b(op);
    if (Value result = lower(b, op))
      op->getResult(0).replaceAllUsesWith(result);
    op->erase();
  }
  return failure(hasFailed);
}

LogicalResult shader::tileMatrices(Program &program, unsigned side) {
  return success(succeeded(expandConstants(program)) &&
                 succeeded(Tiler(program, side).run()));
}

namespace {
struct TileMatrices
    : ProgramPass<shader::impl::TileMatricesPassBase<TileMatrices>> {
  using Base::Base;
  LogicalResult run(Program &program) override {
    return tileMatrices(program, std::max<unsigned>(side, 1));
  }
};
} // namespace
