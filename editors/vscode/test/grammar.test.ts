// The generated grammar, read by the engine that VS Code uses.

import { deepEqual } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";

const path = "syntaxes/ugbasic.tmLanguage.json";
const engine = readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"));
const registry = new Registry({
  onigLib: loadWASM(engine).then(() => ({ createOnigScanner, createOnigString })),
  loadGrammar: () => Promise.resolve(parseRawGrammar(readFileSync(path, "utf8"), path)),
});

/** Each coloured stretch of the text, as "text scope". */
async function colours(text: string): Promise<string[]> {
  const grammar = await registry.loadGrammar("source.ugbasic");
  if (!grammar) throw new Error("the grammar is missing");
  let state = INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.flatMap(({ startIndex, endIndex, scopes }) =>
      scopes.slice(1).slice(-1).map((scope) => `${line.slice(startIndex, endIndex).trim()} ${scope.replace(".ugbasic", "")}`),
    );
  });
}

test("each kind of word has its colour", async () => {
  deepEqual(await colours('DIM a AS BYTE: PRINT MID$(b$, $FF) OR f["x{CLS}"] \' IF'), [
    "DIM keyword.control",
    "a variable.other",
    "AS keyword.control",
    "BYTE storage.type",
    "PRINT keyword.other",
    "MID$ keyword.other",
    "b$ variable.other",
    "$FF constant.numeric",
    "OR keyword.operator.word",
    "f entity.name.function",
    '"x string.quoted.double',
    "{CLS} constant.character.escape",
    '" string.quoted.double',
    "' IF comment.line",
  ]);
});

test("crunched code is cut as the compiler cuts it", async () => {
  deepEqual(await colours("Fot=1ToPEEKW(myPRINT):REMEMBER:REM CLS"), [
    "Fo keyword.control",
    "t variable.other",
    "= keyword.operator",
    "1 constant.numeric",
    "To keyword.control",
    "PEEKW support.function",
    "myPRINT variable.other",
    "REMEMBER keyword.other",
    "REM CLS comment.line",
  ]);
});

test("assembly is not BASIC", async () => {
  deepEqual(await colours("BEGIN ASM\nINC x ; it's\nEND ASM\nASM DEC x\nCLS"), [
    "BEGIN ASM keyword.control",
    "INC x meta.embedded.assembly",
    "; it's comment.line.semicolon",
    "END ASM keyword.control",
    "ASM keyword.control",
    "DEC x meta.embedded.assembly",
    "CLS keyword.other",
  ]);
});
