#include <doctest/doctest.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

using Places = std::set<std::string>;  // Each is "OFFSET SIZE", or "OFFSET:BIT" for a bit-field.

std::string gdb(const Words& commands) {
  Words words{"gdb", "-nx", "-batch", "-iex", "set debuginfod enabled off", "-iex", "set auto-load off"};
  for (const std::string& command : commands) words = words + Words{"-ex", command};
  return must(words + Words{"app"}).out;
}

struct Shown {
  Places outermost;
  Places all;
};

// `ptype/o` gives `/* OFFSET | SIZE */` before each member, with no offset in a union. It leaves out bases.
Shown parse_ptype(const std::string& text) {
  Shown shown;
  Words starts{"0"};
  for (const std::string& line : lines_of(text)) {
    const std::size_t end = line.find("*/");
    if (contains(line, " } ") && starts.size() > 1) starts.pop_back();
    if (line.rfind("/*", 0) != 0 || contains(line, "XXX") || contains(line, "offset ")) continue;
    std::istringstream numbers(line.substr(2, end - 2));
    Words words;
    for (std::string word; numbers >> word;) words.push_back(word);
    const std::string offset = words.size() > 1 ? words.front() : starts.back();
    const std::string place = offset.back() == ':' ? offset + words[1] : offset + ' ' + words.back();
    shown.all.insert(place);
    if (starts.size() == 1) shown.outermost.insert(place);
    if (line.back() == '{') starts.push_back(offset);
  }
  return shown;
}

std::string place_of(const Row& member) {
  return member.at("offset") +
         (member.at("bit_size").empty() ? ' ' + member.at("size") : ':' + member.at("bit_offset"));
}

void check_functor(const std::string& name, const Shown& shown) {
  Places outermost;
  bool in_base = false;
  for (const Row& member : parse_csv(must(kstat({"explain", "app.db", name, "--format", "csv"})).out)) {
    if (member.at("depth") == "0") in_base = member.at("kind") == "base";
    if (member.at("kind") != "member" || member.at("name") == "_vptr") continue;
    CAPTURE(member.at("name"));
    if (member.at("depth") == "0") outermost.insert(place_of(member));
    if (in_base) {
      const std::string path = name + '.' + member.at("name");
      CHECK(place_of(member) == gdb({"printf \"%d %d\", (char*)&" + path + " - (char*)&" + name + ", sizeof " + path}));
    } else {
      CHECK(shown.all.count(place_of(member)) == 1);
    }
  }
  CHECK_FALSE(outermost.empty());
  CHECK(outermost == shown.outermost);
}

Words names_in(const std::string& label) {
  Words names;
  for (const Row& member : parse_csv(must(kstat({"explain", "app.db", label, "--format", "csv"})).out)) {
    if (member.at("depth") == "0" && member.at("kind") == "member") names.push_back(member.at("name"));
  }
  return names;
}

TEST_CASE_TEMPLATE("members' offsets and sizes are gdb's, from DWARF 4 and 5", Compiler, Gcc, Clang) {
  for (const char* version : {"-gdwarf-4", "-gdwarf-5"}) {
    const Scratch scratch;
    // Clang otherwise only declares std::string, and gdb then takes its size for one byte.
    const Words whole = std::is_same_v<Compiler, Clang> ? Words{"-fstandalone-debug"} : Words{};
    must(
        with_kokkos(Compiler::command, whole + Words{version, "-I", build_path("include"),
                                                     source_path("tests/explain/programs/functors.cpp"), "-o", "app"}));
    must(kstat({"run", "-o", "app.db", "--", "./app"}));
    const std::vector<Row> kernels = exported({"app.db"});
    REQUIRE(kernels.size() >= 30);
    Words commands;
    for (const Row& kernel : kernels) commands = commands + Words{"ptype/o " + kernel.at("label"), "echo @"};
    const Words types = split(gdb(commands), '@');
    for (std::size_t i = 0; i < kernels.size(); ++i) {
      INFO(version, ' ', kernels[i].at("label"), '\n', types.at(i));
      check_functor(kernels[i].at("label"), parse_ptype(types.at(i)));
    }
    CHECK(names_in("by_value") == Words{"a", "b", "c"});
    CHECK(names_in("with_views") == Words{"a", "n", "b"});
    CHECK(names_in("this_pointer") == Words{"this"});
    CHECK(names_in("this_copy") == Words{"*this"});
    CHECK(names_in("secret") == Words{"hidden_", "more_"});
  }
}

}  // namespace
}  // namespace kstat::test
