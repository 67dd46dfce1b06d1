/** A failure that the agent can act on, told apart by its `code`. Extend it for codes of your own. */
export class SkillError extends Error {
  readonly code: string;
  /** Printed as `details` in the error line. */
  readonly details?: unknown;

  constructor(code: string, message: string, details?: unknown) {
    super(message);
    this.code = code;
    this.details = details;
    this.name = "SkillError";
  }
}

/** The call itself is wrong. Its code is `USER_INPUT_ERROR`. */
export class UserInputError extends SkillError {
  constructor(message: string, details?: unknown) {
    super("USER_INPUT_ERROR", message, details);
    this.name = "UserInputError";
  }
}

/** Credentials are missing, expired or refused. Its code is `AUTH_ERROR`. */
export class AuthError extends SkillError {
  constructor(message: string, details?: unknown) {
    super("AUTH_ERROR", message, details);
    this.name = "AuthError";
  }
}

/** A request failed. Its code is `HTTP_ERROR`; the status and the URL, less its credentials, are printed. */
export class HttpError extends SkillError {
  readonly status: number;
  readonly url: string;

  constructor(status: number, url: string, message: string, details?: unknown) {
    super("HTTP_ERROR", message, details);
    this.name = "HttpError";
    this.status = status;
    this.url = url;
  }
}

export interface BusinessApiErrorOptions {
  /** Replaces the code that is derived from `bizCode`. */
  errorCode?: string;
  /** Advice by business code. The matching entry is added to the message. */
  hintMap?: Record<string | number, string>;
  details?: unknown;
}

/** An API reported a failure in its response body. The code is `BIZ_<n>` for a number, or the string itself. */
export class BusinessApiError extends SkillError {
  readonly bizCode: string | number;

  constructor(bizCode: string | number, message: string, options: BusinessApiErrorOptions = {}) {
    const code = options.errorCode ?? (typeof bizCode === "number" ? `BIZ_${bizCode}` : bizCode);
    super(code, `[code=${bizCode}] ${message}${businessHint(bizCode, options)}`, options.details);
    this.name = "BusinessApiError";
    this.bizCode = bizCode;
  }
}

function businessHint(bizCode: string | number, { hintMap }: BusinessApiErrorOptions): string {
  const hint = hintMap && Object.hasOwn(hintMap, bizCode) ? hintMap[bizCode] : undefined;
  return hint ? `\uFF08${hint}\uFF09` : "";
}
