//===- Namer.cpp - Legal, distinct identifiers ----------------------------===//

#include "ShaderDialect/Support/Namer.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shader;

constexpr size_t kMaxLength = 200;
/// The longest identifier that GLSL allows.
constexpr size_t kMaxVerbatimLength = 1024;

std::string Namer::sanitize(StringRef wanted) {
  // glslang appends the signature to the name of a function.
  wanted = wanted.take_front(std::min(wanted.find('('), kMaxLength));
  std::string name;
  for (char c : wanted) {
    if (llvm::isAlnum(c))
      name += c;
    else if (name.empty() || name.back() != '_')
      name += '_';
  }
  if (name == "_")
    return "";
  if (!name.empty() && llvm::isDigit(name[0]))
    name.insert(0, "_");
  return name;
}

bool Namer::isSane(StringRef name) {
  if (name.empty() || name.size() > kMaxLength || !llvm::isAlpha(name[0]))
    return false;
  char previous = 0;
  return llvm::all_of(name, [&](char c) {
    return std::exchange(previous, c) == '_' ? llvm::isAlnum(c)
                                             : llvm::isAlnum(c) || c == '_';
  });
}

bool Namer::isTaken(StringRef name) const { return names.lookup(name).taken; }

llvm::StringMapEntry<Namer::Entry> &Namer::getEntry(StringRef name) {
  if (!isReserved(name))
    return *names.try_emplace(name).first;
  SmallString<32> escaped{llvm::isLower(name[0]) ? "_" : "v", name};
  return getEntry(escaped);
}

StringRef Namer::claim(StringRef wanted, bool global) {
  SmallString<32> name(wanted);
  if (!wanted.empty() && !isSane(wanted))
    name = sanitize(wanted);
  if (name.empty())
    name.append({"_", llvm::utostr(unnamed++)});

  auto *entry = &getEntry(name);
  if (entry->second.taken) {
    Entry &base = entry->second;
    name = entry->first();
    if (name.back() != '_')
      name += '_';
    size_t length = name.size();
    // Each function would otherwise try all global `v_1`, `v_2`... again.
    Entry *firstOfRun = nullptr;
    // Reserved names are escaped, not skipped: all of `M_1`, `M_2`... may be.
    do {
      name.truncate(length);
      Twine(++base.suffix).toVector(name);
      entry = &getEntry(name);
      Entry &tried = entry->second;
      firstOfRun = !tried.isGlobal ? nullptr : firstOfRun ? firstOfRun : &tried;
      if (firstOfRun)
        firstOfRun->lastOfRun = base.suffix =
            std::max(base.suffix, tried.lastOfRun);
    } while (entry->second.taken);
  }
  entry->second.taken = true;
  entry->second.isGlobal = global;
  if (!global)
    scoped.push_back(&entry->second);
  return entry->first();
}

StringRef Namer::claimVerbatim(StringRef wanted) {
  auto isLegal = [](char c) { return llvm::isAlnum(c) || c == '_'; };
  if (wanted.empty() || wanted.size() > kMaxVerbatimLength ||
      llvm::isDigit(wanted[0]) || !llvm::all_of(wanted, isLegal) ||
      isReserved(wanted) || isTaken(wanted))
    return claim(wanted, /*global=*/true);
  auto &entry = *names.try_emplace(wanted).first;
  entry.second.taken = entry.second.isGlobal = true;
  return entry.first();
}

Namer::Scope::~Scope() {
  while (namer.scoped.size() > mark)
    *namer.scoped.pop_back_val() = Entry();
}
