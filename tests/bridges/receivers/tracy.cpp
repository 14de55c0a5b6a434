// A viewer: it connects to the client on the loopback interface, and listens until that ends.
#include <arpa/inet.h>
#include <lz4.h>
#include <unistd.h>

#include <common/TracyProtocol.hpp>
#include <common/TracyQueue.hpp>
#include <cstring>
#include <functional>
#include <map>
#include <set>
#include <stdexcept>
#include <vector>

#include "log.hpp"

namespace {

using tracy::QueueType;

class Viewer {
 public:
  Viewer() {
    const sockaddr_in address{AF_INET, htons(8086), {htonl(INADDR_LOOPBACK)}, {}};
    for (int tries = 0; connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof(address)) != 0;
         usleep(10'000)) {
      if (++tries == 3000) throw std::runtime_error("no client");
    }
    const std::uint32_t version = tracy::ProtocolVersion;
    send(socket_, tracy::HandshakeShibboleth, tracy::HandshakeShibbolethSize, 0);
    send(socket_, &version, sizeof(version), 0);
    if (receive(1 + sizeof(tracy::WelcomeMessage)).at(0) != tracy::HandshakeWelcome)
      throw std::runtime_error("refused");
    heard("connected");
  }

  void listen() {
    std::string dictionary;
    for (std::string size; !(size = receive(sizeof(tracy::lz4sz_t))).empty();) {
      const std::string packed = receive(at<tracy::lz4sz_t>(size.data()));
      std::string frame(tracy::TargetFrameSize, '\0');
      frame.resize(static_cast<std::size_t>(LZ4_decompress_safe_usingDict(
          packed.data(), frame.data(), static_cast<int>(packed.size()), tracy::TargetFrameSize, dictionary.data(),
          static_cast<int>(dictionary.size()))));
      dictionary += frame;
      dictionary.erase(0, dictionary.size() - std::min<std::size_t>(dictionary.size(), 65536));
      for (const char* item = frame.data(); item < frame.data() + frame.size();) item += read_item(item);
      if (is_ending_ && unanswered_ == 0) break;
    }
    ask(tracy::ServerQueryTerminate, 0);
    for (const auto& line : lines_) heard(line());
    heard("locations " + std::to_string(locations_.size()));
  }

 private:
  template <class T>
  static T at(const char* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof(value));
    return value;
  }

  std::string receive(std::size_t size) const {
    std::string bytes(size, '\0');
    return recv(socket_, bytes.data(), size, MSG_WAITALL) == static_cast<ssize_t>(size) ? bytes : "";
  }

  void ask(tracy::ServerQuery type, std::uint64_t pointer) {
    if (!asked_.emplace(type, pointer).second) return;
    const tracy::ServerQueryPacket packet{type, pointer, 0};
    ++unanswered_;
    send(socket_, &packet, sizeof(packet), MSG_NOSIGNAL);
    if (type == tracy::ServerQuerySourceLocation) awaited_.push_back(pointer);
  }

  // Names come later than the events that use them.
  void say(const std::string& text, std::uint64_t name = 0) {
    lines_.emplace_back([this, text, name] { return text + strings_[name]; });
  }

  std::size_t read_item(const char* bytes) {
    tracy::QueueItem item{};
    const auto type = at<QueueType>(bytes);
    const std::size_t size = tracy::QueueDataSize[static_cast<int>(type)];
    std::memcpy(&item, bytes, size);
    const bool is_single = type == QueueType::SingleStringData || type == QueueType::SecondStringData;
    if (!is_single && type < QueueType::StringData) return read_event(item), size;
    const std::string text(bytes + size + 2, at<std::uint16_t>(bytes + size));
    if (is_single) {
      text_ = text;
    } else if (type == QueueType::StringData || type == QueueType::FrameName || type == QueueType::FiberName) {
      strings_[std::uint64_t{item.stringTransfer.ptr}] = text;
      --unanswered_;
    }
    return size + 2 + text.size();
  }

  void begin_zone(std::uint64_t location) {
    ask(tracy::ServerQuerySourceLocation, location);
    const auto field = [this, location](auto line) { lines_.emplace_back([=] { return line(locations_[location]); }); };
    field([this](const auto& place) { return "push " + strings_[std::uint64_t{place.name}]; });
    field([this](const auto& place) { return "with function=" + strings_[std::uint64_t{place.function}]; });
    field([](const auto& place) { return "with colour=" + std::to_string(place.r << 16U | place.g << 8U | place.b); });
  }

  void read_event(const tracy::QueueItem& item) {
    const QueueType type = item.hdr.type;
    if (type == QueueType::ZoneBegin) begin_zone(item.zoneBegin.srcloc);
    if (type == QueueType::ZoneEnd) say("pop");
    if (type == QueueType::ZoneText) say("with text=" + text_);
    if (type == QueueType::ZoneName) say("with name=" + text_);
    if (type == QueueType::Message) say("mark " + text_);
    if (type == QueueType::FrameMarkMsgStart || type == QueueType::FrameMarkMsgEnd) {
      ask(tracy::ServerQueryFrameName, item.frameMark.name);
      say(type == QueueType::FrameMarkMsgStart ? "start " : "stop ", item.frameMark.name);
    }
    if (type == QueueType::FiberEnter) {
      ask(tracy::ServerQueryFiberName, item.fiberEnter.fiber);
      say("fiber ", item.fiberEnter.fiber);
    }
    if (type == QueueType::SourceLocation) {
      const std::uint64_t location = awaited_.at(locations_.size());
      locations_[location] = item.srcloc;
      --unanswered_;
      ask(tracy::ServerQueryString, item.srcloc.name);
      ask(tracy::ServerQueryString, item.srcloc.function);
    }
    is_ending_ = is_ending_ || type == QueueType::Terminate;
  }

  int socket_ = socket(AF_INET, SOCK_STREAM, 0);
  std::set<std::pair<int, std::uint64_t>> asked_;
  std::vector<std::uint64_t> awaited_;
  int unanswered_ = 0;
  bool is_ending_ = false;
  std::string text_;
  std::map<std::uint64_t, std::string> strings_;
  std::map<std::uint64_t, tracy::QueueSourceLocation> locations_;
  std::vector<std::function<std::string()>> lines_;
};

}  // namespace

int main() { Viewer().listen(); }
