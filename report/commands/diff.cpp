#include "views/diff.hpp"

#include <algorithm>
#include <memory>

#include "commands/builds.hpp"
#include "commands/present.hpp"
#include "commands/rule_file.hpp"
#include "html/pages.hpp"
#include "views/diff_columns.hpp"

namespace kstat::commands {
namespace {

struct DiffOptions {
  std::string before;
  std::string after;
  bool all = false;
  Presentation how;
};

int run_diff(const DiffOptions& options) {
  const Presentation& how = options.how;
  const RulesChoice rules = load_rules(how.rules);
  Build before({{options.before}}, rules);
  Build after({{options.after}}, rules);
  before.find_members();
  after.find_members();
  const views::Comparison comparison{before.side(), after.side(), diff(before.side(), after.side())};
  std::vector<KernelChange> shown;
  std::copy_if(comparison.changes.begin(), comparison.changes.end(), std::back_inserter(shown),
               [&](const KernelChange& change) { return options.all || change.is_listed(); });

  const views::Page page = views::diff_page(comparison, shown, how.rows_shown());
  const std::vector sides{&before.side(), &after.side()};
  const std::vector<views::MemberChangeRow> members = views::member_change_rows(shown);
  Destination destination(how.output);
  if (how.format == "html") {
    html::write_diff(destination.page_stream(), page, comparison);
  } else {
    write_page(destination, how, page,
               {{"changes", render::RowTable(views::change_columns(), shown, how.rows_shown())},
                {"members", render::RowTable(views::member_change_columns(), members)},
                {"inputs", render::RowTable(views::side_columns(), sides)}});
  }
  destination.close();
  return exit_done;
}

}  // namespace

Command diff_command() {
  const auto own = std::make_shared<DiffOptions>();
  Presentation& how = own->how;
  return {"diff",
          "Show what grew, shrank or changed mechanism between two builds",
          {"kstat diff before.db after.db", "kstat diff main.db ./app --format markdown"},
          {{"OLD", "", "A database, a folder of them, or a binary", &own->before},
           {"NEW", "", "The same, from after the change", &own->after},
           {"--all", "", "Also list the kernels that did not change", &own->all},
           how.top_option(),
           how.format_option({"table", "markdown", "csv", "json", "html"}),
           how.rules_option(),
           how.output_option(),
           how.raw_option()},
          [=] { return run_diff(*own); }};
}

}  // namespace kstat::commands
