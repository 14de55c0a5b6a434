#include "read/load/functor_size_file.hpp"

#include <algorithm>

#include "classify/type_text.hpp"
#include "model/rows/rows.hpp"
#include "profile/ids.hpp"
#include "read/csv/table.hpp"
#include "read/csv/text_file.hpp"
#include "support/error.hpp"

namespace kstat::load {
namespace {

// A record has 48 bits for a size.
constexpr std::uint64_t largest_size = (std::uint64_t{1} << 48U) - 1;

// Whether the line has the cells "size" and "count", with any separator.
bool is_header(std::string_view line) {
  const std::vector<std::string> names = input::names_in(line);
  const auto has = [&](const char* name) { return std::find(names.begin(), names.end(), name) != names.end(); };
  return has("size") && has("count");
}

// Blanks the lines above the header, and Kokkos's own, so that messages still have the file's line numbers.
std::string table_lines(std::string_view text, const std::string& file) {
  std::string kept;
  bool in_table = false;
  for (; !text.empty(); kept += '\n') {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    in_table = in_table || is_header(line);
    if (in_table && !starts_with(line, "KokkosP:")) kept += line;
  }
  if (!in_table) throw Error(file + ": neither a kstat database nor a table with the header size,count,name");
  return kept;
}

Id add_kernel(Profile& profile, const input::Row& row, const std::string& file) {
  Site site;
  site.source = Source::functor_size;
  site.functor_size = row["size"].bytes();
  if (site.functor_size == 0U || site.functor_size > largest_size) {
    row["size"].fail("no functor has " + row["size"].text() + " bytes");
  }
  const std::string name = row["name"].text();
  const Kernel kernel{Hasher().add(file).add(name).add(*site.functor_size).id(), name, Pattern::unknown, ""};
  profile.sites[*kernel.site] = site;
  profile.kernels[kernel_id(kernel)] = kernel;
  return kernel_id(kernel);
}

// A spreadsheet's row of totals would count as one huge kernel with half of all launches.
void refuse_sum(const std::vector<input::Row>& rows) {
  if (rows.size() < 3) return;
  const input::Row& last = rows.back();
  const std::string name = input::as_name(last["name"].text());
  if (name != "total" && name != "sum") return;
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i + 1 < rows.size(); ++i) sum += rows[i]["size"].bytes();
  if (last["size"].bytes() == sum) last.fail("the sum of the rows above, and no kernel; take it out");
}

}  // namespace

Profile parse_functor_sizes(std::string_view bytes, const std::string& file, const std::string& program) {
  using input::Holds;
  const input::TypedColumns columns{.known = {{.name = "size", .holds = Holds::number, .required = true},
                                              {.name = "count", .holds = Holds::number, .required = true},
                                              {.name = "name", .holds = Holds::rest, .required = true}},
                                    .others_allowed = true};
  Profile profile;
  std::map<Id, Totals> totals;
  const std::vector<input::Row> rows =
      input::parse_table(table_lines(input::decoded(bytes, file), file), file, columns);
  refuse_sum(rows);
  for (const input::Row& row : rows) {
    Totals& sum = totals[add_kernel(profile, row, file)];
    if (!row["count"].empty()) sum.add({row["count"].whole(), std::nullopt});
  }
  if (totals.empty()) throw Error(file + ": no kernel below the header; was the application built with the hook?");

  // The export of a scan has no counts.
  for (const auto& [kernel, sum] : totals) {
    const Ending ending = sum.launches ? Ending::finalized : Ending::scanned;
    Run& run = profile.runs[Hasher().add(file).add(word(ending)).id()];
    run.ending = ending;
    run.program = program;
    run.counts.push_back({kernel, no_region, sum.launches.value_or(0), std::nullopt});
  }
  return profile;
}

Profile read_functor_sizes(const std::string& path, const std::string& program) {
  return parse_functor_sizes(input::read_bytes(path, input::most_output_mib), path, program);
}

}  // namespace kstat::load
