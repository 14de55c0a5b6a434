#include "render/annotations.hpp"

#include <fmt/format.h>

#include "render/units.hpp"
#include "support/text.hpp"

namespace kstat::render {
namespace {

constexpr std::size_t most_annotations_of_a_level = 10;

// Keeps a text from being read as another workflow command, which starts after a line end or at any `##[`.
std::string as_log_line(std::string_view text) {
  std::string safe = printable(text);
  for (std::size_t at = 0; (at = safe.find("##[", at)) != std::string::npos;) safe.insert(at + 2, " ");
  return safe;
}

std::string in_workflow_command(std::string_view text, std::string_view separators) {
  std::string encoded;
  for (const char c : as_log_line(text)) {
    const bool is_plain = c != '%' && separators.find(c) == std::string_view::npos;
    encoded += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return encoded;
}

void write_workflow_command(std::ostream& out, const Annotation& one) {
  out << "::" << (one.level == "note" ? "notice" : one.level) << ' ';
  if (!one.file.empty()) out << "file=" << in_workflow_command(one.file, ":,") << ',';
  if (one.line) out << "line=" << *one.line << ',';
  out << "title=" << in_workflow_command(one.title, ":,") << "::" << in_workflow_command(one.message, "") << '\n';
}

// The level comes first, so that no path can begin a command.
void write_log_line(std::ostream& out, const Annotation& one) {
  const std::string place = one.line ? fmt::format("{}:{}: ", one.file, *one.line) : "";
  out << one.level << ": " << as_log_line(place + one.message) << '\n';
}

void write_annotations_of_level(std::ostream& out, const std::vector<Annotation>& annotations,
                                const std::string& level) {
  std::vector<const Annotation*> all;
  for (const Annotation& one : annotations) {
    if (one.level == level) all.push_back(&one);
  }
  const std::size_t shown = all.size() > most_annotations_of_a_level ? most_annotations_of_a_level - 1 : all.size();
  for (std::size_t i = 0; i < shown; ++i) write_workflow_command(out, *all[i]);
  if (shown == all.size()) return;

  const std::string more = counted(all.size() - shown, "more " + level);
  write_workflow_command(out, {.rule = "more",
                               .title = more,
                               .level = level,
                               .message = more + " did not fit in GitHub's annotations. This step's log lists them."});
  for (std::size_t i = shown; i < all.size(); ++i) write_log_line(out, *all[i]);
}

}  // namespace

void write_github(std::ostream& out, const std::vector<Annotation>& annotations) {
  for (const char* level : {"error", "warning", "note"}) write_annotations_of_level(out, annotations, level);
}

}  // namespace kstat::render
