// Writes reports with gastrace, and opens them in Chromium.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../../../..", import.meta.url));
const gastrace = process.env.GASTRACE ?? join(root, "cli/bin/gastrace");
const simulator = process.env.SIMULATOR_CLASSES ?? join(root, "testdata/target/classes");

const scratch = mkdtempSync(join(tmpdir(), "gastrace-page-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** @param {string} name @param {string} options the simulator's */
export function generate(name, options) {
  const folder = join(scratch, name);
  execFileSync("java", ["-cp", simulator, "gastrace.testdata.Generate", folder, ...options.split(" ")]);
  return folder;
}

/** What a check prints. @param {string[]} args */
export function check(...args) {
  const run = spawnSync(gastrace, ["check", ...args], { encoding: "utf8", maxBuffer: Infinity });
  if (run.status === null || run.status === 2) throw run.error ?? new Error(run.stderr);
  return run.stdout;
}

/** Gives the address of a new report. @param {string} input */
export function report(input) {
  const file = join(mkdtempSync(join(scratch, "report-")), "report.html");
  check(input, "--format", "html", "--output", file);
  return pathToFileURL(file).href;
}

export function launch() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error("Put chromium on the PATH, or set CHROMIUM to a Chrome or Edge.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
