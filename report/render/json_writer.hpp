// JSON that is written piece by piece. All of it is safe inside a page's script element, and on a terminal.
#pragma once

#include <rapidjson/ostreamwrapper.h>
#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <ostream>
#include <string>
#include <string_view>

#include "render/table.hpp"

namespace kstat::render {

// One value, on one line. In an object, a key comes before each value.
class JsonLine {
 public:
  JsonLine& begin_object();
  JsonLine& end_object();
  JsonLine& key(std::string_view name);
  JsonLine& text(std::string_view content);
  JsonLine& value(const Value& value);
  JsonLine& verbatim(std::string_view json);  // A number, or a key or a value that an earlier line made.

  // The finished value, which lasts until the next call. The line is then empty again.
  const std::string& take();

 private:
  rapidjson::StringBuffer buffer_;
  rapidjson::Writer<rapidjson::StringBuffer> writer_{buffer_};
  std::string taken_;
};

// An object whose lists have one item on each line. Items go out as they come, so a long list takes no memory.
class JsonFile {
 public:
  explicit JsonFile(std::ostream& out);

  void field(std::string_view name, const Value& value);
  void begin_list(std::string_view name);
  void add(JsonLine& item);
  void end_list();
  void finish();

 private:
  std::ostream& out_;
  rapidjson::OStreamWrapper stream_{out_};
  rapidjson::PrettyWriter<rapidjson::OStreamWrapper> writer_{stream_};
};

}  // namespace kstat::render
