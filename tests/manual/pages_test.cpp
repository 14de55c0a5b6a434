#include <doctest/doctest.h>

#include <filesystem>
#include <sstream>

#include "harness/files.hpp"
#include "harness/manual.hpp"

namespace kstat::test {
namespace {

namespace fs = std::filesystem;

Words pages() {
  Words all{"README.md"};
  for (const std::string& name : files_in(source_path("docs"))) {
    if (fs::path(name).extension() == ".md") all.push_back("docs/" + name);
  }
  return all;
}

TEST_CASE_FIXTURE(Scratch, "the tutorial's commands print what it shows") {
  fs::copy(source_path("examples/simulation"), ".");
  CHECK(differences(examples_in(read_file(source_path("docs/tutorial.md")))) == "");
}

// The README comes first, and leaves the demo.db that the others read.
TEST_CASE_FIXTURE(Scratch, "the commands of the README and the other pages print what they show") {
  int checked = 0;
  for (const std::string& page : pages()) {
    const std::vector<Example> examples = examples_in(read_file(source_path(page)));
    if (examples.empty() || page == "docs/tutorial.md") continue;
    CHECK_MESSAGE(differences(examples) == "", page);
    ++checked;
  }
  CHECK(checked >= 8);
}

int words_in(const std::string& page) {
  std::istringstream text(read_file(source_path(page)));
  int count = 0;
  for (std::string word; text >> word;) ++count;
  return count;
}

TEST_CASE("the README has at most 1,000 words, and the manual 22,000") {
  int manual = 0;
  for (const std::string& page : pages()) manual += page == "README.md" ? 0 : words_in(page);
  CHECK(words_in("README.md") <= 1000);
  CHECK(manual <= 22000);
}

std::string anchor_of(const std::string& heading) {
  std::string anchor;
  for (const char c : heading.substr(heading.find(' ') + 1)) {
    if (c == ' ' || c == '-' || std::isalnum(static_cast<unsigned char>(c)) != 0)
      anchor += c == ' ' ? '-' : static_cast<char>(std::tolower(c));
  }
  return anchor;
}

TEST_CASE("every link leads to a page and a heading, and the README links every page") {
  Words all = pages();
  all.emplace_back("CHANGELOG.md");
  for (const std::string& page : all) {
    const std::string text = read_file(source_path(page));
    CHECK_MESSAGE((page == "README.md" || contains(read_file(source_path("README.md")), "](" + page)), page);
    for (std::size_t at = 0; (at = text.find("](", at)) != std::string::npos; ++at) {
      const Words link = split(text.substr(at + 2, text.find(')', at) - at - 2), '#');
      const fs::path target = fs::path(source_path(page)).parent_path() / link.at(0);
      bool is_found = link.size() == 1 && fs::exists(target);
      for (const std::string& line : link.size() > 1 ? lines_of(read_file(target)) : Words()) {
        is_found = is_found || (line.rfind('#', 0) == 0 && anchor_of(line) == link[1]);
      }
      CHECK_MESSAGE(is_found, page, ": ", link);
    }
  }
}

}  // namespace
}  // namespace kstat::test
