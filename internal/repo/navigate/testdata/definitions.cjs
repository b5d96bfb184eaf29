// @ts-check
// Prints, as JSON, where TypeScript's language service finds the definitions of a sample of names.
// Usage: node definitions.cjs FOLDER COUNT, where FOLDER has a tsconfig.json and NODE_PATH has typescript.
const fs = require("fs");
const path = require("path");
const ts = require("typescript");

const root = path.resolve(process.argv[2]);
const count = Number(process.argv[3]);
const { options } = ts.parseJsonConfigFileContent(
  ts.readConfigFile(path.join(root, "tsconfig.json"), ts.sys.readFile).config, ts.sys, root);
const files = ts.sys.readDirectory(root, [".ts", ".tsx"], ["**/node_modules", "**/dist"]).sort();
const service = ts.createLanguageService({
  getScriptFileNames: () => files,
  getScriptVersion: () => "1",
  getScriptSnapshot: (name) =>
    fs.existsSync(name) ? ts.ScriptSnapshot.fromString(ts.sys.readFile(name) ?? "") : undefined,
  getCurrentDirectory: () => root,
  getCompilationSettings: () => ({ jsx: ts.JsxEmit.Preserve, ...options }),
  getDefaultLibFileName: ts.getDefaultLibFilePath,
  fileExists: ts.sys.fileExists,
  readFile: ts.sys.readFile,
});
const program = service.getProgram();

/** @type {(file: import("typescript").SourceFile, offset: number) => {Path: string, Line: number, Column: number}} */
function place(file, offset) {
  const { line, character } = file.getLineAndCharacterOfPosition(offset);
  return { Path: file.fileName, Line: line + 1, Column: Buffer.byteLength(file.text.slice(offset - character, offset)) };
}

/** @type {import("typescript").Identifier[]} */
const names = [];
/** @type {(node: import("typescript").Node) => void} */
function collect(node) {
  if (ts.isIdentifier(node)) names.push(node);
  ts.forEachChild(node, collect);
}
files.forEach((name) => collect(program.getSourceFile(name)));

const answers = [];
const step = Math.max(1, Math.floor(names.length / count));
for (let i = 0; i < names.length; i += step) {
  const name = names[i];
  const file = name.getSourceFile();
  const found = (service.getDefinitionAtPosition(file.fileName, name.getStart()) ?? [])
    .filter((d) => files.includes(d.fileName) && d.kind !== "alias" && d.kind !== "module");
  const isDeclaration = found.some((d) => d.fileName === file.fileName && d.textSpan.start === name.getStart());
  if (found.length > 0 && !isDeclaration) {
    answers.push({
      Name: { Text: name.text, ...place(file, name.getStart()) },
      Kind: ["property", "method"].includes(found[0].kind) ? "member" : "other",
      Definitions: found.map((d) => place(program.getSourceFile(d.fileName), d.textSpan.start)),
    });
  }
}
console.log(JSON.stringify(answers));
