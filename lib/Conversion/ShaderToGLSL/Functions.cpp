//===- Functions.cpp - What GLSL's library calls the intrinsics -----------===//

#include "Functions.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::glsl;

static const Function *findRow(function_ref<bool(const Function &)> isWanted) {
  using enum Intrinsic;
  using F = Feature;
  static constexpr Function kFunctions[] = {
      {RoundEven, "roundEven"},
      {InverseSqrt, "inversesqrt"},
      {Atan2, "atan"},
      {FaceForward, "faceforward"},
      {IsNan, "isnan"},
      {IsInf, "isinf"},
      {OuterProduct, "outerProduct"},
      {Modf, "modf", F::Interpolation},
      {Frexp, "frexp", F::BitFunctions, ".s"},
      {Ldexp, "ldexp", F::BitFunctions, "..s"},
      {PackSnorm4x8, "packSnorm4x8", F::BitFunctions},
      {PackUnorm4x8, "packUnorm4x8", F::BitFunctions},
      {UnpackSnorm4x8, "unpackSnorm4x8", F::BitFunctions, "",
       Function::kMedium},
      {UnpackUnorm4x8, "unpackUnorm4x8", F::BitFunctions, "",
       Function::kMedium},
      {PackSnorm2x16, "packSnorm2x16", F::Packing},
      {PackUnorm2x16, "packUnorm2x16", F::Packing},
      {PackHalf2x16, "packHalf2x16", F::Packing},
      {UnpackSnorm2x16, "unpackSnorm2x16", F::Packing},
      {UnpackUnorm2x16, "unpackUnorm2x16", F::Packing},
      {UnpackHalf2x16, "unpackHalf2x16", F::Packing, "", Function::kMedium},
      {FindLsb, "findLSB", F::BitFunctions, "s", Function::kMedium},
      {FindMsb, "findMSB", F::BitFunctions, "s", Function::kMedium},
      {BitCount, "bitCount", F::BitFunctions, "s", Function::kMedium},
      {BitReverse, "bitfieldReverse", F::BitFunctions},
      {BitFieldInsert, "bitfieldInsert", F::BitFunctions, "...ss", 2},
      {BitFieldExtract, "bitfieldExtract", F::BitFunctions, "..ss", 1},
      {MulExtended, "mulExtended", F::BitFunctions},
      {Dpdx, "dFdx", F::Derivatives},
      {Dpdy, "dFdy", F::Derivatives},
      {Fwidth, "fwidth", F::Derivatives},
      {DpdxFine, "dFdxFine", F::DerivativeControl},
      {DpdyFine, "dFdyFine", F::DerivativeControl},
      {FwidthFine, "fwidthFine", F::DerivativeControl},
      {DpdxCoarse, "dFdxCoarse", F::DerivativeControl},
      {DpdyCoarse, "dFdyCoarse", F::DerivativeControl},
      {FwidthCoarse, "fwidthCoarse", F::DerivativeControl},
      {InterpolateAtCentroid, "interpolateAtCentroid", F::SampleInterpolation},
      {InterpolateAtSample, "interpolateAtSample", F::SampleInterpolation},
      {InterpolateAtOffset, "interpolateAtOffset", F::SampleInterpolation},
      {EmitVertex, "EmitVertex"},
      {EndPrimitive, "EndPrimitive"},
      {EmitStreamVertex, "EmitStreamVertex", F::Streams, "s"},
      {EndStreamPrimitive, "EndStreamPrimitive", F::Streams, "s"},
      {SubgroupElect, "subgroupElect", F::SubgroupBasic},
      {SubgroupAll, "subgroupAll", F::SubgroupVote},
      {SubgroupAny, "subgroupAny", F::SubgroupVote},
      {SubgroupAllEqual, "subgroupAllEqual", F::SubgroupVote},
      {SubgroupBroadcast, "subgroupBroadcast", F::SubgroupBallot, "..u"},
      {SubgroupBroadcastFirst, "subgroupBroadcastFirst", F::SubgroupBallot},
      {SubgroupBallot, "subgroupBallot", F::SubgroupBallot},
      {SubgroupInverseBallot, "subgroupInverseBallot", F::SubgroupBallot},
      {SubgroupBallotBitExtract, "subgroupBallotBitExtract", F::SubgroupBallot,
       "..u"},
      {SubgroupBallotBitCount, "subgroupBallotBitCount", F::SubgroupBallot},
      {SubgroupBallotInclusiveBitCount, "subgroupBallotInclusiveBitCount",
       F::SubgroupBallot},
      {SubgroupBallotExclusiveBitCount, "subgroupBallotExclusiveBitCount",
       F::SubgroupBallot},
      {SubgroupBallotFindLsb, "subgroupBallotFindLSB", F::SubgroupBallot},
      {SubgroupBallotFindMsb, "subgroupBallotFindMSB", F::SubgroupBallot},
      {SubgroupShuffle, "subgroupShuffle", F::SubgroupShuffle, "..u"},
      {SubgroupShuffleXor, "subgroupShuffleXor", F::SubgroupShuffle, "..u"},
      {SubgroupShuffleUp, "subgroupShuffleUp", F::SubgroupShuffleRelative,
       "..u"},
      {SubgroupShuffleDown, "subgroupShuffleDown", F::SubgroupShuffleRelative,
       "..u"},
      {QuadBroadcast, "subgroupQuadBroadcast", F::SubgroupQuad, "..u"},
      {QuadSwap, "subgroupQuadSwap", F::SubgroupQuad}};
  const Function *row = llvm::find_if(kFunctions, isWanted);
  return row == std::end(kFunctions) ? nullptr : row;
}

const Function *glsl::findFunction(Intrinsic kind) {
  return findRow([&](const Function &row) { return row.kind == kind; });
}

const Function *glsl::findFunction(StringRef name) {
  return findRow([&](const Function &row) { return row.name == name; });
}
