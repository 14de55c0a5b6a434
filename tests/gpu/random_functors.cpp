#include "random_functors.hpp"

#include <fmt/format.h>

#include <array>
#include <random>

namespace kstat::test {
namespace {

constexpr const char* preamble = R"(#include <Kokkos_Core.hpp>
#define CALLED __attribute__((noinline)) KOKKOS_FUNCTION
template <int N> struct Id {};
struct Pair { float first; double second; };
using Team = Kokkos::TeamPolicy<>::member_type;
template <class T> CALLED double value_at(const T* first, int i) { return first[i]; }
template <class T> CALLED double value_of(const T& number) { return number; }
template <class T> CALLED const T& same(const T& anything) { return anything; }
)";

// A dispatch and its functor's parameters. `start` is the code that defines `i`, and `end` the code that uses `sum`.
struct Shape {
  const char* dispatch;
  const char* parameters;
  const char* start;
  const char* end;
};

constexpr std::array<Shape, 8> shapes{{
    {"parallel_for(Kokkos::RangePolicy<Tag>(0, 8), functor)", "int i", "", "out[i] = sum;"},
    {"parallel_for(Kokkos::RangePolicy<Tag, Kokkos::IndexType<long>>(0, 8), functor)", "long i", "", "out[i] = sum;"},
    {"parallel_for(Kokkos::MDRangePolicy<Tag, Kokkos::Rank<2>>({0, 0}, {8, 8}), functor)", "int i, int j", "",
     "out[i + j] = sum;"},
    {"parallel_for(Kokkos::MDRangePolicy<Tag, Kokkos::Rank<3>>({0, 0, 0}, {8, 8, 8}), functor)", "int i, int, int", "",
     "out[i] = sum;"},
    {"parallel_for(Kokkos::TeamPolicy<Tag>(8, 1), functor)", "const Team& team", "const int i = team.league_rank();",
     "out[i] = sum;"},
    {"parallel_reduce(Kokkos::RangePolicy<Tag>(0, 8), functor, total)", "int i, double& total", "",
     "total += sum + out[i];"},
    {"parallel_reduce(Kokkos::TeamPolicy<Tag>(8, 1), functor, total)", "const Team& team, double& total",
     "const int i = team.league_rank();", "total += sum + out[i];"},
    {"parallel_scan(Kokkos::RangePolicy<Tag>(0, 8), functor, total)", "int i, double& total, bool", "",
     "total += sum + out[i];"},
}};

struct Member {
  enum Kind { number, array, table, pairs, view, matrix, nested } kind;
  std::string name;
  std::string type;
  unsigned extent = 0;
  std::vector<Member> inside = {};
};

class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {}

  RandomKernel add_kernel(int id, bool is_shifted) {
    kernel_ = {.reads = {"out", "keys"}, .is_shifted = is_shifted};
    largest_extent_ = id % 3 == 0 ? 4 : 40;
    const std::vector<Member> members = random_members(id % 3 == 0 ? 2 : 0);
    const Shape& shape = shapes.at(static_cast<std::size_t>(id) % shapes.size());
    const std::string body = fmt::format("{} const int k = keys[i]; double sum = k;\n{}{}", shape.start,
                                         statements(members, "", ""), shape.end);
    const bool has_ballast = id % 7 == 5;
    std::string declarations = declared(members) + "double* out{}; int* keys{};";
    const std::string start = fmt::format("using Tag = Id<{}>; [[maybe_unused]] double total = 0;", id);
    if (id % 5 == 4) {
      // A lambda captures only the variables that its body names.
      source += fmt::format(
          "void launch{0}() {{ {1} {2} const auto functor = KOKKOS_LAMBDA(Tag, {3}) {{ {4} }};\nKokkos::{5}; }}\n", id,
          start, declarations, shape.parameters, body, shape.dispatch);
    } else {
      if (has_ballast) declarations.insert(below(2) == 0 ? 0 : declarations.size(), "char ballast[33000];");
      source += fmt::format(
          "struct {6} Functor{0} {{ {2} KOKKOS_FUNCTION void operator()(Id<{0}>, {3}) const {{ {4} }} }};\n"
          "void launch{0}() {{ {1} const Functor{0} functor{{}}; Kokkos::{5}; }}\n",
          id, start, declarations, shape.parameters, body, shape.dispatch, id % 11 == 1 ? "alignas(64)" : "");
    }
    return kernel_;
  }

  std::string source = preamble;

 private:
  unsigned below(unsigned limit) { return static_cast<unsigned>(random_() % limit); }

  std::vector<Member> random_members(int depth) {
    std::vector<Member> members;
    for (unsigned left = 3 + below(4); left > 0; --left) {
      Member member{static_cast<Member::Kind>(below(depth < 2 ? 8 : 7) % 7), fmt::format("m{}", ++names_),
                    std::array{"double", "int", "float", "long", "short"}.at(below(5)), 4 + below(largest_extent_)};
      if (member.kind == Member::nested && depth > 2) member.kind = Member::number;
      if (member.kind == Member::nested) {
        member.inside = random_members(depth + 1);
        member.type = fmt::format("Nested{}", ++names_);
        source += fmt::format("struct {} {{ {} }};\n", member.type, declared(member.inside));
      }
      members.push_back(member);
    }
    return members;
  }

