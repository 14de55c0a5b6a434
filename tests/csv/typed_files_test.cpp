// Each kind of typed file, through the reader that the commands use.
#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "check/budget_file.hpp"
#include "costs/cost_file.hpp"
#include "harness/files.hpp"
#include "harness/process.hpp"
#include "harness/profiles.hpp"
#include "lint/exception_file.hpp"
#include "read/load/functor_size_file.hpp"
#include "read/load/rule_file.hpp"
#include "support/error.hpp"

namespace kstat::test {
namespace {

const std::string file = "f.csv";

std::string text_of(std::optional<std::uint64_t> number) { return number ? std::to_string(*number) : "-"; }

// Each of these writes all that was read, with '/' after each row.
void budget(std::ostream& out) {
  for (const BudgetLine& line : load::read_budget(file)) {
    const Allowance& most = line.limits;
    out << line.pattern << ' ' << text_of(most.closure_size) << ' ' << text_of(most.functor_size) << ' '
        << (most.mechanism ? word(*most.mechanism) : "-") << ' ' << text_of(most.registers) << ' '
        << text_of(most.stack_bytes) << '/';
  }
}

void exceptions(std::ostream& out) {
  for (const Exception& line : load::read_exceptions(file))
    out << line.kernel << ' ' << line.rule << ' ' << line.member << '/';
}

void rules(std::ostream& out) {
  for (const Thresholds& set : load::read_rule_file(file)) {
    for (const auto& [hint, limits] : set.limits) {
      out << set.name << ' ' << word(hint) << ' ' << limits.argument_below << ' ' << text_of(limits.constant_below)
          << '/';
    }
  }
}

void costs(std::ostream& out) {
  for (const LaunchTime& time : load::read_costs(file)) {
    out << word(time.backend) << ' ' << time.closure_size << ' ' << time.nanoseconds << '/';
  }
}

void sizes(std::ostream& out) {
  const Profile profile = load::read_functor_sizes(file, "app");
  std::map<std::uint64_t, std::string> by_size;
  for (const auto& [id, run] : profile.runs) {
    for (const Count& count : run.counts) {
      const Kernel& kernel = profile.kernels.at(count.kernel);
      by_size[profile.sites.at(kernel.site.value()).functor_size.value()] =
          text_of(count.launches) + ' ' + kernel.label.value();
    }
  }
  for (const auto& [size, rest] : by_size) out << size << ' ' << rest << '/';
}

using Kind = void (*)(std::ostream&);

// What was read, or the error.
std::string read(Kind kind, const std::string& content) {
  write_file(file, content);
  try {
    std::ostringstream out;
    kind(out);
    return out.str();
  } catch (const Error& error) {
    return error.what();
  }
}

struct Case {
  Kind kind;
  std::string content;
  std::string start;  // Of the result.
};

void check_all(const std::vector<Case>& cases) {
  for (const Case& one : cases) {
    const std::string result = read(one.kind, one.content);
    CHECK_MESSAGE(result.rfind(one.start, 0) == 0, one.content, " gave ", result);
  }
}

const std::string noted = "label,max_closure_size,note\n";
const std::string two_sizes = "label,max_closure_size,max_functor_size\n";
const std::string limits = "argument_below,constant_below\n";
const std::string times = "backend,closure_size,launch_ns\n";
const std::string counts = "size,count,name\n";

TEST_CASE_FIXTURE(Scratch, "a title above the header changes nothing") {
  check_all({{budget, "Kernel budget, 2026\n\n" + noted + "flux,600\n", "flux 600 - - - -/"},
             {exceptions, "Known faults\nlabel,rule\nflux,host-view\n", "flux host-view */"},
             {rules, "Wider arguments,\n" + limits + "4096,0\n", "f.csv none 4096 0/"},
             {costs, "CUDA,,\n" + times + "cuda,40,12.25\n", "cuda 40 12.25/"},
             {sizes, "Sizes\n" + counts + "24,5,a\n", "24 5 a/"}});
}

TEST_CASE_FIXTURE(Scratch, "a comma before a leading zero is named with its line") {
  check_all({{budget, noted + "hydro::flux,1,024\n", "f.csv:2: max_closure_size: the comma in '1,024'"},
             {budget, noted + "flux,1,048,576,big\n", "f.csv:2: max_closure_size: the comma in '1,048"},
             {budget, two_sizes + "flux,4,096 B\n", "f.csv:2: max_closure_size: the comma in '4,096 B'"},
             {rules, limits + "4,096\n", "f.csv:2: argument_below: the comma in '4,096'"},
             {costs, times + "cuda,40,3,050.5\n", "f.csv:2: launch_ns: the comma in '3,050.5'"},
             {sizes, counts + "1,024,5,a\n", "f.csv:2: size: the comma in '1,024'"},
             {sizes, counts + "2400,12,045,F<a, b>\n", "f.csv:2: count: the comma in '12,045'"}});
}

TEST_CASE_FIXTURE(Scratch, "a comma inside a number is refused where it leaves a cell too many, or a wrong one") {
  check_all({{budget, "label,max_stack,max_mechanism\nflux,1,500,global\n", "f.csv:2: cell 4 ('global') is under no"},
             {budget, "label,max_stack,max_mechanism\nflux,1,500\n", "f.csv:2: max_mechanism: '500' is not one of"},
             {rules, limits + "4096,32,768\n", "f.csv:2: cell 3 ('768') is under no column"},
             {costs, times + "cuda,40,12,25\n", "f.csv:2: cell 4 ('25') is under no column"},
             {costs, times + "cuda,40,\"9,125\"\ncuda,48,\"12,25\"\n",
              "f.csv:2: launch_ns: '9,125' is ambiguous, as its comma"}});
}

TEST_CASE_FIXTURE(Scratch, "a valid row is read as it stands, whatever its numbers") {
  check_all({{budget, two_sizes + "flux,8,192\n", "flux 8 192 - - -/"},
             {budget, two_sizes + "flux,65,536\n", "flux 65 536 - - -/"},
             {budget, two_sizes + "flux,8,0\n", "flux 8 0 - - -/"},
             {budget, two_sizes + "flux,600,0.5 KiB\n", "flux 600 512 - - -/"},
             {budget, noted + "flux,48,500\n", "flux 48 - - - -/"},
             {budget, noted + "flux,48,007 was its ticket\n", "flux 48 - - - -/"},
             {budget, noted + "level 10\n", "f.csv: no line has a"},
             {rules, limits + "32,764\n", "f.csv none 32 764/"},
             {sizes, counts + "8,192,a\n", "8 192 a/"}});
}

TEST_CASE_FIXTURE(Scratch, "a note or an application's output may be in any encoding") {
  check_all({{budget,
              "Gr\xF6\xDF"
              "en\n" +
                  noted + "flux,600,f\xFCr alle\n",
              "flux 600 - - - -/"},
             {sizes,
              "20 \xB0"
              "C\n" +
                  counts + "24,5,a\n",
              "24 5 a/"}});
}

TEST_CASE_FIXTURE(Scratch, "numbers that only stand side by side stay apart") {
  check_all({{budget, two_sizes + "*,511,256\n", "* 511 256 - - -/"},
             {budget, two_sizes + "*,511,256,\n", "* 511 256 - - -/"},
             {budget, two_sizes + "*,1, 024\n", "* 1 24 - - -/"},
             {budget, noted + "*,511,512 is the threshold\nb,600,133\n", "* 511 - - - -/b 600 - - - -/"},
             {budget, noted + "*,\"1,024\"\n", "* 1024 - - - -/"},
             {budget, "label,max_registers,max_stack\n*,32,768\n", "* - - - 32 768/"},
             {rules, limits + "64,512\n", "f.csv none 64 512/"},
             {costs, times + "cuda,8,500\ncuda,\"1,024\",\"12,25\"\n", "cuda 8 500/cuda 1024 12.25/"},
             {costs, times + "cuda,40,\"9,125\"\n", "cuda 40 9125/"},
             {sizes, counts + "1,500,F<1,200,3>\n32,768,5\n", "1 500 F<1,200,3>/32 768 5/"},
             {sizes, "name,size,count,ns\na,1,100,555\n", "1 100 a/"}});
}

TEST_CASE_FIXTURE(Scratch, "a row with another separator is named") {
  for (const char* row : {"flux;600", "flux;600,,", "flux\t600", "F<a, b>;600", "\"flux\";600"}) {
    const std::string result = read(budget, noted + "*,511\n" + row + '\n');
    CHECK_MESSAGE(result.rfind("f.csv:3: ", 0) == 0, row, " gave ", result);
  }
  check_all(
      {{budget, noted + "flux;600\n", "f.csv:2: 'flux;600' seems to be cells with semicolons"},
       {budget, "label;max_closure_size\nflux,600\n", "f.csv:2: 'flux,600' seems to be cells with commas"},
       {budget, "label\tmax_mechanism\nflux, argument\t\n", "f.csv:2: 'flux, argument' seems to be cells with commas"},
       {exceptions, "label,rule\nflux\thost-view\n", "f.csv:2: 'flux\\thost-view' seems to be cells with tabs"},
       {costs, times + "cuda;40;3000\n", "f.csv:2: 'cuda;40;3000' seems to be cells with semicolons"},
       {sizes, counts + "24;5;a\n", "f.csv:2: '24;5;a' seems to be cells with semicolons"}});
}

TEST_CASE_FIXTURE(Scratch, "a label may hold what elsewhere separates cells") {
  for (const std::string label : {"stage 2", "init::global", "F<1,2,3>", "copy a, b", "operator|"}) {
    check_all({{budget, "label;max_closure_size\n" + label + "\n*;511\n", label + " - - - - -/"}});
  }
  check_all({{budget, "label;max_closure_size\ncopy 1,2;600\n", "copy 1,2 600"},
             {budget, noted + "level 10,\n\"a;1\",600\n", "level 10 - - - - -/a;1 600"}});
}

TEST_CASE_FIXTURE(Scratch, "a pattern in any quotes is the pattern, and a stray quote is named") {
  for (const char* pattern : {"'flux'", "‘flux’", "“flux”", "„flux“", "«flux»", "`flux`", "“flux\""}) {
    check_all({{budget, noted + pattern + ",600\n", "flux 600 - - - -/"},
               {exceptions, std::string("label,rule,member\n*,*,") + pattern, "* * flux/"}});
  }
  check_all({{budget, noted + "'flux,600\n", "f.csv:2: label: ''flux' has a stray quote"},
             {budget, noted + "\"“flux”\",600\n", "f.csv:2: label: '“flux”' has a stray quote"},
             {budget, noted + "\x93*\x94,600\n", "f.csv:2: label: '\\x93*\\x94' is not UTF-8"}});
}

TEST_CASE_FIXTURE(Scratch, "a row of sums is not counted as a kernel") {
  check_all({{sizes, counts + "8,1,a\n16,2,b\n24,3,Total\n", "f.csv:4: the sum of the rows above"},
             {sizes, counts + "8,1,a\n16,2,b\n40,3,total\n", "8 1 a/16 2 b/40 3 total/"}});
}

using Table = std::vector<Words>;

// Types a table in one of many ways. Some of them are slips, which may be refused.
class Typist {
 public:
  Typist(unsigned seed, Words quotes) : random_(seed), quotes_(std::move(quotes)) {}

