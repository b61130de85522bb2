// The programs whose pages are looked at. They are built with the tools on PATH.
import {execFileSync, spawnSync} from 'node:child_process';
import {cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {dirname, join} from 'node:path';
import {fileURLToPath} from 'node:url';

const HERE = dirname(fileURLToPath(import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'chain65-pages-'));
process.on('exit', () => rmSync(scratch, {recursive: true}));

function copyOf(source) {
  const folder = mkdtempSync(join(scratch, 'program-'));
  cpSync(join(HERE, source), folder, {recursive: true});
  return folder;
}

// The path of the page, and the JSON map to hold it against. With `run`, the options of run65, the page
// has a profile.
function mapped(cwd, file, run) {
  const view = (...options) => execFileSync('map65', [...options, file], {cwd, maxBuffer: Infinity});
  if (run) execFileSync('run65', [...run, '--profile', 'profile', file], {cwd, stdio: 'pipe'});
  const path = join(cwd, 'map.html');
  writeFileSync(path, view('--html', ...(run ? ['--profile', 'profile'] : [])));
  return {path, cwd, map: JSON.parse(view('--json'))};
}

// examples/snake, with banks that it switches itself, so that it has several.
export function bankedSnake() {
  const cwd = copyOf('../../examples/snake');
  cpSync(join(HERE, '../cases/map65/by-hand'), cwd, {recursive: true});
  execFileSync('make', {cwd});
  return mapped(cwd, 'banked.nes.elf');
}

export function mixed() {
  const cwd = copyOf('../../examples/mixed');
  execFileSync('make', ['rings'], {cwd});
  return mapped(cwd, 'rings.elf');
}

// programs/words.c, as cc65's own objects.
export function compiledByCc65() {
  const cwd = copyOf('programs');
  execFileSync('cl65', ['-g', '-c', '-t', 'sim6502', 'words.c'], {cwd});
  const ld65 = join(dirname(execFileSync('sh', ['-c', 'command -v ld65x'], {encoding: 'utf8'})), '../compat/ld65');
  execFileSync(ld65, ['-t', 'sim6502', '-o', 'out', 'words.o', 'sim6502.lib'], {cwd});
  return mapped(cwd, 'out.elf');
}

// Builds a file of programs/, or `text` under that name.
export function program(source, {text, assemble = [], link = [], run, output = 'out'} = {}) {
  const cwd = copyOf('programs');
  mkdirSync(dirname(join(cwd, source)), {recursive: true});
  if (text !== undefined) writeFileSync(join(cwd, source), text);
  execFileSync('as65', [...assemble, '-o', 'out.o', source], {cwd});
  spawnSync('ld65x', [...link, '-o', output, 'out.o'], {cwd}); // an overflow still leaves the .elf
  return mapped(cwd, `${output}.elf`, run);
}

function largeProc(index, count) {
  const callees = [1, 2, 3].map(child => 3 * index + child).filter(callee => callee < count);
  if (index % 5 === 1 && index < count - 8) callees.push(count - 1 - index % 8);
  const temporaries = ['count', 'pointer', 'sum'];
  return [
    `step${index} .proc`,
    ...temporaries.map(name => `${name} .ztemp ${name === 'pointer' ? 2 : 1}`),
    ...temporaries.map(name => ` sta ${name}`), ' stx pointer+1',
    ...callees.map(callee => ` jsr step${callee}`),
    ...Array(5 + index * 7 % 17).fill(' adc (pointer),y\n eor table,x'),
    ' adc count', ' adc sum', ' .endproc',
  ];
}

// With 640 procs it has 60 KB, and three temporaries for each.
export function largeProgram(count = 640) {
  const procs = Array.from({length: count}, (_, index) => largeProc(index, count));
  const lines = ['main .proc', ' jsr step0', ' .endproc', ...procs.flat(),
    ' .section', 'table .res 9400, 1', ' .ends', ''];
  return program('large.s', {text: lines.join('\n')});
}
