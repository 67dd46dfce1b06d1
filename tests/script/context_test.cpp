#include "script/context.hpp"

#include <gtest/gtest.h>

namespace hone::script {
namespace {

Value evaluate(Context& context, const char* code) {
  return context.run(compile({.name = "test", .code = code}));
}

TEST(Context, PassesValuesAndErrorsBothWays) {
  Context context;
  context.global().set("twice", context.function(1, [&](std::span<const Value> given) {
    if (given[0].is_undefined()) throw std::invalid_argument("100% missing");
    return context.string(given[0].bytes() + given[0].bytes());
  }));
  EXPECT_EQ(evaluate(context, "[twice('é'), twice(Uint8Array.of(97, 98).subarray(1))]").json(),
            R"(["éé","bb"])");
  EXPECT_EQ(evaluate(context, "try { twice() } catch (error) { `${error}` }").text(),
            "TypeError: 100% missing");
  EXPECT_THROW(evaluate(context, "throw { toString: null }"), Exception);
  EXPECT_THROW(compile({.name = "test", .code = "("}), Exception);
}

TEST(Context, StopsAScriptAtItsLimitsAndThenRunsAnother) {
  Context context;
  context.allow({.time = std::chrono::milliseconds(1)});
  EXPECT_THROW(evaluate(context, "for (;;) try { for (;;); } catch {}"), Exception);
  EXPECT_EQ(context.overrun(), Overrun::time);

  context.allow({.more_bytes = 1'000'000});
  EXPECT_THROW(evaluate(context, "for (const all = [];;) try { all.push({}) } catch {}"), Exception);
  EXPECT_EQ(context.overrun(), Overrun::memory);

  context.allow({});
  EXPECT_EQ(evaluate(context, "6 * 7").number(), 42);
  EXPECT_EQ(context.overrun(), Overrun::none);
}

TEST(Context, CountsNoMemoryThatWasFreed) {
  Context context;
  const Value churn =
      evaluate(context, "() => Array.from({ length: 5000 }, (_, at) => ({ text: 'x'.repeat(at) })).length");
  churn.call();
  const size_t before = context.memory_used();
  for (int round = 0; round < 5; ++round) churn.call();
  EXPECT_LT(context.memory_used(), before + 10'000);
}

}  // namespace
}  // namespace hone::script
