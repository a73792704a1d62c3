// The settings under `ugb64.`, whose defaults are in package.json.

import { type Uri, workspace } from "vscode";

export interface Settings {
  path: string;
  tenLiner: boolean;
  buildArgs: string[];
  machine: "vice" | "embedded";
  emulator: string;
  emulatorArgs: string[];
}

export function settings(file?: Uri): Settings {
  return workspace.getConfiguration(undefined, file).get("ugb64") as Settings;
}
