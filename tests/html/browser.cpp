#include "browser.hpp"

#include <algorithm>
#include <filesystem>

#include "harness/files.hpp"

namespace kstat::test {
namespace {

std::string url_of(const std::string& file) { return "file://" + (std::filesystem::current_path() / file).string(); }

Result chromium(const Words& arguments) {
  const std::string here = std::filesystem::current_path();
  const Words command{
      "timeout",
      "600",
      "chromium-headless-shell",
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
      "--virtual-time-budget=5000",
      "--window-size=1400,1000",
      "--no-sandbox"};  // It does not start as root or in a container otherwise, and the page is the test's own.
  return must(command + arguments, {"HOME=" + here});
}

void write_page(const std::string& page, const std::string& script) {
  write_file("page.html", page + "<script type=\"module\">" + read_file(source_path("tests/html/browser.js")) + script +
                              "</script>");
}

// A message is logged as `[…:CONSOLE…] "TEXT", source: …`.
Words said_in(const Result& result) {
  Words said;
  for (const std::string& line : lines_of(result.err)) {
    if (!contains(line, ":CONSOLE")) continue;
    const std::size_t start = line.find('"') + 1;
    said.push_back(line.substr(start, line.rfind("\", source: ") - start));
  }
  return said;
}

}  // namespace

std::string page_of(const Words& arguments) { return must(kstat(arguments + Words{"--format", "html"})).out; }

Words in_browser(const std::string& page, const std::string& script, const Words& browser_flags) {
  write_page(page, script);
  return said_in(chromium(browser_flags + Words{"--dump-dom", url_of("page.html")}));
}

Words in_windows(const std::string& page, const std::string& script, const std::vector<int>& widths) {
  write_page(page, script);
  // A window of Chromium's is never as narrow as a phone, but a frame is.
  std::string frames;
  for (const int width : widths)
    frames += "<iframe src=page.html height=900 frameborder=0 width=" + std::to_string(width) + "></iframe>";
  write_file("frames.html", frames);
  Words said = said_in(chromium({"--dump-dom", url_of("frames.html")}));
  std::sort(said.begin(), said.end());
  return said;
}

std::string printed_on_a4(const std::string& page, const std::string& script) {
  write_page(page + "<style>@page { size: A4; }</style>", script);
  chromium({"--print-to-pdf=page.pdf", url_of("page.html")});
  return must({"pdftotext", "-layout", "page.pdf", "-"}).out;
}

}  // namespace kstat::test
