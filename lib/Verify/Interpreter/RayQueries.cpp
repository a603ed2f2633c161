//===- RayQueries.cpp - Ray queries ---------------------------------------===//
//
// Culls and commits the hits of a ray, which come in no promised order.
//
//===----------------------------------------------------------------------===//

#include "Invocation.h"

#include "Scene.h"
#include "llvm/ADT/STLExtras.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::interpreter;
using __metal::ray_hit;

/// How far a ray may stray, in parts of its direction.
constexpr double directionError = 1e-5;

static bool isCulled(const ray_hit &hit, uint32_t flags) {
  uint32_t reasons = hit.is_opaque ? spv::RayFlagsCullOpaqueKHRMask
                                   : spv::RayFlagsCullNoOpaqueKHRMask;
  if (hit.is_box)
    return flags & (reasons | spv::RayFlagsSkipAABBsKHRMask);
  return flags & (reasons | spv::RayFlagsSkipTrianglesKHRMask |
                  (hit.is_front ? spv::RayFlagsCullFrontFacingTrianglesKHRMask
                                : spv::RayFlagsCullBackFacingTrianglesKHRMask));
}

static void commit(RayQuery &query, float distance) {
  query.committed = query.candidate;
  query.committed->distance = distance;
  if (query.flags & spv::RayFlagsTerminateOnFirstHitKHRMask)
    query.hits.clear();
}

/// Returns whether there is another candidate for the shader to judge.
static bool advance(RayQuery &query) {
  while (!query.hits.empty()) {
    const ray_hit &hit = query.candidate = query.hits.back();
    query.hits.pop_back();
    if (query.committed && hit.distance >= query.committed->distance)
      continue;
    if (hit.is_box || !hit.is_opaque)
      return true;
    commit(query, hit.distance);
  }
  return false;
}

void Invocation::startRay(const Instruction &op, RayQuery &query) {
  query = {.ray = {.min_distance = float(getNumber(op[5])),
                   .max_distance = float(getNumber(op[7])),
                   .mask = unsigned(*get(op[3]))},
           .flags = uint32_t(*get(op[2]))};
  for (unsigned i = 0; i < 3; ++i) {
    query.ray.origin[i] = getNumber(op[4], i);
    query.ray.direction[i] =
        getNumber(op[6], i) *
        (1 + directionError * world.latitude.getNoise(getLane(op[6], i)));
  }
  std::vector<ray_hit> hits =
      Scene(world.inputs, *get(op[1])).findHits(query.ray);
  for (size_t turn = hits.size(); turn-- > 0;) {
    ray_hit hit = hits[world.latitude.permute(turn, hits.size())];
    if (query.flags &
        (spv::RayFlagsOpaqueKHRMask | spv::RayFlagsNoOpaqueKHRMask))
      hit.is_opaque = query.flags & spv::RayFlagsOpaqueKHRMask;
    if (!isCulled(hit, query.flags))
      query.hits.push_back(hit);
  }
}

void Invocation::describeHit(const Instruction &op, const RayQuery &query) {
  bool isCommitted = op[1] && *get(op[1]);
  const ray_hit &hit =
      isCommitted && query.committed ? *query.committed : query.candidate;
  Word &result = *get(op.result);
  auto setFloats = [&](const float *first) {
    setNumbers(op.result, Numbers(first, first + program[op.result].size));
  };
  switch (op.opcode) {
    // clang-format off
  case spv::OpRayQueryGetRayTMinKHR: return setFloats(&query.ray.min_distance);
  case spv::OpRayQueryGetWorldRayOriginKHR: return setFloats(query.ray.origin);
  case spv::OpRayQueryGetWorldRayDirectionKHR: return setFloats(query.ray.direction);
  case spv::OpRayQueryGetRayFlagsKHR: result = query.flags; break;
  case spv::OpRayQueryGetIntersectionTKHR: setFloats(&hit.distance); break;
  case spv::OpRayQueryGetIntersectionBarycentricsKHR: setFloats(hit.barycentrics); break;
  case spv::OpRayQueryGetIntersectionObjectRayOriginKHR: setFloats(hit.origin); break;
  case spv::OpRayQueryGetIntersectionObjectRayDirectionKHR: setFloats(hit.direction); break;
  case spv::OpRayQueryGetIntersectionObjectToWorldKHR: setFloats(hit.to_world[0]); break;
  case spv::OpRayQueryGetIntersectionWorldToObjectKHR: setFloats(hit.to_object[0]); break;
  case spv::OpRayQueryGetIntersectionInstanceCustomIndexKHR: result = hit.user_instance; break;
  case spv::OpRayQueryGetIntersectionInstanceIdKHR: result = hit.instance; break;
  case spv::OpRayQueryGetIntersectionGeometryIndexKHR: result = hit.geometry; break;
  case spv::OpRayQueryGetIntersectionPrimitiveIndexKHR: result = hit.primitive; break;
  case spv::OpRayQueryGetIntersectionFrontFaceKHR: result = hit.is_front; break;
  case spv::OpRayQueryGetIntersectionCandidateAABBOpaqueKHR: result = hit.is_opaque; break;
    // clang-format on
  case spv::OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR:
    result = Scene::getRecordOffset(hit.instance);
    break;
  case spv::OpRayQueryGetIntersectionTypeKHR:
    result = isCommitted && !query.committed ? 0 : isCommitted + hit.is_box;
    return;
  default:
    return refuse(op);
  }
  if (isCommitted && !query.committed)
    fillUndefined(&result, op.type);
}

bool Invocation::executeRayQuery(const Instruction &op) {
  if ((op.opcode < spv::OpRayQueryInitializeKHR ||
       op.opcode > spv::OpRayQueryGetIntersectionTypeKHR) &&
      (op.opcode < spv::OpRayQueryGetRayTMinKHR ||
       op.opcode > spv::OpRayQueryGetIntersectionWorldToObjectKHR))
    return false;
  RayQuery &query = queries[*get(op[0])];
  if (op.opcode == spv::OpRayQueryInitializeKHR)
    startRay(op, query);
  else if (op.opcode == spv::OpRayQueryProceedKHR)
    *get(op.result) = advance(query);
  else if (op.opcode == spv::OpRayQueryTerminateKHR)
    query.hits.clear();
  else if (op.opcode == spv::OpRayQueryConfirmIntersectionKHR)
    commit(query, query.candidate.distance);
  else if (op.opcode == spv::OpRayQueryGenerateIntersectionKHR)
    commit(query, getNumber(op[1]));
  else
    describeHit(op, query);
  return true;
}
