// `ugb64 dap`, driven by Microsoft's client for testing debug adapters.

import { deepEqual, equal, ok } from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import type { Readable, Writable } from "node:stream";
import { test } from "node:test";
import { DebugClient } from "@vscode/debugadapter-testsupport";
import type { DebugProtocol } from "@vscode/debugprotocol";
import { ugb64, unseenVice, writeSample } from "./sample";

/** Only so that a hang ends. */
const patience = 300_000;

class Client extends DebugClient {
  private thread = 0;

  constructor(adapter: { stdout: Readable; stdin: Writable }) {
    super(ugb64, "dap", "ugb64");
    this.defaultTimeout = patience;
    this.connect(adapter.stdout, adapter.stdin);
  }

  /** Does something, waits for the next stop, and gives its reason and the calls that are under way. */
  async stopAfter(action: (thread: { threadId: number }) => Promise<unknown>): Promise<string[]> {
    const [event] = await Promise.all([this.waitForEvent("stopped"), action({ threadId: this.thread })]);
    const { reason, threadId } = (event as DebugProtocol.StoppedEvent).body;
    this.thread = threadId ?? 0;
    return [reason, ...(await this.frames()).map(({ source, line }) => `${basename(source?.path ?? "")}:${line}`)];
  }

  /** The variable at the end of a path of names, in the innermost call. */
  async variable(...path: string[]): Promise<DebugProtocol.Variable & { owner: number }> {
    const [frame] = await this.frames();
    ok(frame);
    const { scopes } = (await this.scopesRequest({ frameId: frame.id })).body;
    let owners = scopes.map((scope) => scope.variablesReference);
    let found;
    for (const name of path) {
      const lists = await Promise.all(owners.map((owner) => this.variablesOf(owner)));
      found = lists.flat().find((variable) => variable.name === name);
      ok(found, `${name} is not among ${lists.flat().map((variable) => variable.name).join()}`);
      owners = [found.variablesReference];
    }
    ok(found);
    return found;
  }

  async value(...path: string[]): Promise<string> {
    return (await this.variable(...path)).value;
  }

  private async variablesOf(owner: number) {
    const { variables } = (await this.variablesRequest({ variablesReference: owner })).body;
    return variables.map((variable) => ({ ...variable, owner }));
  }

  private async frames(): Promise<DebugProtocol.StackFrame[]> {
    return (await this.stackTraceRequest({ threadId: this.thread })).body.stackFrames;
  }
}

for (const machine of ["embedded", "vice"]) {
  test(`it stops, steps and reads variables: ${machine}`, { timeout: patience }, async (context) => {
    const { scratch, folder } = writeSample();
    const adapter = spawn(ugb64, ["dap"], { env: { ...process.env, HOME: scratch }, stdio: ["pipe", "pipe", "inherit"] });
    const ended = once(adapter, "exit");
    context.after(async () => {
      adapter.stdin.end();
      await ended;
      rmSync(scratch, { recursive: true });
    });
    const client = new Client(adapter);
    const program = join(folder, "game.bas");
    const breakAt = (...breakpoints: DebugProtocol.SourceBreakpoint[]) =>
      client.setBreakpointsRequest({ source: { path: program }, breakpoints });
    const configure = async () => {
      await client.waitForEvent("initialized");
      equal((await breakAt({ line: 14, condition: "i = 1" })).body.breakpoints[0]?.verified, true);
      await client.configurationDoneRequest();
    };

    const start = () => Promise.all([configure(), client.launch({ program, machine, emulatorArgs: unseenVice })]);
    deepEqual(await client.stopAfter(start), ["breakpoint", "game.bas:14"]);
    deepEqual([await client.value("i"), await client.value("score")], ["1", "10"]);
    equal(await client.value("title$"), '"invaders"');

    deepEqual(await client.stopAfter((it) => client.stepInRequest(it)), ["step", "march.bas:2", "game.bas:14"]);
    equal(await client.value("nth"), "1");
    equal(await client.value("foes", "(1)", "speed"), "0");
    deepEqual(await client.stopAfter((it) => client.nextRequest(it)), ["step", "march.bas:3", "game.bas:14"]);
    equal(await client.value("foes", "(1)", "speed"), "2");

    const { owner } = await client.variable("score");
    await client.setVariableRequest({ variablesReference: owner, name: "score", value: "1000" });
    deepEqual(await client.stopAfter((it) => client.stepOutRequest(it)), ["step", "game.bas:15"]);
    equal((await client.evaluateRequest({ expression: "score + foes(1).x" })).body.result, "1012");

    await breakAt();
    deepEqual(await client.stopAfter(() => client.customRequest("nextFrame")), ["step", "game.bas:18"]);
    equal(await client.value("score"), "1020");

    await client.disconnectRequest();
    adapter.stdin.end();
    deepEqual(await ended, [0, null]);
  });
}
