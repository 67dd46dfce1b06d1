// CommonJS dependencies expect these two. The bundler adds this file only to bundles that use them.
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";

export const __filename: string = fileURLToPath(import.meta.url);
export const __dirname: string = dirname(__filename);
