//===- Hooks.cpp - The stand-in library's calls ---------------------------===//
//
// Defines the functions of runtime/metal/detail/host.h, which the executable
// exports.
//
//===----------------------------------------------------------------------===//

#include "Encoder.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>
#include <cstring>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::metal;
using llvm::StringRef;
using Words = std::array<uint32_t, 4>;

static Machine &getMachine() { return Machine::get(); }

static unsigned getThreadIndex() {
  return getMachine().scheduler->getThread()->index;
}

/// The line of the MSL that is running, which instrumented code sets.
// NOLINTNEXTLINE(readability-identifier-naming)
__attribute__((visibility("default"))) unsigned __metal_line = 0;

static void note(const void *address, size_t size, Access access) {
  access.line = __metal_line;
  getMachine().noteAccess({static_cast<const uint8_t *>(address), size},
                          access);
}

/// As `note`, for an access that may be atomic, and so pass on an order.
static void noteOrdered(const void *address, size_t size, Access access) {
  Machine &machine = getMachine();
  if (access.isAtomic && access.kind == Access::Store)
    machine.ordering.storeAtomic(getThreadIndex(), address);
  else if (access.isAtomic)
    machine.ordering.loadAtomic(getThreadIndex(), address);
  note(address, size, access);
}

static const Texture &getTexture(__metal::handle handle) {
  const Texture *shared = getMachine().heapTextures.lookup(handle);
  return shared ? *shared : *reinterpret_cast<const Texture *>(handle);
}

/// Metal leaves it undefined, though Vulkan's robustness does not.
static void noteStrayTexel() {
  if (getMachine().inputs.options.outOfRange)
    getMachine().fail(Outputs::WildAccess,
                      "a texture is accessed out of bounds");
}

/// Returns the level of detail before it is clamped.
static float computeLod(const __metal::sample_request &request,
                        const void *frame) {
  Machine &machine = getMachine();
  const Texture &texture = getTexture(request.texture);
  if (request.kind == __metal::lod_kind::level || request.gathered >= 0)
    return request.lod;
  Gradients gradients = {std::to_array(request.dx), std::to_array(request.dy)};
  if (request.kind == __metal::lod_kind::implicit && machine.hasQuads()) {
    float quad[5][3];
    machine.scheduler->exchange(4, request.coord, sizeof request.coord, quad,
                                frame);
    for (unsigned i = 0; i < 3; ++i) {
      gradients[0][i] = quad[1][i] - quad[0][i];
      gradients[1][i] = quad[2][i] - quad[0][i];
    }
  }
  return texture.getLod(request.coord, gradients) + request.lod;
}

