#include "render/sarif.hpp"

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>

#include "render/units.hpp"
#include "support/text.hpp"

namespace kstat::render {
namespace {

using Json = nlohmann::ordered_json;

// Code scanning keeps 5,000 results, and refuses a file of over 10 MB after gzip. The second limit here is on the
// results before gzip, and leaves room for the rest.
constexpr std::size_t most_sarif_results = 5'000;
constexpr std::size_t most_sarif_bytes = 9'000'000;
constexpr std::size_t longest_rule_description = 1'024;

Json artifact_at(std::string_view file) {
  std::string uri;
  for (const char c : file) {
    const bool is_plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
                          std::string_view("/-._~").find(c) != std::string_view::npos;
    uri += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri.front() == '/' ? Json{{"uri", "file://" + uri}} : Json{{"uri", uri}, {"uriBaseId", "%SRCROOT%"}};
}

// Code scanning requires a whole region, so a file with no line is marked at its start.
Json location_of(const Annotation& one) {
  Json place;
  place["artifactLocation"] = artifact_at(one.file);
  place["region"] = {{"startLine", one.line.value_or(1)},
                     {"startColumn", one.mark.start_column},
                     {"endLine", one.line.value_or(1)},
                     {"endColumn", one.mark.end_column}};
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

// None of these texts may be empty.
Json rule_of(const Annotation& one) {
  const std::string title = printable(one.title);
  const std::string help = printable(one.help);
  const std::string both = title + ". " + help;
  const bool describes_help = !help.empty() && both.size() <= longest_rule_description;
  return {{"id", one.rule},
          {"shortDescription", {{"text", title}}},
          {"fullDescription", {{"text", describes_help ? both : title}}},
          {"help", {{"text", help.empty() ? title : help}}}};
}

Json result_of(const Annotation& one) {
  return {{"ruleId", one.rule},
          {"level", one.level},
          {"message", message_of(one.message)},
          {"locations", Json::array({location_of(one)})},
          {"partialFingerprints", {{"primaryLocationLineHash", one.mark.fingerprint}}}};
}

Json notification_of(const std::string& rule, const std::string& level, const std::string& message) {
  return {{"descriptor", {{"id", rule}}}, {"level", level}, {"message", message_of(message)}};
}

}  // namespace

std::size_t write_sarif(std::ostream& out, const std::string& version, const std::vector<Annotation>& annotations) {
  Json rules = Json::array();
  Json results = Json::array();
  Json notifications = Json::array();
  std::map<std::string, std::size_t> indexes;
  std::size_t bytes = 0;
  std::size_t left_out = 0;
  for (const Annotation& one : annotations) {
    if (one.file.empty()) {
      notifications.push_back(notification_of(one.rule, one.level, one.message));
      continue;
    }
    Json result = result_of(one);
    bytes += result.dump().size();
    if (results.size() == most_sarif_results || bytes > most_sarif_bytes) {
      ++left_out;
      continue;
    }
    const auto [index, is_new] = indexes.try_emplace(one.rule, rules.size());
    if (is_new) rules.push_back(rule_of(one));
    result["ruleIndex"] = index->second;
    results.push_back(std::move(result));
  }
  if (left_out > 0) {
    notifications.push_back(
        notification_of("more", "warning", counted(left_out, "more finding") + " did not fit in this file."));
  }

  Json run;
  run["tool"]["driver"] = {{"name", "kstat"}, {"version", version}, {"rules", std::move(rules)}};
  run["invocations"] = Json::array({{{"executionSuccessful", true}, {"toolExecutionNotifications", notifications}}});
  run["originalUriBaseIds"]["%SRCROOT%"]["description"]["text"] = "The root of the repository.";
  run["columnKind"] = "utf16CodeUnits";
  run["results"] = std::move(results);
  const Json log{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                 {"version", "2.1.0"},
                 {"runs", Json::array({std::move(run)})}};
  out << log.dump(2) << '\n';
  return left_out;
}

}  // namespace kstat::render
