#include "support/collation.hpp"

#include <unicode/ucol.h>

#include "support/error.hpp"
#include "support/shared_library.hpp"

namespace hone {
namespace {

struct Icu {
  SharedLibrary library{"libicui18n.so." U_ICU_VERSION_SHORT};
  LIBRARY_FUNCTION(ucol_, open);
  LIBRARY_FUNCTION(ucol_, strcollUTF8);
  UErrorCode status = U_ZERO_ERROR;
  UCollator* collator = open("en", &status);
};

bool is_printable_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; });
}

size_t weight_of(char byte) {
  constexpr std::string_view symbols = R"( _-,;:!?.'"()[]{}@*/\&#%`^+<=>|~$)";
  return is_alphanumeric(byte) ? static_cast<size_t>(to_lower(byte)) : symbols.find(byte);
}

}  // namespace

bool icu_collates_before(std::string_view left, std::string_view right) {
  static const Icu icu;
  UErrorCode status = icu.status;
  const UCollationResult order = icu.strcollUTF8(icu.collator, left.data(), static_cast<int32_t>(left.size()),
                                                 right.data(), static_cast<int32_t>(right.size()), &status);
  if (status > U_ZERO_ERROR) throw Error(ErrorCode::internal, "cannot compare two names");
  return order == UCOL_LESS;
}

bool collates_before(std::string_view left, std::string_view right) {
  if (!is_printable_ascii(left) || !is_printable_ascii(right)) return icu_collates_before(left, right);
  // Case counts only on a full tie, and then lower case, which has the higher code, comes first.
  if (equal_ignoring_case(left, right)) return left > right;
  return std::ranges::lexicographical_compare(left, right, {}, weight_of, weight_of);
}

}  // namespace hone
