// Installs ugb64.vsix in code-server, uses it in Chromium as a person would, and saves screenshots/.
// CODE_SERVER, CHROMIUM and UGB64 name the programs.

import { equal, match, ok } from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium, type Locator, type Page } from "playwright-core";
import { ugb64, unseenVice, writeSample } from "./sample";

const codeServer = process.env.CODE_SERVER ?? "code-server";
const { scratch, folder } = writeSample();

const settings = {
  "ugb64.path": ugb64,
  "ugb64.emulatorArgs": unseenVice,
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "telemetry.telemetryLevel": "off",
  "workbench.enableExperiments": false,
  "git.enabled": false,
  "remote.autoForwardPorts": false,
  "files.autoSave": "off",
  "debug.toolBarLocation": "docked",
  "debug.internalConsoleOptions": "neverOpen",
  "terminal.integrated.gpuAcceleration": "off",
};

class Editor {
  constructor(readonly page: Page) {}

  async command(name: string): Promise<void> {
    await this.pick(`>${name}`, name);
  }

  async open(name: string): Promise<void> {
    await this.pick(name, name);
    await this.see(".tab.active", name);
  }

  async goTo(line: number, column = 1): Promise<void> {
    await this.pick(`:${line}:${column}`, `${line}`);
  }

  line(text: string): Locator {
    return this.page.locator(".editor-instance .view-line", { hasText: text });
  }

  async see(selector: string, text: string | RegExp = ""): Promise<void> {
    await this.page.locator(selector, { hasText: text }).locator("visible=true").first().waitFor();
  }

  async dragPaneDown(title: string, pixels: number): Promise<void> {
    const header = await this.page.locator(".pane-header", { hasText: title }).boundingBox();
    ok(header);
    const { mouse } = this.page;
    await mouse.move(header.x + 100, header.y);
    await mouse.down();
    await mouse.move(header.x + 100, header.y + pixels);
    await mouse.up();
  }

  async screenshot(name: string): Promise<void> {
    await this.page.screenshot({ path: join("screenshots", `${name}.png`) });
  }

  private async pick(typed: string, shown: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-box input").fill(typed);
    await this.see(".quick-input-list .monaco-list-row.focused", shown);
    await this.page.keyboard.press("Enter");
  }
}

async function colours(editor: Editor): Promise<void> {
  await editor.open("game.bas");
  // Only the server knows that `foe` is a type, and so gives it the colour of one.
  await editor.page.waitForFunction(() => {
    const words = [...document.querySelectorAll(".view-line span span")];
    const [foe, byte] = ["foe", "BYTE"].map((text) => words.find((word) => word.textContent.trim() === text));
    return foe !== undefined && foe.className === byte?.className;
  });
  const colourOf = (line: string, word: string) =>
    editor.line(line).locator("span span", { hasText: word }).first().evaluate((span) => getComputedStyle(span).color);
  const shown = await Promise.all([
    colourOf("Three foes", "Three"),
    colourOf("invaders", "invaders"),
    colourOf("FOR i", "FOR"),
    colourOf("FOR i", "2"),
    colourOf("march[i]", "march"),
    colourOf("LOCATE", "score"),
  ]);
  equal(new Set(shown).size, shown.length, shown.join());
}

async function errorAsYouType(editor: Editor): Promise<void> {
  const { keyboard } = editor.page;
  await editor.goTo(10);
  await keyboard.type("PRNT score");
  await editor.see(".squiggly-error");
  await editor.goTo(10, 2);
  await editor.command("Show or Focus Hover");
  await editor.see(".monaco-hover", "`PRNT` is not a keyword");
  await editor.screenshot("error");
  await keyboard.press("Escape");
  await keyboard.press("Control+.");
  await editor.see(".action-widget .monaco-list-row.focused", "Write `PRINT`");
  await keyboard.press("Enter");
  await editor.line("PRINT score").waitFor();
  await editor.page.locator(".squiggly-error").waitFor({ state: "detached" });
}

async function formatting(editor: Editor): Promise<void> {
  await editor.goTo(10, 12);
  await editor.page.keyboard.type("+1:?");
  await editor.command("Format Document");
  await editor.line("PRINT score + 1: PRINT").waitFor();
  await editor.command("File: Revert File");
  await editor.line("PRINT score").waitFor({ state: "detached" });
}

