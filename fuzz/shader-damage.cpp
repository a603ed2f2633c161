//===- shader-damage.cpp - Writes damaged copies of SPIR-V modules --------===//

#include "Mutator.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

static cl::list<std::string> inputs(cl::Positional, cl::OneOrMore,
                                    cl::desc("<module.spv>..."));
static cl::opt<std::string> folder("output-dir", cl::Required,
                                   cl::desc("Where to write SEED.spv"));
static cl::opt<unsigned>
    copies("count", cl::init(100),
           cl::desc("How many copies, of the modules in turn"));
static cl::opt<unsigned> firstSeed("seed", cl::desc("The seed of the first"));

static Error writeCopy(StringRef input, unsigned seed) {
  auto file = MemoryBuffer::getFile(input);
  if (!file)
    return createFileError(input, file.getError());
  std::vector<uint32_t> words((*file)->getBufferSize() / 4);
  std::copy_n((*file)->getBufferStart(), 4 * words.size(),
              reinterpret_cast<char *>(words.data()));
  mlir::shader::damageModule(words, seed);
  return writeToOutput(
      folder + "/" + std::to_string(seed) + ".spv", [&](raw_ostream &os) {
        os.write(reinterpret_cast<char *>(words.data()), 4 * words.size());
        return Error::success();
      });
}

int main(int argc, char **argv) {
  InitLLVM init(argc, argv);
  cl::ParseCommandLineOptions(argc, argv, "Writes damaged copies of modules\n");
  ExitOnError check("shader-damage: error: ");
  check(errorCodeToError(sys::fs::create_directories(folder)));
  for (unsigned seed = firstSeed; seed != firstSeed + copies; ++seed)
    check(writeCopy(inputs[seed % inputs.size()], seed));
}
