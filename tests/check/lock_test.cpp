#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>

#include "builds.hpp"
#include "read/lock/lock_file.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace kstat::test {
namespace {

std::string replaced(std::string text, const std::string& old_text, const std::string& new_text) {
  REQUIRE(contains(text, old_text));
  replace_all(text, old_text, new_text);
  return text;
}

TEST_CASE_FIXTURE(Scratch, "an accepted regression is one changed line, which names its kernel, and then passes") {
  std::vector<Built> kernels = some_kernels(3);
  const Words before = lines_of(accept(build_of(kernels)));
  CHECK(before.at(0) == "kstat.lock format 1");
  kernels[1].code.stack_bytes = 384;
  const Result failed = check_of(build_of(kernels));
  CHECK(failed.status == 1);
  CHECK(lines_of(failed.out).back() == "If this is intended: kstat check app.db --accept");
  CHECK(contains(must(kstat({"check", "app.db", "--accept"})).out, "Accepted: K1: stack 0 → 384 bytes on sm_90"));
  const Words after = lines_of(read_file("kstat.lock"));
  REQUIRE(after.size() == before.size());
  const auto [was, is] = std::mismatch(before.begin(), before.end(), after.begin());
  CHECK(contains(*is, "sm_90 K1 "));
  CHECK(contains(*is, " stack=384 "));
  CHECK(std::equal(was + 1, before.end(), is + 1));
  CHECK(check_of(build_of(kernels)).status == 0);

  const Result better = check_of(build_of(some_kernels(3)));
  CHECK(better.status == 0);
  CHECK(contains(better.out, "Better: K1: stack 384 → 0 bytes on sm_90."));
  CHECK(lines_of(better.out).back() == "To lock in what got better: kstat check app.db --accept");
}

TEST_CASE_FIXTURE(Scratch, "the order of a build's kernels and their lines do not change the lock") {
  std::vector<Built> kernels = some_kernels(20);
  const std::string first = accept(build_of(kernels));
  std::shuffle(kernels.begin(), kernels.end(), std::mt19937(24));
  CHECK(accept(build_of(kernels)) == first);

  const auto launched_at = [](const std::string& place) {
    return Sample().launch(place + "::flux", host_site(8, "(lambda at " + place + ":9)"), 1);
  };
  const std::string text = accept(launched_at("/home/a/src/flux.cpp:120"));
  CHECK(accept(launched_at("/scratch/flux.cpp:7")) == text);
  CHECK(contains(text, "flux.cpp"));
}

TEST_CASE_FIXTURE(Scratch, "git merges the locks of branches that change, add or remove neighbouring kernels") {
  using Edit = void (*)(std::vector<Built>&, std::size_t);
  const Edit change = [](std::vector<Built>& all, std::size_t at) { all[at].code.stack_bytes = 64; };
  const Edit add = [](std::vector<Built>& all, std::size_t at) { all.push_back({all[at].type + "x"}); };
  const Edit remove = [](std::vector<Built>& all, std::size_t at) { all[at].type.clear(); };
  const auto lock_after = [](const std::vector<std::pair<Edit, std::size_t>>& edits) {
    std::vector<Built> kernels = some_kernels(4);
    for (const auto& [edit, at] : edits) edit(kernels, at);
    kernels.erase(std::remove_if(kernels.begin(), kernels.end(), [](const Built& one) { return one.type.empty(); }),
                  kernels.end());
    return accept(build_of(kernels));
  };
  write_file("base", lock_after({}));
  for (const auto& [first, second] : {std::pair(change, change),
                                      {change, add},
                                      {add, change},
                                      {add, add},
                                      {change, remove},
                                      {remove, change},
                                      {remove, add}}) {
    for (const std::size_t at : {0U, 2U}) {
      write_file("ours", lock_after({{first, at}}));
      write_file("theirs", lock_after({{second, at + 1}}));
      CHECK(run({"git", "merge-file", "-p", "ours", "base", "theirs"}).out ==
            lock_after({{first, at}, {second, at + 1}}));
    }
  }

  write_file("ours", lock_after({{change, 0}}));
  write_file("theirs", lock_after({{remove, 0}}));
  write_file("kstat.lock", run({"git", "merge-file", "-p", "ours", "base", "theirs"}).out);
  const Result conflict = run(kstat({"check", "app.db"}));
  CHECK(conflict.status == 2);
  CHECK(contains(conflict.err, "kstat.lock:7: a merge conflict"));
  CHECK(lock_after({}) == read_file("base"));
}

TEST_CASE_FIXTURE(Scratch, "a lock as Windows or an editor saves it gives the same result") {
  std::vector<Built> kernels = some_kernels(2);
  const std::string text = accept(build_of(kernels));
  kernels[0].code.stack_bytes = 8;
  const std::string expected = check_of(build_of(kernels)).out;
  REQUIRE(contains(expected, "stack 0 → 8"));
  std::string wide = "\xFF\xFE";
  for (const char c : text) wide += {c, '\0'};
  for (const std::string& saved :
       {replaced(text, "\n", "\r\n"), "\xEF\xBB\xBF" + text, wide, replaced(text, "\n", " \t\n"),
        replaced(text, "\n\n", "\n"), replaced(text, "\n  ", "\n\t"), "# SPDX-License-Identifier: MIT\n\n" + text,
        text.substr(0, text.size() - 1)}) {
    write_file("kstat.lock", saved);
    CHECK(run(kstat({"check", "app.db"})).out == expected);
  }
  CHECK(contains(run({"bash", "-c", "\"$0\" check app.db --baseline <(cat kstat.lock)", build_path("bin/kstat")}).out,
                 "stack 0 → 8"));
}

TEST_CASE_FIXTURE(Scratch, "a damaged lock gets its line and the cause, and is never a smaller baseline") {
  const std::string text = accept(build_of(some_kernels(2)));
  const std::string figures = lines_of(text).at(7) + '\n';
  for (const auto& damage : std::vector<std::pair<std::string, std::string>>{
           {text.substr(0, text.find("kernel K1")), "kstat.lock: cut short"},
           {"", "kstat.lock: it does not start with 'kstat.lock format 1'"},
           {replaced(text, "format 1", "format 2"), "written by a newer kstat (lock format 2)"},
           {replaced(text, "stack=0", "stack=-8"), "kstat.lock:8: '-8' is no value for stack"},
           {replaced(text, "stack=0", "stak=0"), "kstat.lock:8: 'stak' means nothing here"},
           {replaced(text, figures, figures + figures), "kstat.lock:9: the kernel above has two lines"},
           {replaced(text, figures, ""), "the kernel above has no line"},
           {text + text, "there is more after 'end'"}}) {
    write_file("kstat.lock", damage.first);
    const Result result = run(kstat({"check", "app.db"}));
    CHECK(result.status == 2);
    CHECK_MESSAGE(contains(result.err, damage.second), result.err);
  }
}

TEST_CASE_FIXTURE(Scratch, "--accept replaces only a lock of a format that it knows, and whole or not at all") {
  const std::string text = accept(build_of(some_kernels(2)));
  write_file("notes.txt", "mine");
  write_file("Cargo.lock", "mine");
  write_file("next.lock", replaced(text, "format 1", "format 2"));
  for (const char* path : {"app.db", "new.db", "notes.txt", "Cargo.lock", "next.lock", ".", "no/folder.lock"})
    CHECK_MESSAGE(run(kstat({"check", "app.db", "--accept", "--baseline", path})).status == 2, path);
  CHECK(read_file("notes.txt") + read_file("Cargo.lock") == "minemine");

  save_anew(build_of(some_kernels(40)));
  const Words files = files_in();
  const Result full =
      run({"bash", "-c", "trap '' XFSZ; ulimit -f 1; \"$0\" check app.db --accept", build_path("bin/kstat")});
  CHECK(contains(full.err, "cannot write kstat.lock"));
  CHECK(read_file("kstat.lock") == text);
  CHECK(files_in() == files);
  CHECK(run(kstat({"check", "app.db", "-o", "kstat.lock"})).status == 2);
  CHECK(read_file("kstat.lock") == text);

  std::filesystem::create_directory("project");
  write_file("project/kstat.toml", "inputs = [\"../app.db\"]\nbaseline = \"../other.lock\"\n");
  CHECK(run(kstat({"check", "--config", "project/kstat.toml", "--accept"})).status == 2);
  CHECK(!std::filesystem::exists("other.lock"));
}

TEST_CASE_FIXTURE(Scratch, "a lock serves on either side of a diff, and nowhere as an input") {
  std::vector<Built> kernels = some_kernels(3);
  write_file("old.lock", accept(build_of(kernels)));
  std::filesystem::copy("app.db", "old.db");
  kernels[0].closure_size = 800;
  kernels[1].code = with_stack(16, true, plain_code("sm_90", 4000));
  kernels[2].type = "Other";
  accept(build_of(kernels));
  const auto changes = [](const Words& sides) {
    Words all;
    for (const Row& row : json_rows(Words{"diff"} + sides, "changes"))
      all.push_back(row.at("name") + ' ' + row.at("change") + ' ' + row.at("old_closure_size") + ' ' +
                    row.at("new_mechanism") + ' ' + row.at("new_stack_bytes"));
    return all;
  };
  write_file("kstat.toml", "inputs = [\"app.db\"]\nbaseline = \"old.lock\"\n");
  for (const Words& sides :
       {Words{"old.db", "app.db"}, {"old.lock", "app.db"}, {"old.lock", "kstat.lock"}, {"old.db", "kstat.lock"}, {}}) {
    CAPTURE(sides);
    CHECK(changes(sides) ==
          Words{"K0 grown 96 constant 0", "K1 resources 96 argument 16", "Other renamed 96 argument 0"});
    CHECK(contains(must(kstat(Words{"diff"} + sides + Words{"--by", "template"})).out, "+3,884"));
    CHECK(contains(must(kstat(Words{"diff"} + sides + Words{"--format", "html"})).out, "</html>"));
  }
  CHECK(contains(run(kstat({"report", "kstat.lock"})).err, "kstat.lock: a lock serves only"));
  CHECK(contains(run(kstat({"check", "--rules", "hip"})).err, "old.lock: its mechanisms were decided with no --rules"));
  write_file("kstat.toml", "inputs = [\"app.db\"]\n");
  CHECK(contains(must(kstat({"diff"})).out, "Old: kstat.lock (3 kernels)"));
}

TEST_CASE("any names come back from a lock's text, and no damage does more than get an error") {
  std::mt19937 random(24);
  const auto name = [&] { return printable(awkward_text(random)); };
  for (int round = 0; round < 300; ++round) {
    Lock lock;
    lock.host_code.findings = {name()};
    LockedProgram& program = lock.programs.emplace_back();
    program.name = name();
    LockedKernel& kernel = program.kernels.emplace_back();
    kernel.functor = name();
    kernel.label = name();
    kernel.captures = {name(), name()};
    kernel.code = {with_stack(random())};
    LockedStep& step = lock.steps.emplace_back();
    step.region = name();
    step.least_steps = step.most_steps = 3;
    step.lines.emplace_back().kind = OperationKind::fence;
    step.lines[0].name = name();
    step.lines[0].mean = static_cast<double>(random()) / 7;

    std::string text = lock::lock_text(lock);
    const Lock back = lock::parse_lock(text, "test");
    const LockedKernel& same = back.programs.at(0).kernels.at(0);
    REQUIRE(std::tie(same.functor, same.label, same.captures, same.code.at(0).stack_bytes) ==
            std::tie(kernel.functor, kernel.label, kernel.captures, kernel.code[0].stack_bytes));
    REQUIRE(back.steps.at(0).lines.at(0).mean == step.lines[0].mean);
    REQUIRE(lock::lock_text(back) == text);

    text[random() % text.size()] = "\n \"=0x"[random() % 6];
    try {
      lock::parse_lock(text, "test");
    } catch (const Error& error) {
      REQUIRE(std::string(error.what()).rfind("test:", 0) == 0);
    }
  }
}

}  // namespace
}  // namespace kstat::test
