#include <memory>

#include "frontend/command.hpp"
#include "frontend/destination.hpp"
#include "setup/diagnosis.hpp"

namespace kstat {
namespace {

int examine(const std::string& program) {
  std::vector<Diagnosis> all = program.empty() ? std::vector<Diagnosis>() : diagnose_program(program);
  for (Diagnosis& diagnosis : diagnose_environment()) all.push_back(std::move(diagnosis));
  Destination destination("");
  const auto write = [&](const std::string& line, render::Tone tone) {
    destination.stream() << styled(line, tone, destination.terminal()) << '\n';
  };
  bool is_well = true;
  for (const auto& [finding, remedy] : all) {
    is_well = is_well && remedy.empty();
    write((remedy.empty() ? "ok       " : "PROBLEM  ") + finding,
          remedy.empty() ? render::Tone::plain : render::Tone::warning);
    if (!remedy.empty()) write("         " + remedy, render::Tone::plain);
  }
  if (program.empty()) write("kstat doctor BINARY also checks a program's hook and its Kokkos.", render::Tone::plain);
  destination.close();
  return is_well ? exit_done : exit_check_failed;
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
