// Draws the picture for the documentation, or the file that the argument names.

import { join } from "node:path";
import { launch, report, root } from "./reports.js";

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1440, height: 1040 } });
process.chdir(root);
await page.goto(report("testdata/demo"));
await page.locator("#findings button", { hasText: "phantom-attribute" }).click();
await page.screenshot({ path: process.argv[2] ?? join(root, "docs/timeline.png") });
await browser.close();