  bool slipped() const { return slipped_; }

  std::string type(Table table) {
    for (std::size_t i = table[0].size(); i > 1; --i) {
      const std::size_t other = random_() % i;
      for (Words& row : table) std::swap(row[i - 1], row[other]);
    }
    for (std::string& name : table[0]) {
      if (one_in(2)) std::replace(name.begin(), name.end(), '_', ' ');
      if (one_in(2)) name[0] = static_cast<char>(name[0] - 'a' + 'A');
    }
    const std::string separator = pick({",", ",", ", ", ";", "\t"});
    const std::string end = pick({"\n", "\r\n", "\r", "\n\n", "\n# a, b\n"});
    std::string text = pick({"", "\xEF\xBB\xBF"}) + pick({"", "Draft; \"new\", by Ann" + end});
    for (const Words& row : table) {
      const std::string between = &row != table.data() && slips() ? pick({";", "\t"}) : separator;
      for (const std::string& cell : row) text += (&cell == row.data() ? "" : between) + typed(cell);
      text += end;
    }
    return text;
  }

 private:
  bool one_in(unsigned count) { return random_() % count == 0; }
  std::string pick(const Words& choices) { return choices[random_() % choices.size()]; }

  // At most once in a file, since two slips can add up to another table.
  bool slips() {
    if (slipped_ || !one_in(8)) return false;
    return slipped_ = true;
  }

