#include <doctest/doctest.h>

#include "harness/files.hpp"
#include "harness/process.hpp"
#include "profile/merge.hpp"
#include "random_profile.hpp"
#include "store/sqlite.hpp"
#include "support/process.hpp"

namespace kstat::test {
namespace {

// KSTAT_TEST_ROUNDS asks for a longer search.
std::uint32_t rounds() {
  const std::string text(environment("KSTAT_TEST_ROUNDS"));
  return text.empty() ? 150 : static_cast<std::uint32_t>(std::stoul(text));
}

// With 10 s of CPU and 300 MB. A sanitizer reserves terabytes, and has its own cap.
Result run_capped(const Words& arguments) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  return run(Words{"prlimit", "--cpu=10"} + kstat(arguments), {"ASAN_OPTIONS=hard_rss_limit_mb=600"});
#else
  return run(Words{"prlimit", "--cpu=10", "--as=300000000"} + kstat(arguments));
#endif
}

// Whether the file was read. If not, the message must blame the file, and not the cap.
bool survives(std::uint32_t round) {
  static const std::vector<Words> uses{{"report"},
                                       {"export", "--format", "json"},
                                       {"report", "--by", "region", "--format", "csv"},
                                       {"report", "--by", "rank"},
                                       {"report", "--by", "mechanism", "--rules", "sycl"},
                                       {"report", "--sort", "headroom", "--rules", "kokkos-5.2-cuda"},
                                       {"export", "--format", "functor-size"}};
  const Result result = run_capped(uses[round % uses.size()] + Words{"app.db"});
  CAPTURE(round);
  CAPTURE(result.err);
  REQUIRE(result.signal == 0);
  if (result.status == 0) return true;
  REQUIRE(result.status == 2);
  REQUIRE(result.err.rfind("kstat: app.db: ", 0) == 0);
  return false;
}

// Large enough for tables of several pages, and for a text that spills into others.
std::string sound_file(std::mt19937& random) {
  Profile profile = Sample().launch(std::string(9000, 'x'), host_site(600), 1).profile;
  for (int i = 0; i < 12; ++i) merge(profile, random_profile(random));
  Sample many(2);
  for (std::uint64_t i = 1; i < 200; ++i) many.launch("kernel " + std::to_string(i), host_site(8 * i), i);
  merge(profile, many.profile);
  save(profile, "app.db");
  return read_file("app.db");
}

void damage(std::string& bytes, std::mt19937& random) {
  constexpr std::size_t page = 4096;
  const std::size_t anywhere = random() % bytes.size();
  const std::size_t start = anywhere / page * page;
  const std::size_t length = std::min<std::size_t>(random() % 600, bytes.size() - anywhere);
  switch (random() % 6) {
    case 0:
      bytes.replace(anywhere, length, length, '\0');
      break;
    case 1:
      bytes.replace(start, page, bytes.substr(random() % (bytes.size() / page) * page, page));
      break;
    case 2:
      bytes[start + random() % 16] = static_cast<char>(random());
      break;
    case 3:
      bytes[16 + random() % 100] = static_cast<char>(random());
      break;
    default:
      bytes[anywhere] = static_cast<char>(bytes[anywhere] ^ 1 << random() % 8);
  }
}

TEST_CASE("a file with damaged bytes never crashes or hangs kstat") {
  const Scratch scratch;
  std::mt19937 random(6);
  const std::string sound = sound_file(random);
  std::uint32_t read = 0;
  for (std::uint32_t round = 0; round < rounds(); ++round) {
    std::string bytes = sound;
    for (auto left = 1 + random() % 4; left > 0; --left) damage(bytes, random);
    write_file("app.db", bytes);
    read += survives(round) ? 1U : 0U;
  }
  CHECK(read > 0);
  CHECK(read < rounds());
}

// SQLite's own check finds most damaged bytes. This kind passes it, and reaches the analysis.
TEST_CASE("a file with extreme values never crashes or hangs kstat") {
  const Scratch scratch;
  std::mt19937 random(7);
  const std::string sound = sound_file(random);
  const Words columns = lines_of(sql("app.db",
                                     "SELECT t.name || ' SET ' || c.name FROM sqlite_master t, "
                                     "pragma_table_info(t.name) c WHERE t.type = 'table' AND NOT c.pk"));
  const Words values{"NULL",
                     "0",
                     "1",
                     "-1",
                     "3",
                     "1.5",
                     "''",
                     "x'ff00'",
                     "4294967295",
                     "281474976710655",
                     "9223372036854775807",
                     "'N1aI'",
                     "'<<(/'",
                     "'scanned'"};
  std::uint32_t read = 0;
  for (std::uint32_t round = 0; round < rounds(); ++round) {
    write_file("app.db", sound);
    for (auto left = 1 + random() % 3; left > 0; --left) {
      std::string change = "UPDATE OR IGNORE " + columns[random() % columns.size()];
      change += " = " + values[random() % values.size()];
      Database("app.db", Database::Mode::write).execute(change + (random() % 2 == 0 ? "" : " WHERE rowid % 3 = 0"));
    }
    read += survives(round) ? 1U : 0U;
  }
  CHECK(read > 0);
  CHECK(read < rounds());
}

TEST_CASE("no expression in a file's schema is ever run") {
  const Scratch scratch;
  const std::string endless =
      "AS WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i FROM n) SELECT 1, 1, 1 FROM n WHERE i < 0";
  const std::string edit = "PRAGMA writable_schema = ON; ";
  const std::string huge = "length(hex(zeroblob(400000000)))";
  const std::map<std::string, bool> is_still_read{
      {"DROP TABLE notes; CREATE VIEW notes " + endless, false},
      {edit + "UPDATE sqlite_master SET sql = 'CREATE VIEW notes " + endless + "' WHERE name = 'notes'", false},
      {"DROP TABLE notes; CREATE VIRTUAL TABLE notes USING fts5(run, name, value)", false},
      {"ALTER TABLE counts ADD COLUMN x AS (" + huge + ')', false},
      {"DROP VIEW kernels; CREATE VIEW kernels " + endless, true},
      {"CREATE TABLE mine (x); INSERT INTO mine VALUES (1); " + edit +
           "UPDATE sqlite_master SET sql = 'CREATE TABLE mine (x CHECK (" + huge + "))' WHERE name = 'mine'",
       true}};
  for (const auto& entry : is_still_read) {
    CAPTURE(entry.first);
    Sample().launch("flux", host_site(496), 12).save("app.db");
    sql("app.db", entry.first);
    CHECK(survives(0) == entry.second);
  }
}

// Each level of the schema's own tree points 400 times at the next, so SQLite would meet 400^6 empty rows.
TEST_CASE("pages that multiply a table's rows are found out") {
  const Scratch scratch;
  Sample().save("app.db");
  sql("app.db",
      "PRAGMA writable_schema = ON; DELETE FROM sqlite_master; "
      "INSERT INTO sqlite_master VALUES ('view', 'v', 'v', 0, 'CREATE VIEW IF NOT EXISTS v AS SELECT 1')");
  sql("app.db", "VACUUM");
  constexpr std::size_t page = 4096;
  constexpr char levels = 6;
  const std::string first = read_file("app.db");
  REQUIRE(first.size() == page);
  std::string bytes;
  for (char next = 2; next <= levels + 1; ++next) {
    std::string inner = next == 2 ? first.substr(0, 100) : "";
    inner += std::string{5, 0, 0, 1, '\x90', 0x0F, '\xF0', 0, 0, 0, 0, next};
    for (int cell = 0; cell < 400; ++cell) inner += "\x0F\xF0";
    inner.resize(0x0FF0);
    inner += std::string{0, 0, 0, next, 1};
    inner.resize(page);
    bytes += inner;
  }
  bytes += first.substr(100, 100) + first.substr(100);
  bytes[31] = levels + 1;
  write_file("app.db", bytes);
  CHECK(run_capped({"report", "app.db"}).err == "kstat: app.db: damaged (reading it does not end)\n");
}

}  // namespace
}  // namespace kstat::test
