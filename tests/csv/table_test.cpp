#include "read/csv/table.hpp"

#include <doctest/doctest.h>

#include "harness/files.hpp"
#include "harness/process.hpp"
#include "harness/profiles.hpp"
#include "read/csv/text_file.hpp"
#include "support/error.hpp"

namespace kstat::test {
namespace {

using input::Holds;

const input::TypedColumn name_column{.name = "name", .required = true};
const input::TypedColumns columns{{name_column, {.name = "max_size", .holds = Holds::number}}};

// Each row as "NAME=SIZE".
Words read(std::string_view text, const input::TypedColumns& wanted = columns) {
  Words rows;
  for (const input::Row& row : input::parse_table(input::decoded(text, "f.csv"), "f.csv", wanted)) {
    rows.push_back(row["name"].text() + '=' + row["max_size"].text());
  }
  return rows;
}

std::string error_of(std::string_view text) {
  try {
    read(text);
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

TEST_CASE("a table reads the same however it was typed or saved") {
  for (const char* text : {
           "name,max_size\nflüx,1\nb,\n",
           "name,max_size\r\nflüx,1\r\nb",
           "name,max_size\rflüx,1\rb\r",
           "\xEF\xBB\xBFname,max_size\nflüx,1\n\xEF\xBB\xBFname,max_size\nb\n",
           "\n# why; and, how\n\"# a, b\",\nname,max_size\n\n  # \"c\nflüx,1\n,\n\"\",\"\"\nb\n\n",
           " Name ,\tMAX SIZE \n flüx\u00A0, 1\nb\n",
           "max-size,name\n1,flüx\n,b\n",
           "\"name\",\"max_size\"\n \"flüx\" ,\"1\"\n\"b\",\"\"\n",
           "sep=;\nname;max_size\nflüx;1\nb;\n",
           "max_size\tname\n1\tflüx\n\tb\n",
           "Sizes; \"draft\nMade, 2026\nBy,Ann\nDate,2026-03-01\n\nname,max_size\nflüx,1\nb\n",
           "'name',‘max_size’\n“flüx” , „1“\n`b`,''\n",
           "name,max_size,Remarks,Note by Ann\nflüx,1,new,2\nb\n",
           ",name,max_size,,\n,flüx,1,,\n,b,,,\n",
       }) {
    CAPTURE(text);
    CHECK(read(text) == Words{"flüx=1", "b="});
  }
}

TEST_CASE("a byte order mark names the encoding, and UTF-16 without one is refused with that cause") {
  const Scratch scratch;
  write_file("marked", "\uFEFFname\tmax_size\r\n字🙂\t1\r\n");
  write_file("bare", "name\tmax_size\r\n字🙂\t1\r\n");
  for (const std::string kind : {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"}) {
    const std::string bytes = must({"iconv", "-f", "UTF-8", "-t", kind, "marked"}).out;
    CHECK(read(bytes) == Words{"字🙂=1"});
    CHECK(contains(error_of(bytes + 'x'), "f.csv: starts as " + kind));
    CHECK(contains(error_of(must({"iconv", "-f", "UTF-8", "-t", kind, "bare"}).out), "no byte order mark"));
  }
}

TEST_CASE("a row that begins with a spreadsheet's error is no comment") {
  CHECK(read("name,max_size\n#REF!,1\n#flux,2\n") == Words{"#REF!=1"});
}

TEST_CASE("an error gives the file and line and cause") {
  CHECK(contains(error_of("# only this\n"), "f.csv:1: no table in it"));
  CHECK(error_of("\nflux,1\n") ==
        "f.csv:2: no column 'name'; a header line must name the columns, with commas, semicolons or tabs between them, "
        "from: name, max_size");
  CHECK(contains(error_of("name,max\n"), "f.csv:1: unknown column 'max'"));
  CHECK(contains(error_of("name,limit\n"), "f.csv:1: unknown column 'limit'"));
  CHECK(error_of("name,Name\n") == "f.csv:1: the column 'name' comes twice");
  CHECK(contains(error_of("name,max_size\r\n\"a\r\nb\",1\r\nc,1,d\r\n"), "f.csv:4: cell 3 ('d') is under no column"));
  CHECK(error_of("name\na\n\"b\nc\n") == "f.csv:3: a quote is never closed");
  CHECK(contains(error_of("name\n\"a\"b\n"), "f.csv:2: text follows a closing quote"));
  CHECK(contains(error_of(std::string_view("SQLite format 3\0", 16)), "f.csv: not a text file"));
  CHECK_THROWS_WITH(input::parse_table("name;max_size\n\na;1,024", "f.csv", columns).at(0)["max_size"].whole(),
                    "f.csv:3: max_size: '1,024' is ambiguous, as its comma may mark thousands or a fraction; write "
                    "1024, or 1,0240 for the fraction");
  CHECK_THROWS_WITH(input::read_table("/", columns), "/: Is a directory");
}

TEST_CASE("below a title, the fault of the header is reported at its own line") {
  CHECK(contains(error_of("Sizes\nnmae,max_size\na,1\n"), "f.csv:2: no column 'name'"));
}

TEST_CASE("a row above the header is not lost as a title") {
  CHECK(contains(error_of("Sizes\na,1\nname,max_size\nb,2\n"), "f.csv:2: a row above the header"));
}

TEST_CASE("single and curly quotes hold separators, and an apostrophe is no quote") {
  CHECK(read("name,max_size\n'F<a, b>',1\n‘it’s’,2\nf',3\n'=x,4\n'y,'5'\n\"'z'\",6\n") ==
        Words{"F<a, b>=1", "it’s=2", "f'=3", "'=x=4", "'y=5", "'z'=6"});
}

TEST_CASE("a caller may allow other columns") {
  CHECK(read("owner,name\nx,a\n", {.known = {name_column}, .others_allowed = true}) == Words{"a="});
}

TEST_CASE("the last column can take the rest of the line whether it is quoted or not") {
  const input::TypedColumns rest{{{.name = "name", .holds = Holds::rest, .required = true},
                                  {.name = "max_size", .holds = Holds::number, .required = true}}};
  CHECK(read("max_size,name\n1,F<int, \"x\", 2>\n2,\"G<a, b>\"\n", rest) == Words{"F<int, \"x\", 2>=1", "G<a, b>=2"});
  CHECK(read("max_size,name\n1,'a'\n'2','b'\n", rest) == Words{"'a'=1", "b=2"});
  CHECK_THROWS(read("name,max_size\nF<a, b>,1\n", rest));
}

TEST_CASE("any quoted text is read back and any bytes give rows or an error that names the file") {
  std::mt19937 random(3);
  for (int i = 0; i < 2000; ++i) {
    const std::string text = awkward_text(random);
    CAPTURE(text);
    const std::string error = error_of("name,max_size\n" + text + awkward_text(random));
    CHECK((error == "no error" || error.rfind("f.csv:", 0) == 0));
    if (contains(text, "\r")) continue;
    std::string file = std::string("name") + ",;\t"[i % 3] + "max_size\n\"";
    for (const char c : text) file.append(c == '"' ? 2 : 1, c);
    CHECK(read(file + '"' + ",;\t"[i % 3] + '1') == Words{text + "=1"});
  }
}

}  // namespace
}  // namespace kstat::test
