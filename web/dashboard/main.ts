import { button, type Child, element, fill } from "../shared/dom";
import { forgetToken, hasToken, keepToken, Refused } from "./api";
import { callsPage } from "./calls-page";
import { cataloguePage } from "./catalogue-page";
import { skillPage } from "./skill-page";
import { field, form, messageOf, notice } from "./widgets";

const brand = () => element("a", { class: "brand", href: "#/" }, "hone");

function signInPage(refusal?: string): HTMLElement {
  const input = element("input", { type: "password", required: true, autofocus: true, pattern: "[ -~]+" });
  const help = "It is HONE_TOKEN, or else the one that hone serve printed when it first started.";
  const signIn = form("Sign in", [field(input, "Owner's token", [], help)], async () => {
    keepToken(input.value.trim());
    await show();
    return undefined;
  });
  return element(
    "main",
    "sign-in",
    element("div", "card panel", brand(), refusal && notice("bad", refusal), signIn),
  );
}

function header(section: string | undefined): HTMLElement {
  const link = (href: string, label: string, isOpen: boolean) =>
    element("a", { href, "aria-current": isOpen && "page" }, label);
  function signOut() {
    forgetToken();
    show();
  }
  return element(
    "header",
    {},
    brand(),
    element(
      "nav",
      {},
      link("#/", "Skills", section !== "calls"),
      link("#/calls", "Calls", section === "calls"),
    ),
    button("quiet", signOut, "Sign out"),
  );
}

async function contentOf(address: string): Promise<Child[]> {
  if (!hasToken()) return [signInPage()];
  try {
    const [, section, skill, tab, action] = address.split("/").map(decodeURIComponent);
    const page = section === "calls" ? callsPage() : skill ? skillPage(skill, tab, action) : cataloguePage();
    return [header(section), await page];
  } catch (error) {
    if (!(error instanceof Refused))
      return [header(undefined), element("main", {}, notice("bad", messageOf(error)))];
    forgetToken();
    return [signInPage(error.message)];
  }
}

async function show(): Promise<void> {
  // The link that `hone serve` prints. A fragment is sent to no server, and it leaves the address bar at once.
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token) {
    keepToken(token);
    history.replaceState(null, "", "#/");
  }
  const address = location.hash;
  const content = await contentOf(address);
  if (address !== location.hash) return;
  fill(document.body, content);
  scrollTo(0, 0);
}

addEventListener("hashchange", show);
show();