namespace __metal {

void __metal_input(int port, void *value, unsigned long size) {
  getMachine().readPort(port, {static_cast<uint8_t *>(value), size});
}

void __metal_output(int port, const void *value, unsigned long size) {
  getMachine().writePort(port, {static_cast<const uint8_t *>(value), size});
}

void __metal_mesh(mesh_part part, unsigned index, const void *value,
                  unsigned long size) {
  if (Encoder *encoder = getMachine().encoder.get())
    encoder->setMeshPart(part, index,
                         {static_cast<const uint8_t *>(value), size});
}

handle __metal_threadgroup_memory(int id, unsigned long size) {
  return reinterpret_cast<handle>(getMachine().getThreadgroupMemory(id, size));
}

bool __metal_function_constant(unsigned index, void *value,
                               unsigned long size) {
  for (auto [id, bits] : getMachine().inputs.specValues) {
    if (id != index)
      continue;
    if (size)
      std::memcpy(value, &bits, std::min(size, sizeof bits));
    return true;
  }
  return false;
}

void __metal_trap(const char *what, const char *file, unsigned line) {
  std::string text = what;
  if (StringRef(file).ends_with(".metal"))
    text += llvm::formatv(" at line {0}", line);
  else
    text += " in a vector, an array or a library function";
  getMachine().fail(text.starts_with("a float") ? Outputs::FloatToIntRange
                                                : Outputs::Trap,
                    text);
}

void __metal_access(handle address, unsigned long size, int isStore,
                    int isVolatile, const char *type) {
  if (getMachine().looksForHazards())
    note(reinterpret_cast<const void *>(address), size,
         {.kind = isStore ? Access::Store : Access::Load,
          .isVolatile = isVolatile != 0,
          .type = type});
}

void __metal_store_components(handle vector, int lanes, unsigned long size,
                              unsigned mask) {
  for (int lane = 0; lane < lanes && getMachine().looksForHazards(); ++lane)
    if (!(mask >> lane & 1))
      note(reinterpret_cast<const void *>(vector + lane * size), size,
           {Access::Carry});
}

void __metal_atomic_load(handle address, void *result, unsigned long size) {
  const auto *variable = reinterpret_cast<const void *>(address);
  std::memcpy(result, variable, size);
  noteOrdered(variable, size, {.kind = Access::Load, .isAtomic = true});
}

void __metal_atomic_store(handle address, const void *value,
                          unsigned long size) {
  auto *variable = reinterpret_cast<void *>(address);
  std::memcpy(variable, value, size);
  noteOrdered(variable, size, {.kind = Access::Store, .isAtomic = true});
}

void __metal_fence(unsigned flags, bool reachesDevice) {
  getMachine().ordering.fence(getThreadIndex(), flags, reachesDevice);
}

void __metal_texture_fence() {
  getMachine().ordering.fenceTextures(getThreadIndex());
}

void __metal_barrier(unsigned flags, bool wholeThreadgroup) {
  Scheduler &scheduler = *getMachine().scheduler;
  if (wholeThreadgroup)
    scheduler.waitAtBarrier(flags, __metal_line, __builtin_frame_address(0));
  else
    scheduler.waitForSubgroup(flags, __builtin_frame_address(0));
}

void __metal_converge() {
  if (getMachine().needsConvergence())
    getMachine().scheduler->exchange(1, "", 0, nullptr,
                                     __builtin_frame_address(0));
}

unsigned __metal_exchange(int lanes, const void *mine, unsigned long size,
                          void *all) {
  return getMachine().scheduler->exchange(lanes, mine, size, all,
                                          __builtin_frame_address(0));
}

int __metal_width(int most) {
  return std::min<int>(most, getMachine().interface.subgroupSize);
}

int __metal_lane(int lanes) { return getThreadIndex() % lanes; }

bool __metal_fails_spuriously() {
  Thread &thread = *getMachine().scheduler->getThread();
  return thread.hasFailedSpuriously = !thread.hasFailedSpuriously;
}

void __metal_discard() {
  getMachine().scheduler->getThread()->isDiscarded = true;
}

bool __metal_is_helper() {
  return getMachine().scheduler->getThread()->isHelper;
}

void __metal_sample(const sample_request *request, void *result) {
  AddressMode mode = request->sampler
                         ? static_cast<AddressMode>(request->sampler - 1)
                         : AddressMode::ClampToEdge;
  float lod = std::fmax(computeLod(*request, __builtin_frame_address(0)),
                        request->min_lod);
  Words texel = getTexture(request->texture).sample(*request, mode, lod, {});
  std::memcpy(result, texel.data(), sizeof texel);
}

float __metal_lod(const sample_request *request, bool clamped) {
  float lod = computeLod(*request, __builtin_frame_address(0));
  float last =
      getTexture(request->texture).query(texture_property::levels, 0) - 1;
  // Where nothing changes, any very low level is right.
  lod = std::fmax(lod, -128);
  // With nearest filtering, the level that is used is a whole one.
  return clamped ? std::ceil(std::fmin(std::fmax(lod, 0), last) - 0.5f) : lod;
}

void __metal_read(const texel_address *address, void *result, bool isAtomic) {
  const Texture &texture = getTexture(address->texture);
  llvm::ArrayRef<uint32_t> found = texture.find(*address);
  if (found.empty())
    noteStrayTexel();
  else
    noteOrdered(found.data(), found.size() * sizeof(uint32_t),
                {.kind = Access::Load, .isAtomic = isAtomic, .isTexel = true});
  Words texel = texture.expand(found);
  std::memcpy(result, texel.data(), sizeof texel);
}

void __metal_write(const texel_address *address, const void *value,
                   bool isAtomic) {
  llvm::MutableArrayRef<uint32_t> texel =
      getTexture(address->texture).find(*address);
  if (texel.empty())
    return noteStrayTexel();
  std::copy_n(static_cast<const uint32_t *>(value), texel.size(), texel.data());
  noteOrdered(texel.data(), texel.size() * sizeof(uint32_t),
              {.kind = Access::Store, .isAtomic = isAtomic, .isTexel = true});
}

unsigned __metal_query(handle texture, texture_property property,
                       unsigned level) {
  unsigned value = getTexture(texture).query(property, level);
  if (!value)
    noteStrayTexel();
  return value;
}

} // namespace __metal
