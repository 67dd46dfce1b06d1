// What a worker may ask of a page. The driver refuses all else, such as the methods that read or write files.

/** Each gives a locator. */
export const FINDERS = [
  ...["locator", "getByRole", "getByText", "getByLabel", "getByPlaceholder", "getByTestId"],
  ...["first", "last", "nth"],
];

const ELEMENT_METHODS = [
  ...["click", "dblclick", "hover", "focus", "check", "uncheck", "fill", "press", "selectOption"],
  ...["textContent", "innerText", "innerHTML", "inputValue", "getAttribute", "isVisible", "isChecked"],
  "screenshot",
];

export const LOCATOR_METHODS = [...ELEMENT_METHODS, "count", "allInnerTexts", "ariaSnapshot", "waitFor"];

export const PAGE_METHODS = [
  ...ELEMENT_METHODS,
  ...["goto", "goBack", "goForward", "reload", "title", "content", "setContent", "evaluate", "close"],
  ...["waitForSelector", "waitForLoadState", "waitForURL", "waitForTimeout", "setViewportSize"],
];

export const DEVICES = { keyboard: ["press", "type", "down", "up"], mouse: ["click", "move", "wheel"] };

/** A call, or without `args` a device. */
export interface Step {
  name: string;
  args?: unknown[];
}

/** What the page's synchronous methods answer from. */
export interface PageState {
  url: string;
  viewport: { width: number; height: number } | null;
}

export const INITIAL_STATE: PageState = { url: "about:blank", viewport: { width: 1280, height: 720 } };

export interface PageReply {
  state?: PageState;
  error?: string;
  value?: unknown;
  base64?: string;
  response?: { status: number; ok: boolean; url: string };
}
