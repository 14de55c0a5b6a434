#include <doctest/doctest.h>

#include <set>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/profiles.hpp"
#include "support/text.hpp"

namespace kstat::test {
namespace {

// SQLite's parser reads the JSON.
std::string json_query(const std::string& select) {
  return must({"sqlite3", ":memory:", "with file(json) as (select cast(readfile('out.json') as text)) " + select}).out;
}

std::string hex(std::string_view text) {
  std::string digits;
  for (const char byte : text) {
    for (const int shift : {4, 0}) digits += "0123456789ABCDEF"[byte >> shift & 15];
  }
  return digits;
}

TEST_CASE("the CSV begins with the columns that users' programs rely on") {
  const Scratch scratch;
  Sample().launch("k", host_site(8), 1).save("app.db");
  CHECK(must(kstat({"export", "app.db"}))
            .out.rfind("program,kernel_id,site_id,label,pattern,policy,exec_space,work_tag,hint,launch_bounds,"
                       "functor_type,functor_size,functor_align,trivially_copyable,trivially_destructible,"
                       "standard_layout,is_empty,is_lambda,closure_size,rules,mechanism,evidence,launches,total_ns,"
                       "fenced,headroom,name,launch_ns,cost_ns",
                       0) == 0);
}

TEST_CASE("JSON has the CSV's fields, with numbers, truth values and null") {
  const Scratch scratch;
  Sample().launch("k", host_site(8), 2).launch("unhooked", std::nullopt, 1).save("app.db");
  must(kstat({"export", "app.db", "--format", "json", "-o", "out.json"}));
  CHECK(json_query("select json_type(json, '$.kernels[0].functor_size'), json_type(json, '$.kernels[0].is_lambda'), "
                   "json_type(json, '$.kernels[1].functor_size'), json_extract(json, '$.version'), "
                   "json_extract(json, '$.runs[0].kokkos_version') from file") == "integer|false|null|1|4.5.1\n");
  const Words keys = lines_of(json_query("select key from file, json_each(file.json, '$.kernels[0]')"));
  CHECK(keys == split(split(must(kstat({"export", "app.db"})).out, '\r').at(0), ','));
}

TEST_CASE("any label comes back from CSV and JSON as it was, but for bytes that are not UTF-8") {
  const Scratch scratch;
  std::mt19937 random(1);
  Sample sample;
  std::set<std::string> labels;
  for (int i = 0; i < 500; ++i) {
    const std::string label = awkward_text(random) + std::to_string(i) + awkward_text(random);
    sample.launch(label, host_site(8), 1);
    labels.insert(hex(valid_utf8(label)));
  }
  sample.save("app.db");

  std::set<std::string> from_csv;
  for (const Row& row : exported({"app.db", "--raw"})) from_csv.insert(hex(row.at("label")));
  CHECK(from_csv == labels);

  must(kstat({"export", "app.db", "--format", "json", "-o", "out.json"}));
  const Words from_json =
      lines_of(json_query("select hex(json_extract(value, '$.label')) from file, json_each(file.json, '$.kernels')"));
  CHECK(std::set(from_json.begin(), from_json.end()) == labels);
}

TEST_CASE("text that a spreadsheet would run gets a quote, unless --raw is given, and numbers get none") {
  const Scratch scratch;
  for (const std::string label : {"=1+1", "+x", "-x", "@x", "\tx", " =x"}) {
    Sample().launch(label, host_site(496), 1).save("app.db");
    CHECK(exported({"app.db"}).at(0).at("label") == '\'' + label);
    CHECK(exported({"app.db", "--raw"}).at(0).at("label") == label);
    CHECK(exported({"app.db"}).at(0).at("headroom") == "-17");
  }
}

TEST_CASE("functor-size has one row for each label and size that is known") {
  const Scratch scratch;
  Sample()
      .launch("a,b", host_site(8, "One"), 4)
      .launch("a,b", host_site(8, "Two"), 3)
      .launch("a,b", host_site(16, "Three"), 2)
      .launch("unhooked", std::nullopt, 1)
      .save("app.db");
  CHECK(must(kstat({"export", "app.db", "--format", "functor-size"})).out ==
        "size,count,name\r\n8,7,\"a,b\"\r\n16,2,\"a,b\"\r\n");
}

}  // namespace
}  // namespace kstat::test
