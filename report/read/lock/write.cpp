// Git merges two changes only if a line that neither touched lies between them. So each line of figures has a heading
// above it and a blank line below, and nothing in the file sums up the others.
#include "classify/type_name.hpp"
#include "read/lock/fields.hpp"
#include "read/lock/line.hpp"
#include "read/lock/lock_file.hpp"

namespace kstat::lock {
namespace {

// So that a changed line says by itself which kernel it is about. No reader uses it.
std::string short_name(const LockedKernel& kernel) {
  if (kernel.label && !kernel.label->empty()) return *kernel.label;
  const std::vector<TypeName::Component> parts = parse_type(kernel.functor).components;
  if (parts.empty()) return "?";
  return parts.size() > 1 ? parts[parts.size() - 2].name + "::" + parts.back().name : parts.back().name;
}

CodeFigures figures_of(const DeviceCode& code) {
  CodeFigures figures{code, code.counts.has_value(), code.counts.value_or(CodeCounts{})};
  for (const LineCounts& line : code.lines) {
    if (!line.source.line) figures.not_users.add(line.counts);
  }
  return figures;
}

std::string named_line(const char* kind, const std::string& name) {
  LineWriter line(kind);
  line.word(name);
  return line.text();
}

std::string step_text(const LockedStep& step) {
  LineWriter heading('\n' + named_line("step", step.region));
  step_fields(heading, step);
  std::string text = heading.text() + '\n';
  for (const LockedStepLine& counted : step.lines) {
    LineWriter line("  per");
    line.word(word(counted.kind));
    line.word(counted.name);
    step_line_fields(line, counted);
    text += fmt::format("\n# {}\n{}\n", counted.name.empty() ? "?" : counted.name + '.', line.text());
  }
  return text;
}

}  // namespace

std::string kernel_text(const LockedKernel& kernel) {
  LineWriter heading(named_line("kernel", kernel.functor));
  name_fields(heading, kernel);
  std::string text = heading.text() + '\n';
  const std::string name = short_name(kernel);
  const auto add_line = [&](std::string_view arch, const CodeFigures& figures) {
    LineWriter line("  on");
    line.word(arch);
    line.word(name);
    size_fields(line, kernel);
    code_fields(line, figures);
    lint_fields(line, kernel);
    text += line.text() + '\n';
  };
  for (const DeviceCode& code : kernel.code) add_line(code.arch, figures_of(code));
  if (kernel.code.empty()) add_line(kernel.backend != Backend::unknown ? word(kernel.backend) : no_static_info, {});
  return text;
}

std::string lock_text(const Lock& lock) {
  LineWriter build("build");
  build_fields(build, lock);
  std::string text = fmt::format("{} {}\n# The accepted state of each kernel. kstat check --accept writes it.\n{}\n",
                                 first_words, current_format, build.text());
  for (const std::string& file : lock.unhooked_files) text += '\n' + named_line("unhooked-file", file) + '\n';
  for (const std::string& finding : lock.host_code.findings) text += '\n' + named_line("host-code", finding) + '\n';
  for (const LockedProgram& program : lock.programs) {
    LineWriter heading(named_line("program", program.name));
    program_fields(heading, program);
    text += '\n' + heading.text() + '\n';
    for (const LockedKernel& kernel : program.kernels) text += '\n' + kernel_text(kernel);
  }
  for (const LockedStep& step : lock.steps) text += step_text(step);
  return text + "\nend\n";
}

}  // namespace kstat::lock
