#include "agent/diagnosis.hpp"

#include "support/regex.hpp"

namespace hone::agent {

Cause diagnose(uint64_t status, std::string_view error) {
  static const Regex spending(
      R"((?ix) (status|error):?\ 402\b | insufficient.(quota|balance|credits?|funds) | credit\ balance | billing_error
         | quota\ (exceeded|exhausted) | exceeded\ your\ (current\ )?quota | (usage|spend|spending)\ (limit|cap)
         | hit\ your\ .{0,30}limit | out\ of\ (credits|extra\ usage) | payment\ required)");
  static const Regex login(
      R"((?ix) (status|error):?\ 40[13]\b | \bunauthorized\b | not\ logged\ in | run\ /login | (log|sign)\ ?in\ again
         | authentication.(failed|error) | failed\ to\ authenticate | token\ (has\ )?(expired|been\ revoked)
         | refresh.token | token\ refresh\ failed | (invalid|incorrect|missing)\ (x-)?api.key | api\ key\ is\ missing
         | no\ auth\ type)");
  static const Regex model(
      R"((?ix) (status|error):?\ 404\b | model.not.found | \bmodel\b.{0,80}(not\ found|does\ not\ exist|is\ not\ supported))");
  const std::string_view start = error.substr(0, 2000);
  if (status == 402 || spending.matches(start)) return Cause::spending;
  if (status == 401 || status == 403 || login.matches(start)) return Cause::login;
  return status == 404 || model.matches(start) ? Cause::model : Cause::other;
}

}  // namespace hone::agent
