// kstat tune, as far as it needs no GPU compiler.
#include <doctest/doctest.h>

#include <csignal>
#include <filesystem>

#include "gpu_sites.hpp"
#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

struct Application : Scratch {
  Application() {
    Site node = cuda_site(1000, "Node");
    node.linkage.route = Route::graph;
    Site forced = cuda_site(1000, "Forced");
    forced.hint = Hint::force_global;
    Site bounded = cuda_site(100, "Bounded");
    bounded.max_threads = 128;
    Site tiles = cuda_site(1000, "Tiles");
    tiles.policy = Policy::mdrange;
    Sample()
        .launch("tiles", tiles, 1)
        .launch("flux", cuda_lambda(600, "flux"), 5)
        .launch("update", cuda_lambda(600, "update"), 5)
        .launch("walls", cuda_lambda(704, "walls"), 5)
        .launch("small table", cuda_site(800, "physics::Table<100>"), 1)
        .launch("large table", cuda_site(8000, "physics::Table<1000>"), 1)
        .launch("force", cuda_site(2000, "physics::Force<double>"), 1)
        .launch("node", node, 1)
        .launch("forced", forced, 1)
        .launch("bounded", bounded, 1)
        .save("app.db");
  }

  static Result tune(const Words& arguments) { return run(kstat(Words{"tune", "-o", "tuning.hpp"} + arguments)); }

  static Words rules() {
    Words all;
    for (const std::string& line : lines_of(read_file("tuning.hpp"))) {
      if (line.rfind("  KSTAT_", 0) == 0) all.push_back(line.substr(2, line.size() - 4));
    }
    return all;
  }
};

TEST_CASE_FIXTURE(Application, "a rule has a size only for a lambda, or to spare a namesake") {
  const Result result =
      tune({"app.db", "--set", "FORCE = Argument", "--set", "small*=argument", "--set", "walls=global"});
  REQUIRE_MESSAGE(result.status == 0, result.err);
  CHECK(rules() == Words{R"(KSTAT_RULE(argument, for, range, "Force", "", any))",
                         R"(KSTAT_RULE(argument, for, range, "Table", "", cuda_functor(800)))",
                         R"(KSTAT_RULE(global, for, range, "lambda", "", cuda_functor(704)))"});
  CHECK(contains(result.out, "2 kernels move from constant to argument."));
  CHECK_FALSE(contains(result.out, "also catches"));
}

TEST_CASE_FIXTURE(Application, "a kernel that a rule cannot spare is named, also where it was to go elsewhere") {
  CHECK(contains(tune({"app.db", "--set", "flux=argument"}).out, "The rule for flux also catches update."));
  CHECK(contains(tune({"app.db", "--set", "flux=argument", "--set", "update=global"}).out, "also catches update."));
  CHECK(contains(tune({"app.db", "--set", "flux=kokkos", "--set", "*=argument"}).out, "also catches update."));
  CHECK_FALSE(contains(tune({"app.db", "--set", "flux=argument", "--set", "update=argument"}).out, "also catches"));
  CHECK(rules().size() == 1);
}

TEST_CASE_FIXTURE(Application, "what cannot be done is refused with its cause, and the earlier header stays") {
  REQUIRE(tune({"--threshold", "2 KiB"}).status == 0);
  const std::string earlier = read_file("tuning.hpp");
  Sample().launch("flux", host_site(600, "flux()::<lambda(int)>"), 1).save("host.db");
  const std::vector<std::pair<Words, std::string>> cases{
      {{"app.db", "--set", "large table=argument"}, "8,032 bytes, and the limit is 4,095"},
      {{"app.db", "--set", "node=argument"}, "a graph's node"},
      {{"app.db", "--set", "forced=argument"}, "forces a global launch"},
      {{"app.db", "--set", "bounded=global"}, "launch bounds"},
      {{"app.db", "--set", "bounded=constant"}, "only a trial build shows; add --build"},
      {{"app.db", "--set", "tiles=argument"}, "its registers limit its tile or team"},
      {{"app", "--build", "true", "--run", "true", "--threshold", "8"}, "takes no --set or --threshold"},
      {{"app", "--build", "exit 3", "--set", "flux"}, "PATTERN=MECHANISM"},
      {{"app.db", "--set", "flox=global"}, "matches no kernel of app.db"},
      {{"app.db", "--set", "f*=global", "--set", "flux=argument"}, "an earlier --set"},
      {{"app.db", "--set", "flux=local"}, "argument"},
      {{"app.db", "--set", "flux"}, "PATTERN=MECHANISM"},
      {{"app.db", "--threshold", "8192"}, "4,096 bytes or more"},
      {{"host.db", "--set", "flux=argument"}, "--target"},
      {{"--set", "flux=argument"}, "give a build"},
      {{"--set", "*=argument", "--set", "flux=global"}, "before the *"},
      {{"--threshold", "40000"}, "32,768 bytes or more"},
      {{"--threshold", "-1"}, "--threshold"},
      {{"--threshold", ""}, "--threshold"},
      {{"app.db"}, "give --set, --threshold or --build"},
      {{"--run", "true"}, "--run needs --build"},
      {{"--build", "true"}, "needs the binary"},
      {{"app", "--build", "true", "--run", "true", "--runs", "2"}, "from 5 to 50"},
      {{"app", "--build", "exit 3"}, "failed with status 3; tuning.hpp is as it was"},
      {{"app", "--build", "true"}, "app: "},
  };
  for (const auto& one : cases) {
    const Result result = tune(one.first);
    CHECK_MESSAGE(result.status == 2, one.first);
    CHECK_MESSAGE(contains(result.err, one.second), result.err);
    CHECK(read_file("tuning.hpp") == earlier);
  }
  CHECK(files_in() == Words{"app.db", "host.db", "tuning.hpp"});
}

