#include <doctest/doctest.h>

#include <csignal>

#include "driving/drive.hpp"

using namespace kstat;
using namespace kstat::test;
namespace fs = std::filesystem;

TEST_CASE_FIXTURE(Scratch, "a run states its program, process and Kokkos") {
  const Recording saved = record_kokkos({"plain"});
  CHECK(saved.run().ending == Ending::finalized);
  CHECK(saved.run().program == "library_kokkos_cases");
  CHECK(saved.run().host + '\n' == must({"uname", "-n"}).out);
  CHECK(contains(must({"readelf", "-n", saved.run().executable.path}).out,
                 ": " + saved.run().executable.build_id + '\n'));
  CHECK(saved.run().mode == "fast");
  CHECK_FALSE(saved.run().rank);
  CHECK(files_in() == Words{"app.db"});
}

TEST_CASE_FIXTURE(Scratch, "all launches are in the file however the program exits") {
  SUBCASE("finalize from atexit") {
    const Recording saved = record_kokkos({"ending", "atexit"});
    CHECK(saved.launches_by_region() == Counts{{"main:work", 3}, {"main:late", 1}});
    CHECK(saved.run().ending == Ending::finalized);
  }
  SUBCASE("exit inside a region, with no finalize") {
    const Recording saved = record_kokkos({"ending", "exit"});
    CHECK(saved.launches_by_region() == Counts{{"main:work", 3}});
    CHECK(saved.region("main").left_open);
    CHECK(saved.run().ending == Ending::exited);
  }
  SUBCASE("exit inside a kernel") { CHECK(record_kokkos({"ending", "kernel"}).sizes("exits") == "1×24"); }
  SUBCASE("a handler that was registered before the library loaded") {
    CHECK(run_script("at_exit { launch late; finalize }; init; launch late").empty());
    CHECK(Recording("app.db").launches("late") == 2);
  }
  SUBCASE("exit from a signal handler") {
    Child child(driver("exit_on 15; init; launch a; touch ready; sleep 100000"), recording());
    wait_until([] { return fs::exists("ready"); });
    kill(child.pid(), SIGTERM);
    CHECK(child.wait().status == SIGTERM);
    CHECK(Recording("app.db").launches("a") == 1);
  }
  SUBCASE("pthread_exit in main") {
    CHECK(
        run(Words{"timeout", "-sKILL", "60"} + driver("init; detach { sleep 50; launch a }; pthread_exit"), recording())
            .status == 0);
    CHECK(Recording("app.db").launches("a") == 1);
  }
}

TEST_CASE_FIXTURE(Scratch, "a signal or a crash leaves the last snapshot, marked incomplete") {
  for (const int signal : {SIGINT, SIGTERM, SIGKILL, SIGABRT}) {
    CAPTURE(signal);
    const std::string database = std::to_string(signal) + ".db";
    Child child({"prlimit", "--core=0", driver_path("library_kokkos_cases"), "ending", "wait"},
                recording({"KSTAT_FLUSH=0.02", "KSTAT_DB=" + database}));
    wait_for_launches(database, 3);
    wait_until([&] { return !child.out_so_far().empty() && Recording(database).sizes("work") == "3×24"; });
    kill(child.pid(), signal);
    const Result result = child.wait();
    CHECK(result.signal == signal);
    CHECK(result.out + result.err == "started\n");
    CHECK(Recording(database).run().ending == Ending::running);
    CHECK(contains(must(kstat::test::kstat({"report", database, "--all-gaps"})).out, "Incomplete"));
  }
}

TEST_CASE_FIXTURE(Scratch, "a child of fork neither hangs nor writes its parent's counts") {
  for (const std::string child : {"fork { }", "fork { finalize }", "fork { exec true }", "fork raw { }"}) {
    CAPTURE(child);
    CHECK(record("push r; launch a; " + child + "; launch a; pop").launches_by_region() == Counts{{"r:a", 2}});
    CHECK(files_in() == Words{"app.db"});
    fs::remove("app.db");
  }
}

TEST_CASE_FIXTURE(Scratch, "a child that launches saves only its own launches, beside its parent's file") {
  fs::create_directory("elsewhere");
  const Recording parent =
      record("launch a; chdir elsewhere; fork { launch a; launch b; fork { launch c } }; launch a");
  CHECK(parent.launches_by_region() == Counts{{":a", 2}});
  std::map<std::uint64_t, Counts> children;
  for (const std::string& name : files_in()) {
    if (name == "app.db" || name == "elsewhere") continue;
    const Recording child(name);
    CHECK(name == "app." + child.run().host + '.' + std::to_string(child.run().pid.value_or(0)) + ".db");
    children[child.launches()] = child.launches_by_region();
  }
  CHECK(children == decltype(children){{1, {{":c", 1}}}, {2, {{":a", 1}, {":b", 1}}}});
}

