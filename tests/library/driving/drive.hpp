// Runs the programs of ../drivers with the real libkstat.so, and reads what they saved.
#pragma once

#include "harness/files.hpp"
#include "harness/process.hpp"
#include "store/read.hpp"

namespace kstat::test {

// A file that ../drivers builds.
std::string driver_path(const std::string& name);

// The command that runs a script; ../drivers/script.hpp gives the language.
Words driver(const std::string& script);

// `variables`, and those that load the library to save to app.db. TMPDIR is the current folder unless it is given.
Words recording(const Words& variables = {});

struct Recording {
  Recording(const std::string& database, const std::string& stderr_text = "");

  const Run& run() const { return profile.runs.begin()->second; }
  std::uint64_t launches() const;
  // These sum over all kernels with the label.
  std::uint64_t launches(const std::string& label) const;
  std::uint64_t time_ns(const std::string& label) const;
  // As "2×24 1×?": launches by functor size, in rising order, and then those without static info.
  std::string sizes(const std::string& label) const;
  // As "outer/inner". Empty for no_region.
  std::string path(RegionIndex index) const;
  // Throws unless there is one with this path.
  const Region& region(const std::string& wanted) const;
  // Keyed by "PATH:LABEL".
  std::map<std::string, std::uint64_t> launches_by_region() const;
  // The run's notes, but for those that say nothing is amiss.
  std::map<std::string, std::uint64_t> oddities() const;

  Profile profile;
  Words said;  // The lines on stderr.
};

using Counts = std::map<std::string, std::uint64_t>;

// The lines on stderr. Throws unless the script ran to its end, with status 0 and nothing else on stdout.
Words run_script(const std::string& script, const Words& variables = {});

// Runs `init`, the events and `finalize`, and reads app.db. Throws unless there were `lines` lines on stderr.
Recording record(const std::string& events, const Words& variables = {}, std::size_t lines = 0);

// Runs a case of ../drivers/kokkos_cases.cpp without the library and with it, and reads app.db. Throws if the exit
// status, stdout or stderr differ.
Recording record_kokkos(const Words& arguments, const Words& variables = {});

// Waits until `database` holds at least this many launches.
void wait_for_launches(const std::string& database, std::uint64_t launches);

}  // namespace kstat::test
