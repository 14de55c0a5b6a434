#include <doctest/doctest.h>

#include <array>
#include <random>

#include "driving/drive.hpp"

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
