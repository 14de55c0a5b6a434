// A repository with two runs, in which the tests write a kstat.toml.
#pragma once

#include <doctest/doctest.h>

#include <regex>

#include <filesystem>

#include "harness/files.hpp"
#include "harness/process.hpp"
#include "harness/profiles.hpp"

namespace kstat::test {

// build/app.db has the kernels flux and pack. In old.db, flux is smaller. other.db has only halo.
struct Project : Scratch {
  Project() {
    for (const char* folder : {".git", "build", "src/deep"}) std::filesystem::create_directories(folder);
    Sample(1).launch("flux", host_site(800, "Flux"), 3).launch("pack", host_site(64, "Pack"), 2).save("build/app.db");
    Sample(2).launch("flux", host_site(200, "Flux"), 3).launch("pack", host_site(64, "Pack"), 2).save("old.db");
    Sample(3).launch("halo", host_site(96, "Halo"), 1).save("other.db");
  }

  void set(const std::string& text) const { write_file(path("kstat.toml"), text); }

  // The message with which a command refuses these settings.
  std::string refusal(const std::string& text, const Words& words = {"report", "old.db"}) const {
    set(text);
    const Result result = run(kstat(words));
    CHECK_MESSAGE(result.status == 2, text.substr(0, 200));
    CHECK(result.out == "");
    return result.err;
  }
};

// A suggested command repeats the choice of settings, or all that was typed.
inline std::string without_typed_words(const std::string& text) {
  static const std::regex whole(
      R"((: kstat \w+).*( --all-gaps| --accept| --threshold 4096)\n$|(change: kstat check).*)");
  static const std::regex choice(R"( --no-config| --config \S+)");
  return std::regex_replace(std::regex_replace(text, whole, "$1$2$3"), choice, "");
}

// Checks that a command gives, with the settings, just what `spelt_out` gives without them.
inline Result check_same(const Words& words, const Words& spelt_out) {
  const Result expected = run(kstat(spelt_out + Words{"--no-config"}));
  Result result = run(kstat(words));
  CAPTURE(words);
  CHECK_MESSAGE(expected.status < 2, expected.err);
  CHECK(result.status == expected.status);
  CHECK(without_typed_words(result.out) == without_typed_words(expected.out));
  CHECK(result.err == expected.err);
  return result;
}

}  // namespace kstat::test
