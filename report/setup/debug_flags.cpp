#include "setup/debug_flags.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <memory>
#include <vector>

#include "support/error.hpp"
#include "support/file.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

// A compiler's macros show through any wrapper, as its name and its --version do not. Those of nvcc include its host
// compiler's. Several other compilers define __GNUC__, but lack GCC's flags.
constexpr const char* probe_source = R"(
#if defined(__clang__)
kstat_is_clang
#elif defined(__GNUC__) && !defined(__NVCOMPILER) && !defined(__PGI) && !defined(__INTEL_COMPILER) && !defined(_CRAYC)
kstat_is_gcc
#endif
#ifdef __NVCC__
kstat_is_nvcc
#endif
#ifdef __CUDA__
kstat_compiles_cuda
#endif
)";

struct Preprocessed {
  bool has_failed = false;
  std::vector<std::string> lines;  // Of stdout and stderr.

  bool has(const char* line) const { return std::find(lines.begin(), lines.end(), line) != lines.end(); }

  std::string complaint() const {
    const auto is_error = [](const std::string& line) {
      return line.find("error:") != std::string::npos || line.find("fatal ") != std::string::npos;
    };
    const auto error = std::find_if(lines.begin(), lines.end(), is_error);
    if (error != lines.end()) return *error;
    return lines.empty() ? "it failed with no message" : lines.back();
  }
};

// The source as a temporary file, since nvcc_wrapper knows a source only by its extension.
class Probe {
 public:
  Probe() {
    const std::filesystem::path folder = environment("TMPDIR").empty() ? "/tmp" : environment("TMPDIR");
    path_ = folder / "kstat-XXXXXX.cpp";
    const File file(mkstemps(path_.data(), sizeof(".cpp") - 1));
    if (!file) throw_system_error(folder.string() + ": cannot write a file there for the compiler", errno);
    std::ofstream(path_) << probe_source;
  }
  Probe(const Probe&) = delete;
  Probe& operator=(const Probe&) = delete;
  ~Probe() { unlink(path_.c_str()); }

  Preprocessed preprocess(const std::string& compiler) const {
    const std::string command = fmt::format("exec 2>&1 </dev/null; LC_ALL=C {} -E {}", compiler, shell_quoted(path_));
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> pipe(popen(command.c_str(), "r"), pclose);
    if (!pipe) throw_system_error(compiler + ": cannot run it", errno);
    std::string text;
    for (int byte = 0; (byte = std::fgetc(pipe.get())) != EOF;) text += static_cast<char>(byte);
    return {.has_failed = pclose(pipe.release()) != 0, .lines = list_of(text, '\n')};
  }

 private:
  std::string path_;
};

bool debugs_device(const std::string& command) {
  const std::vector<std::string> words = list_of(command, ' ');
  return std::any_of(words.begin(), words.end(),
                     [](const auto& word) { return word == "-G" || word == "--device-debug"; });
}

// Empty for a compiler of an unknown kind.
std::string flags_for(const std::string& command, const Preprocessed& compiler) {
  const bool is_clang = compiler.has("kstat_is_clang");
  if (!is_clang && !compiler.has("kstat_is_gcc")) return {};
  // Without these, a class is described only where its virtual functions or its constructors are compiled.
  const char* const whole_classes = is_clang ? "-fstandalone-debug" : "-femit-class-debug-always";
  if (compiler.has("kstat_is_nvcc")) {
    // -G gives lines too, and nvcc warns of both together. nvcc_wrapper knows -Xcompiler only as a word of its own.
    return fmt::format("-g{} -Xcompiler {}", debugs_device(command) ? "" : " -lineinfo", whole_classes);
  }
  if (!is_clang) return fmt::format("-g {}", whole_classes);
  // The device gets lines alone, since -g changes AMD's code. For NVIDIA's, -O0 with more than directives makes ptxas
  // compile for a debugger. -Xarch_device would warn in a file that has no device code, but -Xarch_host does not.
  const char* const lines = compiler.has("kstat_compiles_cuda") ? "-gline-directives-only" : "-gline-tables-only";
  return fmt::format("{} -Xarch_host -g -Xarch_host {}", lines, whole_classes);
}

}  // namespace

std::string debug_flags(const std::string& compiler) {
  const Probe probe;
  std::string command = compiler;
  Preprocessed plain = probe.preprocess(command);
  // nvcc_wrapper's default architecture may be one that this nvcc has dropped. A build then names its own.
  if (plain.has_failed && plain.complaint().find("architecture") != std::string::npos) {
    command += " -arch=sm_80";
    if (Preprocessed again = probe.preprocess(command); !again.has_failed) plain = std::move(again);
  }
  if (plain.has_failed) {
    throw Error(fmt::format("{}: cannot ask it which compiler it is ({}); name the compiler with --compiler or CXX",
                            compiler, plain.complaint()));
  }
  constexpr const char* remedy = "leave out --debug, and add that compiler's own flags for debug info";
  std::string flags = flags_for(command, plain);
  if (flags.empty()) throw Error(fmt::format("{}: not GCC, Clang, or nvcc with one of those; {}", compiler, remedy));
  const Preprocessed trial = probe.preprocess(command + ' ' + flags);
  if (trial.has_failed)
    throw Error(fmt::format("{}: it refuses {} ({}); {}", compiler, flags, trial.complaint(), remedy));
  return flags;
}

}  // namespace kstat
