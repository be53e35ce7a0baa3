// Starts `pokerdsl lsp` for VS Code.

const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = (context) => {
  const command = workspace.getConfiguration("pokerdsl").get("command");
  const fileEvents = workspace.createFileSystemWatcher("**/*.{poker,words}");
  context.subscriptions.push(fileEvents);
  client = new LanguageClient(
    "pokerdsl",
    { command, args: ["lsp"] },
    { documentSelector: [{ language: "poker" }], synchronize: { fileEvents } },
  );
  return client.start();
};

exports.deactivate = () => client?.stop();
