// Starts lsp65 for assembly, and if the user asks for it, for C.
const vscode = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');

let client;

exports.activate = function () {
  const settings = vscode.workspace.getConfiguration('chain65');
  const languages = settings.get('checkC') ? ['chain65', 'c'] : ['chain65'];
  client = new LanguageClient('chain65', 'lsp65', { command: settings.get('server') }, {
    documentSelector: languages.map((language) => ({ scheme: 'file', language })),
    synchronize: { fileEvents: vscode.workspace.createFileSystemWatcher('**/compile_commands.json') },
  });
  return client.start();
};

exports.deactivate = () => client?.stop();
