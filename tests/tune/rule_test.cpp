#include <doctest/doctest.h>

#include <kstat/detail/tuning_rule.hpp>

#include "harness/printing.hpp"
#include "harness/process.hpp"
#include "harness/profiles.hpp"
#include "model/tuning/tuning_rule.hpp"

namespace kstat::test {
namespace {

std::string own_name(const std::string& type) {
  const detail::Text name = detail::own_name({type.data(), type.size()});
  return {name.data, name.size};
}

TEST_CASE("a class has one name, whichever compiler or pass spells it") {
  for (const char* type :
       {"Flux", "const a::Flux", "a::v1::Flux<long int>", "a::Flux<long, 3>", "a::<unnamed>::Flux<int>",
        "<unnamed>::Flux", "a::{anonymous}::Flux", "(anonymous namespace)::Flux", "a::_GLOBAL__N__df76_4_n_cu::Flux",
        "Outer<'>', '<'>::Flux", "Flux<int>::Inner<a::B<int> >", "Flux<lambda [](int)->void, int>",
        "Flux<__nv_hdl_wrapper_t<false, __nv_dl_tag<void (*)(), operator>><Expr>, 1>, void(int)>, int>"}) {
    CHECK_MESSAGE(own_name(type) == "Flux", type);
  }
}

TEST_CASE("any rule is read back from its text, and damaged text is a rule or nothing") {
  std::mt19937 random(3);
  const auto below = [&](unsigned limit) { return static_cast<std::uint8_t>(random() % limit); };
  for (int i = 0; i < 2000; ++i) {
    const Words names{"*", "", "lambda", "Flux", "Größe_2"};
    TuningRule rule{from_code<Mechanism>(below(4)),
                    {from_code<Pattern>(below(4)), from_code<Policy>(below(5)), names[below(5)], names[below(5)]}};
    if (const int kind = below(3); kind != 0) {
      rule.key.backend = below(2) == 0 ? Backend::cuda : Backend::hip;
      (kind == 1 ? rule.key.functor_size : rule.key.closure_size) = 1 + random();
    }
    std::string text = rule_text(rule);
    const std::optional<TuningRule> read = parse_rule(text);
    REQUIRE_MESSAGE(read, text);
    CHECK(read->mechanism == rule.mechanism);
    CHECK((read->key.fields() == rule.key.fields()));

    text.replace(random() % text.size(), below(4), awkward_text(random));
    if (const std::optional<TuningRule> damaged = parse_rule(text)) {
      CHECK((parse_rule(rule_text(*damaged)).value().key.fields() == damaged->key.fields()));
    }
  }
}

}  // namespace
}  // namespace kstat::test
