#include "frontend/annotating.hpp"

#include <algorithm>
#include <fstream>
#include <map>
#include <sstream>

#include "frontend/installation.hpp"
#include "frontend/project.hpp"
#include "profile/ids.hpp"
#include "render/annotations.hpp"
#include "render/sarif.hpp"
#include "render/units.hpp"

namespace kstat {
namespace {

namespace fs = std::filesystem;

// A relative path is one that the compiler was told to write so, as by -ffile-prefix-map.
std::string in_repository(const fs::path& file, const fs::path& root) {
  std::error_code ignored;
  const fs::path inside = file.is_absolute() ? fs::weakly_canonical(file, ignored).lexically_relative(root) : file;
  return inside.empty() || *inside.begin() == ".." ? file : inside;
}

Severity annotated_severity(const Finding& finding) { return finding.fails ? Severity::error : finding.severity; }

// Turns findings into annotations, at places in the repository that holds the working folder.
class Annotator {
 public:
  explicit Annotator(bool marks_lines) : marks_lines_(marks_lines) {
    std::optional<fs::path> found = nearest_file(lock_name);
    if (!found) found = nearest_file(settings_name);
    if (found) project_file_ = in_repository(fs::absolute(*found), root_);
  }

  render::Annotation annotation_of(const Finding& finding) {
    render::Annotation annotation{.rule = std::string(finding.rule),
                                  .title = std::string(finding.title.empty() ? finding.rule : finding.title),
                                  .level = std::string(word(annotated_severity(finding))),
                                  .message = whole_message(finding),
                                  .help = std::string(finding.remedy)};
    place(annotation, finding);
    if (marks_lines_ && !annotation.file.empty()) annotation.mark = mark_of(annotation, finding);
    return annotation;
  }

 private:
  static std::string whole_message(const Finding& finding) {
    std::string message = finding.message;
    if (!message.empty() && message.back() != '.') message += '.';
    if (finding.is_gap && finding.severity != Severity::error) message = "Not checked: " + message;
    if (finding.row != nullptr) message = finding.row->name + ": " + message;
    return finding.remedy.empty() ? message : message + ' ' + std::string(finding.remedy);
  }

  // GitHub can show only a file that is committed. So with no source line, the lock or the settings come before the
  // binary. A gap that does not fail is a remark on the whole run.
  void place(render::Annotation& annotation, const Finding& finding) const {
    if (finding.is_gap && !finding.fails) return;
    const KernelRow* const row = finding.row;
    if (const SourceLine source = source_of(finding); source.line) {
      annotation.file = in_repository(source.file, root_);
      annotation.line = source.line;
    } else if (!project_file_.empty()) {
      annotation.file = project_file_;
      annotation.line = 1;
    } else if (row != nullptr) {
      const bool has_module = row->site != nullptr && !row->site->module.path.empty();
      annotation.file = in_repository(has_module ? row->site->module.path : std::string(row->program), root_);
    }
  }

  // Where there is no text to read, the kernel's name tells the finding from the others of its rule.
  render::MarkedLine mark_of(const render::Annotation& annotation, const Finding& finding) {
    if (const std::uint64_t line = annotation.line.value_or(0); line > 0) {
      const std::vector<render::MarkedLine>& lines = lines_of_file(annotation.file);
      if (line <= lines.size()) return lines[line - 1];
    }
    const std::string& subject = finding.row != nullptr ? finding.row->name : finding.message;
    return {.fingerprint = id_text(Hasher().add(finding.rule).add(subject).id()) + ":1"};
  }

  // None if it cannot be read.
  const std::vector<render::MarkedLine>& lines_of_file(const std::string& file) {
    const auto [entry, is_new] = lines_.try_emplace(file);
    std::error_code ignored;
    if (is_new && fs::is_regular_file(root_ / file, ignored)) {
      std::ostringstream text;
      if (text << std::ifstream(root_ / file).rdbuf()) entry->second = render::marked_lines(text.str());
    }
    return entry->second;
  }

  bool marks_lines_;
  fs::path root_ = repository();
  std::string project_file_;
  std::map<std::string, std::vector<render::MarkedLine>> lines_;
};

// Equals keep their order.
void put_worst_first(std::vector<Finding>& findings) {
  std::stable_sort(findings.begin(), findings.end(), [](const Finding& a, const Finding& b) {
    return std::pair(!a.fails, annotated_severity(a)) < std::pair(!b.fails, annotated_severity(b));
  });
}

}  // namespace

void write_annotations(Destination& destination, const Presentation& how, const std::vector<std::string>& verdict,
                       const std::vector<Finding>& findings, const std::vector<Finding>& gaps) {
  std::vector<Finding> shown = findings;
  put_worst_first(shown);
  shown.resize(std::min(shown.size(), how.rows_shown()));
  const std::size_t below_top = findings.size() - shown.size();
  shown.insert(shown.end(), gaps.begin(), gaps.end());
  put_worst_first(shown);

  const bool is_sarif = how.format == "sarif";
  Annotator annotator(is_sarif);
  std::vector<render::Annotation> annotations;
  annotations.reserve(shown.size() + 1);
  for (const Finding& finding : shown) annotations.push_back(annotator.annotation_of(finding));
  if (below_top > 0) {
    const std::string more = render::counted(below_top, "more finding");
    annotations.push_back({.rule = "more", .title = more, .level = "note", .message = "--top left out " + more + '.'});
  }

  std::size_t past_limit = 0;
  if (is_sarif) {
    past_limit = render::write_sarif(destination.stream(), version(), annotations);
  } else {
    render::write_github(destination.stream(), annotations);
  }
  notify_all(verdict);
  if (past_limit > 0) {
    notify("left out " + render::counted(past_limit, "finding") +
           ", since code scanning takes no more; --format csv has all");
  }
}

}  // namespace kstat