  std::string typed(std::string cell) {
    const bool is_large = cell.size() > 3 && cell.find_first_not_of("0123456789") == std::string::npos;
    if (is_large && slips()) cell.insert(cell.size() - 3, pick({",", ",", ".", " "}));
    if (contains(cell, ".") && slips()) cell[cell.find('.')] = ',';
    // With no quotes and no zero after it, a comma may make another valid row.
    const bool needs_quotes = contains(cell, ",") && !contains(cell, ",0");
    const Words quotes = split(pick(quotes_), '/');
    return one_in(4) || needs_quotes ? quotes[0] + cell + quotes[1] : cell;
  }

  std::mt19937 random_;
  Words quotes_;  // Each as "OPENING/CLOSING".
  bool slipped_ = false;
};

TEST_CASE_FIXTURE(Scratch, "however a file is typed, it gives the clean file's result or the line of a slip") {
  struct Clean {
    Kind kind;
    Table table;
    std::string result;
  };
  const std::vector<Clean> files{
      {budget,
       {{"label", "max_closure_size", "max_functor_size", "max_mechanism", "note"},
        {"hydro::flux", "1536", "", "", ""},
        {"io::*", "", "", "", "known to be large"},
        {"*", "32767", "256", "constant", ""}},
       "hydro::flux 1536 - - - -/io::* - - - - -/* 32767 256 constant - -/"},
      {exceptions,
       {{"label", "rule", "member", "note"}, {"Tank::fill*", "captures-this", "", "managed"}, {"*", "*", "h_*", ""}},
       "Tank::fill* captures-this */* * h_*/"},
      {rules,
       {{"name", "argument_below", "constant_below"}, {"wide", "4096", ""}, {"narrow", "256", "16384"}},
       "wide none 4096 -/narrow none 256 16384/"},
      {costs,
       {{"backend", "closure_size", "launch_ns"}, {"cuda", "40", "12.25"}, {"hip", "2512", "900.5"}},
       "cuda 40 12.25/hip 2512 900.5/"},
      {sizes,
       {{"size", "count", "name"}, {"24", "12345", "a b"}, {"1024", "5", "F<int>"}},
       "24 12345 a b/1024 5 F<int>/"}};
  for (unsigned seed = 0; seed < 3000; ++seed) {
    const Clean& clean = files[seed % files.size()];
    // The functor-size tool quotes nothing, so other quotes around one of its names belong to the name.
    Typist typist(seed, clean.kind == sizes ? Words{"\"/\""} : Words{"\"/\"", "'/'", "“/”"});
    const std::string text = typist.type(clean.table);
    const std::string result = read(clean.kind, text);
    const bool names_a_line = result.rfind("f.csv:", 0) == 0 && result.find_first_of("123456789") == 6;
    CHECK_MESSAGE((result == clean.result || (typist.slipped() && names_a_line)), seed, ": ", text, " gave ", result);
  }
}

TEST_CASE_FIXTURE(Scratch, "an endless or huge input is refused with the limit") {
  Sample().launch("flux", host_site(8), 1).save("app.db");
  write_file("huge.csv", "");
  std::filesystem::resize_file("huge.csv", std::uintmax_t{2} << 30U);
  const auto refuses = [](const Words& arguments, const std::string& message) {
    const Result result = run(kstat(arguments));
    CHECK(result.status == 2);
    CHECK_MESSAGE(contains(result.err, message), result.err);
  };
  for (const Words& command : {Words{"check", "app.db", "--budget"}, Words{"lint", "app.db", "--exceptions"},
                               Words{"report", "app.db", "--rules"}, Words{"report", "app.db", "--costs"}}) {
    refuses(command + Words{"/dev/zero"}, "/dev/zero: larger than 64 MiB");
    refuses(command + Words{"huge.csv"}, "huge.csv: larger than 64 MiB");
  }
  refuses({"flags", "--tuning", "huge.csv"}, "huge.csv: larger than 64 MiB");
  refuses({"study", "/dev/zero"}, "/dev/zero: larger than 64 MiB");
  refuses({"study", "huge.csv"}, "huge.csv: larger than 1024 MiB");
  for (const char* command : {"report", "scan"}) refuses({command, "/dev/zero"}, "/dev/zero: not a regular file");
}

}  // namespace
}  // namespace kstat::test