  static std::string declared(const std::vector<Member>& members) {
    constexpr std::array forms{"{0} {1}{{}}; ",       "{0} {1}[{2}]{{}}; ",       "{0} {1}[3][{2}]{{}}; ",
                               "Pair {1}[{2}]{{}}; ", "Kokkos::View<{0}*> {1}; ", "Kokkos::View<{0}**> {1}; ",
                               "{0} {1}{{}}; "};
    std::string text;
    for (const Member& member : members)
      text += fmt::format(fmt::runtime(forms.at(member.kind)), member.type, member.name, member.extent);
    return text;
  }

  // `object` is the expression for the struct that holds the members.
  std::string statements(const std::vector<Member>& members, const std::string& object, const std::string& path) {
    std::string text;
    for (const Member& member : members) {
      // With one array read, a wrong guess at which it is cannot hide behind the others.
      if (kernel_.is_shifted && kernel_.has_index) break;
      if (below(5) >= (member.kind == Member::nested || kernel_.is_shifted ? 4U : 2U)) continue;
      const std::string use =
          member.kind == Member::nested ? nested_use(member, object, path) : plain_use(member, object + member.name);
      if (member.kind != Member::nested) kernel_.reads.insert(path + member.name);
      // A condition on k could rule out the one k that keeps a shifted index inside its array.
      text += !kernel_.is_shifted && below(3) == 0 ? fmt::format("if (k % {} == 1) {{ {} }}\n", 2 + below(5), use)
                                                   : use + '\n';
    }
    return text;
  }

  std::string nested_use(const Member& member, const std::string& object, const std::string& path) {
    if (below(2) == 0) return statements(member.inside, object + member.name + '.', path + member.name + '.');
    const std::string body = statements(member.inside, "part.", path + member.name + '.');
    source += fmt::format("CALLED double use_{}(const {}& part, int k) {{ double sum = k;\n{} return sum; }}\n",
                          member.name, member.type, body);
    return fmt::format("sum += use_{}({}, k);", member.name, object + member.name);
  }

  // For some k, each of these lies inside any array.
  std::string shifted_index() {
    constexpr std::array variables{"k", "long{k}", "unsigned(k)", "(k & 3)", "(k & 255)", "(unsigned(k) >> 30)"};
    const std::size_t variable = below(variables.size());
    const int stride = std::array{1, 1, 2, 3, 8}.at(below(5)) * (below(3) == 0 ? -1 : 1);
    const unsigned start = below(variable > 2 ? 4 : std::array{8U, 64U, 512U, 20'000U}.at(below(4)));
    const int sign = variable < 2 && below(3) == 0 ? -1 : 1;
    return fmt::format("{} * {} + {}", variables.at(variable), stride, -stride * sign * static_cast<int>(start));
  }

  std::string shifted_use(const Member& member, const std::string& name) {
    static const std::array<std::vector<const char*>, 6> uses{{
        {},
        {"sum += {0}[{1}];", "sum += value_at({0}, {1});",
         "for (int last = k, k = last / 2; k < last; ++k) sum = sum * 3 + {0}[{1}];"},
        {"sum += {0}[1][{1}];", "sum += {0}[{1}][{2}];"},
        {"sum += {0}[{1}].second;"},
        {"sum += {0}.extent({1});"},
        {"sum += {0}.extent({1});", "sum += {0}.stride(1 + {1});"},
    }};
    const std::vector<const char*>& forms = uses.at(member.kind);
    const char* const form = forms.at(below(static_cast<unsigned>(forms.size())));
    const std::string first = shifted_index();
    kernel_.has_index = true;
    return fmt::format(fmt::runtime(form), name, first, shifted_index());
  }

  std::string plain_use(const Member& member, const std::string& name) {
    if (kernel_.is_shifted && member.kind != Member::number) return shifted_use(member, name);
    static const std::array<std::vector<const char*>, 6> uses{{
        {"sum += {0};", "sum = sum * {0} + 1;", "sum += value_of({0});", "sum += same({0});"},
        {"sum += {0}[{2}];", "sum += {0}[k];", "sum += {0}[k % {1}];", "sum += {0}[long{{k}} - 1];",
         "sum += {0}[{1} - k];", "for (int n = 0; n < k; ++n) sum = sum * 3 + {0}[n];", "sum += value_at({0}, k);"},
        {"sum += {0}[1][{2}];", "sum += {0}[k][k / 3];", "sum += {0}[k - 1][k / 2 - 1];"},
        {"sum += {0}[{2}].second;", "sum += {0}[k].first * {0}[k].second;"},
        {"sum += {0}(k);", "sum += {0}.extent(0);", "sum += same({0})(k);"},
        {"sum += {0}(k, k);", "sum += {0}.extent(1);"},
    }};
    const std::vector<const char*>& forms = uses.at(member.kind);
    const char* const form = forms.at(below(static_cast<unsigned>(forms.size())));
    const bool is_array = member.kind >= Member::array && member.kind <= Member::pairs;
    kernel_.has_index = kernel_.has_index || (is_array && std::string_view(form).find('k') != std::string_view::npos);
    return fmt::format(fmt::runtime(form), name, member.extent, below(member.extent));
  }

  std::mt19937 random_;
  int names_ = 0;
  unsigned largest_extent_ = 0;
  RandomKernel kernel_;
};

}  // namespace

RandomFunctors random_functors(unsigned seed, int plain, int shifted) {
  Generator generator(seed);
  RandomFunctors functors;
  for (int id = 0; id < plain + shifted; ++id) functors.kernels.push_back(generator.add_kernel(id, id >= plain));
  functors.source = generator.source;
  return functors;
}

}  // namespace kstat::test
