#include <doctest/doctest.h>

#include <algorithm>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/gpu_sample.hpp"

namespace kstat::test {
namespace {

// From "Work on" to the next blank line, without indents. A single piece has its command on the last line.
Words work_in(const Words& arguments) {
  Words work;
  const Words lines = lines_of(must(kstat(Words{"report"} + arguments)).out);
  for (const std::string& line : lines) {
    if (!work.empty() && line.empty()) break;
    if (!work.empty() || line.rfind("Work on ", 0) == 0) work.push_back(line.substr(line.find_first_not_of(' ')));
  }
  if (!work.empty() && work.front() == "Work on this first:") work.push_back(lines.back());
  return work;
}

Words pieces_in(const Words& arguments) {
  Words pieces;
  for (const std::string& line : work_in(arguments)) {
    if (line.at(1) == '.') pieces.push_back(line.substr(3));
  }
  return pieces;
}

// What each "Next:" prints, when a shell runs it.
Words followed_commands(const Words& arguments) {
  Words outputs;
  for (const std::string& line : work_in(arguments)) {
    const std::string start = "Next: kstat ";
    if (line.rfind(start, 0) == 0)
      outputs.push_back(must({"sh", "-c", "\"$0\" " + line.substr(start.size()), kstat({}).at(0)}).out);
  }
  return outputs;
}

TEST_CASE_FIXTURE(Scratch, "without a run, spills come first, then the stack, slow code and the closure") {
  GpuSample sample;
  sample.kernel("Large", {plain_code()}, 0, 600).kernel("Fine", {with_stack(63)});
  const auto pieces = [&] {
    sample.save("app.db");
    return pieces_in({"app.db"});
  };
  CHECK(pieces() == Words{"Large"});
  sample.kernel("Atomic", {with_count(&CodeCounts::cas_loops, 1)});
  CHECK(pieces() == Words{"Atomic", "Large"});
  sample.kernel("Table", {with_stack(64)}).kernel("Tables", {with_stack(900)});
  CHECK(pieces() == Words{"Tables", "Table", "Atomic"});
  sample.kernel("Tight", {with_stack(8, true)});
  CHECK(pieces() == Words{"Tight", "Tables", "Table"});
  CHECK(work_in({"app.db"}).at(0) ==
        "Work on these first, ranked by spills, then stack, slow code, closure size and code size:");
  const std::string text = must(kstat({"report", "app.db"})).out;
  CHECK(contains(text, "1 kernel spills registers, 2 have a large stack, 1 has slow code.\n"));
  CHECK(text.find("Work on") < text.find("KERNEL"));
}

TEST_CASE_FIXTURE(Scratch, "a template is one piece, with the reasons, line and architecture of its worst kernel") {
  DeviceCode worst = with_stack(300, true, plain_code("sm_80"));
  worst.counts->stack_accesses = 9;
  worst.lines = {{{"/src/pair.h", 7}, {.stack_accesses = 2}}, {{"/src/pair.h", 41}, {.stack_accesses = 7}}};
  GpuSample sample;
  sample.kernel("Pair<1>", {with_stack(100, true)}).kernel("Pair<2>", {plain_code(), worst}, 0, 600);
  sample.kernel("Pair<3>", {plain_code()}).kernel("Kokkos::Impl::ViewCopy<double>", {with_stack(999, true)});
  sample.save("app.db");
  CHECK(work_in({"app.db"}) == Words{"Work on this first:", "1. Pair<…> · pair.h:41 · 2 kernels",
                                     "The worst spills registers on sm_80, and has 300 bytes of stack.",
                                     "It must lose 89 bytes to reach the argument mechanism.",
                                     "Next: kstat explain app.db 'Pair<2>' --lines --arch sm_80"});
  CHECK(pieces_in({"app.db", "--arch", "sm_90"}) == Words{"Pair<1>"});
  CHECK(contains(followed_commands({"app.db"}).at(0), "pair.h"));
}

TEST_CASE_FIXTURE(Scratch, "with a run, pieces are ranked by the time of their kernels together") {
  GpuSample sample;
  sample.kernel("Tight", {with_stack(800, true)}, 50).kernel("Hot", {plain_code()}, 9000);
  sample.kernel("Pack<1>", {plain_code()}, 30, 600).kernel("Pack<2>", {plain_code()}, 40, 520);
  sample.save("app.db");
  const Words work = work_in({"app.db"});
  CHECK(Words(work.begin(), work.begin() + 5) ==
        Words{"Work on these first, ranked by measured time:", "1. Pack<…> · 2 kernels · 70.0 µs",
              "The slowest must lose 9 bytes to reach the argument mechanism.", "Next: kstat explain app.db 'Pack<2>'",
              "2. Tight · 50.0 µs"});
  CHECK(pieces_in({"app.db"}).size() == 2);
}

TEST_CASE_FIXTURE(Scratch, "among thousands of candidates, many short instantiations still outweigh one long kernel") {
  GpuSample sample;
  for (std::uint64_t i = 0; i < 1500; ++i) {
    sample.kernel("Single" + std::to_string(i), {plain_code()}, 10 + i, 600);
    sample.kernel("Many<" + std::to_string(i) + '>', {plain_code()}, 2, 600);
  }
  sample.save("app.db");
  CHECK(pieces_in({"app.db"}) ==
        Words{"Many<…> · 1,500 kernels · 3.00 ms", "Single1499 · 1.51 ms", "Single1498 · 1.51 ms"});
}

TEST_CASE_FIXTURE(Scratch, "a template is a piece for its size only in a large binary") {
  const auto save = [](std::uint64_t bytes) {
    GpuSample sample;
    sample.kernel("Pack<1>", {plain_code("sm_90", bytes)}).kernel("Pack<2>", {plain_code("sm_90", bytes)});
    sample.kernel("Single", {plain_code("sm_90", 2 * bytes)}).save("app.db");
  };
  save(262'143);
  CHECK(work_in({"app.db"}).empty());
  save(262'144);
  CHECK(work_in({"app.db"}) == Words{"Work on this first:", "1. Pack<…> · 2 kernels",
                                     "It has 524,288 bytes of machine code in 2 copies, which is 50% of all.",
                                     "Next: kstat report app.db --by template"});
  CHECK(contains(followed_commands({"app.db"}).at(0), "Pack<…> has 2 instantiations"));
  CHECK_FALSE(contains(must(kstat({"report", "app.db"})).out, "Nothing to tune"));
}

TEST_CASE_FIXTURE(Scratch, "a next command finds its kernel behind a filter, in its own input, under any label") {
  const std::string label = "it's $(touch made) <b>";
  GpuSample(1).kernel("Small", {plain_code()}, 1).save("first.db");
  GpuSample(2).kernel("Large", {plain_code()}, 5, 600, label).kernel("Other", {plain_code()}, 2, 96, label).save("a b");
  for (const Words& arguments : {Words{"first.db", "a b"}, Words{"a b", "--filter", "Large"}}) {
    const Words outputs = followed_commands(arguments);
    REQUIRE(outputs.size() == 1);
    CHECK(contains(outputs[0], "Take out 89 bytes"));
  }
  CHECK(files_in() == Words{"a b", "first.db"});
}

TEST_CASE_FIXTURE(Scratch, "there is nothing to tune only without spills, a large stack and slow code") {
  const auto is_clear = [](std::vector<DeviceCode> code, const std::string& type = "Flux") {
    GpuSample().kernel(type, std::move(code)).kernel("Fine", {plain_code()}).save("app.db");
    return contains(must(kstat({"report", "app.db"})).out, "Nothing to tune");
  };
  CHECK(is_clear({with_count(&CodeCounts::fp64_ops, 40)}));
  CHECK_FALSE(is_clear({plain_code(), with_stack(8, true, plain_code("sm_80"))}));
  CHECK_FALSE(is_clear({with_stack(8, true)}, "Kokkos::Impl::ViewCopy<double>"));
  CHECK_FALSE(is_clear({with_stack(64)}));
  CHECK_FALSE(is_clear({with_count(&CodeCounts::int64_divisions, 1)}));
}

TEST_CASE_FIXTURE(Scratch, "one template does not crowd the others out of a scan's table") {
  GpuSample sample;
  for (int i = 0; i < 19; ++i) sample.kernel("Pair<" + std::to_string(i) + '>', {plain_code()}, 0, 200);
  const auto pairs_and_rest = [&](const Words& options) {
    sample.save("app.db");
    const Words lines = lines_of(must(kstat(Words{"report", "app.db"} + options)).out);
    const auto rows = [&](const char* name) {
      const auto has_it = [&](const std::string& line) { return contains(line, name); };
      return std::to_string(std::count_if(lines.begin(), lines.end(), has_it));
    };
    return rows("  Pair<") + " and " + rows("  Wall");
  };
  sample.kernel("WallX", {plain_code()});
  CHECK(pairs_and_rest({}) == "19 and 1");
  sample.kernel("WallY", {plain_code()});
  CHECK(pairs_and_rest({}) == "18 and 2");
  CHECK(pairs_and_rest({"--sort", "closure"}) == "19 and 1");
  CHECK(pairs_and_rest({"--top", "0"}) == "19 and 2");
}

Words table_titles(const Words& arguments) {
  for (const std::string& line : lines_of(must(kstat(arguments)).out)) {
    if (!contains(line, "  KERNEL")) continue;
    Words titles = split(line, ' ');
    titles.erase(std::remove(titles.begin(), titles.end(), ""), titles.end());
    return titles;
  }
  return {};
}

TEST_CASE_FIXTURE(Scratch, "a table has a column of slow operations only if a row has some") {
  const auto titles = [](const DeviceCode& code, const Words& options = {}) {
    GpuSample().kernel("Flux", {code}).save("app.db");
    const Words all = table_titles(Words{"report", "app.db"} + options);
    return Words(std::find(all.begin(), all.end(), "HEADROOM") + 1, std::find(all.begin(), all.end(), "REGISTERS"));
  };
  const DeviceCode doubles = with_count(&CodeCounts::fp64_ops, 40);
  CHECK(titles(doubles).empty());
  CHECK(titles(with_count(&CodeCounts::fp64_round_trips, 1, doubles)) == Words{"FP64"});
  CHECK(titles(with_count(&CodeCounts::cas_loops, 1, with_count(&CodeCounts::int64_divisions, 2))) ==
        Words{"CAS", "DIV64"});
  CHECK(titles(doubles, {"--sort", "code"}) == Words{"CODE", "COPIES"});
}

TEST_CASE_FIXTURE(Scratch, "kernels outside Kokkos get no word of mechanisms, closures, Kokkos or the hook") {
  GpuSample(1).foreign("add<float>", {plain_code()}).foreign("scale", {plain_code()}).save("old.db");
  GpuSample(2).foreign("add<float>", {plain_code()}).foreign("scale", {with_stack(96, true)}).save("new.db");
  for (const Words& command : {Words{"report", "old.db"}, Words{"report", "new.db"}, Words{"diff", "old.db", "old.db"},
                               Words{"diff", "old.db", "new.db"}, Words{"report", "new.db", "--by", "template"}}) {
    const Result result = must(kstat(command));
    for (const char* word : {"echanism", "MECHANISM", "losure", "CLOSURE", "Kokkos", "hook", "constant"})
      CHECK_MESSAGE(!contains(result.out + result.err, word), result.out);
  }
  CHECK(table_titles({"report", "new.db"}) == Words{"ARGUMENTS", "CODE", "REGISTERS", "STACK", "OCCUPANCY", "KERNEL"});
  CHECK(exported({"new.db"}).at(0).at("name") == "scale");
  CHECK(pieces_in({"new.db"}) == Words{"scale"});
  CHECK(contains(must(kstat({"report", "old.db"})).out, "Nothing to tune"));

  DeviceCode uncounted = plain_code();
  uncounted.counts = std::nullopt;
  GpuSample().foreign("scale", {uncounted}).save("uncounted.db");
  const std::string text = must(kstat({"report", "uncounted.db"})).out;
  CHECK_FALSE(contains(text, "Nothing to tune"));
  CHECK(contains(text, "does not know the stack or the instructions of 1 kernel"));
}

TEST_CASE_FIXTURE(Scratch, "every command that reads binaries takes --all-kernels") {
  for (const char* command :
       {"scan", "report", "export", "study", "merge", "steps", "tune", "diff", "check", "lint", "explain"})
    CHECK_MESSAGE(contains(must(kstat({command, "--help"})).out, "--all-kernels"), command);
}

TEST_CASE_FIXTURE(Scratch, "with a target, instantiations that the run lacks stay with their lambda, and say so") {
  const auto lambda = [](int n) { return "void flux<" + std::to_string(n) + ">()::<lambda(int)>"; };
  const auto save_at = [](Sample& sample, std::uint32_t line, const std::string& path) {
    for (const auto& entry : sample.profile.sites)
      sample.profile.layouts[entry.first] = {"/src/flux.cpp", line, {}, true};
    sample.save(path);
  };
  save_at(Sample().launch("flux", host_site(64, lambda(1)), 1), 12, "run.db");
  GpuSample gpu(2);
  save_at(gpu.kernel(lambda(1), {plain_code()}).kernel(lambda(2), {with_stack(128)}), 10, "gpu.db");
  const Words inputs{"run.db", "--target", "gpu.db"};
  const std::vector<Row> groups =
      parse_csv(must(kstat(Words{"report", "--by", "template", "--format", "csv"} + inputs)).out);
  REQUIRE(groups.size() == 1);
  CHECK(contains(groups[0].at("template"), "flux.cpp:12"));
  CHECK(contains(pieces_in(inputs).at(0), "not found in the run"));
}

}  // namespace
}  // namespace kstat::test
