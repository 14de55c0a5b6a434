// Any input to a profile: databases, binaries, tables of functor sizes, and folders of them.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "store/output.hpp"
#include "store/read.hpp"

namespace kstat::load {

// How much a command needs of the kernels that Kokkos does not launch: a row each, all facts of the architecture that
// it shows, or all facts. Decoding the rest can take minutes.
enum class Need : std::uint8_t { rows, shown, all };

struct Request {
  std::vector<std::string> paths;
  bool keep_going = false;
  Timelines timelines = Timelines::skip;
  // A folder gives its binaries if it has any, and else its databases. With this it never gives its databases.
  bool prefers_binaries = false;
  Notify notify = [](const std::string& /*line*/) {};
  // Called after each file, with what is being done and to how many files in all.
  std::function<void(const std::string& what, std::size_t files)> advance = [](const std::string& /*what*/,
                                                                               std::size_t /*files*/) {};
  bool all_kernels = false;
  bool needs_runs = false;  // A folder with both gives its databases.
  Need need = Need::all;
  std::string arch = {};  // The one that the user named.
};

// Reads and merges them all. A run that is given twice counts once. What was left out becomes a note of one of the
// runs. Throws an Error that names the file.
Profile profile_of(const Request& request);

// Whether `path` is a folder with databases, which a request would pass over for its binaries.
bool hides_databases(const std::string& path);

// The `*.db` files directly in a folder, by name.
std::vector<std::filesystem::path> databases_in(const std::filesystem::path& folder);

// The files that the ranks of a job make of `path`, as a shell pattern: `app.rank*.db`.
std::string rank_files(const std::filesystem::path& path);

// While `kstat run` works, its processes save in a folder named by the output, this, and six random characters.
inline constexpr const char* parts_infix = ".parts-";

}  // namespace kstat::load
