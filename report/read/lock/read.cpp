#include <filesystem>
#include <fstream>

#include "classify/type_text.hpp"
#include "profile/entry_counts.hpp"
#include "read/csv/text_file.hpp"
#include "read/lock/fields.hpp"
#include "read/lock/line.hpp"
#include "read/lock/lock_file.hpp"
#include "support/error.hpp"
#include "support/npos.hpp"
#include "support/text.hpp"

namespace kstat::lock {
namespace {

namespace fs = std::filesystem;

bool is_conflict_marker(std::string_view line) {
  return line.size() >= 7 && std::string_view("<=>|").find(line.front()) != npos &&
         line.find_first_not_of(line.front()) >= 7;
}

// Empty unless the line is a lock's first.
std::optional<std::uint64_t> format_in(std::string_view line) {
  return take_prefix(line, first_words) ? std::optional(leading_number(input::trimmed(line))) : std::nullopt;
}

void refuse_newer(std::uint64_t format, const std::string& path) {
  if (format > current_format)
    throw Error(fmt::format("{}: written by a newer kstat (lock format {}); upgrade to read it", path, format));
}

// The format that a text file names near its start.
std::optional<std::uint64_t> format_of_file(const std::string& path) {
  std::string start(512, '\0');
  std::ifstream file(path, std::ios::binary);
  start.resize(static_cast<std::size_t>(file.read(start.data(), static_cast<std::streamsize>(start.size())).gcount()));
  try {
    for (const std::string& line : list_of(input::decoded(start, path), '\n')) {
      if (const std::optional<std::uint64_t> format = format_in(input::trimmed(line))) return format;
    }
  } catch (const Error&) {
    return std::nullopt;  // It is no text.
  }
  return std::nullopt;
}

class Parser {
 public:
  void take(LineReader& line) {
    if (has_ended_) line.fail("there is more after 'end'");
    const std::string kind = line.word();
    if (kind != "on" && lacks_figures_) line.fail("the kernel above has no line that starts with 'on'");
    if (kind != "on") kernel_ = nullptr;
    if (kind == "on") {
      take_figures(line);
    } else if (kind == "kernel") {
      take_kernel(line);
    } else if (kind == "per") {
      take_step_line(line);
    } else if (kind == "step") {
      take_step(line);
    } else if (kind == "program") {
      lock_.programs.emplace_back().name = line.word();
      program_fields(line, lock_.programs.back());
    } else if (kind == "build") {
      build_fields(line, lock_);
    } else if (kind == "unhooked-file") {
      lock_.unhooked_files.insert(line.word());
    } else if (kind == "host-code") {
      lock_.host_code.findings.insert(line.word());
    } else if (kind == "end") {
      has_ended_ = true;
    } else {
      line.fail("no line of a lock starts with '" + kind.substr(0, 40) + '\'');
    }
    line.finish();
  }

  bool has_ended() const { return has_ended_; }
  Lock lock() && { return std::move(lock_); }

 private:
  void take_kernel(LineReader& line) {
    if (lock_.programs.empty()) line.fail("a kernel comes before any program");
    kernel_ = &lock_.programs.back().kernels.emplace_back();
    kernel_->functor = line.word();
    name_fields(line, *kernel_);
    lacks_figures_ = true;
  }

  // What does not depend on the architecture is on each of a kernel's lines, and the first counts.
  void take_figures(LineReader& line) {
    if (kernel_ == nullptr) line.fail("these figures have no kernel above them");
    CodeFigures figures;
    const std::string arch = figures.code.arch = line.word();
    line.word();
    LockedKernel repeated;
    LockedKernel& kernel = lacks_figures_ ? *kernel_ : repeated;
    size_fields(line, kernel);
    code_fields(line, figures);
    lint_fields(line, kernel);

    const std::optional<Backend> backend = arch == no_static_info ? Backend::unknown : from_word<Backend>(arch);
    std::vector<DeviceCode>& all = kernel_->code;
    const auto is_same = [&](const DeviceCode& other) { return other.arch == arch; };
    if (!lacks_figures_ && (backend || all.empty() || std::any_of(all.begin(), all.end(), is_same)))
      line.fail("the kernel above has two lines for one architecture");
    lacks_figures_ = false;
    kernel_->backend = backend.value_or(starts_with(arch, "gfx") ? Backend::hip : Backend::cuda);
    if (backend) return;
    if (figures.is_decoded) figures.code.counts = figures.counts;
    if (figures.not_users.cas_loops != 0 || figures.not_users.int64_divisions != 0)
      figures.code.lines = {{{}, figures.not_users}};
    all.push_back(std::move(figures.code));
  }

