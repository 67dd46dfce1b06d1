#include "cli/command.hpp"
#include "support/embedded.hpp"

namespace hone::cli {

Command eval_schema_command() {
  return {.name = "eval schema",
          .position = 590,
          .summary = "Print the JSON Schema of suites and cases, for an editor",
          .examples = {{"hone eval schema > eval.schema.json", "Then map evals/**/*.yaml to it"}},
          .run = [](const Arguments& /*arguments*/, Console& console) {
            console.out.write(embedded_file("data/eval.schema.json"));
            return Exit::yes;
          }};
}

}  // namespace hone::cli
