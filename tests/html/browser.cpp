#include "browser.hpp"

#include <filesystem>

#include "harness/files.hpp"

namespace kstat::test {

Words in_browser(const Words& arguments, const std::string& script, const Words& browser_flags) {
  write_file("page.html", must(kstat(arguments + Words{"--format", "html"})).out + "<script type=\"module\">" +
                              read_file(source_path("tests/html/browser.js")) + script + "</script>");
  const std::string here = std::filesystem::current_path();
  const Words chromium{
      "chromium",
      "--headless",
      "--disable-quic",
      "--no-first-run",
      "--disable-component-update",
      "--disable-sync",
      "--disable-gpu",
      "--disable-dev-shm-usage",
      "--disable-background-networking",
      "--host-resolver-rules=MAP * ~NOTFOUND",
      "--user-data-dir=" + here + "/profile",
      "--enable-logging=stderr",
      "--virtual-time-budget=2000",
      "--no-sandbox",  // It does not start as root or in a container otherwise, and the page is the test's own.
      "--dump-dom"};
  Words said;
  // A message is logged as `[…:CONSOLE…] "TEXT", source: …`.
  for (const std::string& line :
       lines_of(must(chromium + browser_flags + Words{"file://" + here + "/page.html"}, {"HOME=" + here}).err)) {
    if (!contains(line, ":CONSOLE")) continue;
    const std::size_t start = line.find('"') + 1;
    said.push_back(line.substr(start, line.rfind("\", source: ") - start));
  }
  return said;
}

}  // namespace kstat::test
