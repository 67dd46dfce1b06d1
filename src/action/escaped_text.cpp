#include "action/escaped_text.hpp"

#include <algorithm>
#include <cstring>
#include <set>
#include <utility>

#include "support/format.hpp"
#include "support/unicode.hpp"

namespace hone::action {
namespace {

// Such as an address in an address, in the JSON of a result.
constexpr int most_layers = 3;

// Each takes one character that is no letter or digit.
using Escape = std::string (*)(std::string_view);

uint32_t code_of(std::string_view character) {
  size_t offset = 0;
  return next_character(character, offset);
}

// As JSON.stringify does it.
std::string in_json(std::string_view character) {
  const size_t index = std::string_view("\"\\\b\f\n\r\t").find(character);
  if (index != std::string_view::npos) return {'\\', R"("\bfnrt)"[index]};
  return code_of(character) < ' ' ? formatted("\\u{:04x}", code_of(character)) : std::string(character);
}

std::string with_backslash(std::string_view character) {
  return is_one_of(character, {"/", "'"}) ? formatted("\\{}", character) : in_json(character);
}

std::string in_code_units(std::string_view character) {
  const uint32_t code = code_of(character);
  if (character == "\\") return in_json(character);
  if (code < 0x10000) return formatted("\\u{:04x}", code);
  return formatted("\\u{:04x}\\u{:04x}", 0xD7C0 + (code / 0x400), 0xDC00 + (code % 0x400));
}

std::string in_address(std::string_view character) {
  std::string escaped;
  for (const unsigned char byte : character) escaped += formatted("%{:02x}", static_cast<unsigned>(byte));
  return escaped;
}

std::string in_form(std::string_view character) {
  return character == " " ? "+" : in_address(character);
}

std::string as_named_entity(std::string_view character) {
  constexpr std::string_view entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
  const size_t index = std::string_view("&<>\"'").find(character);
  return std::string(index == std::string_view::npos ? character : entities[index]);
}

std::string as_decimal_entity(std::string_view character) {
  return formatted("&#{};", code_of(character));
}

std::string as_hexadecimal_entity(std::string_view character) {
  return formatted("&#x{:x};", code_of(character));
}

constexpr Escape escapes[] = {in_json, with_backslash,  in_code_units,     in_address,
                              in_form, as_named_entity, as_decimal_entity, as_hexadecimal_entity};

std::string escaped_with(Escape escape, std::string_view text) {
  std::string escaped;
  for (size_t end = 0; end < text.size();) {
    const size_t begin = end;
    next_character(text, end);
    const std::string_view character = text.substr(begin, end - begin);
    escaped += is_alphanumeric(character[0]) ? std::string(character) : escape(character);
  }
  return escaped;
}

Range longest_plain_run(std::string_view text) {
  Range longest;
  for (Range run; run.end < text.size(); ++run.end) {
    if (!is_alphanumeric(text[run.end])) {
      run.begin = run.end + 1;
    } else if (run.size() >= longest.size()) {
      longest = {.begin = run.begin, .end = run.end + 1};
    }
  }
  return longest;
}

// Removes a character from one end of `text`.
std::string_view take_character(std::string_view& text, bool is_first) {
  size_t size = 1;
  while (size < text.size() && is_continuation_byte(text[is_first ? size : text.size() - size])) ++size;
  const std::string_view character = is_first ? text.substr(0, size) : text.substr(text.size() - size);
  is_first ? text.remove_prefix(size) : text.remove_suffix(size);
  return character;
}

}  // namespace

void EscapedTextFinder::add(std::string wanted) {
  if (std::ranges::count(wanted_, wanted, &Wanted::text) > 0) return;
  const Range anchor = longest_plain_run(wanted);
  wanted_.push_back({.text = std::move(wanted), .anchor = anchor});
}

std::vector<Range> EscapedTextFinder::find_in(std::string_view text) const {
  std::vector<Range> found;
  for (const Wanted& wanted : wanted_) {
    const std::string_view whole = wanted.text;
    const std::string_view anchor = wanted.anchor.in(whole);
    for (size_t from = 0; from < text.size(); ++from) {
      const void* match = memmem(text.data() + from, text.size() - from, anchor.data(), anchor.size());
      if (match == nullptr) break;
      from = static_cast<size_t>(static_cast<const char*>(match) - text.data());
      const auto end = extend(text, from + anchor.size(), whole.substr(wanted.anchor.end), Side::after);
      if (!end) continue;
      const auto begin = extend(text, from, whole.substr(0, wanted.anchor.begin), Side::before);
      if (begin) found.push_back({.begin = *begin, .end = *end});
    }
  }
  return found;
}

// One spelling may start another, as `%` does `%25`, so each place that can be reached is kept.
std::optional<size_t> EscapedTextFinder::extend(std::string_view text, size_t offset, std::string_view part,
                                                Side side) const {
  std::set<size_t> places = {offset};
  while (!part.empty() && !places.empty()) {
    const std::string_view character = take_character(part, side == Side::after);
    for (const size_t place : std::exchange(places, {})) step(text, place, character, side, places);
  }
  if (places.empty()) return std::nullopt;
  return side == Side::after ? *places.rbegin() : *places.begin();
}

void EscapedTextFinder::step(std::string_view text, size_t place, std::string_view character, Side side,
                             std::set<size_t>& reached) const {
  const bool is_after = side == Side::after;
  const auto beside = [&](size_t size) {
    return is_after ? text.substr(place, size) : text.substr(0, place).substr(place - std::min(size, place));
  };
  const auto pass = [&](size_t size) { reached.insert(is_after ? place + size : place - size); };
  if (beside(character.size()) == character) pass(character.size());
  const bool may_be_escape = !is_after || beside(1).find_first_of("\\%&+") == 0;
  if (is_alphanumeric(character[0]) || !may_be_escape) return;
  for (const std::string& spelling : spellings_of(character)) {
    if (equal_ignoring_case(beside(spelling.size()), spelling)) pass(spelling.size());
  }
}

const std::vector<std::string>& EscapedTextFinder::spellings_of(std::string_view character) const {
  if (const auto known = spellings_.find(character); known != spellings_.end()) return known->second;
  std::set<std::string> spellings = {std::string(character)};
  for (int layer = 0; layer < most_layers; ++layer) {
    for (const std::string& spelling : std::set(spellings)) {
      for (const Escape escape : escapes) spellings.insert(escaped_with(escape, spelling));
    }
  }
  return spellings_[std::string(character)] = {spellings.begin(), spellings.end()};
}

}  // namespace hone::action
