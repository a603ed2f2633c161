//===- Tool.h - What a program does first ---------------------------------===//

#ifndef SHADERDIALECT_SUPPORT_TOOL_H
#define SHADERDIALECT_SUPPORT_TOOL_H

namespace mlir::shader {

/// Readies the process for a short run, and turns its arguments into UTF-8.
void startTool(int &argc, char **&argv);

} // namespace mlir::shader

#endif // SHADERDIALECT_SUPPORT_TOOL_H
