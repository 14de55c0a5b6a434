#include "read/binary/records.hpp"

#include <map>

#include "profile/ids.hpp"
#include "profile/record.hpp"
#include "read/binary/host_symbols.hpp"
#include "read/device/fat_binary.hpp"
#include "read/elf/bytes.hpp"

namespace kstat::binary {
namespace {

constexpr std::uint64_t magic_number = KSTAT_RECORD_MAGIC;
constexpr std::size_t magic_offset = offsetof(kstat_record, magic);

// An object's records have no addresses yet. What stands in for one is the same for those that the linker will merge.
class ObjectPlaces {
 public:
  explicit ObjectPlaces(const ElfFile& elf) : elf_(elf) {}

  std::uint64_t place(std::size_t section, std::uint64_t offset) {
    if (!object_) index();
    const auto shared = shared_.find({section, offset});
    if (shared != shared_.end()) return Hasher().add(shared->second).id();
    return Hasher().add(*object_).add(elf_.sections[section].name).add(offset).id();
  }

 private:
  void index() {
    for (const Symbol& symbol : elf_.symbols) {
      if (!symbol.is_local) shared_.try_emplace({symbol.section, symbol.value}, symbol.name);
    }
    Hasher hasher;
    for (const Section& section : elf_.sections) {
      if (section.is_loaded) hasher.add(section.bytes);
    }
    object_ = hasher.id();
  }

  const ElfFile& elf_;
  std::map<std::pair<std::size_t, std::uint64_t>, std::string_view> shared_;
  std::optional<Id> object_;
};

// The symbols of the records. Their names hold a kernel's types in full.
class Holders {
 public:
  explicit Holders(const ElfFile& elf) : elf_(elf) {
    for (const Symbol& symbol : elf.symbols) {
      if (symbol.name.rfind("_ZN5kstat6detail4SiteI", 0) == 0)
        by_place_.try_emplace({symbol.section, symbol.value}, &symbol);
    }
  }

  void add_linkage(Site& site, std::size_t section, std::uint64_t offset) const {
    const auto holder = by_place_.find({section, (elf_.is_linked ? elf_.sections[section].address : 0) + offset});
    if (holder != by_place_.end()) site.linkage = linkage_of_record(*holder->second);
    if (site.work_tag.empty()) site.linkage.work_tag.clear();
    site.linkage.route = Route::dispatch;
  }

 private:
  const ElfFile& elf_;
  std::map<std::pair<std::size_t, std::uint64_t>, const Symbol*> by_place_;
};

}  // namespace

void add_records(const ElfFile& elf, const Input& input, Contents& contents) {
  const std::string_view magic(reinterpret_cast<const char*>(&magic_number), sizeof(magic_number));
  ObjectPlaces places(elf);
  const Holders holders(elf);
  bool has_false_magic = false;
  for (std::size_t index = 0; index < elf.sections.size(); ++index) {
    const Section& section = elf.sections[index];
    // Device code may hold copies of the host's constants.
    if (!section.is_data || is_device_code(section)) continue;
    for (std::size_t at = 0; (at = search(section.bytes, magic, at)) != std::string_view::npos; ++at) {
      const std::size_t offset = at - magic_offset;
      std::optional<Site> site = at >= magic_offset ? decode_record(section.bytes.substr(offset)) : std::nullopt;
      if (!site) {
        has_false_magic = true;
        continue;
      }
      const std::string_view bytes =
          section.bytes.substr(offset, stored_size(read_at<kstat_record>(section.bytes, offset).value()));
      if (!input.file.empty()) site->record_offset = elf.place_of(section) + offset;
      const std::uint64_t place = elf.is_linked ? section.address + offset : places.place(index, offset);
      holders.add_linkage(*site, index, offset);
      contents.kernels.push_back(
          {site_id(bytes, place), Hasher().add(bytes).id(), std::move(*site), decode_layout(bytes)});
      at = offset + bytes.size() - 1;
    }
  }
  if (has_false_magic)
    contents.notices.emplace_back("holds kstat's magic number outside a whole record; passed over that");
}

}  // namespace kstat::binary
