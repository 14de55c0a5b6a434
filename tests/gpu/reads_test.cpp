// Which members a kernel reads, against what its source was generated to read.
#include <doctest/doctest.h>

#include "harness/files.hpp"
#include "harness/toolchain.hpp"
#include "oracle.hpp"
#include "random_functors.hpp"
#include "support/process.hpp"
#include "vendor_tools.hpp"

namespace kstat::test {
namespace {

struct Tally {
  double unread = 0;
  double called_no = 0;
  double undecidable = 0;  // Arrays that an index could be for: `used[k - 5]` and `idle[k]` compile alike.
};

void check_members(const std::vector<Row>& members, const RandomKernel& kernel, Tally& tally) {
  const std::set<std::string>& reads = kernel.reads;
  std::vector<std::string> path;
  std::size_t found = 0;
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Row& member = members[i];
    if (member.at("kind") != "member") continue;
    const std::size_t depth = std::stoul(member.at("depth"));
    path.resize(depth);
    // nvcc holds a lambda's array in a class with one member.
    const bool is_wrapped = i > 0 && contains(members[i - 1].at("type"), "array_wrapper") && member.at("name") == "arr";
    path.push_back(is_wrapped ? path.back() : (depth == 0 ? "" : path.back() + '.') + member.at("name"));
    if (i + 1 < members.size() && std::stoul(members[i + 1].at("depth")) > depth) continue;
    INFO(path.back());
    REQUIRE(member.at("read") != "");
    if (reads.count(path.back()) != 0) {
      CHECK(member.at("read") != "no");
      ++found;
    } else if (path.back() != "ballast" && !kernel.is_shifted) {
      const double size = std::stod(member.at("size"));
      tally.unread += size;
      if (member.at("read") == "no") {
        tally.called_no += size;
      } else if (kernel.has_index && member.at("type").back() == ']') {
        tally.undecidable += size;
      }
    }
  }
  CHECK(found == reads.size());
}

// KSTAT_TEST_SEED tries other functors.
RandomFunctors write_functors(unsigned seed) {
  const std::string other(environment("KSTAT_TEST_SEED"));
  RandomFunctors functors = random_functors(other.empty() ? seed : static_cast<unsigned>(std::stoul(other)), 40, 24);
  write_file("functors.cpp", functors.source);
  return functors;
}

void compile_functors(const std::string& toolchain, const Words& flags, const std::string& object) {
  must(with_toolchain(toolchain, flags + Words{"-O2", "-c", "functors.cpp", "-o", object}));
}

void check_reads(const RandomFunctors& functors, const std::string& database, const std::string& arch,
                 double least_share) {
  const std::map<int, Row> rows = corpus_rows({"export", database, "--arch", arch});
  REQUIRE(rows.size() == functors.kernels.size());
  Tally tally;
  std::set<std::string> mechanisms;
  for (const auto& entry : rows) {
    INFO(arch, ", kernel ", entry.first);
    mechanisms.insert(entry.second.at("mechanism"));
    const Words explain{"explain", database, entry.second.at("kernel_id"), "--arch", arch, "--format", "csv"};
    check_members(parse_csv(must(kstat(explain)).out), functors.kernels.at(static_cast<std::size_t>(entry.first)),
                  tally);
  }
  CHECK(mechanisms.count("argument") + mechanisms.count("global") == 2);
  MESSAGE(database, " ", arch, ": ", 100 * tally.called_no / tally.unread, "% of ", tally.unread,
          " unread bytes are no, and ", 100 * tally.called_no / (tally.unread - tally.undecidable),
          "% of those that can be told");
  CHECK(tally.called_no >= least_share * (tally.unread - tally.undecidable));
}

void check_sizes(const std::string& hooked, const std::string& unhooked) {
  const std::map<int, Row> truth = corpus_rows({"export", hooked});
  must({"strip", unhooked, "-o", "stripped.o"});
  must(kstat_with_disassemblers({"scan", "stripped.o", "-o", "stripped.db"}));
  const std::map<int, Row> ranges = corpus_rows({"export", "stripped.db"});
  const std::map<int, Row> sizes = corpus_rows({"export", unhooked});
  for (const auto& entry : truth) {
    INFO("kernel ", entry.first);
    const int size = std::stoi(entry.second.at("closure_size"));
    CHECK(sizes.at(entry.first).at("closure_size") == std::to_string(size));
    const Row& range = ranges.at(entry.first);
    CHECK(std::stoi(range.at("closure_min")) <= size);
    CHECK(std::stoi(range.at("closure_min")) > size - 200);
    if (!range.at("closure_max").empty()) CHECK(std::stoi(range.at("closure_max")) >= size);
  }
}

// `code` is the flags that also compile for the second of `archs`. nvcc embeds no PTX for that one.
void check_toolchain(const std::string& toolchain, unsigned seed, const Words& code, const Words& archs) {
  const Scratch scratch;
  const RandomFunctors functors = write_functors(seed);
  compile_functors(toolchain, hook_flags() + code + Words{"-g"}, "hooked.o");
  must(kstat_with_disassemblers({"scan", "hooked.o", "-o", toolchain + ".db"}));
  // ptxas loses the address that `same` returns from an argument. All that such machine code holds is then `maybe`.
  for (const std::string& arch : archs) check_reads(functors, toolchain + ".db", arch, arch == "sm_120" ? 0.75 : 0.9);
  if (!is_whole()) return;  // The corpus and scan_test.cpp have unhooked kernels too.
  compile_functors(toolchain, {}, "unhooked.o");
  check_sizes(toolchain + ".db", "unhooked.o");
}

TEST_CASE("no member that is read is called unread, and most others are, from nvcc 12") {
  check_toolchain("cuda-4.5", 1, {"-gencode=arch=compute_90,code=sm_100"}, {"sm_90", "sm_100"});
}

TEST_CASE("no member that is read is called unread, and most others are, from nvcc 13") {
  check_toolchain("cuda-5.2", 2, {"-gencode=arch=compute_90,code=sm_120"}, {"sm_90", "sm_120"});
}

TEST_CASE("no member that is read is called unread, and most others are, from hipcc") {
  check_toolchain("hip-5.2", 3, {"--offload-arch=gfx942", "-fstandalone-debug"}, {"gfx90a", "gfx942"});
}

// The marks of one kernel's members, as "idle=no used=maybe".
std::string marks_of(const std::string& kernel, const std::string& arch, const Words& names) {
  const std::vector<Row> members = json_rows({"explain", "app.db", kernel, "--arch", arch}, "members");
  std::string marks;
  for (const std::string& name : names)
    marks += (marks.empty() ? "" : " ") + name + '=' + rows_with(members, "name", name).at(0).at("read");
  return marks;
}

TEST_CASE_FIXTURE(Scratch, "an index whose constant is folded into a neighbour's offset still reaches its array") {
  const Words files{"-g", "-O2", "-c", source_path("tests/gpu/programs/indexes.cpp"), "-o", "app.o"};
  // Kokkos 3.4 passes HIP's closures by pointer.
  for (const Words& build :
       {Words{"cuda-4.5", "-gencode=arch=compute_90,code=sm_100", "sm_90", "sm_100"},
        Words{"hip-5.2", "-fstandalone-debug", "gfx90a"}, Words{"hip-3.4", "-fstandalone-debug", "gfx90a"}}) {
    must(with_toolchain(build[0], hook_flags() + files + Words{build[1]}));
    must(kstat_with_disassemblers({"scan", "app.o", "-o", "app.db"}));
    for (const std::string& arch : Words(build.begin() + 2, build.end())) {
      INFO(build[0], " ", arch);
      for (const char* kernel : {"Shifted<int>", "Shifted<long>", "CountedFromOne", "Reversed", "ByYear"}) {
        CHECK_MESSAGE(marks_of(kernel, arch, {"out", "used", "spare"}) == "out=yes used=maybe spare=no", kernel);
      }
      CHECK(marks_of("Returned", arch, {"used"}) != "used=no");
      const std::string masked = marks_of("Masked", arch, {"idle", "used", "spare"});
      CHECK(masked == "idle=no used=maybe spare=no");
    }
  }
}

TEST_CASE_FIXTURE(Scratch, "what goes to a function behind a pointer may be read") {
  const Words files{"-g", "-O2", "-c", source_path("tests/gpu/programs/indirect.cpp"), "-o", "app.o"};
  for (const Words& build : {Words{"cuda-4.5", "-gencode=arch=compute_90,code=sm_100", "sm_90", "sm_100"},
                             Words{"hip-5.2", "-fstandalone-debug", "gfx90a"}}) {
    must(with_toolchain(build[0], hook_flags() + files + Words{build[1]}));
    must(kstat_with_disassemblers({"scan", "app.o", "-o", "app.db"}));
    for (std::size_t arch = 2; arch < build.size(); ++arch) {
      const Row numbers =
          rows_with(json_rows({"explain", "app.db", "Indirect", "--arch", build[arch]}, "members"), "name", "numbers")
              .at(0);
      CHECK_MESSAGE(numbers.at("read") != "no", build[arch]);
      CHECK(numbers.at("read") != "");
      CHECK(std::stoul(
                rows_with(exported({"app.db", "--arch", build[arch]}), "name", "Indirect").at(0).at("read_bytes")) >=
            80 * sizeof(double));
    }
  }
}

}  // namespace
}  // namespace kstat::test