TEST_CASE_FIXTURE(Application, "a pattern keeps the kernels that can follow it, and names the others") {
  const Result result = tune({"app.db", "--set", "*table=argument"});
  CHECK(contains(result.out, "Refused for large table: its closure has 8,032 bytes"));
  CHECK(rules() == Words{R"(KSTAT_RULE(argument, for, range, "Table", "", cuda_functor(800)))"});
}

TEST_CASE_FIXTURE(Application, "--set names the hazard that it adds, and no other") {
  const std::string global = tune({"app.db", "--set", "walls=global"}).out;
  CHECK(contains(global, "Hazard for walls: a launch then may run with another kernel's closure"));
  CHECK_FALSE(contains(global, "captured"));
  CHECK_FALSE(contains(tune({"app.db", "--set", "walls=argument"}).out, "Hazard"));
  CHECK(contains(tune({"--set", "*=global"}).err, "several host threads"));
}

TEST_CASE_FIXTURE(Application, "a * or a threshold is guarded, with an input or without") {
  for (const Words& broad : {Words{"--threshold", "2048"}, Words{"--set", "*=argument"}}) {
    CHECK(contains(tune(broad).err, "every argument stays one"));
    CHECK(rules().at(0) == "KSTAT_ONLY_SAFE_MOVES()");
    CHECK(contains(tune(Words{"app.db"} + broad).out, "Refused for tiles: its registers limit"));
    CHECK(rules().size() == 2);
  }
}

TEST_CASE_FIXTURE(Application, "neither tune nor flags takes another file for a tuning header") {
  write_file("tuning.hpp", "int main() {}\n");
  CHECK(contains(tune({}).err, "not a tuning header"));
  CHECK(read_file("tuning.hpp") == "int main() {}\n");
  CHECK(contains(run(kstat({"flags", "--tuning", "tuning.hpp"})).err, "not a tuning header"));
  CHECK(contains(run(kstat({"flags", "--tuning", "none.hpp"})).err, "kstat tune -o none.hpp"));
}

TEST_CASE_FIXTURE(Application, "an interrupted or killed search gives the earlier header back, and ends its build") {
  REQUIRE(tune({"--threshold", "100"}).status == 0);
  const std::string earlier = read_file("tuning.hpp");
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    std::filesystem::remove("started");
    Child search(Words{"env", "--default-signal"} +
                 kstat({"tune", "app", "-o", "tuning.hpp", "--build", "echo $$ >pid; mv pid started; exec sleep 600"}));
    wait_until([] { return std::filesystem::exists("started"); });
    CHECK(read_file("tuning.hpp") != earlier);
    kill(search.pid(), signal);
    CHECK(search.wait().signal == signal);
    const std::string build = "/proc/" + lines_of(read_file("started")).at(0) + "/exe";
    wait_until([&] {
      std::error_code ignored;
      return !std::filesystem::exists(build, ignored);
    });
    if (signal == SIGKILL) CHECK(contains(tune({"app", "--build", "false"}).err, "a search was killed"));
    CHECK(read_file("tuning.hpp") == earlier);
    CHECK(files_in() == Words{"app.db", "started", "tuning.hpp"});
  }
}

TEST_CASE_FIXTURE(Scratch, "any label stays a comment, and the header is valid C") {
  std::mt19937 random(8);
  Sample sample;
  std::uint64_t size = 600;
  for (const std::string label : {"a */ b", "a /* b",
                                  "a ?"
                                  "?/",
                                  "a\\", "a\n#error", "a *\\\n/"}) {
    sample.launch(label, cuda_lambda(size += 8, "f"), 1);
  }
  for (int i = 0; i < 200; ++i) sample.launch('a' + awkward_text(random), cuda_lambda(size += 8, "f"), 1);
  sample.save("app.db");
  must(kstat({"tune", "app.db", "--set", "a*=global", "-o", "tuning.hpp"}));
  write_file("count.c", "#define KSTAT_RULE(...) +1\n_Static_assert(0 KSTAT_TUNING == 206, \"\");\n");
  for (const char* compiler : {"gcc", "clang"}) {
    CHECK(run({compiler, "-std=c11", "-Wall", "-Werror", "-include", "tuning.hpp", "-c", "count.c"}).err == "");
  }
}

TEST_CASE_TEMPLATE("in a host build the header does nothing, and the report and the search say so", Compiler, Gcc,
                   Clang) {
  const Scratch scratch;
  must(kstat({"tune", "--set", "*=global", "--threshold", "8", "-o", "tuning.hpp"}));
  const Words flags = split(lines_of(must(kstat({"flags", "--tuning", "tuning.hpp"})).out).at(0), ' ');
  const Words strict{"-DKSTAT_DETAIL_SHOW_WARNINGS", "-Wall", "-Wextra", "-Werror"};
  // The hook may be among the flags already.
  must(with_kokkos(Compiler::command, hook_flags() + flags + strict +
                                          Words{source_path("tests/on_device/programs/search.cpp"), "-o", "app"}));
  must({"./app"}, with_library("app.db"));
  for (const char* input : {"app", "app.db"}) {
    CHECK(contains(must(kstat({"report", input, "--all-gaps"})).out, "The tuning header does nothing in this build"));
  }
  const Row row = labelled(exported({"app.db"}), "step");
  CHECK(row.at("mechanism") == "constant");
  CHECK(row.at("untuned_mechanism").empty());
  CHECK(contains(run(kstat({"tune", "app", "--build", "true", "-o", "tuning.hpp"})).err, "does nothing in this build"));
}

}  // namespace
}  // namespace kstat::test
