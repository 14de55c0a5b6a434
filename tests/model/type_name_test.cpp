#include "classify/type_name.hpp"

#include <doctest/doctest.h>
#include <kstat/detail/type_name.hpp>

#include <array>
#include <random>
#include <typeinfo>

#include "classify/demangle.hpp"
#include "model/names/authorship.hpp"
#include "model/names/short_names.hpp"

namespace physics {
enum class Side { left, right };
template <class T, Side S, unsigned long N = 3, class = void>
struct Flux {
  struct Tag {};
};
}  // namespace physics

namespace kstat::test {
namespace {

struct Local {};

template <class T>
bool is_same_in_both_spellings() {
  const TypeName compiler = parse_type({detail::type_name<T>.data, detail::type_name<T>.size});
  const std::string_view symbol = typeid(T).name();
  return may_be_same(compiler,
                     parse_type(demangled(std::string(symbol.substr(symbol.front() == '*' ? 1 : 0))).value()));
}

TEST_CASE("the compiler's name for a type and the demangler's are one type") {
  using physics::Flux;
  using physics::Side;
  CHECK(is_same_in_both_spellings<Local>());
  CHECK(is_same_in_both_spellings<Flux<const unsigned long*, Side::right>>());
  CHECK(is_same_in_both_spellings<Flux<std::string, Side::left, 7, Local>::Tag>());
  CHECK(is_same_in_both_spellings<Flux<const double[3], Side::left>>());
  CHECK(is_same_in_both_spellings<std::array<short unsigned, 5>>());
  CHECK_FALSE(may_be_same(parse_type("Flux<int, 3>"), parse_type("Flux<int, 4ul, void>")));
  CHECK_FALSE(may_be_same(parse_type("a::Flux<int>"), parse_type("b::Flux<int>")));
}

TEST_CASE("a lambda is the same to GCC, the demangler and both passes of nvcc") {
  for (const char* spelling :
       {"Cell<double>::step<2>(double*) const::<lambda(int)>", "Cell<double>::step<2>(double*) const::{lambda(int)#3}",
        "std::enable_if<sizeof (int) < 8 && (2 > 1), void>::type Cell<double>::step<2>(double*) const::'lambda1'(int)",
        "_INTERNAL_fb0af233_5_a_cpp::Cell<double>::step<2>(double*) const::{lambda(int)#1}",
        "__nv_hdl_wrapper_t<false, false, false, __nv_dl_tag<void (Cell<double>::*)(double*) const, "
        "&(void Cell<double>::step<2>(double*) const), 1u>, void (int), double*>"}) {
    CHECK(canonical(parse_type(spelling), {.parameters = true}) == "Cell<double>::step<2>(double*)::lambda(int)");
  }
  CHECK(canonical(parse_type("Cell<double>::step<2>(double*) const::$_7")) == "Cell<double>::step<2>::lambda");
}

TEST_CASE("the author's functor is found behind helpers, and nowhere else") {
  const auto inner = [](const char* text) {
    const TypeName type = parse_type(text);
    return canonical(*authored_functor(type).functor);
  };
  CHECK(inner("outer<par_for<f()::<lambda(int)> >(int)::<lambda(int)> >(int)::<lambda(int)>") == "f::lambda");
  CHECK(inner("launch_on<Heat<2> >(const std::string&, const Heat<2>&)::<lambda(int)>") == "Heat<2>");
  CHECK(inner("Kokkos::CountAndFill<Kokkos::Crs<int, Kokkos::Cuda, void, int>, Rows>") == "Rows");
  CHECK(inner("update<State>(State)::<lambda(int)>") == "update<State>::lambda");
  CHECK(inner("Timed<Flat<f()::<lambda(int)>, void> >") == "f::lambda");
  CHECK(inner("solve<Operator<f()::<lambda(int)> > >(int)::<lambda(int)>") == "solve<Operator<f::lambda>>::lambda");
  CHECK(inner("Pair<Coulomb>") == "Pair<Coulomb>");
  CHECK(author_of(parse_type("Kokkos::Impl::ViewValueFunctor<Kokkos::Device<Kokkos::Cuda>, Particle>")) ==
        Author::kokkos);
  CHECK(author_of(parse_type("Kokkos::Impl::StdForEachFunctor<int*, f()::{lambda(int)#1}>")) == Author::application);
  CHECK(author_of(parse_type("KokkosSparse::Impl::Multiply<int>")) == Author::application);
}

TEST_CASE("any text is parsed and named, however its brackets fall") {
  std::mt19937 random(3);
  const std::vector<std::string> pieces{"<",
                                        ">",
                                        "(",
                                        ")",
                                        "{",
                                        "}",
                                        "[",
                                        "]",
                                        ",",
                                        "::",
                                        " ",
                                        "a",
                                        "*",
                                        "&",
                                        "const ",
                                        "1",
                                        "#",
                                        "$_",
                                        "{lambda",
                                        "'lambda",
                                        ":1:2)",
                                        "(lambda at ",
                                        "operator",
                                        "__nv_hdl_wrapper_t<",
                                        "__nv_dl_tag<",
                                        "Kokkos::"};
  for (int round = 0; round < 20'000; ++round) {
    std::string text;
    for (auto count = 1 + random() % 14; count > 0; --count) text += pieces[random() % pieces.size()];
    const TypeName type = parse_type(text);
    const TypeName other = parse_type(text + "<a>");
    if (!may_be_same(type, type) || short_names({authored_functor(type).functor, &other}).size() != 2) FAIL_CHECK(text);
  }
}

}  // namespace
}  // namespace kstat::test
