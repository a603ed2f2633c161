//===- Children.cpp - Child processes on Windows --------------------------===//

#include "../Platform.h"
#include "llvm/ADT/StringExtras.h"

#include <bit>
#include <cstdio>
#include <mutex>
#include <thread>
#include <windows.h>

#include <psapi.h>

using namespace mlir::shader;
using namespace mlir::shader::platform;

constexpr size_t kMaxTransfer = 1 << 20;

size_t Channel::receive(char *data, size_t size) const {
  DWORD count = 0;
  ReadFile(in, data, std::min(size, kMaxTransfer), &count, nullptr);
  return count;
}

size_t Channel::send(const char *data, size_t size) const {
  DWORD count = 0;
  WriteFile(out, data, std::min(size, kMaxTransfer), &count, nullptr);
  return count;
}

static void closeBoth(Channel channel) {
  for (HANDLE end : {channel.in, channel.out})
    if (end)
      CloseHandle(end);
}

/// Starts this program, with `streams` as its standard input and output.
static HANDLE startProgram(Channel streams) {
  constexpr DWORD kMaxPath = 32768;
  std::wstring program(kMaxPath, 0), command = L"child ";
  llvm::append_range(command, llvm::StringRef(kChildArgument));
  STARTUPINFOW startup = {};
  startup.cb = sizeof startup;
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdInput = streams.in;
  startup.hStdOutput = streams.out;
  PROCESS_INFORMATION started;
  if (!SetHandleInformation(streams.in, HANDLE_FLAG_INHERIT,
                            HANDLE_FLAG_INHERIT) ||
      !SetHandleInformation(streams.out, HANDLE_FLAG_INHERIT,
                            HANDLE_FLAG_INHERIT) ||
      !GetModuleFileNameW(nullptr, program.data(), kMaxPath) ||
      !CreateProcessW(program.c_str(), command.data(), nullptr, nullptr,
                      /*bInheritHandles=*/TRUE, DETACHED_PROCESS, nullptr,
                      nullptr, &startup, &started))
    return nullptr;
  CloseHandle(started.hThread);
  return started.hProcess;
}

llvm::ErrorOr<Child> Child::start(const char *) {
  // If another child inherited this one's ends, its death would go unseen.
  static std::mutex mutex;
  std::scoped_lock lock(mutex);
  Channel ours = {}, theirs = {};
  HANDLE process = CreatePipe(&ours.in, &theirs.out, nullptr, 0) &&
                           CreatePipe(&theirs.in, &ours.out, nullptr, 0)
                       ? startProgram(theirs)
                       : nullptr;
  std::error_code error(int(GetLastError()), std::system_category());
  closeBoth(theirs);
  if (process)
    return Child{process, ours};
  closeBoth(ours);
  return error;
}

Child::Ending Child::stop() const {
  closeBoth(channel);
  DWORD status = 0;
  WaitForSingleObject(process, INFINITE);
  GetExitCodeProcess(process, &status);
  CloseHandle(process);
  // The code of an exception has its top bit set.
  if (status >> 31)
    return {0, "exception 0x" + llvm::utohexstr(status)};
  return {int(status), ""};
}

Channel platform::becomeChild() {
  SetErrorMode(SEM_NOGPFAULTERRORBOX);
  // What the program prints must not pass for an answer.
  Channel channel = {GetStdHandle(STD_INPUT_HANDLE), nullptr};
  DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_OUTPUT_HANDLE),
                  GetCurrentProcess(), &channel.out, 0,
                  /*bInheritHandle=*/FALSE, DUPLICATE_SAME_ACCESS);
  std::freopen("NUL", "w", stdout);
  return channel;
}

Usage platform::getUsage() {
  constexpr int64_t kTicksPerMillisecond = 10'000;
  FILETIME start, end, kernel = {}, user = {};
  GetProcessTimes(GetCurrentProcess(), &start, &end, &kernel, &user);
  PROCESS_MEMORY_COUNTERS memory = {};
  GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory);
  return {(std::bit_cast<int64_t>(kernel) + std::bit_cast<int64_t>(user)) /
              kTicksPerMillisecond,
          int64_t(memory.PeakWorkingSetSize)};
}

void platform::callRegularly(void (*check)()) {
  std::thread([check] {
    for (;; Sleep(10))
      check();
  }).detach();
}
