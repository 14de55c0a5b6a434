// Advice that names members is followed to the letter, and compiled.
#include <doctest/doctest.h>

#include <filesystem>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

// Puts the advice's lines before the line that has `marker`, and its new names in the rest of the source.
void paste(std::string& source, const std::string& marker, const std::string& change) {
  REQUIRE(contains(source, marker));
  const std::size_t at = source.rfind('\n', source.find(marker)) + 1;
  const std::size_t end = source.find("\n}", at);
  std::string rest = source.substr(at, end - at);
  for (const std::string& line : lines_of(change)) {
    const Words words = split(line, ' ');
    if (contains(line, " = ")) replace_all(rest, words.at(4).substr(0, words.at(4).size() - 1), words.at(2));
    if (contains(line, "//")) replace_all(rest, words.back(), words.at(1).substr(0, words.at(1).find_first_of("[;")));
  }
  source.replace(at, end - at, change + '\n' + rest);
}

void compile(const std::string& file) {
  must(with_toolchain("cuda-4.5", hook_flags() + Words{"-g", "-c", file, "-o", "app.o"}));
}

Row kernel(const std::string& name) {
  const std::vector<Row> rows = parse_csv(must(kstat({"scan", "app.o", "--filter", name, "--format", "csv"})).out);
  REQUIRE_MESSAGE(rows.size() == 1, name);
  return rows[0];
}

Row capture_advice(const Words& explain) { return rows_with(json_rows(explain, "advice"), "remedy", "capture").at(0); }

TEST_CASE_FIXTURE(Scratch, "whole: the advice for the example's flux is pasted, and gives the size that it predicts") {
  std::filesystem::copy(source_path("examples/simulation"), ".");
  compile("hydro.cpp");
  const Row before = kernel("compute_fluxes");
  const Row advice = capture_advice({"explain", "app.o", before.at("kernel_id")});
  CHECK(advice.at("change") ==
        "const auto& params_gamma = params.gamma;\nconst auto& params_limiter_theta = params.limiter_theta;");

  std::string source = read_file("hydro.cpp");
  paste(source, "const Cells faces", advice.at("change"));
  write_file("hydro.cpp", source);
  compile("hydro.cpp");
  const Row after = kernel("compute_fluxes");
  CHECK(before.at("mechanism") + ' ' + after.at("mechanism") == "constant argument");
  CHECK(after.at("closure_size") == advice.at("closure_size"));
  CHECK(after.at("read_bytes") == before.at("read_bytes"));
}

// With --target app.o, a host run shows which members the kernel reads, even if app.o has no debug info.
void check_host_run(const std::string& file) {
  must(with_kokkos("g++", hook_flags() + Words{"-g", file, "-o", "host"}));
  must(kstat({"run", "-o", "run.db", "--", "./host"}));
  must({"objcopy", "--strip-debug", "app.o", "bare.o"});
  for (const std::string target : {"app.o", "bare.o"}) {
    CAPTURE(target);
    const Words explain{"explain", "run.db", "with array", "--target", target};
    const std::vector<Row> members = json_rows(explain, "members");
    std::string marks;
    for (const char* name : {"history", "weights", "count", "scale", "out"})
      marks += rows_with(members, "name", name).at(0).at("read") + ' ';
    CHECK(marks == "no maybe yes yes yes ");
    CHECK(contains(capture_advice(explain).at("change"), "const auto& material_weights = material.weights;"));
    CHECK(contains(capture_advice({"explain", "run.db", "smooth", "--target", target}).at("change"),
                   "double steel_weights[6];"));
  }
  CHECK(rows_with(json_rows({"explain", "run.db", "with array"}, "members"), "read", "").size() == 6 + 10 + 80);
}

