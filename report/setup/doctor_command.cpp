#include <algorithm>
#include <memory>

#include "classify/type_text.hpp"
#include "frontend/command.hpp"
#include "frontend/destination.hpp"
#include "frontend/footer.hpp"
#include "frontend/typed_command.hpp"
#include "model/summary/notices.hpp"
#include "render/page.hpp"
#include "render/units.hpp"
#include "setup/diagnosis.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

std::string doctor_verdict(std::size_t problems, bool has_program) {
  const std::string found = problems == 0 ? "No problem" : render::counted(problems, "problem");
  return found +
         (has_program ? " found." : " found here. kstat doctor BINARY also checks a program's hook and its Kokkos.");
}

std::string next_after_doctor(const std::vector<Diagnosis>& all, const std::string& program) {
  const auto lacks_hook = [](const Diagnosis& one) { return starts_with(one.remedy, how_to_hook); };
  if (std::any_of(all.begin(), all.end(), lacks_hook)) return "Next: kstat flags";
  return program.empty() ? "" : "Next: kstat scan " + path_argument(program);
}

int examine(const std::string& program) {
  std::vector<Diagnosis> all = program.empty() ? std::vector<Diagnosis>() : diagnose_program(program);
  for (Diagnosis& diagnosis : diagnose_environment()) all.push_back(std::move(diagnosis));
  const auto problems = static_cast<std::size_t>(
      std::count_if(all.begin(), all.end(), [](const Diagnosis& one) { return !one.remedy.empty(); }));
  Destination destination("");
  const render::Terminal& terminal = destination.terminal();
  const auto write = [&](const std::string& line, render::Tone tone) {
    write_lines(destination.stream(), render::wrapped(printable(line), 9, terminal), terminal, tone);
  };
  write_lines(destination.stream(), {doctor_verdict(problems, !program.empty()), ""}, terminal,
              problems == 0 ? render::Tone::good : render::Tone::warning);
  for (const auto& [finding, remedy] : all) {
    write((remedy.empty() ? "ok       " : "PROBLEM  ") + finding,
          remedy.empty() ? render::Tone::plain : render::Tone::warning);
    if (!remedy.empty()) write("         " + remedy, render::Tone::plain);
  }
  write_footer(destination, {.next = next_after_doctor(all, program)}, false);
  destination.close();
  return problems == 0 ? exit_done : exit_check_failed;
}

}  // namespace

Command doctor_command() {
  const auto program = std::make_shared<std::string>();
  return {"doctor",
          "Find out why nothing was recorded",
          {"kstat doctor ./app"},
          {{"[BINARY]", "", "A program of your own: it is not run, but ldd lists its libraries", program.get()}},
          [=] { return examine(*program); }};
}

}  // namespace kstat
