import { type Child, element, fill } from "../shared/dom";
import { type Call, getCalls } from "./api";
import { addressOf } from "./skill-parts";
import { badge, messageOf, notice, table } from "./widgets";

const refreshMilliseconds = 2000;
const ways: Record<string, string> = { mcp: "MCP", graphql: "GraphQL", execute: "HTTP" };

function outcomeOf(call: Call): HTMLElement {
  if (!call.ok) return badge("bad", call.code ?? "Failed");
  return call.breaksReturns ? badge("warning", "Unexpected result") : badge("good", "OK");
}

function rowOf(call: Call): Child[] {
  const href = addressOf("skills", call.skill, "actions", call.action);
  return [
    element("time", { datetime: call.time, title: call.time }, new Date(call.time).toLocaleTimeString()),
    element("a", { href }, element("code", {}, `${call.skill}.${call.action}`)),
    call.caller,
    ways[call.via],
    outcomeOf(call),
    call.ms < 1000 ? `${call.ms.toFixed(1)} ms` : `${(call.ms / 1000).toFixed(2)} s`,
  ];
}

function listOf(calls: Call[]): HTMLElement {
  if (calls.length === 0) return element("p", "empty", "No action has been called since the server started.");
  return table(["Time", "Action", "Token", "By", "Outcome", "Took"], calls.map(rowOf));
}

export async function callsPage(): Promise<HTMLElement> {
  let calls = await getCalls();
  const list = element("div", "card calls", listOf(calls));
  async function refresh() {
    if (!list.isConnected) return;
    try {
      const latest = await getCalls();
      // Drawing it again would take away the focus and any selected text.
      if (JSON.stringify(latest) !== JSON.stringify(calls)) fill(list, listOf(latest));
      calls = latest;
    } catch (error) {
      fill(list, notice("bad", messageOf(error)));
      calls = [];
    }
    setTimeout(refresh, refreshMilliseconds);
  }
  setTimeout(refresh, refreshMilliseconds);
  const note = element("p", {}, "Newest first. Parameters and results are never kept.");
  return element(
    "main",
    {},
    element("div", "page-head", element("div", {}, element("h1", {}, "Recent calls"), note)),
    list,
  );
}
