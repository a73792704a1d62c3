// The language server, `ugb64 lsp`.

import { commands, Uri, window } from "vscode";
import { LanguageClient, RequestType, type TextDocumentIdentifier } from "vscode-languageclient/node";
import { settings } from "./settings";

export const language = "ugbasic";

const mainFile = new RequestType<TextDocumentIdentifier, string | null, void>("ugb64/mainFile");

export class Server {
  private readonly log = window.createOutputChannel("ugb64", { log: true });
  /** Each start or stop waits for the one before. There is no client if the server did not start. */
  private client = Promise.resolve<LanguageClient | undefined>(undefined);

  restart(): void {
    this.client = this.stop().then(() => this.start());
  }

  async stop(): Promise<void> {
    const client = await this.client;
    await client?.dispose().catch((error: unknown) => {
      this.log.warn(`The server did not stop in good order: ${String(error)}`);
    });
  }

  /** The main file of the program that the file in the editor belongs to. */
  async activeProgram(): Promise<Uri | undefined> {
    const document = window.activeTextEditor?.document;
    if (document?.languageId !== language || document.uri.scheme !== "file") return undefined;
    const client = await this.client;
    const main = await client?.sendRequest(mainFile, { uri: document.uri.toString() });
    return main ? Uri.parse(main) : document.uri;
  }

  private async start(): Promise<LanguageClient | undefined> {
    const { path, tenLiner } = settings();
    const client = new LanguageClient(
      "ugb64",
      { command: path, args: tenLiner ? ["lsp", "-1"] : ["lsp"] },
      { documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language })), outputChannel: this.log },
    );
    try {
      await client.start();
      return client;
    } catch {
      void offerSettings(`Cannot start "${path}". Install ugb64, or give its place in the setting ugb64.path.`);
      return undefined;
    }
  }
}

async function offerSettings(message: string): Promise<void> {
  if (await window.showErrorMessage(message, "Open Settings")) {
    await commands.executeCommand("workbench.action.openSettings", "ugb64.path");
  }
}
