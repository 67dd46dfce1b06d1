// A node:test reporter that writes JSON lines for src/author/test_report.cpp. Each line is written at once, so
// that it survives whatever the test does to the process.
import { openSync, writeSync } from "node:fs";
import type { TestEvent } from "node:test/reporters";
import { inspect } from "node:util";

type Finished = Extract<TestEvent, { type: "test:pass" | "test:fail" }>;

const events = openSync(process.env.HONE_TEST_EVENTS ?? "", "a");

function emit(event: Record<string, string | number>): void {
  writeSync(events, `${JSON.stringify(event)}\n`);
}

/** The error that the test threw, less the frames inside Node. */
function describeFailure(wrapper: Error): string {
  const error = wrapper.cause ?? wrapper.message;
  const isAssertion = error instanceof Error && error.name === "AssertionError";
  const text = typeof error === "string" ? error : isAssertion ? String(error.stack) : inspect(error);
  return text.replace(/\n\s+at .*(?:\bnode:|<anonymous>\)).*?(?= \{$|$)/gm, "");
}

function report(event: Finished, name: string): void {
  const { skip, todo, details } = event.data;
  const outcome = { type: "case", name, milliseconds: details.duration_ms };
  if (skip || todo) {
    emit({ ...outcome, status: "skipped" });
  } else if (event.type === "test:pass") {
    if (details.type !== "suite") emit({ ...outcome, status: "passed" });
  } else if (Reflect.get(event.data.details.error, "failureType") !== "subtestsFailed") {
    emit({ ...outcome, status: "failed", failure: describeFailure(event.data.details.error) });
  }
}

emit({ type: "begin" });

export default async function* reporter(source: AsyncIterable<TestEvent>): AsyncGenerator<string> {
  const names: string[] = [];
  for await (const event of source) {
    if (event.type === "test:start") {
      names.splice(event.data.nesting, names.length, event.data.name);
    } else if (event.type === "test:pass" || event.type === "test:fail") {
      report(event, [...names.slice(0, event.data.nesting), event.data.name].join(" > "));
    } else if (event.type === "test:diagnostic" && /^(Error|Warning): /.test(event.data.message)) {
      emit({ type: "note", message: event.data.message });
    }
  }
  emit({ type: "end" });
  yield "";
}