TEST_CASE_FIXTURE(Scratch,
                  "advice names an array's element, an array, members of *this and of a struct, also for a run") {
  const std::string file = source_path("tests/gpu/programs/wasteful.cpp");
  compile(file);
  check_host_run(file);
  const std::string text = must(kstat({"explain", "app.o", kernel("one_of_many").at("kernel_id")})).out;
  INFO(text);
  CHECK(contains(text, "\nRead: model.fields[7].device.\n"));
  CHECK(contains(text, "576 bytes of the functor are 24 Views."));
  CHECK(contains(text, "From Kokkos 5.0 on"));
  CHECK(contains(text, "Host code may still need"));
  CHECK_FALSE(contains(text, "into a View"));

  std::string source = read_file(file);
  std::map<std::string, Row> advice;
  for (const std::string name : {"one_of_many", "with_array", "with_class", "advance", "Smooth"}) {
    advice[name] = capture_advice({"explain", "app.o", kernel(name).at("kernel_id")});
    paste(source, "PASTE " + name, advice[name].at("change"));
  }
  replace_all(source, "KOKKOS_CLASS_LAMBDA(int", "KOKKOS_LAMBDA(int");
  replace_all(source, " : Tally {\n  // FROM Smooth\n  Material steel;\n  Values smoothed;", " {");
  write_file("after.cpp", source);
  compile("after.cpp");
  for (const auto& entry : advice) {
    INFO(entry.first, "\n", entry.second.at("change"));
    CHECK(kernel(entry.first).at("closure_size") == entry.second.at("closure_size"));
    CHECK(kernel(entry.first).at("mechanism") == "argument");
  }
}

TEST_CASE_FIXTURE(Scratch, "advice has code for what can be named and words for the rest, and following it compiles") {
  const std::string file = source_path("tests/gpu/programs/guarded.cu");
  compile(file);
  std::string source = read_file(file);
  std::map<std::string, Row> advice;
  for (const std::string name :
       {"Inherits", "Namesakes", "Packed", "outside", "device_only", "Shadowed", "Getter", "Nested", "helped"}) {
    advice[name] = capture_advice({"explain", "app.o", kernel(name).at("kernel_id")});
    replace_all(source, "// PASTE " + name, advice[name].at("change"));
  }
  const std::string& inherits = advice["Inherits"].at("change");
  CHECK(contains(inherits, "a member of Gas (double, 8 bytes), which is private"));
  CHECK_FALSE(contains(inherits, "ratio"));
  CHECK_FALSE(contains(inherits, "spacing"));
  CHECK_FALSE(contains(advice["Nested"].at("change"), "ratio"));
  CHECK_FALSE(contains(advice["device_only"].at("change"), "f1"));

  const std::string& helped = advice["helped"].at("change");
  const std::size_t inner = helped.find("// For the lambda that is captured as body:");
  const std::size_t outer = helped.find("// For the lambda that is handed to Kokkos:");
  REQUIRE_MESSAGE(std::max(inner, outer) != std::string::npos, helped);
  replace_all(source, "// PASTE inner", helped.substr(inner, outer - inner));
  replace_all(source, "// PASTE outer", helped.substr(outer, inner - outer));

  const std::vector<Row> all = json_rows({"explain", "app.o", kernel("padded").at("kernel_id")}, "advice");
  advice["padded"] = rows_with(all, "remedy", "reorder").at(0);
  const std::string& order = advice["padded"].at("action");
  const std::size_t list = order.find(" as ") + 4;
  replace_all(source, "/* ORDER */", order.substr(list, order.size() - 1 - list));

  write_file("after.cpp", "#define AFTER\n" + source);
  compile("after.cpp");
  for (const auto& entry : advice) {
    INFO(entry.first, "\n", entry.second.at("change"));
    const Row after = kernel(entry.first == "Nested" ? "Slim" : entry.first);
    CHECK(after.at("closure_size") == entry.second.at("closure_size"));
    CHECK(after.at("mechanism") == "argument");
  }
}

}  // namespace
}  // namespace kstat::test
