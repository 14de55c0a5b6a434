#include "commands/present.hpp"

#include "commands/destination.hpp"
#include "render/csv.hpp"
#include "render/json.hpp"
#include "store/error.hpp"
#include "views/columns.hpp"
#include "views/notices.hpp"
#include "views/summary.hpp"
#include "views/tables.hpp"

namespace kstat::commands {
namespace {

constexpr std::uint64_t default_top = 20;

class Presenter {
 public:
  Presenter(const Profile& profile, const Presentation& how)
      : profile_(profile), how_(how), rows_(selected_rows(profile, how)), destination_(how.output) {}

  void present() {
    switch (from_word<Grouping>(how_.by).value()) {
      case Grouping::kernel:
        how_.format == "functor-size" ? write_data(views::functor_size_rows(rows_), views::functor_size_columns())
                                      : write(rows_, views::kernel_columns());
        break;
      case Grouping::size:
        write(by_size(rows_), views::size_columns());
        break;
      case Grouping::mechanism:
        write(by_mechanism(rows_), views::mechanism_columns());
        break;
      case Grouping::region:
        write(by_region(profile_, rows_), views::region_columns());
        break;
    }
    destination_.close();
  }

 private:
  static std::vector<KernelRow> selected_rows(const Profile& profile, const Presentation& how) {
    if (how.by != "kernel" && how.sort != Presentation().sort) throw Error("--sort orders kernels, not --by " + how.by);
    std::vector<KernelRow> rows = kernel_rows(profile, choose_rules(how.rules));
    filter_rows(rows, how.filter);
    sort_rows(rows, from_word<Order>(how.sort).value());
    return rows;
  }

  std::size_t top(std::uint64_t by_default) const {
    const std::uint64_t count = how_.top.value_or(by_default);
    return count == 0 ? std::numeric_limits<std::size_t>::max() : count;
  }

  template <class Row>
  void write(const std::vector<Row>& rows, std::vector<render::Column<Row>> columns) {
    how_.format == "table" ? write_text(views::text_table(rows, top(default_top)))
                           : write_data(rows, std::move(columns));
  }

  void write_lines(const std::vector<std::string>& lines, render::Tone tone = render::Tone::plain) {
    if (!lines.empty()) destination_.stream() << '\n';
    for (const std::string& line : lines) destination_.stream() << styled(line, tone, destination_.terminal()) << '\n';
  }

  void write_text(const render::TextTable& table) {
    std::ostream& out = destination_.stream();
    out << styled(views::heading(profile_, rows_), render::Tone::plain, destination_.terminal()) << '\n';
    const views::Verdict verdict = views::verdict(profile_, rows_);
    write_lines(verdict.lines, verdict.tone);
    if (!rows_.empty() || how_.by == "region") table.write(out << '\n', destination_.terminal());
    write_lines(views::notices(profile_, rows_));
    write_lines(views::next_step(rows_));
  }

  // Data stays alone on stdout, so what a reader must know goes to stderr.
  template <class Row>
  void write_data(const std::vector<Row>& rows, std::vector<render::Column<Row>> columns) {
    const render::RowTable<Row> table(std::move(columns), rows, top(0));
    if (how_.format == "json") {
      write_json(table);
    } else {
      render::write_csv(destination_.stream(), table, {how_.raw, destination_.is_terminal()});
    }
    if (!views::has_static_info(rows_)) {
      for (const std::string& line : views::verdict(profile_, rows_).lines) notify(line);
    }
    for (const std::string& line : views::notices(profile_, rows_)) notify(line);
  }

  void write_json(const render::Table& table) {
    const std::vector<views::RunRow> run_rows = views::run_rows(profile_);
    const render::RowTable runs(views::run_columns(), run_rows);
    if (how_.by == "kernel") return render::write_json(destination_.stream(), {{"runs", runs}, {"kernels", table}});
    const render::RowTable kernels(views::kernel_columns(), rows_);
    render::write_json(destination_.stream(), {{"runs", runs}, {"kernels", kernels}, {"groups", table}});
  }

  const Profile& profile_;
  const Presentation& how_;
  std::vector<KernelRow> rows_;
  Destination destination_;  // Opened last, so that bad input leaves no file.
};

}  // namespace

Option Presentation::format_option(std::vector<std::string> choices) {
  format = choices.front();
  return {"--format", "FORMAT", "The output's format; " + format + " by default", &format, std::move(choices)};
}

Option Presentation::rules_option() {
  return {"--rules", "NAME", "The launch rules: cuda, hip, sycl, or a name such as kokkos-5.2-cuda", &rules};
}

Option Presentation::output_option() { return {"-o,--output", "FILE", "Write to this file", &output}; }

Option Presentation::raw_option() {
  return {"--raw", "", "In CSV, put no ' before text that looks like a formula", &raw};
}

std::vector<Option> Presentation::selection_options() {
  return {{"--by", "WHAT", "What a row stands for; kernel by default", &by, choices_of<Grouping>()},
          {"--sort", "KEY", "The order of kernels; by default the affected ones first", &sort, choices_of<Order>()},
          {"--top", "N", "Show this many rows, or 0 for all; a table has 20 by default", &top},
          {"--filter", "TEXT", "Keep the kernels whose label, functor type or work tag holds this text", &filter}};
}

void present(const Profile& profile, const Presentation& how) { Presenter(profile, how).present(); }

}  // namespace kstat::commands