TEST_CASE_FIXTURE(Scratch, "a fork in the middle of a snapshot leaves a child that can save") {
  CHECK(record("repeat 20 { launch a; fork { launch b } }", {"KSTAT_FLUSH=0.001"}).launches() == 20);
  CHECK(files_in().size() == 21);
}

TEST_CASE_FIXTURE(Scratch, "the file lands where the program started") {
  fs::create_directory("elsewhere");
  CHECK(record("chdir elsewhere; launch a").launches() == 1);
  CHECK(files_in("elsewhere").empty());
}

TEST_CASE_FIXTURE(Scratch, "the records of an unloaded library are kept, even if another takes its place") {
  const std::string small = driver_path("liblibrary_plugin_24.so");
  const std::string large = driver_path("liblibrary_plugin_600.so");
  const Words arguments{"plugins", small, large, small};
  const Recording saved = record_kokkos(arguments);
  CHECK(saved.sizes("plugin") == "2×24 1×600");
  REQUIRE(saved.profile.sites.size() == 2);
  for (const auto& [id, site] : saved.profile.sites) {
    CHECK(contains(site.functor_type, "PluginFunctor"));
    CHECK(site.module.path == (site.functor_size == 24U ? small : large));
  }
  CHECK(must(Words{driver_path("library_kokkos_cases")} + arguments).out ==
        "started\nunloaded\nunloaded\nunloaded\ndone\n");
}

TEST_CASE_FIXTURE(Scratch, "a program that is built again while it runs keeps its name") {
  fs::copy(driver_path("library_driver"), "solver");
  must({"./solver", "remove solver; init; launch a 24; finalize"}, recording());
  CHECK(Recording("app.db").run().program == "solver");
  CHECK(Recording("app.db").profile.sites.begin()->second.module.path == path("solver"));
}

TEST_CASE_FIXTURE(Scratch, "HOME, USER, PATH and every other variable may be unset") {
  const Result result =
      must(Words{"env", "-i"} + with_library("app.db") + driver("init; clearenv; launch a; finalize"));
  CHECK(result.out + result.err == "done\n");
  CHECK(Recording("app.db").launches() == 1);
}

TEST_CASE_FIXTURE(Scratch, "a program may trap floating-point exceptions") {
  CHECK(record_kokkos({"traps"}).launches_by_region() == Counts{{"region:work", 1}});
}

TEST_CASE_FIXTURE(Scratch, "the snapshot thread takes none of the program's signals") {
  CHECK(record("sigwait 15; sigwait 10; launch a").launches() == 1);
}

TEST_CASE_FIXTURE(Scratch, "a program may close and reuse every descriptor") {
  CHECK(run_script("own a; init; finalize; reuse_descriptors { init; launch a; finalize }").empty());
  CHECK(Recording("app.db").launches() == 2);
  CHECK(files_in() == Words{"app.db"});
}

TEST_CASE_FIXTURE(Scratch, "a message to a stderr that nobody reads does not end the program") {
  CHECK(run_script("stderr broken { init; launch a; finalize }", {"KSTAT_MODE=bad"}).empty());
  CHECK(Recording("app.db").launches() == 1);
}

TEST_CASE("the library exports only kokkosp_* and kstat_*, and links neither SQLite nor fmt") {
  const std::string library = build_path("lib/libkstat.so");
  const Words symbols = lines_of(must({"nm", "-D", "--defined-only", "--format=just-symbols", library}).out);
  CHECK(symbols.size() > 15);
  for (const std::string& symbol : symbols) {
    CAPTURE(symbol);
    CHECK((symbol.rfind("kokkosp_", 0) == 0 || symbol.rfind("kstat_", 0) == 0));
  }
  const std::string needs = must({"nm", "-D", "--undefined-only", library}).out + must({"objdump", "-p", library}).out;
  for (const char* name : {"sqlite3", "libfmt", "_ZN3fmt", "libmpi"}) CHECK_FALSE(contains(needs, name));
}

TEST_CASE_FIXTURE(Scratch, "an application's own SQLite is never called") {
  const std::string program = driver_path("library_own_sqlite");
  REQUIRE(contains(must({"nm", "-D", "--defined-only", program}).out, "sqlite3_open_v2"));
  CHECK(must({program, "init; launch a; finalize"}, recording()).err.empty());
  CHECK(Recording("app.db").launches() == 1);
}
