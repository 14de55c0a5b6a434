#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <random>
#include <set>

#include "driving/drive.hpp"
#include "tool/counting/text_hash.hpp"

using namespace kstat;
using namespace kstat::test;

namespace {

// Makes a random script, and works out the plain way what it should record.
class Model {
 public:
  explicit Model(unsigned seed) : random_(seed) {
    for (int i = 0; i < 600; ++i) step();
    for (std::optional<Launch>& launch : open_) abandon(launch);
  }

  std::string script;
  Counts launches;  // By "PATH:LABEL:SIZE".
  Counts entries;   // By path.
  Counts notes;

 private:
  struct Launch {
    std::string place;
    std::string size = "?";
  };

  std::size_t below(std::size_t count) { return random_() % count; }
  std::string path() const { return paths_.empty() ? "" : paths_.back(); }

  void count(std::optional<Launch>& launch) {
    if (launch) ++launches[launch->place + ':' + launch->size];
    launch.reset();
  }
  void abandon(std::optional<Launch>& launch) {
    if (launch) ++notes[note::untimed_launches];
    count(launch);
  }

  void region_event() {
    if (below(9) < 4) {
      const std::string name(1, "xyz"[below(3)]);
      script += "push " + name + ';';
      paths_.push_back(paths_.empty() ? name : path() + '/' + name);
      ++entries[path()];
    } else {
      script += "pop;";
      paths_.empty() ? void(++notes[note::unmatched_pops]) : paths_.pop_back();
    }
  }

  void step() {
    const std::size_t index = below(open_.size());
    const std::string number = std::to_string(index);
    std::optional<Launch>& launch = open_.at(index);
    const std::size_t kind = below(12);
    if (kind < 3) return region_event();
    if (kind < 6) {
      const std::string label(1 + below(3), "ab"[below(2)]);
      script += "begin " + number + ' ' + label + ';';
      abandon(launch);
      launch = Launch{path() + ':' + label};
      return;
    }
    if (!launch) ++notes[note::unknown_ids];
    if (kind < 8) {
      const bool is_record = kind == 6;
      const std::string size = std::array{"8", "24", "600"}.at(below(3));
      script += (is_record ? "mark " : "size ") + number + ' ' + size + ';';
      if (launch && (is_record || launch->size == "?")) launch->size = size;
    } else {
      script += kind == 8 ? "threads 1 { end " + number + " };" : "end " + number + ';';
      count(launch);
    }
  }

  std::mt19937 random_;
  std::array<std::optional<Launch>, 4> open_;
  Words paths_;
};

}  // namespace

TEST_CASE("random events, misnested ones included, give the counts of a simple model") {
  for (unsigned seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    const Scratch scratch;
    const Model model(seed);
    const Recording saved = record(model.script, {seed % 2 == 0 ? "KSTAT_FLUSH=0" : "KSTAT_FLUSH=0.001"});
    Counts launches;
    for (const Count& count : saved.run().counts) {
      const Kernel& kernel = saved.profile.kernels.at(count.kernel);
      const Site* const site = saved.profile.site_of(kernel);
      const std::string size = site != nullptr ? std::to_string(site->functor_size.value_or(0)) : "?";
      launches[saved.path(count.region) + ':' + kernel.label.value_or("") + ':' + size] += count.launches;
    }
    Counts entries;
    for (RegionIndex i = 0; i < saved.run().regions.size(); ++i)
      entries[saved.path(i)] = saved.run().regions[i].entries;
    CHECK(launches == model.launches);
    CHECK(entries == model.entries);
    CHECK(saved.run().notes == model.notes);
  }
}

TEST_CASE_FIXTURE(Scratch,
                  "labels that differ in one byte or in length stay apart, whether or not they keep an order") {
  Words labels;
  for (std::size_t size = 1; size <= 35; ++size) {
    const std::string plain = labels.emplace_back(size, 'a');
    for (std::size_t i = 0; i < size; ++i) labels.emplace_back(plain).at(i) = 'b';
  }
  std::mt19937 random(1);
  std::string script;
  Counts expected;
  // Each order lasts long enough to be expected, and the next one then breaks in on it.
  for (int order = 0; order < 3; ++order) {
    script += "repeat 4 {";
    for (const std::string& label : labels) {
      script += "launch " + label + " 24;";
      expected[':' + label] += 4;
    }
    script += "};";
    std::shuffle(labels.begin(), labels.end(), random);
    labels.resize(labels.size() - 100);
  }
  const Recording saved = record(script);
  CHECK(saved.launches_by_region() == expected);
  CHECK(saved.run().counts.size() == expected.size());
}

TEST_CASE_FIXTURE(Scratch, "an expected label is counted by its own device, functor and region") {
  const Recording saved = record(
      "repeat 5 { work a 24 1 }; work a 24 1 cuda1; repeat 5 { work a 24 1 }; work a 600 1; repeat 5 { work a 24 1 };"
      "push r; work a 24 1; pop; repeat 5 { work a 24 1 }; work a zeros 1; work a null 1");
  CHECK(saved.sizes("a") == "22×24 1×600 2×?");
  CHECK(saved.launches_by_region() == Counts{{":a", 24}, {"r:a", 1}});
  CHECK(saved.run().counts.size() == 5);
}

// Each text has a block of exactly its size, so the sanitizers see a read outside it.
TEST_CASE("a text's hash depends on each of its bytes, its length and the seed") {
  std::set<std::uint64_t> hashes;
  for (std::size_t size = 0; size <= 70; ++size) {
    const auto is_new = [&](const std::vector<char>& text, std::uint64_t seed) {
      return hashes.insert(tool::hash_of_text({text.data(), text.size()}, seed)).second;
    };
    const std::vector<char> plain(size, 'a');
    CHECK(is_new(plain, 0));
    CHECK(is_new(plain, 1));
    for (std::size_t i = 0; i < size; ++i) {
      std::vector<char> changed = plain;
      changed[i] = 'b';
      CHECK(is_new(changed, 0));
    }
  }
}

TEST_CASE_FIXTURE(Scratch, "a chained tool gets its own IDs back, through any nesting, thread and pause") {
  must({"gcc", "-shared", "-fPIC", source_path("tests/hook/programs/logging_tool.c"), "-o", "tool.so"});
  std::mt19937 random(1);
  std::string script = "init;";
  std::string expected;
  std::array<std::optional<int>, 3> open;
  for (int step = 0, next_id = 1000; step < 2000; ++step) {
    if (random() % 20 == 0) script += random() % 3 == 0 ? "pause;" : "resume;";
    const std::size_t index = random() % open.size();
    std::optional<int>& id = open.at(index);
    const std::string number = std::to_string(index);
    const std::string event = id ? "end " + number : "begin " + number + " a; mark " + number + " 24";
    script += random() % 8 == 0 ? "threads 1 { " + event + " };" : event + ';';
    if (id) {
      expected += "end " + std::to_string(*id) + '\n';
      id.reset();
    } else {
      id = next_id++;
      expected += "begin a 0 " + std::to_string(*id) + "\nsize " + std::to_string(*id) + " 24\n";
    }
  }
  CHECK(contains(must(driver(script + "finalize"), recording({"KSTAT_CHAIN=" + path("tool.so")})).out, expected));
}
