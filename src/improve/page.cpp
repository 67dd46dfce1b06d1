#include "improve/page.hpp"

#include "support/abridged.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"

namespace hone::improve {
namespace {

constexpr size_t default_items = 20;
constexpr size_t most_page_bytes = 16'000;
constexpr size_t most_text_bytes = 2'000;
constexpr size_t most_inner_items = 20;

// The lists at the top of an answer are pages, or are wanted whole. Those further down are cut.
void compact(Json& value, bool cuts_lists) {
  if (value.is_number_float()) value = std::stod(formatted("{:.3g}", value.get<double>()));
  if (value.is_string()) {
    const Abridged text = abridged(value.get_ref<const std::string&>(), most_text_bytes);
    if (text.omitted > 0)
      value = formatted("{}[… {} left out …]{}", text.head, size_text(text.omitted), text.tail);
  }
  if (cuts_lists && value.is_array() && value.size() > most_inner_items) {
    const size_t more = value.size() - most_inner_items;
    value.erase(value.begin() + most_inner_items, value.end());
    value.push_back(formatted("and {} more", more));
  }
  if (!value.is_structured()) return;
  for (Json& member : value) compact(member, true);
}

}  // namespace

void add_page(Json& document, std::string_view key, size_t total, const nlohmann::json& arguments,
              const std::function<Json(size_t)>& item) {
  const size_t offset = std::min<size_t>(count_at(arguments, "offset"), total);
  const size_t limit = arguments.value("limit", default_items);
  Json items = Json::array();
  for (size_t bytes = 0; offset + items.size() < total && items.size() < limit;) {
    Json next = item(offset + items.size());
    bytes += compact_text({{key, {next}}}).size();
    if (bytes > most_page_bytes && !items.empty()) break;
    items.push_back(std::move(next));
  }
  const size_t end = offset + items.size();
  if (items.size() < total) document["total"] = total;
  if (end < total) document["nextOffset"] = end;
  document[key] = std::move(items);
}

std::string compact_text(Json document) {
  for (Json& member : document) compact(member, false);
  return wire_text(document);
}

}  // namespace hone::improve
