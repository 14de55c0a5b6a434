// Random edits to a generated program, which real compilers build and `kstat check` judges from two scans.
#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <random>
#include <set>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/toolchain.hpp"

namespace kstat::test {
namespace {

enum class Kind { lambda, wrapped_lambda, functor, instantiation };
enum class Edit { grow, shrink, add, remove, rename, move, reorder, change_argument };

// 0 for an argument, 1 for constant and 2 for global memory. No size is near a threshold.
int slowness(int bytes) { return (bytes > 512 ? 1 : 0) + (bytes > 32768 ? 1 : 0); }

struct Written {
  int id;
  Kind kind;
  int function;
  int bytes;  // No other kernel ever has as many, unless both are arguments.
  std::string member;
  std::string type;  // Of a functor, or of a template whose argument is `bytes`.
  std::string label;
  int blank_lines = 0;
};

using Program = std::vector<Written>;

class Author {
 public:
  explicit Author(unsigned seed) : random_(seed) {}

  Program first_version() {
    Program program;
    while (program.size() < 60) add(program, new_kernel());
    return program;
  }

  // Up to two edits of each kernel.
  Program edited(const Program& before) {
    Program after;
    for (Written kernel : before) {
      bool is_kept = true;
      for (int left = below(3); left > 0; --left)
        is_kept = apply(static_cast<Edit>(below(8)), kernel, after) && is_kept;
      if (is_kept) add(after, kernel);
    }
    return after;
  }

  Program with_other_order_labels_and_lines(Program program) {
    std::shuffle(program.begin(), program.end(), random_);
    for (Written& kernel : program) {
      kernel.label = "label" + std::to_string(below(1000));
      kernel.blank_lines = below(4);
    }
    return program;
  }

 private:
  static constexpr int functions = 16;

  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }

