#include "classify/names.hpp"

#include <doctest/doctest.h>

#include <typeinfo>

#include "harness/profiles.hpp"

namespace physics {
template <class>
struct Force {
  struct TagPair {};
};
}  // namespace physics

namespace kstat::test {
namespace {

Kernel labelled_kernel(const std::string& label) { return {std::nullopt, label, Pattern::for_each, "Serial"}; }

TEST_CASE("a short type keeps the names and drops the parameters") {
  CHECK(short_type("hydro::advance(const Parameters&, double)::<lambda(int, int)>") == "hydro::advance::lambda");
  CHECK(short_type("(lambda at /home/me/src/hydro.cpp:41:7)") == "lambda@hydro.cpp:41");
  CHECK(short_type("{anonymous}::Fill<3>") == "Fill<3>");
  CHECK(short_type("Dot<Kokkos::View<double*, Kokkos::LayoutLeft, Kokkos::Serial>, int>") == "Dot<…>");
  CHECK(short_type("__nv_hdl_wrapper_t<false, false, __nv_dl_tag<void (*)(int), &step, 2u>, void (int)>") ==
        "step::lambda#2");
}

TEST_CASE("a helper's lambda is named with the lambda that the helper was given") {
  CHECK(short_type("par_for<mhd::MHD::update(Driver*, int)::<lambda(int, int)> >(const std::string&, const "
                   "mhd::MHD::update(Driver*, int)::<lambda(int, int)>&)::<lambda(const int&)>") ==
        "par_for<mhd::MHD::update::lambda>::lambda");
  CHECK(short_type("Tiled<Kokkos::Serial, (lambda at /home/me/src/hydro.cpp:41:7)>") == "Tiled<lambda@hydro.cpp:41>");
  CHECK(short_type("Tiled<int, __nv_hdl_wrapper_t<false, __nv_dl_tag<void (*)(int), &step, 2u>, void (int)>>") ==
        "Tiled<step::lambda#2>");
  CHECK(short_type("Solver<physics::lambda_parameters, Kokkos::Serial>") == "Solver<…>");
}

TEST_CASE("an author's label is shown as it is") {
  const Site site = host_site(8, "Functor");
  for (const char* label : {"hydro::flux", "2dx", "a/b", "Kokkos::View::initialization [x]", "N"}) {
    CHECK(display_name(labelled_kernel(label), &site) == label);
  }
}

TEST_CASE("a label that Kokkos made up is shown as the functor and its work tag") {
  using Force = physics::Force<double>;
  Site site = host_site(8, "physics::Force<double>");
  site.work_tag = "physics::Force<double>::TagPair";
  const std::string mangled = std::string(typeid(Force).name()) + '/' + typeid(Force::TagPair).name();
  const std::string shown = "physics::Force<double> [TagPair]";
  CHECK(display_name(labelled_kernel(mangled), &site) == shown);
  CHECK(display_name(labelled_kernel(mangled), nullptr) == shown);
  CHECK(display_name(labelled_kernel(site.functor_type + '/' + site.work_tag), &site) == shown);
  CHECK(display_name(labelled_kernel(""), &site) == shown);
}

TEST_CASE("any text gives a name that is not empty, however its brackets fall") {
  std::mt19937 random(2);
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
                                        "/",
                                        "&",
                                        "lambda",
                                        "(lambda at ",
                                        "operator",
                                        "__nv_hdl_wrapper_t<",
                                        "__nv_dl_tag<",
                                        "Kokkos::Impl::CombinedFunctorReducer<"};
  for (int round = 0; round < 20'000; ++round) {
    std::string text;
    for (auto count = 1 + random() % 12; count > 0; --count) text += pieces[random() % pieces.size()];
    const Site site = host_site(8, text);
    if (display_name(labelled_kernel(""), &site).empty() || display_name(labelled_kernel(text), nullptr).empty()) {
      FAIL_CHECK(text);
    }
  }
}

}  // namespace
}  // namespace kstat::test
