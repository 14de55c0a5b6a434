#include "jobs.hpp"

namespace kstat::test {
namespace {

namespace fs = std::filesystem;

TEST_CASE_FIXTURE(Scratch,
                  "a program linked with -static runs, and the library and doctor say that it is not recorded") {
  for (const char* option : {"-static", "-static-pie"}) {
    const std::string program = build_c("loader.c", "static", {option});
    for (const char* mode : {"KSTAT_MODE=fast", "KSTAT_MODE=off"}) {
      const Result result = must({program, "kokkosp_request_values"}, recording({mode, "KSTAT_CHAIN=libm.so.6"}));
      CHECK(result.out == "done\n");
      CHECK(lines_of(result.err).size() == 1);
      CHECK(contains(result.err, "linked with -static"));
    }
    CHECK(contains(run(kstat({"doctor", program})).out, "linked with -static"));
  }
  CHECK(files_in() == Words{"static"});
  for (const std::string& other : {job("").front(), build_path("tests/guest/libguest_plugin.so")}) {
    CHECK_FALSE(contains(run(kstat({"doctor", other})).out, "-static"));
  }
}

TEST_CASE_FIXTURE(Scratch, "Kokkos finds a callback for tuning or arguments only if a chained tool has it") {
  const Words command{build_c("loader.c", "loader", {}),
                      "kokkosp_request_values",
                      "kokkosp_begin_context",
                      "kokkosp_end_context",
                      "kokkosp_declare_input_type",
                      "kokkosp_declare_output_type",
                      "kokkosp_declare_optimization_goal",
                      "kokkosp_print_help",
                      "kokkosp_parse_args"};
  CHECK(must(command, recording()).out == "done\n");
  const std::string tuner = build_c("tuner.c", "tuner.so", {"-shared", "-fPIC"});
  CHECK(must(command, recording({"KSTAT_CHAIN=" + tuner})).out ==
        "kokkosp_request_values\nkokkosp_begin_context\ncontext 7\ndone\n");
  CHECK(Recording("app.db").launches("work") == 1);

  // The tuner's call of its own callback binds to a library that came first.
  write_file("main.c", "void kokkosp_request_values(); int main() { kokkosp_request_values(7L, 0L, 0L, 0L, 0L); }");
  must({"gcc", "main.c", tuner, "-o", "linked"});
  CHECK(run({"./linked"}, {"LD_PRELOAD=" + library()}).status == 0);
}

TEST_CASE_FIXTURE(Scratch, "behind a sampler the order holds, sizes are kept, and nothing passes for whole") {
  const Words tools = loading(build_c("sampler.c", "sampler.so", {"-shared", "-fPIC"}) + ';' + library());
  const Words command = job("late_descriptor");
  SUBCASE("under run") { CHECK(contains(must(under_kstat(command), tools).err, "another tool came before kstat")); }
  SUBCASE("loaded directly") { must(command, tools + Words{"KSTAT_DB=app.db"}); }
  const Recording saved("app.db");
  CHECK(saved.sizes("first") == "1×1");
  CHECK_FALSE(saved.run().fenced.has_value());
  CHECK(saved.oddities() == Counts{{note::behind_tool, 1}});
  const std::string report = must(kstat({"report", "app.db", "--all-gaps"})).out;
  CHECK(contains(report, "another tool came before kstat"));
  CHECK_FALSE(contains(report, "Nothing to tune"));
  CHECK(run(kstat({"check", "app.db", "--baseline", "app.db", "--strict"})).status == 1);
  CHECK(contains(run(kstat({"steps", "app.db"})).err, "another tool passed only some events"));
  CHECK(contains(run(kstat({"doctor"}), tools).out, "sampler.so comes before kstat"));
}

TEST_CASE_FIXTURE(Scratch, "a tool whose path only contains libkstat is another tool") {
  fs::create_directory("libkstat-extras");
  for (const char* name : {"libkstat-extras/tool.so", "libkstatistics.so"}) {
    must({"gcc", "-shared", "-fPIC", source_path("tests/hook/programs/logging_tool.c"), "-o", name});
    CHECK(contains(must(under_kstat(job("late_descriptor")), loading(path(name))).out, "finalize"));
    CHECK(Recording("app.db").launches() == 3);
    CHECK(contains(run(kstat({"doctor"}), loading(path(name))).out, "loads only the first tool"));
  }
}

TEST_CASE_FIXTURE(Scratch, "plugins with a Kokkos each are all counted, whichever finalizes first") {
  // The second gets a copy of Kokkos's library under another name.
  const auto copy_renamed = [](const std::string& from, const std::string& to) {
    std::string bytes = read_file(from);
    for (std::size_t at = 0; (at = bytes.find("kokkoscore.so", at)) != std::string::npos;) bytes[at] = 'K';
    write_file(to, bytes);
  };
  fs::copy(build_path("tests/guest/libguest_plugin.so"), "a.so");
  copy_renamed("a.so", "b.so");
  for (const std::string& word : split(must({"ldd", "a.so"}).out, ' ')) {
    if (word.rfind('/', 0) != 0 || !contains(word, "kokkoscore.so")) continue;
    std::string name = fs::path(word).filename();
    name[name.find("kokkoscore.so")] = 'K';
    copy_renamed(word, name);
  }
  const std::string program = build_c("two_plugins.c", "two_plugins", {});
  const Words variables = recording({"LD_LIBRARY_PATH=" + path()});
  for (const char* actions : {"iIlLfLLF", "ilfILLLF", "IiLlFllf"}) {
    must({program, actions}, variables);
    CHECK(Recording("app.db").launches("work") == 4);
    CHECK(Recording("app.db").run().ending == Ending::finalized);
  }
  for (const char* actions : {"iIlfLq", "ilfILq"}) {
    must({program, actions}, variables);
    CHECK(Recording("app.db").launches("work") == 1);
    CHECK(Recording("app.db").run().ending == Ending::running);
  }
}

}  // namespace
}  // namespace kstat::test
