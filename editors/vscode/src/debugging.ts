// The debugger, `ugb64 dap`.

import { resolve } from "node:path";
import * as vscode from "vscode";
import type { Server } from "./server";
import { settings } from "./settings";
import { noProgram } from "./tasks";

const type = "ugb64";

export function registerDebugging(server: Server): vscode.Disposable[] {
  return [
    vscode.debug.registerDebugAdapterDescriptorFactory(type, {
      createDebugAdapterDescriptor: () => new vscode.DebugAdapterExecutable(settings().path, ["dap"]),
    }),
    vscode.debug.registerDebugConfigurationProvider(type, {
      // With no launch.json, what is given is empty.
      async resolveDebugConfiguration(folder, given: Partial<vscode.DebugConfiguration>) {
        const program = (given.program as string | undefined) ?? (await server.activeProgram())?.fsPath;
        if (!program) {
          void vscode.window.showErrorMessage(noProgram);
          return undefined;
        }
        const { machine, emulator, emulatorArgs, tenLiner } = settings(folder?.uri);
        const defaults = { type, request: "launch", name: "Debug on the C64", machine, emulator, emulatorArgs, tenLiner };
        return { ...defaults, ...given, program };
      },
      resolveDebugConfigurationWithSubstitutedVariables: (folder, given) => ({
        ...given,
        program: resolve(folder?.uri.fsPath ?? "", given.program as string),
      }),
    }),
    vscode.commands.registerCommand("ugb64.nextFrame", async () => {
      await vscode.debug.activeDebugSession?.customRequest("nextFrame");
    }),
  ];
}
