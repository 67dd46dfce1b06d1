type PageOptions = Record<string, unknown>;

/** The part of Playwright's Locator that crosses the sandbox. */
export interface Locator {
  locator(selector: string, options?: PageOptions): Locator;
  getByRole(role: string, options?: PageOptions): Locator;
  getByText(text: string, options?: PageOptions): Locator;
  getByLabel(text: string, options?: PageOptions): Locator;
  getByPlaceholder(text: string, options?: PageOptions): Locator;
  getByTestId(id: string): Locator;
  first(): Locator;
  last(): Locator;
  nth(index: number): Locator;
  click(options?: PageOptions): Promise<void>;
  dblclick(options?: PageOptions): Promise<void>;
  hover(options?: PageOptions): Promise<void>;
  focus(options?: PageOptions): Promise<void>;
  check(options?: PageOptions): Promise<void>;
  uncheck(options?: PageOptions): Promise<void>;
  fill(value: string, options?: PageOptions): Promise<void>;
  press(key: string, options?: PageOptions): Promise<void>;
  selectOption(values: unknown, options?: PageOptions): Promise<string[]>;
  textContent(options?: PageOptions): Promise<string | null>;
  innerText(options?: PageOptions): Promise<string>;
  innerHTML(options?: PageOptions): Promise<string>;
  inputValue(options?: PageOptions): Promise<string>;
  getAttribute(name: string, options?: PageOptions): Promise<string | null>;
  isVisible(): Promise<boolean>;
  isChecked(): Promise<boolean>;
  count(): Promise<number>;
  allInnerTexts(): Promise<string[]>;
  ariaSnapshot(options?: PageOptions): Promise<string>;
  waitFor(options?: PageOptions): Promise<void>;
  screenshot(options?: PageOptions): Promise<Buffer>;
}

type Finders = Pick<Locator, Extract<keyof Locator, "locator" | `getBy${string}`>>;

type BySelector = {
  [Name in
    | "click"
    | "dblclick"
    | "hover"
    | "focus"
    | "check"
    | "uncheck"
    | "fill"
    | "press"
    | "selectOption"
    | "textContent"
    | "innerText"
    | "innerHTML"
    | "inputValue"
    | "getAttribute"
    | "isVisible"
    | "isChecked"]: (selector: string, ...rest: Parameters<Locator[Name]>) => ReturnType<Locator[Name]>;
};

/** The part of Playwright's Page that crosses the sandbox. Arguments and results travel as JSON. */
export interface Page extends Finders, BySelector {
  goto(
    url: string,
    options?: PageOptions,
  ): Promise<{ status(): number; ok(): boolean; url(): string } | null>;
  goBack(options?: PageOptions): ReturnType<Page["goto"]>;
  goForward(options?: PageOptions): ReturnType<Page["goto"]>;
  reload(options?: PageOptions): ReturnType<Page["goto"]>;
  url(): string;
  title(): Promise<string>;
  content(): Promise<string>;
  setContent(html: string, options?: PageOptions): Promise<void>;
  /** The function runs in the page, so it sees only its argument and the page's globals. */
  evaluate<Result, Argument = undefined>(
    code: string | ((argument: Argument) => Result),
    argument?: Argument,
  ): Promise<Awaited<Result>>;
  waitForSelector(selector: string, options?: PageOptions): Promise<unknown>;
  waitForLoadState(state?: string, options?: PageOptions): Promise<void>;
  waitForURL(url: string, options?: PageOptions): Promise<void>;
  waitForTimeout(milliseconds: number): Promise<void>;
  screenshot(options?: PageOptions): Promise<Buffer>;
  viewportSize(): { width: number; height: number } | null;
  setViewportSize(size: { width: number; height: number }): Promise<void>;
  keyboard: Record<"press" | "type" | "down" | "up", (keys: string, options?: PageOptions) => Promise<void>>;
  mouse: Record<"click" | "move" | "wheel", (x: number, y: number, options?: PageOptions) => Promise<void>>;
  /** Ends the session. */
  close(): Promise<void>;
}
