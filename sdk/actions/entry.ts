// The entry of a built action skill. The bundler points this import at the skill's own file.
import * as skill from "hone:skill";
import { runMain } from "./main.js";

await runMain(skill, process.argv.slice(2));
