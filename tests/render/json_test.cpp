#include "render/json.hpp"

#include <doctest/doctest.h>

#include <cstddef>
#include <cstdint>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/profiles.hpp"
#include "support/text.hpp"

namespace kstat::render {
namespace {

const std::vector<Column<std::string>> text_column{{"text", [](const std::string& text) { return Value(text); }}};

std::string json_of(const std::vector<std::string>& texts) {
  std::ostringstream out;
  write_json(out, {{"rows", RowTable<std::string>(text_column, texts)}});
  return out.str();
}

TEST_CASE("a JSON string can neither end a script element nor steer a terminal") {
  CHECK(json_string("</script><!--") == R"("\u003c/script>\u003c!--")");
  CHECK(json_string("\x01\x7f\xc2\x9b\xe2\x80\xa8") == R"("\u0001\u007f\u009b\u2028")");
  CHECK(json_string("\xe2\"\xff") == R"("\ufffd\"\ufffd")");
  CHECK(json_string("View<é字🙂>") == "\"View<é字🙂>\"");
  CHECK(json_string("\"\\/\b\f\n\r\t\x1b<") == R"("\"\\/\b\f\n\r\t\u001B<")");
  CHECK(json_string({}) == "\"\"");
}

TEST_CASE("each kind of value has its JSON") {
  CHECK(json_value(Value()) == "null");
  CHECK(json_value(Value(std::int64_t{-9'007'199'254'740'993})) == "-9007199254740993");
  CHECK(json_value(Value(2.0 / 3)) == "0.666667");
  CHECK(json_value(Value(true)) == "true");
}

TEST_CASE("a JSON file has one line for each row") {
  CHECK(json_of({"a", "b"}) == R"({
  "version": 1,
  "rows": [
    {"text":"a"},
    {"text":"b"}
  ]
}
)");
  CHECK(json_of({}) == "{\n  \"version\": 1,\n  \"rows\": []\n}\n");
}

TEST_CASE("SQLite reads any text back from JSON, with its bad bytes replaced") {
  const test::Scratch scratch;
  std::mt19937 random(1);
  std::vector<std::string> texts(300);
  for (std::string& text : texts) text = test::awkward_text(random);
  const std::string json = json_of(texts);
  for (const std::string& line : test::lines_of(json)) CHECK(printable(line) == line);
  CHECK_FALSE(test::contains(json, "</"));
  test::write_file("rows.json", json);
  const std::vector<test::Row> rows = test::rows_of_json("rows.json", "rows");
  REQUIRE(rows.size() == texts.size());
  for (std::size_t i = 0; i < rows.size(); ++i) CHECK(rows[i].at("text") == valid_utf8(texts[i]));
}

}  // namespace
}  // namespace kstat::render