  int size_of(int slow) { return slow == 0 ? 8 * (1 + below(40)) : (slow == 1 ? 640 : 40'000) + 8 * ++counter_; }

  std::string any_member() { return std::string(1, static_cast<char>('a' + below(5))); }

  Written new_kernel() {
    const auto kind = static_cast<Kind>(below(4));
    const int id = ++counter_;
    const std::string type =
        kind == Kind::instantiation ? "Family" + std::to_string(below(4)) : "Functor" + std::to_string(id);
    return {id, kind, below(functions), size_of(below(5) / 2), any_member(), type, "label" + std::to_string(id)};
  }

  // Two uses of one instantiation would be one kernel.
  static void add(Program& program, const Written& kernel) {
    const auto repeats = [&](const Written& other) { return other.type == kernel.type && other.bytes == kernel.bytes; };
    if (std::none_of(program.begin(), program.end(), repeats)) program.push_back(kernel);
  }

  // Returns false if the kernel is to go.
  bool apply(Edit edit, Written& kernel, Program& so_far) {
    const int slow = slowness(kernel.bytes);
    if (edit == Edit::grow) kernel.bytes = size_of(std::min(slow + 1, 2));
    if (edit == Edit::shrink) kernel.bytes = size_of(std::max(slow - 1, 0));
    if (edit == Edit::change_argument && kernel.kind == Kind::instantiation) kernel.bytes = size_of(below(3));
    if (edit == Edit::add) add(so_far, new_kernel());
    if (edit == Edit::move) kernel.function = below(functions);
    if (edit == Edit::reorder) std::shuffle(so_far.begin(), so_far.end(), random_);
    if (edit == Edit::rename) {
      const std::string number = std::to_string(++counter_);
      kernel.kind == Kind::functor ? kernel.type = "Renamed" + number : kernel.member = "renamed" + number;
    }
    return edit != Edit::remove;
  }

  std::mt19937 random_;
  int counter_ = 0;
};

std::string source_of(const Program& program) {
  std::string text = R"(#include <Kokkos_Core.hpp>
template <int N> struct Bytes { char bytes[N]; };
volatile char sink;
template <class F> void each(const char* label, F f) { Kokkos::parallel_for(label, 1, [=](int i) { f(i); }); }
)";
  for (const char* family : {"Family0", "Family1", "Family2", "Family3"}) {
    text += "template <int N> struct " + std::string(family) + " { char bytes[N]; void operator()(int) const {} };\n";
  }
  std::map<int, std::string> bodies;
  for (const Written& kernel : program) {
    const std::string bytes = std::to_string(kernel.bytes);
    const std::string label = '"' + kernel.label + '"';
    std::string functor = kernel.type + (kernel.kind == Kind::instantiation ? '<' + bytes + ">{}" : "{}");
    if (kernel.kind == Kind::functor) {
      text +=
          "struct " + kernel.type + " { char " + kernel.member + '[' + bytes + "]; void operator()(int) const {} };\n";
    }
    if (kernel.kind <= Kind::wrapped_lambda) functor = "[=](int) { sink = " + kernel.member + ".bytes[0]; }";
    bodies[kernel.function] +=
        std::string(static_cast<std::size_t>(kernel.blank_lines), '\n') + "  { Bytes<" + bytes + "> " + kernel.member +
        "; " +
        (kernel.kind == Kind::wrapped_lambda ? "each(" + label + ", " : "Kokkos::parallel_for(" + label + ", 1, ") +
        functor + "); }\n";
  }
  for (const auto& [number, body] : bodies) text += "void function" + std::to_string(number) + "() {\n" + body + "}\n";
  return text;
}

// The one edit of these that a scan cannot see, as docs/check.md says: a lambda moves in, grows, and takes the place of
// one that was as slow.
bool takes_anothers_place(const Written& was, const Written& now, const Program& before, const Program& after) {
  const auto is_replaced = [&](const Written& old) {
    const auto is_unchanged = [&](const Written& one) {
      return one.id == old.id && one.function == old.function && one.bytes == old.bytes;
    };
    return old.kind <= Kind::wrapped_lambda && old.function == now.function &&
           slowness(old.bytes) >= slowness(now.bytes) && std::none_of(after.begin(), after.end(), is_unchanged);
  };
  return now.kind <= Kind::wrapped_lambda && was.function != now.function &&
         std::any_of(before.begin(), before.end(), is_replaced);
}

void scan(const Program& program, const std::string& compiler, const std::string& debug, const std::string& database) {
  write_file("app.cpp", source_of(program));
  must(with_kokkos(compiler, hook_flags() + Words{debug, "-w", "-c", "app.cpp"}));
  must(kstat({"scan", "app.o", "-o", database}));
}

TEST_CASE_TEMPLATE(
    "check passes no kernel that random edits made slower, and fails no change of order, labels or lines", Compiler,
    Gcc, Clang) {
  const std::array baselines{"old.db", "kstat.lock"};
  unsigned seed = std::is_same_v<Compiler, Gcc> ? 1 : 100;
  for (const std::string debug : {"-g", "-g0"}) {
    const Scratch scratch;
    Author author(++seed);
    Program before = author.first_version();
    scan(before, Compiler::command, debug, "old.db");
    scan(author.with_other_order_labels_and_lines(before), Compiler::command, debug, "new.db");
    const auto lock = [] { must(kstat({"check", "old.db", "--accept"})); };
    lock();
    for (const char* baseline : baselines) {
      const Result harmless =
          run(kstat({"check", "new.db", "--baseline", baseline, "--only", "mechanism", "--strict"}));
      CHECK_MESSAGE(harmless.status == 0, harmless.out);
    }

    int slower = 0;
    for (int round = 0; round < 4; ++round) {
      const Program after = author.edited(before);
      scan(after, Compiler::command, debug, "new.db");
      std::map<std::string, std::set<std::string>> failed;
      for (const char* baseline : baselines) {
        for (const Row& row :
             rows_with(json_rows({"check", "new.db", "--baseline", baseline}, "findings"), "fails", "1"))
          failed[row.at("functor_size")].insert(baseline);
      }
      for (const Written& now : after) {
        const auto was =
            std::find_if(before.begin(), before.end(), [&](const Written& one) { return one.id == now.id; });
        if (was == before.end() || slowness(now.bytes) <= slowness(was->bytes) ||
            takes_anothers_place(*was, now, before, after))
          continue;
        ++slower;
        CHECK_MESSAGE(failed[std::to_string(now.bytes)].size() == baselines.size(), debug, ", round ", round, ": ",
                      now.bytes, " bytes\n", source_of(before), source_of(after));
      }
      std::filesystem::rename("new.db", "old.db");
      lock();
      before = after;
    }
    CHECK(slower >= 10);
  }
}

}  // namespace
}  // namespace kstat::test
