import { commands, type ExtensionContext, workspace } from "vscode";
import { registerDebugging } from "./debugging";
import { Server } from "./server";
import { registerTasks } from "./tasks";

let running: Server | undefined;

export function activate(context: ExtensionContext): void {
  const server = (running = new Server());
  const restart = () => {
    server.restart();
  };
  restart();
  context.subscriptions.push(
    ...registerTasks(server),
    ...registerDebugging(server),
    commands.registerCommand("ugb64.restartServer", restart),
    workspace.onDidChangeConfiguration((change) => {
      if (["ugb64.path", "ugb64.tenLiner"].some((name) => change.affectsConfiguration(name))) restart();
    }),
  );
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
