// Building and running, as tasks. No shell reads their arguments.

import { dirname } from "node:path";
import * as vscode from "vscode";
import type { Server } from "./server";
import { settings } from "./settings";

interface Definition extends vscode.TaskDefinition {
  action: "build" | "run";
  program: string;
}

export const noProgram = "Open a saved ugBASIC file first.";

function task(definition: Definition, scope: vscode.WorkspaceFolder | vscode.TaskScope, folder?: string): vscode.Task {
  const { action, program } = definition;
  const { path, tenLiner, buildArgs, emulator, emulatorArgs } = settings(typeof scope === "object" ? scope.uri : undefined);
  const build = [...(tenLiner ? ["-1"] : []), ...buildArgs, program];
  const args = action === "build" ? build : ["run", "--emulator", emulator, ...build, "--", ...emulatorArgs];
  const execution = new vscode.ProcessExecution(path, args, { cwd: folder });
  const name = `${action} ${vscode.workspace.asRelativePath(program)}`;
  // The language server reports the problems.
  const made = new vscode.Task(definition, scope, name, "ugb64", execution, []);
  made.presentationOptions = { clear: true };
  if (action === "build") made.group = vscode.TaskGroup.Build;
  return made;
}

function taskFor(action: Definition["action"], program: vscode.Uri): vscode.Task {
  const scope = vscode.workspace.getWorkspaceFolder(program) ?? vscode.TaskScope.Workspace;
  return task({ type: "ugb64", action, program: program.fsPath }, scope, dirname(program.fsPath));
}

export function registerTasks(server: Server): vscode.Disposable[] {
  const actions = ["build", "run"] as const;
  const commands = actions.map((action) =>
    vscode.commands.registerCommand(`ugb64.${action}`, async () => {
      const program = await server.activeProgram();
      await (program ? vscode.tasks.executeTask(taskFor(action, program)) : vscode.window.showErrorMessage(noProgram));
    }),
  );
  const provider = vscode.tasks.registerTaskProvider("ugb64", {
    async provideTasks() {
      const program = await server.activeProgram();
      return program ? actions.map((action) => taskFor(action, program)) : [];
    },
    resolveTask: ({ definition, scope }) => task(definition as Definition, scope ?? vscode.TaskScope.Workspace),
  });
  return [...commands, provider];
}
