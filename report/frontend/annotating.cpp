#include "frontend/annotating.hpp"

#include "frontend/installation.hpp"
#include "frontend/project.hpp"
#include "render/annotations.hpp"

namespace kstat {
namespace {

namespace fs = std::filesystem;

// A relative path is one that the compiler was told to write so, as by -ffile-prefix-map.
std::string in_repository(const fs::path& file, const fs::path& root) {
  std::error_code ignored;
  const fs::path inside = file.is_absolute() ? fs::weakly_canonical(file, ignored).lexically_relative(root) : file;
  return inside.empty() || *inside.begin() == ".." ? file : inside;
}

// With no source line, the binary is the place.
render::Annotation annotation_of(const Finding& finding, const fs::path& root) {
  const KernelRow* const row = finding.row;
  std::string message = finding.message;
  if (message.back() != '.') message += '.';
  if (finding.is_gap && finding.severity != Severity::error) message = "Not checked: " + message;
  if (row != nullptr) message = row->name + ": " + message;
  const std::string remedy(finding.remedy);
  render::Annotation annotation{std::string(finding.rule),
                                std::string(word(finding.fails ? Severity::error : finding.severity)),
                                remedy.empty() ? message : message + ' ' + remedy, remedy};
  if (const auto [file, line] = source_of(finding); line) {
    annotation.file = in_repository(file, root);
    annotation.line = line;
  } else if (row != nullptr) {
    const bool has_module = row->site != nullptr && !row->site->module.path.empty();
    annotation.file = in_repository(has_module ? row->site->module.path : std::string(row->program), root);
  }
  return annotation;
}

}  // namespace

void write_annotations(Destination& destination, const Presentation& how, const Page& page,
                       const std::vector<Finding>& findings, const std::vector<Finding>& gaps) {
  const fs::path root = repository();
  std::vector<render::Annotation> annotations;
  for (std::size_t i = 0; i < std::min(findings.size(), how.rows_shown()); ++i) {
    annotations.push_back(annotation_of(findings[i], root));
  }
  for (const Finding& gap : gaps) annotations.push_back(annotation_of(gap, root));
  if (how.format == "sarif") {
    render::write_sarif(destination.stream(), version(), annotations);
  } else {
    render::write_github(destination.stream(), annotations);
  }
  for (const std::string& line : page.verdict.lines) notify(line);
}

}  // namespace kstat
