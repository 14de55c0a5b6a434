#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <filesystem>

#include "harness/csv.hpp"
#include "harness/files.hpp"
#include "harness/privileges.hpp"
#include "random_profile.hpp"

namespace kstat::test {
namespace {

namespace fs = std::filesystem;

void save_sample(const std::string& path) { Sample().launch("flux", host_site(496), 12).save(path); }

// Each name in the current folder with its size and time, and the bytes of the small files.
std::string folder_state() {
  std::string state;
  for (const std::string& name : files_in()) {
    state += name + '\n';
    std::error_code unreadable;
    if (!fs::is_regular_file(name, unreadable)) continue;
    state += std::to_string(fs::file_size(name)) + std::to_string(fs::last_write_time(name).time_since_epoch().count());
    if (fs::file_size(name) < 1'000'000 && access(name.c_str(), R_OK) == 0) state += read_file(name);
  }
  return state;
}

void check_refused(const std::string& cause) {
  const std::string before = folder_state();
  for (const char* command : {"report", "export", "merge"}) {
    const Result result = run(without_privileges(kstat({command, "bad.db", "-o", "out"})));
    CHECK(result.status == 2);
    CHECK(result.out.empty());
    CHECK(result.err == "kstat: bad.db: " + cause + '\n');
    CHECK((folder_state() == before));
  }
}

TEST_CASE("what is no kstat database is refused with its cause, and nothing is made or changed") {
  const Scratch scratch;
  SUBCASE("missing") { check_refused("no such file"); }
  SUBCASE("a link to nothing") {
    fs::create_symlink("nowhere.db", "bad.db");
    check_refused("no such file");
  }
  SUBCASE("empty") {
    write_file("bad.db", "");
    check_refused("the file is empty");
  }
  SUBCASE("text") {
    write_file("bad.db", "size,count,name\n");
    check_refused("not an SQLite database, nor a binary");
  }
  SUBCASE("another program's") {
    sql("bad.db", "PRAGMA journal_mode = WAL; CREATE TABLE runs (x)");
    check_refused("an SQLite database, but not kstat's");
  }
  SUBCASE("a pipe with no writer") {
    REQUIRE(mkfifo("bad.db", 0600) == 0);
    check_refused("not a regular file");
  }
  SUBCASE("an empty folder") {
    fs::create_directory("bad.db");
    check_refused("a folder with no .db file in it, and no binary");
  }
}

TEST_CASE("a kstat database that cannot be used is refused with its cause, and nothing is made or changed") {
  const Scratch scratch;
  save_sample("bad.db");
  SUBCASE("too new") {
    sql("bad.db", "PRAGMA user_version = 4");
    check_refused("written by a newer kstat (format 4); upgrade to read it");
  }
  SUBCASE("cut short") {
    for (const std::uintmax_t size : {fs::file_size("bad.db") - 1, 4096UL, 99UL, 5UL}) {
      fs::resize_file("bad.db", size);
      check_refused("damaged (cut short)");
    }
  }
  SUBCASE("forbidden") {
    fs::permissions("bad.db", fs::perms::none);
    check_refused("cannot read it: Permission denied");
  }
  SUBCASE("too large") {
    fs::resize_file("bad.db", (8ULL << 30U) + 1);
    check_refused("larger than 8 GiB, which is kstat's limit");
  }
  SUBCASE("too many kernels") {
    sql("bad.db",
        "WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 2000000) "
        "INSERT INTO labels (id) SELECT i FROM n");
    check_refused("more than 2,000,000 kernels, which is kstat's limit");
  }
}

TEST_CASE("rows that contradict each other are damage") {
  const Scratch scratch;
  for (const auto& [change, cause] : std::map<std::string, std::string>{
           {"DELETE FROM sites", "a kernel's site is missing"},
           {"DELETE FROM labels", "a count's kernel is missing"},
           {"DELETE FROM runs", "it holds no run"},
           {"DROP TABLE notes", "the table notes is missing"},
           {"DROP VIEW kernels; ALTER TABLE counts DROP COLUMN total_ns",
            "the table counts has other columns than kstat's"},
           {"UPDATE counts SET run = 9", "a row's run is missing"},
           {"UPDATE counts SET region = 0", "a row's region is missing"},
           {"UPDATE counts SET launches = -1", "column launches holds an impossible value"},
           {"UPDATE counts SET launches = 'many'", "column launches holds an impossible value"},
           {"UPDATE sites SET policy = 'other one'", "column policy holds an impossible value"},
           {"UPDATE sites SET functor_align = 0", "a site has an impossible size"},
           {"INSERT INTO regions (run, id, kind, name, entries, total_ns, left_open) VALUES (1, 0, 'region', 'r', 1, "
            "1, 0);"
            "INSERT INTO unevenness VALUES (1, 0, 'launch', NULL, 0, 0, 0, 0, 0, 0, '1x', NULL)",
            "the counts of a region's entries are not a list"},
           {"INSERT INTO regions (run, id, parent, kind, name, entries, total_ns, left_open) "
            "VALUES (1, 0, 0, 'region', 'its own parent', 1, 1, 0)",
            "a row's region is missing"}}) {
    save_sample("bad.db");
    sql("bad.db", change);
    check_refused("damaged (" + cause + ')');
  }
}

TEST_CASE("a user's own tables, indexes, views and settings do no harm") {
  const Scratch scratch;
  save_sample("app.db");
  sql("app.db",
      "CREATE TABLE mine (x); CREATE INDEX fast ON counts (kernel); CREATE VIEW big AS SELECT * FROM kernels;"
      "PRAGMA page_size = 65536; VACUUM; ANALYZE; PRAGMA journal_mode = WAL");
  CHECK(labelled(exported({"app.db"}), "flux").at("launches") == "12");
  CHECK(files_in() == Words{"app.db"});
}

TEST_CASE("reading needs no right to write, and no lock") {
  const Scratch scratch;
  save_sample("app.db");
  const std::string before = folder_state();
  const File holder(open("app.db", O_RDWR));
  struct flock whole {};
  whole.l_type = F_WRLCK;
  REQUIRE(fcntl(holder.descriptor(), F_OFD_SETLK, &whole) == 0);
  fs::permissions("app.db", fs::perms::owner_read);
  fs::permissions(".", fs::perms::owner_read | fs::perms::owner_exec);
  CHECK(run(without_privileges({"touch", "new"})).status == 1);
  for (const char* input : {"app.db", "."})
    CHECK(contains(must(without_privileges(kstat({"report", input}))).out, "flux"));
  fs::permissions(".", fs::perms::owner_all);
  CHECK((folder_state() == before));
}

TEST_CASE("any path can be read and written") {
  const Scratch scratch;
  fs::create_directory("a b?c#d%20é");
  for (const std::string name : {"a b?c#d%20é/x?mode=memory#.db", ":memory:", "file:app.db", "%p%r.db", "[a,b]",
                                 "it's\n\xff.db", "report", "-x.db"}) {
    CAPTURE(name);
    save_sample("in.db");
    must(kstat({"merge", "in.db", "--output=" + name}));
    REQUIRE(fs::is_regular_file(name));
    CHECK(labelled(exported(name.front() == '-' ? Words{"--", name} : Words{name}), "flux").at("launches") == "12");
  }
}

}  // namespace
}  // namespace kstat::test
