#include <memory>

#include "list/listing.hpp"
#include "render/units.hpp"
#include "store/read.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace kstat {
namespace {

namespace fs = std::filesystem;

struct ScanArguments {
  Inputs inputs;
  std::string database;
  Presentation how;
};

// A slip such as `-o app` must not move the program aside.
Output open_output(const std::string& path) {
  if (path == "-") throw Error("-o names a database, which cannot go to standard output; --format prints the rows");
  for (const char* extension : {".html", ".csv", ".json"}) {
    if (fs::path(path).extension() != extension) continue;
    throw Error("scan's -o names a database; for that file use --format " + std::string(extension + 1) + " >" +
                shell_quoted(path));
  }
  std::error_code ignored;
  if (fs::is_regular_file(path, ignored) && fs::file_size(path, ignored) != 0 && !looks_like_profile(path)) {
    throw Error(path + ": not a kstat database, and -o would replace it; choose another name");
  }
  return {fs::absolute(path), this_process(), std::nullopt, notify};
}

int scan(const ScanArguments& arguments) {
  std::optional<Output> output;
  if (!arguments.database.empty()) output = open_output(arguments.database);
  Inputs inputs = arguments.inputs;
  inputs.prefers_binaries = true;
  if (!output) inputs.need = need_of(arguments.how);
  load::Loaded input = inputs.load();
  if (output) {
    inputs.paths = {arguments.database};
    output->save(input.profile);
    notify("saved a database of " + render::counted(input.profile.kernels.size(), "kernel") + " as " +
           arguments.database);
  }
  list_kernels(std::move(input), inputs, arguments.how);
  return exit_done;
}

}  // namespace

Command scan_command() {
  const auto arguments = std::make_shared<ScanArguments>();
  Presentation& how = arguments->how;
  std::vector<Option> options = selection_options(how);
  options.insert(
      options.begin(),
      {{"BINARY", "", "Executables, shared libraries, objects, archives, or build folders", &arguments->inputs.paths},
       {"-o,--output", "DB", "Also save the kernels as this database", &arguments->database},
       how.format_option({"table", "csv", "json", "html"}),
       how.rules_option(),
       arguments->inputs.arch_option(),
       arguments->inputs.all_kernels_option(),
       how.costs_option(),
       how.exceptions_option(),
       how.unified_memory_option()});
  options.insert(options.end(), {how.raw_option(),
                                 {"--keep-going", "", "Name a file that cannot be read, and go on with the rest",
                                  &arguments->inputs.keep_going}});
  return {"scan",
          "List the kernels in a binary, without running it",
          {"kstat scan ./app", "kstat scan build -o scan.db", "kstat scan libsolver.so --format csv"},
          options,
          [=] { return scan(*arguments); }};
}

}  // namespace kstat