  void take_step(LineReader& line) {
    LockedStep& step = lock_.steps.emplace_back();
    step.region = line.word();
    step_fields(line, step);
    if (step.ranks == 0 || step.least_steps == 0 || step.least_steps > step.most_steps)
      line.fail("no run has these numbers of ranks and steps");
  }

  void take_step_line(LineReader& line) {
    if (lock_.steps.empty()) line.fail("these counts have no step above them");
    LockedStepLine& counted = lock_.steps.back().lines.emplace_back();
    counted.kind = from_word<OperationKind>(line.word()).value_or(OperationKind::unknown);
    if (counted.kind == OperationKind::unknown) line.fail("a step counts only launch, fence, copy and allocation");
    counted.name = line.word();
    step_line_fields(line, counted);
    if (!EntryCounts::parse(counted.by_step)) line.fail("by-step is no list of counts");
  }

  Lock lock_;
  LockedKernel* kernel_ = nullptr;  // That of the line above.
  bool lacks_figures_ = false;
  bool has_ended_ = false;
};

}  // namespace

bool has_lock_text(const std::string& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && format_of_file(path);
}

bool is_lock(const std::string& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) return false;
  return fs::is_fifo(path, ignored) || folded(fs::path(path).extension().string()) == ".lock" || has_lock_text(path);
}

Lock parse_lock(std::string_view text, const std::string& path) {
  std::vector<std::string_view> lines;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
    end = std::min(text.find('\n', at), text.size());
    lines.push_back(input::trimmed(text.substr(at, end - at)));
    if (!is_conflict_marker(lines.back())) continue;
    throw Error(
        fmt::format("{}:{}: a merge conflict; build the merged source, and write the file anew with kstat "
                    "check --accept",
                    path, lines.size()));
  }
  Parser parser;
  bool has_format = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (lines[i].empty() || lines[i].front() == '#') continue;
    if (has_format) {
      LineReader line(lines[i], fmt::format("{}:{}", path, i + 1));
      parser.take(line);
      continue;
    }
    const std::uint64_t format = format_in(lines[i]).value_or(0);
    if (format == 0) break;
    refuse_newer(format, path);
    has_format = true;
  }
  if (!has_format)
    throw Error(fmt::format("{}: it does not start with '{} {}'; kstat check --accept writes a lock", path, first_words,
                            current_format));
  if (!parser.has_ended())
    throw Error(path + ": cut short, since its last line is not 'end'; kstat check --accept writes it anew");
  return std::move(parser).lock();
}

Lock read_lock(const std::string& path) {
  std::error_code error;
  if (!fs::exists(path, error) && !error) throw Error(path + ": no such file; kstat check --accept writes it");
  return parse_lock(input::decoded(input::read_bytes(path), path), path);
}

void require_replaceable(const std::string& path) {
  std::error_code ignored;
  if (!fs::exists(path, ignored)) {
    if (fs::path(path).extension() != ".db") return;
  } else if (fs::is_regular_file(path, ignored)) {
    if (const std::optional<std::uint64_t> format = format_of_file(path)) return refuse_newer(*format, path);
    if (fs::file_size(path, ignored) == 0 || fs::path(path).filename() == "kstat.lock") return;
  }
  throw Error(path + ": --accept writes only a lock, such as kstat.lock; kstat scan -o saves a database");
}

}  // namespace kstat::lock
