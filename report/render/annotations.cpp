#include "render/annotations.hpp"

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>

#include "support/text.hpp"

namespace kstat::render {
namespace {

using Json = nlohmann::ordered_json;

template <class IsPlain>
std::string percent_encoded(std::string_view text, IsPlain is_plain) {
  std::string encoded;
  for (const char c : text)
    encoded += is_plain(c) ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  return encoded;
}

Json location_of(const Annotation& annotation) {
  const std::string path = percent_encoded(annotation.file, [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
           std::string_view("/-._~").find(c) != std::string_view::npos;
  });
  Json place;
  place["artifactLocation"] =
      path.front() == '/' ? Json{{"uri", "file://" + path}} : Json{{"uri", path}, {"uriBaseId", "%SRCROOT%"}};
  if (annotation.line) place["region"]["startLine"] = *annotation.line;
  return {{"physicalLocation", place}};
}

// SARIF would read `[a](b)` as a link, and `{0}` as a place for an argument.
Json message_of(std::string_view text) {
  std::string plain;
  for (const char c : printable(text)) {
    if (c == '[' || c == ']' || c == '\\') plain += '\\';
    plain.append(c == '{' || c == '}' ? 2 : 1, c);
  }
  return {{"text", plain}};
}

// Keeps a text from being read as another workflow command, which starts after a line end or at any `##[`.
std::string for_github(std::string_view text, std::string_view separators) {
  std::string safe = percent_encoded(printable(text),
                                     [&](char c) { return c != '%' && separators.find(c) == std::string_view::npos; });
  for (std::size_t at = 0; (at = safe.find("##[", at)) != std::string::npos;) safe.insert(at + 2, " ");
  return safe;
}

}  // namespace

void write_sarif(std::ostream& out, const std::string& version, const std::vector<Annotation>& annotations) {
  Json rules = Json::array();
  Json results = Json::array();
  Json notifications = Json::array();
  std::map<std::string, std::size_t> indexes;
  for (const Annotation& one : annotations) {
    if (one.file.empty()) {
      notifications.push_back(
          {{"descriptor", {{"id", one.rule}}}, {"level", one.level}, {"message", message_of(one.message)}});
      continue;
    }
    const auto [index, is_new] = indexes.try_emplace(one.rule, rules.size());
    if (is_new) rules.push_back({{"id", one.rule}, {"help", {{"text", one.help}}}});
    results.push_back({{"ruleId", one.rule},
                       {"ruleIndex", index->second},
                       {"level", one.level},
                       {"message", message_of(one.message)},
                       {"locations", Json::array({location_of(one)})}});
  }
  Json run;
  run["tool"]["driver"] = {{"name", "kstat"}, {"version", version}, {"rules", rules}};
  run["invocations"] = Json::array({{{"executionSuccessful", true}, {"toolExecutionNotifications", notifications}}});
  run["results"] = results;
  const Json log{
      {"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}, {"runs", Json::array({run})}};
  out << log.dump(2) << '\n';
}

void write_github(std::ostream& out, const std::vector<Annotation>& annotations) {
  for (const Annotation& one : annotations) {
    out << "::" << (one.level == "note" ? "notice" : one.level) << ' ';
    if (!one.file.empty()) out << "file=" << for_github(one.file, ":,") << ',';
    if (one.line) out << "line=" << *one.line << ',';
    out << "title=" << one.rule << "::" << for_github(one.message, "") << '\n';
  }
}

}  // namespace kstat::render
