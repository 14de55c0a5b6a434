#include <doctest/doctest.h>

#include <algorithm>

#include "harness/csv.hpp"
#include "harness/files.hpp"

namespace kstat::test {
namespace {

const std::string clients = KSTAT_TOOLCHAINS "/clients";
const std::string observed = build_path("tests/control/observed");
const std::string driver = build_path("tests/library/drivers/library_driver");

std::string receiver(const std::string& name) { return build_path("tests/bridges/" + name); }
Words itt() { return {"INTEL_LIBITTNOTIFY64=" + receiver("itt_receiver.so"), "INTEL_ITTNOTIFY_GROUPS=all"}; }
Words nvtx() { return {"NVTX_INJECTION64_PATH=" + receiver("nvtx_receiver.so")}; }
Words roctx() {
  return {"LD_PRELOAD=" + receiver("roctx_receiver.so"), "ROCTX_LIBRARY=" + clients + "/roctx/libroctx64.so.4"};
}
Words with_bridges(const std::string& names) { return with_library("%p.db") + Words{"KSTAT_BRIDGES=" + names}; }

// Tracy's client announces itself on the network, so it only ever runs where there is nothing but loopback.
Words isolated(const std::string& script, const Words& command) {
  return Words{"unshare",
               "--net",
               "env",
               "TRACY_NO_SAMPLING=1",
               "TRACY_NO_SYS_TRACE=1",
               "TRACY_NO_INVARIANT_CHECK=1",
               "sh",
               "-ec",
               "ip link set lo up; " + script,
               receiver("tracy_receiver")} +
         command;
}

Words heard(const Words& command, const Words& variables) {
  CHECK(must(command, variables).err == "");
  return lines_of(read_file("heard.txt"));
}

Words heard_by_tracy(const Words& command, const Words& variables = {}) {
  return heard(isolated(R"("$0" & TRACY_NO_EXIT=1 "$@"; wait $!)", command), with_bridges("tracy") + variables);
}

// What every profiler must get from the program, between its first marker and its deep copy.
void check_story(const Words& lines) {
  Words story;
  Words sections;
  int depth = 0;
  for (const std::string& line : lines) {
    const std::string verb = line.substr(0, line.find(' '));
    depth += (verb == "push" ? 1 : 0) - (verb == "pop" ? 1 : 0);
    REQUIRE(depth >= 0);
    if (line == "mark begin") story.clear();
    if (verb == "start" || verb == "stop") sections.push_back(line);
    if (verb == "push" || verb == "pop" || verb == "mark") story.push_back(line.substr(0, line.find(" [closure")));
  }
  CHECK(depth == 0);
  CHECK(sections == Words{"start A", "start B", "stop A", "stop B"});
  const Words expected{"mark begin",
                       "push step",
                       "push large",
                       "mark first launch",
                       "pop",
                       "push large",
                       "pop",
                       "push own",
                       "push small",
                       "mark first launch",
                       "pop",
                       "pop",
                       "pop",
                       "push late",
                       "pop",
                       "mark end",
                       "push deep_copy from → to"};
  CHECK(std::count(story.begin(), story.end(), "push wait") == 1);
  story.resize(expected.size());
  CHECK(story == expected);
}

// What came with the last range of this name.
Words details_of(const Words& lines, const std::string& name) {
  Words details;
  bool is_inside = false;
  for (const std::string& line : lines) {
    if (line == "push " + name) details.clear();
    is_inside = line == "push " + name || (is_inside && line != "pop" && line.rfind("push", 0) != 0);
    if (is_inside && line.rfind("with ", 0) == 0) details.push_back(line.substr(5));
  }
  return details;
}

// A RangePolicy adds 32 bytes to the program's functors of 40,000 and 16 bytes.
const std::string large_summary = "closure 40032 B, global (estimate)";

TEST_CASE_FIXTURE(Scratch, "ITT gets tasks with metadata, markers, and the pauses") {
  const Words lines = heard({observed}, with_bridges("itt") + itt());
  check_story(lines);
  CHECK(lines.front() == "domain Kokkos");
  CHECK(details_of(lines, "large") ==
        Words{"functor_size=40000", "closure_size=40032", "iterations=7", "mechanism=global (estimate)"});
  CHECK(details_of(lines, "deep_copy from → to") == Words{"bytes=800"});
  CHECK(contains(read_file("heard.txt"), "stop B\npause\nresume\npush late\n"));
}

TEST_CASE_FIXTURE(Scratch, "each start of a section has an ITT ID of its own, which ends with it") {
  const std::string script =
      "init; create 0 A; create 1 B; start 0; stop 0; start 0; start 1; destroy 0; stop 1; finalize";
  CHECK(heard({driver, script}, with_bridges("itt") + itt()) ==
        Words{"domain Kokkos", "start A", "stop A", "start A", "start B", "stop A", "stop B"});
}

TEST_CASE_FIXTURE(Scratch, "an ITT collector that attaches later gets whole ranges from then on") {
  const Words lines = heard({driver, "init; push outer; launch a 24; pause; resume; launch a 24; pop; finalize"},
                            with_bridges("itt") + itt() + Words{"DETACHED=1"});
  CHECK(lines == Words{"domain Kokkos", "pause", "resume", "push a", "pop"});
}

TEST_CASE_FIXTURE(Scratch,
                  "NVTX gets registered names, with the size as payload and the mechanism as category and colour") {
  const Words lines = heard({observed}, with_bridges("nvtx") + nvtx());
  check_story(lines);
  CHECK(lines.front() == "domain Kokkos");
  CHECK(details_of(lines, "large") ==
        Words{"payload=40032", "category=global (estimate)", "colour=" + std::to_string(0xB8323F)});
  CHECK(details_of(lines, "small") ==
        Words{"payload=48", "category=argument (estimate)", "colour=" + std::to_string(0x3B82C4)});
}

TEST_CASE_FIXTURE(Scratch, "ROCTx gets the static info in the name, through the library that the profiler loaded") {
  const Words lines = heard({observed}, with_bridges("roctx") + roctx());
  check_story(lines);
  CHECK(std::count(lines.begin(), lines.end(), "push large [" + large_summary + ']') == 2);
}

TEST_CASE_FIXTURE(Scratch, "Tracy gets names and colours, and under full also the sizes and throughput") {
  const Words fast = heard_by_tracy({observed});
  check_story(fast);
  CHECK(details_of(fast, "large") == Words{"function=" + large_summary, "colour=" + std::to_string(0xB8323F)});

  const Words full = heard_by_tracy({observed}, {"KSTAT_MODE=full"});
  check_story(full);
  const Words details = details_of(full, "large");
  REQUIRE(details.size() == 5);
  CHECK(details[2] == "text=" + large_summary);
  CHECK(details[3] == "text=functor 40000 B: Sized<40000>");
  CHECK(details[4].rfind("text=7 iterations, ", 0) == 0);
  CHECK(contains(read_file("heard.txt"), "with text=800 bytes, "));
}

TEST_CASE_FIXTURE(Scratch, "Tracy's limits on source locations and strings hold, and every name still arrives") {
  const Words lines = heard_by_tracy({driver, "init; launch 70000*long; repeat 40000 { launch k# }; finalize"});
  CHECK(std::count(lines.begin(), lines.end(), "pop") == 40'001);
  CHECK(std::count(lines.begin(), lines.end(), "with name=k39999") == 1);
  CHECK(std::stoi(lines.back().substr(10)) < 32'768);
  CHECK(lines.at(1).size() < 1100);
}

TEST_CASE_FIXTURE(Scratch, "nothing is queued for Tracy until a viewer connects") {
  const std::string script =
      "init; repeat 1000 { launch early }; touch started; await heard.txt; launch late; finalize";
  const Words lines =
      heard(isolated(R"("$@" & until [ -e started ]; do sleep 0.01; done; "$0"; wait $!)", {driver, script}),
            with_bridges("tracy"));
  CHECK(std::count(lines.begin(), lines.end(), "push early") == 0);
  CHECK(std::count(lines.begin(), lines.end(), "push late") == 1);
}

TEST_CASE_FIXTURE(Scratch, "several bridges work at once, and misnested events reach them nested") {
  const std::string script = "init; pop; begin 1 a; push r; end 1; launch b; pop; push open; finalize";
  const Words lines = heard({driver, script}, with_bridges(" NVTX, itt,roctx,itt") + roctx());
  CHECK(lines == Words{"push a", "mark first launch", "push r", "pop", "pop", "push b", "mark first launch", "pop",
                       "push open", "pop"});
}

TEST_CASE_FIXTURE(Scratch, "a bridge that cannot load says why in one line, and the run goes on") {
  for (const auto& failure :
       {std::pair{"roctx", "libroctx64.so"}, {"itt", "INTEL_LIBITTNOTIFY64"}, {"vtune", "itt, tracy, nvtx, roctx"}}) {
    const Scratch inner;
    const Result result = must({observed}, with_bridges(failure.first) + Words{"INTEL_LIBITTNOTIFY64=/absent.so"});
    CHECK(result.out == "40000 16");
    CHECK(lines_of(result.err).size() == 1);
    CHECK_MESSAGE(contains(result.err, failure.second), result.err);
    CHECK(labelled(exported({"."}), "large").at("launches") == "2");
  }
}

TEST_CASE_FIXTURE(Scratch, "a bridge and its client are loaded only when it is chosen") {
  const auto loads = [](const std::string& names, const char* file) {
    return contains(must(isolated(R"("$@")", {observed}), with_bridges(names) + Words{"LD_DEBUG=files"}).err, file);
  };
  for (const char* file : {"/kstat/itt.so", "/kstat/nvtx.so", "/kstat/roctx.so", "libTracyClient"})
    CHECK_FALSE(loads("", file));
  CHECK(loads("tracy", "libTracyClient"));
}

std::string ask_perfetto(const std::string& sql) {
  const std::string folder =
      lines_of(must({"find", KSTAT_TOOLCHAINS "/perfetto", "-name", "trace_processor.wasm", "-printf", "%h\n"}).out)
          .at(0);
  return must({"node", source_path("tests/bridges/perfetto.js"), folder, "trace.json", sql}).out;
}

TEST_CASE_FIXTURE(Scratch, "Perfetto loads a trace of two ranks, and its slices are the database's launches") {
  must(kstat({"run", "-o", "app.db", "--", "sh", "-c", R"(PMI_RANK=0 "$0"; PMI_RANK=1 "$1")",
              build_path("examples/bin/simulation"), observed}),
       {"KSTAT_MODE=full"});
  must(kstat({"export", "app.db", "--format", "trace", "-o", "trace.json"}));
  const std::string counts = must({"sqlite3", "app.db",
                                   "SELECT group_concat(kernel_id || '=' || n) FROM (SELECT kernel_id, sum(launches) "
                                   "AS n FROM kernels GROUP BY 1 ORDER BY 1)"})
                                 .out;
  CHECK(counts.size() > 500);
  CHECK(ask_perfetto("SELECT group_concat(k || '=' || n) FROM (SELECT extract_arg(arg_set_id, 'args.kernel_id') AS k, "
                     "count(*) AS n FROM slice WHERE category = 'kernel' GROUP BY 1 ORDER BY 1)") +
            '\n' ==
        counts);
  CHECK(ask_perfetto("SELECT count(*) FROM slice") + '\n' ==
        must({"sqlite3", "app.db", "SELECT count(*) FROM events"}).out);
  CHECK(ask_perfetto("SELECT count(*) FROM stats WHERE severity <> 'info' AND value > 0") == "0");
  CHECK(ask_perfetto("SELECT count(*) FROM process WHERE name LIKE '%, rank _ on %'") == "2");
  CHECK(ask_perfetto(
            "SELECT depth || ' ' || extract_arg(arg_set_id, 'args.functor_size') FROM slice WHERE name = 'small'") ==
        "2 16");
}

}  // namespace
}  // namespace kstat::test
