#include <doctest/doctest.h>

#include "browser.hpp"
#include "harness/files.hpp"
#include "harness/gpu_sample.hpp"
#include "samples.hpp"

namespace kstat::test {
namespace {

// Each top line of the table, with what it says below its name.
Words lines_of_table(const std::string& database) {
  return in_browser(page_of({"report", database}), R"(
    const line = (name) => [name, ...texts(".why", rowOf(name))].join(": ");
    names().map(line).sort().forEach((text) => say(text));)");
}

TEST_CASE_FIXTURE(Scratch, "lambdas that share a number are in no group, if their signatures or functions differ") {
  GpuSample sample;
  for (const char* type :
       {"iterate(int)::{lambda(int)#1}", "iterate(int)::{lambda(int, double&)#1}", "iterate(Mesh*)::{lambda(int)#1}",
        "step()::{lambda()#1}::operator()() const::{lambda(int)#1}",
        "step()::{lambda()#2}::operator()() const::{lambda(int)#1}"})
    sample.kernel(type, {plain_code()});
  sample.save("app.db");
  CHECK(in_browser(page_of({"report", "app.db"}), R"(say(all("tr.opens").length, all("tr.group").length);)") ==
        Words{"5 0"});
}

TEST_CASE_FIXTURE(Scratch, "a lambda's instantiations are a group, whose title says which lambda it is") {
  GpuSample sample;
  for (const std::string type : {"float", "double"}) {
    for (const char* lambda : {"{lambda(int)#1}", "{lambda(int)#2}", "{lambda(int, bool&)#1}"})
      sample.kernel("pack<" + type + ">(" + type + "*)::" + lambda, {plain_code()});
  }
  sample.save("app.db");
  CHECK(lines_of_table("app.db") == Words{"pack<…>::lambda#1 (1 of 2 with this name): 2 instantiations",
                                          "pack<…>::lambda#1 (2 of 2 with this name): 2 instantiations",
                                          "pack<…>::lambda#2: 2 instantiations"});
}

TEST_CASE_FIXTURE(Scratch, "groups that share a label are told apart by their functors") {
  GpuSample sample;
  for (const char* type : {"Fill<1>", "Fill<2>", "Copy<1>", "Copy<2>"})
    sample.kernel(type, {plain_code()}, 1, 96, "loop");
  sample.save("app.db");
  CHECK(lines_of_table("app.db") == Words{"loop (Copy<…>): 2 instantiations", "loop (Fill<…>): 2 instantiations"});
}

}  // namespace
}  // namespace kstat::test