async function rename(editor: Editor): Promise<void> {
  await editor.goTo(7, 22);
  await editor.page.keyboard.press("F2");
  await editor.see(".rename-box input:focus");
  await editor.page.locator(".rename-box input").fill("points");
  await editor.screenshot("rename");
  await editor.page.keyboard.press("Enter");
  await editor.line("GLOBAL foes, points").waitFor();
  await editor.open("march.bas");
  await editor.line("points = points + 10").waitFor();
}

/** From the included file, which is not what has to be built. */
async function build(editor: Editor): Promise<void> {
  await editor.command("ugb64: Build");
  await editor.see(".xterm-rows", "free");
  ok(existsSync(join(folder, "game.prg")));
  match(readFileSync(join(folder, "parts/march.bas"), "utf8"), /points = points/);
  await editor.screenshot("build");
  await editor.command("View: Toggle Panel Visibility");
}

async function breakpoint(editor: Editor): Promise<void> {
  const { keyboard } = editor.page;
  await editor.goTo(4);
  await keyboard.press("F9");
  await editor.see(".codicon-debug-breakpoint");
  await keyboard.press("F5");
  await editor.see(".debug-top-stack-frame-line");
  await editor.see(".debug-variables .monaco-list-row", /nth.*0/);
  await keyboard.press("F5");
  await editor.see(".debug-variables .monaco-list-row", /nth.*1/);
  await editor.page.locator(".pane-header", { hasText: "Watch" }).click();
  await editor.dragPaneDown("Watch", 180);
  for (const name of ["Globals", "foes", "(1)"]) {
    await editor.page.locator(".debug-variables .monaco-list-row", { hasText: name }).locator(".monaco-tl-twistie").click();
  }
  await editor.see(".debug-variables .monaco-list-row", /speed\s*=\s*2/);
  await editor.screenshot("breakpoint");
  await editor.command("Remove All Breakpoints");
  await editor.page.getByRole("button", { name: "Run to Next Frame" }).click();
  await editor.see(".debug-call-stack .stack-frame", /main program.*18/);
  await editor.screenshot("next-frame");
  await keyboard.press("Shift+F5");
  await editor.page.locator(".debug-top-stack-frame-line").waitFor({ state: "detached" });
}

async function run(editor: Editor): Promise<void> {
  await editor.command("ugb64: Run in VICE");
  await editor.see(".xterm-rows", "AUTOSTART");
  await editor.screenshot("run");
  await editor.command("Terminal: Kill All Terminals");
}

async function addressOf(log: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(log)) {
    const address = /http:\/\/127\.0\.0\.1:\d+/.exec(line);
    if (address) return address[0];
  }
  throw new Error("code-server did not start");
}

async function drive(address: string): Promise<void> {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
  const page = await browser.newPage({ viewport: { width: 1000, height: 560 } });
  const editor = new Editor(page);
  try {
    page.setDefaultTimeout(60_000);
    await page.route((url) => url.origin !== address, (route) => route.abort());
    await page.goto(`${address}/?folder=${encodeURIComponent(folder)}`);
    await editor.see(".explorer-item", "game.bas");
    for (const step of [colours, errorAsYouType, formatting, rename, build, breakpoint, run]) {
      await step(editor);
      console.log(`ok: ${step.name}`);
    }
  } catch (error) {
    await editor.screenshot("failure");
    throw error;
  } finally {
    await browser.close();
    cpSync(join(scratch, "data/logs"), "screenshots/logs", { recursive: true });
  }
}

async function main(): Promise<void> {
  const data = join(scratch, "data");
  // A server takes the settings that name programs only from the machine's file.
  for (const scope of ["User", "Machine"]) {
    mkdirSync(join(data, scope), { recursive: true });
    writeFileSync(join(data, scope, "settings.json"), JSON.stringify(settings));
  }
  const options = ["--config", join(data, "config.yaml"), "--user-data-dir", data, "--extensions-dir", join(data, "extensions")];
  // With no gallery, code-server does not look for newer extensions.
  const env = { ...process.env, EXTENSIONS_GALLERY: "{}" };
  execFileSync(codeServer, [...options, "--install-extension", resolve("ugb64.vsix")], { env, stdio: "inherit" });
  const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"];
  const server = spawn(codeServer, [...options, ...quiet, "--auth", "none", "--bind-addr", "127.0.0.1:0"], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(server, "exit");
  try {
    const address = await addressOf(server.stdout);
    server.stdout.resume();
    await drive(address);
  } finally {
    if (server.pid && server.exitCode === null) process.kill(-server.pid);
    await closed;
    rmSync(scratch, { recursive: true, maxRetries: 5 });
  }
}

void main();
