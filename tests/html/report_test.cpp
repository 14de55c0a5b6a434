#include <doctest/doctest.h>

#include "browser.hpp"
#include "harness/files.hpp"
#include "harness/gpu_sample.hpp"
#include "samples.hpp"

namespace kstat::test {
namespace {

std::string gpu_page() {
  gpu_sample().save("app.db");
  return page_of({"report", "app.db"});
}

TEST_CASE_FIXTURE(Scratch, "a report opens with the terminal's verdict and next step, and shows each sort of kernel") {
  const Words said = in_browser(gpu_page(), R"(
    for (const name of ["flux", "huge", "output", "forced"]) {
      say(cells(name, "Mechanism", "Tuned from", "Headroom", "Closure", "Reads", "Registers", "Occupancy"));
    }
    toggle("forced"); say(one(".words p").textContent);
    search("tuned"); say(names());
    texts("#answer p, #work .reason, #work .command").forEach((line) => say(line));
    say(one("#work p").textContent);)");
  REQUIRE(said.size() == 14);
  CHECK(Words(said.begin(), said.begin() + 4) == Words{"constant||-121|632|16|64|50%",
                                                       "global||-39,521|40,032|39,908|32|100%", "host||||||",
                                                       "argument|constant||1,032|||"});
  CHECK(contains(said[4], "tuning header"));
  CHECK(said[5] == "forced");
  std::string terminal = must(kstat({"report", "app.db"})).out;
  replace_all(terminal, " See --all-gaps.", "");
  for (std::size_t i = 6; i + 1 < said.size(); ++i) CHECK(contains(terminal, said[i] + '\n'));
  CHECK(said[7] == "Next: kstat explain app.db flux");
  CHECK(contains(said[12], "Not checked: "));
  CHECK(said[13] == "Work on these first, ranked by measured time.");
}

TEST_CASE_FIXTURE(Scratch, "a page of kernels outside Kokkos has their columns, and no word of mechanisms") {
  GpuSample(1).foreign("scale", {plain_code()}).save("old.db");
  GpuSample(2).foreign("scale", {with_count(&CodeCounts::cas_loops, 2, plain_code("sm_90", 160))}).save("new.db");
  const std::string script = R"(
    say(cells("scale", "Arguments", "Code", "CAS loops"));
    say(/mechanism|closure|kokkos|hook/i.exec(one("main").innerText) ?? "no such word");)";
  CHECK(in_browser(page_of({"report", "new.db"}), script) == Words{"24|160|2", "no such word"});
  CHECK(in_browser(page_of({"diff", "old.db", "new.db"}), script) == Words{"24|100 → 160|0 → 2", "no such word"});
}

TEST_CASE_FIXTURE(Scratch, "a borderline kernel is marked, and a plot with nothing to draw says why") {
  Site near = host_site(440, "main()::<lambda(int)>");  // nvcc's wrapper around a lambda adds an unknown amount.
  near.traits = KSTAT_TRAIT_LAMBDA;
  Sample().launch("near", near, 1).launch("bare", std::nullopt, 1).save("app.db");
  CHECK(in_browser(page_of({"report", "app.db"}), R"(
    say(cells("near", "Mechanism")); say(totals()); say(charts("reads").length, accounts("reads")); say(accounts("sizes"));
    search("borderline"); say(names());
    search("unknown"); say(names());
    search("nothing"); await pause(); say(accounts("sizes"));)") ==
        Words{"argument?", "2 kernels · 2 launches · 2.00 µs · 1 argument?, 1 unknown",
              "0 Nothing to draw for 2 kernels: no device code was seen; it comes from a GPU build.",
              "Drawn: 1 of 2 kernels. Not drawn: 1 kernel (the closure's size is not known).", "near", "bare",
              "No kernel matches the search."});
}

TEST_CASE_FIXTURE(Scratch, "an open kernel shows every member, nested, with what is read and the change to paste") {
  CHECK(in_browser(gpu_page(), R"(
    toggle("flux");
    const rows = all(".members tbody tr");
    for (const row of rows) say(texts("td", row).slice(0, 4).join("|"));
    const indent = (row) => row.cells[3].firstChild.getBoundingClientRect().left;
    say(indent(rows[1]) > indent(rows[0]), indent(rows[3]) === indent(rows[0]));
    say(all(".details *").filter((node) => getComputedStyle(node).overflowY !== "visible").length);
    const strip = one(".details .strip").getBoundingClientRect();
    const inBytes = (pixels) => Math.round((632 * pixels) / strip.width);
    say(all(".details .strip .yes").map((piece) => piece.getBoundingClientRect()).map(({ left, width }) => `${inBytes(left - strip.left)}+${inBytes(width)}`));
    say(one(".advice pre").textContent.split("\n").at(-1));
    say(all("th").filter((heading) => !heading.title).length);
    say(texts("#kernels .glossary dt").includes("Headroom"));)") ==
        Words{"0|592|yes|params", "0|8|yes|gamma", "8|584|no|times", "592|8|yes|dt", "600|32||[added by Kokkos]",
              "true true", "0", "0+8,592+8", "double dt;", "0", "true"});
}

TEST_CASE_FIXTURE(Scratch, "an open kernel shows its lines beside their text, which stays text, and at most 20") {
  write_file("flux.cpp", "\tu(i) *= 0.3;  // </script><img src=x>\n");
  Sample sample = gpu_sample();
  for (auto& [site, all] : sample.profile.device_code) {
    DeviceCode& code = all.front();
    code.lines = {{{}, {.instructions = 5}},
                  {{"flux.cpp", 1}, {.instructions = 3, .fp64_ops = 2, .fp64_round_trips = 1}}};
    for (std::uint64_t line = 2; line <= 30; ++line) code.lines.push_back({{"flux.cpp", line}, {.instructions = 10}});
    code.counts = {.instructions = 298, .fp64_ops = 2, .fp64_round_trips = 1};
  }
  sample.save("app.db");
  const Words said = in_browser(page_of({"report", "app.db"}), R"(
    toggle("flux");
    const rows = all(".code-lines tbody tr").map((row) => texts("td", row).join("|"));
    say(texts(".code-lines th"), rows.length, all(".code-lines img").length, all("th").filter(({ title }) => !title).length);
    say(texts(".code-lines .strong td").join("|"));
    say(rows.slice(-3));
    say(one(".finding").textContent.split(":").slice(0, 2).join(":"));)");
  CHECK(said == Words{"Instructions,FP64,Line,Text 23 0 0", "3|2|flux.cpp:1|u(i) *= 0.3;  // </script><img src=x>",
                      "100||[10 others]|,5||[no line of yours]|,298|2|TOTAL|",
                      "warning unintended-fp64 at flux.cpp:1"});
}

TEST_CASE_FIXTURE(Scratch, "bytes that other rules would add to a closure are not called unread") {
  Site site = cuda_site(600, "Flux", Mechanism::constant);
  site.policy = Policy::mdrange;
  site.rank = 3;
  Sample sample;
  add_code(sample.launch("flux", site, 1), "Flux", 32, {{0, 8, Access::load}});
  sample.save("app.db");
  const Words said = in_browser(page_of({"report", "app.db", "--rules", "kokkos-5.2-cuda"}), R"(
    toggle("flux");
    const share = one(".details .strip .no").getBoundingClientRect().width / one(".details .strip").offsetWidth;
    const size = Number(cells("flux", "Closure"));
    say(size > 632, Math.round(share * size));)");
  CHECK(said == Words{"true 632"});
}

TEST_CASE_FIXTURE(Scratch, "a long list of members says how many it has folded") {
  std::vector<Member> members{{0, false, "inner", "Inner", 0, 800, 8}};
  for (std::uint64_t i = 0; i < 100; ++i) members.push_back({1, false, 'm' + std::to_string(i), "double", 8 * i, 8, 8});
  Sample sample;
  add_members(sample.launch("wide", host_site(800), 1), "Functor", members);
  sample.save("app.db");
  CHECK(in_browser(page_of({"report", "app.db"}), R"(
    toggle("wide"); say(all(".members tbody tr").length);
    press("Show 100 more nested members"); say(all(".members tbody tr").length);)") == Words{"2", "102"});
}

TEST_CASE_FIXTURE(Scratch, "a search gives totals, finds members, and says why a row matched") {
  CHECK(in_browser(gpu_page(), R"(
    search("GAMMA"); say(names(), "/", texts(".why"), "/", totals());
    search("flux"); say(texts(".why"));
    search("argument t"); say(totals());)") ==
        Words{"flux / Matches member: params.gamma / 1 of 6 kernels · "
              "50 launches (50% of all) · 50.0 µs (50% of all) "
              "· 1 constant",
              "Matches name", "3 of 6 kernels · 30 launches (30% of all) · 30.0 µs (30% of all) · 3 argument"});
}

TEST_CASE_FIXTURE(Scratch, "the bars of a column share a scale") {
  CHECK(in_browser(gpu_page(), R"(
    const length = (name) => {
      const edges = all(".opaque, .overhead", rowOf(name)).map((piece) => piece.getBoundingClientRect());
      return edges.at(-1).right - edges[0].left;
    };
    search("argument"); say(Math.round((1032 * length("left")) / length("forced")));)") == Words{"128"});
}

TEST_CASE_FIXTURE(Scratch, "a shared point gives both kernels, a sort keeps a row open, and a name can be selected") {
  CHECK(in_browser(gpu_page(), R"(
    toggle("flux"); press("Launches"); press("Launches");
    say(names().at(-1), one(".details").previousSibling === rowOf("flux"));

    const name = rowOf("flux").querySelector(".named span");
    getSelection().selectAllChildren(name); name.click();
    say(getSelection(), name.closest("button"), all(".details").length);
    getSelection().empty(); name.click(); say(all(".details").length);

    const [chart] = charts("launches");
    const index = chart.data.datasets[0].data.findIndex(({ x }) => 2 ** x === 128);
    const { x, y } = chart.getDatasetMeta(0).data[index];
    const { left, top } = chart.canvas.getBoundingClientRect();
    chart.canvas.dispatchEvent(new MouseEvent("click", { clientX: left + x, clientY: top + y, bubbles: true }));
    await pause(); say(names().sort());
    press("Show all"); say(names().length);)") == Words{"flux true", "flux  1", "0", "left,right", "6"});
}

TEST_CASE_FIXTURE(Scratch, "the answer is in view in a narrow window, and no labels of a plot overlap") {
  CHECK(in_windows(gpu_page(), R"(
    toggle("flux");
    const shown = [...rowOf("flux").cells, ...all(".advice, .words, .members table, .printed table")].filter((node) => node.textContent);
    const isOutside = ({ width, right }) => width === 0 || right > document.documentElement.clientWidth;
    const outside = shown.filter((node) => isOutside(node.getBoundingClientRect()));
    const labels = plotLabels();
    const meet = (a, b) => a.left < b.right + 2 && b.left < a.right + 2 && a.top < b.bottom && b.top < a.bottom;
    const clashes = labels.filter((a) => labels.some((b) => a !== b && a.chart === b.chart && meet(a.box, b.box)));
    const { scrollWidth, clientWidth } = document.documentElement;
    say(innerWidth, outside.length, scrollWidth <= clientWidth, labels.length > 30, clashes.map(({ text }) => text));)",
                   {1069, 390, 700}) == Words{"1069 0 true true ", "390 0 true true ", "700 0 true true "});
}

TEST_CASE_FIXTURE(Scratch, "the answer is on the paper when an open kernel is printed on A4") {
  const std::string text = printed_on_a4(gpu_page(), R"(toggle("flux");)");
  for (const char* part : {"Mechanism", "Headroom -121", "Occupancy 50%", "What to try", "double dt;", "times"})
    CHECK_MESSAGE(contains(text, part), part, " in ", text);
}

TEST_CASE_FIXTURE(Scratch, "the example's pages show its regions and time step, and every heading is explained") {
  must({build_path("examples/bin/simulation"), "192"}, with_library("app.db"));
  const std::string script = R"(
    say(texts("main h2").filter((title) => /Findings|step|Regions/.test(title)));
    say("Not explained:" + all("th").filter((heading) => !heading.title).map((heading) => heading.textContent));
    say(texts("#step td.name").includes("hydro::flux"), texts("#regions td.name").includes("step"));
    say(one("#step .lines p").textContent);)";
  const Words said = in_browser(page_of({"report", "app.db"}), script);
  REQUIRE(said.size() == 4);
  CHECK(Words(said.begin(), said.begin() + 3) == Words{"Findings,Time step,Regions", "Not explained:", "true true"});
  CHECK(contains(must(kstat({"steps", "app.db"})).out, said[3]));
  const Words of_diff = in_browser(page_of({"diff", "app.db", "app.db"}), script);
  CHECK(in_browser(page_of({"report", "app.db", "--filter", "nothing"}), R"(
    say(texts("#regions [data-title='All launches']")[0] !== "0", one("#regions p").textContent);)") ==
        Words{"true This counts all kernels, also those that --filter left out."});
  CHECK(of_diff == Words{"Time step of the new run,Regions", "Not explained:", "true true", said[3]});
}

TEST_CASE_FIXTURE(Scratch, "a capture that would crash is named at the top, and in its kernel's row") {
  Sample sample;
  add_members(
      sample.launch("fill", host_site(32), 1), "Functor",
      {{0, false, "names", "std::vector<int, std::allocator<int> >", 0, 24, 8}, {0, false, "n", "long", 24, 8, 8}});
  sample.save("app.db");
  const Words said = in_browser(page_of({"report", "app.db"}), R"(
    say(one("#verdict p").textContent); say(texts("#findings [data-title=Rule]")[0]);
    search("host-container"); toggle("fill"); say(one(".finding").textContent);)");
  REQUIRE(said.size() == 3);
  CHECK(contains(said[0], "on a GPU"));
  CHECK(said[1] == "host-container");
  CHECK(contains(said[2], "names"));
}

}  // namespace
}  // namespace kstat::test
