//===- TextStream.h - A stream that collects text -------------------------===//

#ifndef SHADERDIALECT_TARGET_SOURCE_TEXTSTREAM_H
#define SHADERDIALECT_TARGET_SOURCE_TEXTSTREAM_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/raw_ostream.h"

namespace mlir::shader {

/// As `raw_svector_ostream`, but buffered, so that a token costs no call.
class TextStream final : public raw_ostream {
public:
  TextStream() { SetBuffer(pending, sizeof(pending)); }
  ~TextStream() override { flush(); }

  /// All that was written, valid until the next write.
  StringRef str() {
    flush();
    return text;
  }
  void truncate(size_t size) {
    flush();
    text.truncate(size);
  }

private:
  void write_impl(const char *start, size_t size) override {
    text.append(start, start + size);
  }
  uint64_t current_pos() const override { return text.size(); }

  char pending[1024];
  SmallString<2048> text;
};

} // namespace mlir::shader

#endif // SHADERDIALECT_TARGET_SOURCE_TEXTSTREAM_H
