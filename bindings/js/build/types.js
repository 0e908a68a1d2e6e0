// Writes dist/*.d.ts from the JSDoc, without what is marked as internal. TypeScript does that only for its own files.

import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';

import ts from 'typescript';

const { options } = ts.convertCompilerOptionsFromJson(ts.readConfigFile('tsconfig.json', ts.sys.readFile).config.compilerOptions, '.');
const program = ts.createProgram(readdirSync('src').map((name) => `src/${name}`), { ...options, noEmit: false, declaration: true, emitDeclarationOnly: true, outDir: 'dist' });
const internal = /^ *\/\*\*(?:(?!\*\/)[^])*@internal(?:(?!\*\/)[^])*\*\/\n.*;\n/gm;
mkdirSync('dist', { recursive: true });
if (program.emit(undefined, (file, text) => writeFileSync(file, text.replace(internal, ''))).emitSkipped) throw new Error('the types cannot be written');
