//===- InitAll.h - Registration for the MLIR tools ------------------------===//

#ifndef SHADERDIALECT_INITALL_H
#define SHADERDIALECT_INITALL_H

namespace mlir {
class DialectRegistry;

namespace shader {
void registerAllDialects(DialectRegistry &registry);
void registerAllPasses();
void registerAllTranslations();
} // namespace shader
} // namespace mlir

#endif // SHADERDIALECT_INITALL_H
