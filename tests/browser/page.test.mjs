// The page of map65 --html in the browser that $TEST_BROWSER names, used with the mouse and the keyboard.
import assert from 'node:assert/strict';
import {execSync} from 'node:child_process';
import {after, test} from 'node:test';
import {Browser} from './browser.mjs';
import {bankedSnake, compiledByCc65, largeProgram, mixed, program} from './programs.mjs';

const browser = await Browser.start(process.env.TEST_BROWSER ?? 'chromium');
after(() => browser.close());

const small = program('small.s');
const large = largeProgram();
const banked = bankedSnake();

// Any script error or request fails the test.
function pageTest(name, {path, map, cwd}, options, check) {
  test(`${browser.name}: ${name}`, {timeout: 120_000}, async () => {
    const page = await browser.open(path, options);
    try {
      await check(page, map, cwd);
    } finally {
      await page.tab.close();
      assert.deepEqual(page.problems, []);
    }
  });
}

const shows = async (page, selector, texts) => assert.deepEqual(await page.texts(selector), texts);
const says = async (page, selector, pattern) => assert.match((await page.texts(selector)).join('\n'), pattern);
const fragment = page => page.run(() => location.hash);
const focused = page => page.run(() => document.activeElement.textContent);

function listUnder(page, heading) {
  return page.run(heading => [...document.querySelectorAll('.list')]
    .filter(list => list.firstChild.textContent === heading)
    .flatMap(list => [...list.querySelectorAll('a')].map(anchor => anchor.textContent)), heading);
}

function rectangles(page, selector) {
  return page.run(selector => [...document.querySelectorAll(selector)]
    .map(each => ({name: each.textContent, ...each.getBoundingClientRect().toJSON()})), selector);
}

function assertApart(boxes) {
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  boxes.forEach((box, index) =>
    assert.equal(boxes.slice(0, index).find(other => meet(box, other))?.name, undefined, box.name));
}

async function isInView(page, chart, selector) {
  const [frame] = await rectangles(page, chart), [box] = await rectangles(page, `${chart} ${selector}`);
  return box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom;
}

async function search(page, text) {
  await page.click('#find');
  await page.press(...text);
}

async function visitEverything(page) {
  const unexplained = await page.run(async () => {
    const hashes = new Set([...document.querySelectorAll('a:not(.close)')].map(anchor => anchor.hash));
    hashes.delete(location.hash);
    for (const hash of hashes) {
      await new Promise(done => (addEventListener('hashchange', done, {once: true}), (location.hash = hash)));
      const text = document.getElementById('details').textContent;
      if (/At a glance|Not found|undefined|NaN|\[object/.test(text)) return `${hash}: ${text}`;
    }
  });
  assert.equal(unexplained, undefined);
}

pageTest('a small program is drawn in every part', small, {}, async page => {
  await shows(page, '.card strong', ['1', String(small.map.memory.used), 'Unbounded']);
  await says(page, '#summary', /packed into 1; lower bound 1.*lead back to itself/);
  await shows(page, '.line a', ['×2', 'main', 'double', 'descend', 'tick', 'table']);
  await shows(page, '#bytes a', ['2']);
  await shows(page, '#sharing .box', ['main.total', 'double.copy']);
  await shows(page, '#nodes a > :first-child', ['main', '↯ tick', 'double', '↻ descend', '$FFD2']);
  await shows(page, '#nodes .outside', ['$FFD2']);
  assert.equal((await page.texts('#edges path')).length, 4);
  await shows(page, '.dropped a', ['spare']);
  await visitEverything(page);
});

pageTest('a selection shows in every part, and in the URL', small, {}, async page => {
  await page.click('#sharing a', 'double.copy');
  assert.equal(await fragment(page), '#temporary/double.copy');
  await shows(page, 'main .selected', ['×2', '2', '$00×2', 'double.copy', 'double.copy']);
  await shows(page, '#nodes .related > :first-child', ['double']);
  assert.deepEqual(await listUnder(page, 'Shares bytes with'), ['main.total']);
  await says(page, '#details', /double refers to double.copy.*main refers to double.*main is the entry/);

  await page.click('#nodes .related');
  await shows(page, '.line .selected, #rows .selected', ['double', 'double']);
  await shows(page, '#sharing .box.related', ['double.copy']);
  await says(page, '#details dl', /Specs8:aReadsA.*ReturnsA.*Changesa.*Stack0 bytesCycles16–17/);
  assert.deepEqual(await listUnder(page, 'Called by'), ['main']);

  await page.back();
  await shows(page, '#details h2', ['double.copy']);
  await page.press('Escape');
  await shows(page, '.selected, .related', []);
});

pageTest('a link to what is gone says so', small, {fragment: '#proc/%gone'}, async page => {
  await says(page, '#details', /^Not found.*There is no “%gone” in this program/);
  await page.run(() => (location.hash = 'section/double'));
  await page.settle();
  await page.click('#details li a', 'double');
  assert.equal(await fragment(page), '#proc/double');
  await page.press('Escape');
  await shows(page, '#details h2', ['At a glance']);
});

pageTest('the index is searched and sorted', small, {}, async page => {
  await page.click('th button', 'Size');
  await shows(page, '#rows tr:first-child a, #rows tr:last-child a', ['main', '$FFD2']);
  const table = small.map.units.find(unit => unit.name === 'table');
  for (const [text, names] of [
    ['DOUB', ['double', 'double.copy']], ['doub temp', ['double.copy']], ['middle', ['table']],
    [`$${(table.address + 3).toString(16)}`, ['table']], ['dropped', ['spare']], ['(.*', []],
  ]) {
    await search(page, text);
    await shows(page, '#rows a', names);
  }
});

pageTest('Tab goes from chart to chart, and the arrows within one', small, {}, async page => {
  await page.press('Tab', 'Tab', 'Tab', 'Tab', 'ArrowDown', 'ArrowRight', 'ArrowRight', 'Enter');
  await shows(page, '#details h2', ['double']);
  await page.press('Tab', 'Tab', 'End');
  assert.equal(await focused(page), 'double.copy');
  await page.press('Tab', 'Tab', 'ArrowLeft', 'Enter');
  assert.equal(await fragment(page), '#proc/main');
  await page.press('/', ...'tick', 'Enter');
  await says(page, '#details', /^tick.*interrupt handler/);
});

pageTest('banks are stacked, and sharers agree with the JSON map', banked, {}, async (page, map) => {
  const banks = (await rectangles(page, '.lanes a')).filter(({name}) => name.startsWith('PRG'));
  assert.deepEqual(banks.map(bank => bank.left), Array(3).fill(banks[0].left));
  assertApart(banks);
  for (const boxes of ['#sharing .box', '#nodes a']) assertApart(await rectangles(page, boxes));
  // Generated temporaries have names like put.(value), which repeat.
  const declared = map.units.filter(unit => unit.kind === 'temporary' && !unit.name.includes('('));
  assert.ok(declared.length > 10);
  for (const unit of declared) {
    await page.click('#sharing a', unit.name);
    assert.deepEqual((await page.texts('#sharing .box.related')).sort(), [...unit.shares_with].sort());
  }
  await visitEverything(page);
});

pageTest('a program of 60 KB stays usable', large, {}, async (page, map) => {
  assert.ok(map.memory.used >= 60 * 1024 && map.routines.length > 600);
  assert.ok((await page.texts('#nodes a')).length < 50);
  await page.click('#sharing a', 'step600.sum');
  assert.ok(await isInView(page, '#table', '.selected'));
  await search(page, 'step500');
  await page.press('Enter');
  await shows(page, '#nodes a > :first-child', ['step166', 'step500']);
  assert.ok(await isInView(page, '#sharing', '.box.related'));

  await page.run(() => document.getElementById('scope').focus());
  await page.press('ArrowUp');
  const nodes = await rectangles(page, '#nodes a');
  assert.equal(nodes.length, map.routines.length);
  assertApart(nodes);
  assert.ok(await isInView(page, '#graph', '.selected'));
});

const CHAIN_LENGTH = 4000;
const chain = program('chain.s', {text: Array.from({length: CHAIN_LENGTH}, (_, index) => `
${index ? `link${index}` : 'main'} .proc
byte    .ztemp 1
        sta byte
        adc byte
        jmp link${index + 1}
        .endproc
`).join('') + `link${CHAIN_LENGTH} = $ffd2\n`});

pageTest('thousands share a byte, and keep one another', chain, {}, async page => {
  await page.click('#sharing a', `link${CHAIN_LENGTH - 1}.byte`);
  await page.click('#details button');
  assert.equal((await listUnder(page, 'Kept because')).at(-1), 'main');
  assert.equal((await page.texts('#sharing .box.related')).length, CHAIN_LENGTH - 1);
});

const failed = program('small.s', {link: ['-C', 'tight.cfg']});

pageTest('a failed link says what did not fit', failed, {}, async page => {
  await says(page, '#failure:not([hidden])', /ROM is too small by 3 bytes/);
  assert.deepEqual(await listUnder(page, 'What did not fit'), ['table']);
  assert.equal((await listUnder(page, 'Its largest users'))[0], 'main');
  await shows(page, '.line .misfit', ['table']);
  await visitEverything(page);
});

const loose = program('loose.s', {assemble: ['--syntax', 'ca65']});

pageTest('routines and variables are found inside loose segments', loose, {}, async page => {
  await shows(page, '#sharing .box', ['cursor', 'queue']);
  await says(page, '#details', /Largest in zero pagequeue9 bytescursor2 bytes/);
  await page.click('.line a', 'clear');
  await shows(page, '#nodes .selected > :first-child, #rows .selected', ['clear', 'clear']);
  await says(page, '#details', /Part ofCODE.*always kept/);
  await visitEverything(page);
});

const HOSTILE_PATH = `</script><!--"'\\<img src=x onerror=alert(1)>&amp;.s`;
const HOSTILE_NAME = '</script><script>alert(1)</script><!--';
const hostile = program(HOSTILE_PATH, {link: ['--module'], text: `
        .module gfx
        .moduleprop type loadable
        .moduleprop name "${HOSTILE_NAME}"
__proto__ .proc exported
        .endproc
        .endmodule
`});

pageTest('hostile names stay text', hostile, {fragment: '#module/gfx'}, async page => {
  assert.ok((await page.texts('#details dd')).includes(HOSTILE_NAME));
  await search(page, '<img');
  await page.click('#rows a', 'gfx.__proto__');
  assert.ok((await page.texts('#details dd')).includes(`${HOSTILE_PATH}:5`));
  await visitEverything(page);
  await shows(page, 'img, main script, aside script', []);
});

pageTest('an empty program has a page', program('empty.s', {text: ''}), {}, async page => {
  await shows(page, '#matches', ['0 found']);
  await visitEverything(page);
});

pageTest('a narrow, dark window holds it all', banked, {width: 360, height: 700, scheme: 'dark'}, async page => {
  await page.click('#sharing a', 'score');
  const {overhang, background} = await page.run(() => ({
    overhang: document.documentElement.scrollWidth - document.documentElement.clientWidth,
    background: getComputedStyle(document.body).backgroundColor,
  }));
  assert.equal(overhang, 0);
  assert.ok(background.match(/\d+/g).every(channel => channel < 64), background);
  const [heading] = await rectangles(page, '#details h2');
  assert.ok(heading.name === 'score' && heading.bottom < 700);
});

const optimised = program('optimised.s', {assemble: ['--syntax', 'ca65'], link: ['-O', '-t', 'apple2']});

pageTest('what -O did is in the details, and an empty area is left out', optimised, {}, async page => {
  await says(page, '#details', /-O saved \d+ bytes of code, and packed 1 byte of variables into 1/);
  assert.doesNotMatch((await page.texts('#areas')).join(), /END/);
  for (const [key, pattern] of [
    ['proc/main', /main\.count.*left absolute/s],
    ['temporary/main.count', /inferred; left absolute/],
    ['variable/main.calls', /did not make it a temporary: some path may read it/],
    ['proc/spare', /dropped by -O/],
  ]) {
    await page.run(key => new Promise(done =>
      (addEventListener('hashchange', () => done(), {once: true}), (location.hash = key))), key);
    await says(page, '#details', pattern);
  }
  await visitEverything(page);
});

const profiled = program('frames.s', {link: ['-t', 'nes'], run: ['--frames', '30']});

pageTest('a profile shows callees under their callers, and the lines of the selection', profiled, {}, async page => {
  const flames = await rectangles(page, '#flames a');
  assertApart(flames);
  const move = flames.find(({name}) => name === 'move'), draw = flames.find(({name}) => name === 'draw');
  assert.ok(move.width > 4 * draw.width && move.top === draw.top);
  assert.equal(flames.filter(({name, top}) => name === 'step' && top > move.top).length, 2);
  await shows(page, '#heat-title', ['Lines of step']);
  await page.click('#flames a', 'move');
  assert.equal(await fragment(page), '#proc/move');
  await shows(page, '#flames .selected, #nodes .selected > :first-child', ['move', 'move']);
  await says(page, '#source tr', /^2\d*0\.0%1\d+ +ldy #32 +; <\/script><b>crowded$/m);
  await says(page, '#details', /With callees[\d,]+ \(7\d\.\d%\)/);
  await page.press('ArrowDown');
  assert.equal(await focused(page), 'step');
  await visitEverything(page);
});

pageTest('a late frame is marked and broken down', profiled, {}, async page => {
  assert.equal((await page.texts('#frame-bars a')).length, 30);
  await says(page, '#breakdown h3', /^Frame \d+, the worst, late$/);
  assert.equal((await page.texts('#breakdown li a'))[0], 'step');
  const late = await page.run(() => [...document.querySelectorAll('#frame-bars .late')].at(-1).hash);
  await page.click(`#frame-bars a[href="${late}"]`);
  await says(page, '#details', /frame, late/);
  await page.press('ArrowRight', 'Enter');
  assert.equal(await fragment(page), `#frame/${Number(late.split('/')[1]) + 1}`);
  await says(page, '#breakdown h3', /^Frame \d+$/);
});

const phased = program('phases.s', {link: ['-t', 'c64']});

pageTest('what phases share lies one above the other', phased, {}, async page => {
  await shows(page, '#phase-chart .area-name', ['main', 'level', 'main', 'level']);
  const boxes = await rectangles(page, '#phase-chart a.section');
  const [lives, logo, tiles] = ['lives', 'logo', 'tiles'].map(name => boxes.find(box => box.name === name));
  assert.ok(lives.top < logo.top && logo.top < tiles.top);
  assert.ok(Math.abs(logo.left - tiles.left) < 5 && Math.abs(2 * logo.width - tiles.width) < 2);
  await page.click('#phase-chart a', 'tiles');
  await says(page, '#details', /Phaseslevel/);
});

const far = program('far.s', {link: ['-t', 'nes-uxrom'],
  text: 'main .proc in:BANK0\n jsr level\n .endproc\nlevel .proc in:BANK2\n .endproc\n'});

pageTest('far calls are listed, and banks that the image leaves out are not', far, {}, async page => {
  await says(page, '#areas', /BANK2(?![^]*BANK3)/);
  await says(page, '#details', /Far callsmain → level in BANK2.*returning, \+30 cycles, far.s:2/);
  await page.click('#details a', 'BANK2');
  await says(page, '#details', /Far calls into itmain → level/);
});

async function select(page, name) {
  await search(page, name);
  await page.press('Enter');
}

// The points of the details at which something else is on top.
function coveredDetails(page) {
  return page.run(() => {
    const panel = document.getElementById('details'), {left, right, top} = panel.getBoundingClientRect();
    const covered = [];
    for (let y = top + 4; y < innerHeight - 4; y += 16)
      for (let x = left + 4; x < right - 20; x += 16)
        if (!panel.contains(document.elementFromPoint(x, y))) covered.push([x, y]);
    return top < innerHeight - 100 ? covered : 'out of sight';
  });
}

pageTest('nothing paints over the details of a narrow window', banked, {width: 800, height: 600}, async page => {
  await page.click('#sharing a', 'score');
  for (const chart of ['#sharing', '#areas', '#graph', '#table']) {
    await page.run(chart => scrollBy(0, document.querySelector(chart).getBoundingClientRect().top - 400), chart);
    assert.deepEqual(await coveredDetails(page), [], chart);
  }
});

pageTest('C and its library are kept by their users', mixed(), {}, async page => {
  for (const [name, reason] of [
    ['console_put', /main refers to __c_console_put.*inlined near main.c:30/],
    ['plot', /circle refers to plotcircle.s:15/], ['ink', /main refers to inkmain.c:41/],
    ['canvas', /main refers to canvasmain.c:39/],
  ]) {
    await select(page, name);
    await says(page, '#details', new RegExp(`Kept because${reason.source}`));
  }
});

const parts = program('parts.s', {assemble: ['--syntax', 'ca65']});

pageTest('Enter selects the full name, not a longer one', parts, {}, async page => {
  for (const [text, name] of [['draw', 'draw'], ['Draw', 'Draw'], ['rows', 'draw'], ['DRAW_ALL', 'draw_all']]) {
    await select(page, text);
    await shows(page, '#details h2', [name]);
  }
});

pageTest('the stack card adds up, from the start-up code to the handlers', banked, {}, async (page, map) => {
  const card = (await page.texts('.card')).find(text => text.startsWith('Stack'));
  const [, main, nmi] = card.match(/Start-up and main program (\d+) \+ nmi (\d+)\./);
  assert.equal(Number(main) + Number(nmi), map.stack.depth);
  await page.click('.card a', 'Show the chain');
  await says(page, '#details', /deepest__reset calls.*main callsmain.s:\d+, 4 bytes.*nmi interrupts/);
  assert.match((await page.texts('#details li')).at(-1), new RegExp(` ${map.stack.depth} bytes$`));
});

pageTest('an unbounded stack has its place', small, {}, page => says(page, '.card', /Unbounded.*small.s:\d+/));

const middle = program('middle.s', {text: `main .proc
        lda second
        .endproc
        .section
first   .byte 1
second  .byte 2
        .ends
`});

pageTest('a section is kept by the label that is used', middle, {}, async page => {
  await select(page, 'second');
  await says(page, '#details', /Kept becausemain refers to second \(in first\)middle.s:2/);
});

pageTest('loose code has its data, and each part its own line', parts, {}, async page => {
  await shows(page, '.line a.data', ['widths']);
  for (const [name, pattern] of [
    ['widths', /^widths×dataSourceparts.s:16.*Size3 bytes/],
    ['draw_all', /^draw_all×routineSourceparts.s:9.*Size9 bytes/],
  ]) {
    await page.click('.line a', name);
    await says(page, '#details', pattern);
  }
  await visitEverything(page);
});

pageTest("cc65's functions are routines, with their lines and callers", compiledByCc65(), {}, async page => {
  for (const [name, pattern] of [
    ['helper', /^_helper×routineSourcewords.c:7.*_main refers to _helperwords.c:11/],
    ['strlen', /^_strlen×routineSourcecommon.strlen.s:\d+.*_main refers to _strlenwords.c:12/],
    ['lengths', /^_lengths×data/], ['count', /^_count×variable/],
  ]) {
    await select(page, name);
    await says(page, '#details', pattern);
  }
  await visitEverything(page);
});

const gaps = program('gaps.s', {link: ['-C', 'gaps.cfg']});

pageTest('each area has its largest gap, and is to scale or says that it is not', gaps, {}, async page => {
  await shows(page, '.strip .note', [
    'Largest gap: 320 bytes at $8140', 'Largest gap: 4,092 bytes at $C004Not to scale: long gaps are shortened', '']);
  const [strip] = await rectangles(page, '.line'), boxes = await rectangles(page, '.area-row:first-child .box');
  assert.deepEqual(boxes.map(({width}) => Math.round(width / strip.width * 16)), [5, 5, 5, 1]);
  await shows(page, '.box.shortened', ['4,092 free']);
  await page.click('.area-name a', 'FULL');
  await says(page, '#details', /Free384 bytesLargest gap320 bytes at \$8140/);
});

pageTest('after Back the menus match the view', banked, {}, async (page, map) => {
  const agree = async () => {
    const [scope, kind] = await page.run(() => ['scope', 'kind'].map(id => document.getElementById(id).value));
    assert.equal((await page.texts('#nodes a')).length === map.routines.length, scope === 'whole');
    const kinds = new Set(await page.texts('#rows td:nth-child(2)'));
    assert.ok(kind ? kinds.size === 1 && kinds.has(kind) : kinds.size > 1, kind);
  };
  const changeMenus = async () => {
    for (const id of ['scope', 'kind']) {
      await page.tab.focus(`#${id}`);
      await page.press('End');
    }
    await agree();
  };
  await page.click('#nodes a');
  await page.click('#sharing a', 'score');
  await changeMenus();
  await page.back();
  await agree();

  await changeMenus();
  await page.tab.goto('about:blank');
  await page.tab.goBack();
  await page.settle();
  await agree();
});

// What is wrong with the focus, if anything. It marks the element as reached.
function focusFault(page) {
  return page.run(() => {
    const element = document.activeElement, {left, top, width, height} = element.getClientRects()[0];
    const name = element.outerHTML.slice(0, 100);
    element.reached = true;
    if (width < 6 || getComputedStyle(element).outlineStyle === 'none') return `no mark on ${name}`;
    const seen = document.elementFromPoint(left + Math.min(width / 2, 20), top + Math.min(height / 2, 8));
    return element.contains(seen) ? undefined : `${seen?.outerHTML.slice(0, 100)} covers ${name}`;
  });
}

for (const width of [1280, 500]) {
  pageTest(`at ${width} px the keyboard reaches every control, in sight`, gaps,
    {width, height: 500, fragment: '#proc/main'}, async page => {
      const step = async key => (await page.press(key), assert.equal(await focusFault(page), undefined));
      const isLast = () => page.run(() => document.activeElement === [...document.querySelectorAll('a')].at(-1));
      for (let stops = 0; stops < 100 && !await isLast(); stops++) {
        await step('Tab');
        const [chart, count] = await page.run(() => {
          const chart = CHARTS.find(chart => chart.contains(document.activeElement));
          return [chart?.id, chart ? linksIn(chart).length : 0];
        });
        for (let i = 0; i < count; i++)
          await step(!i ? 'Home' : ['nodes', 'rows'].includes(chart) ? 'ArrowDown' : 'ArrowRight');
      }
      assert.deepEqual(await page.run(() => [...document.querySelectorAll('a, button, input, select')]
        .filter(each => each.offsetParent && !each.reached).map(each => each.outerHTML)), []);
    });
}

pageTest('keys go to the details and back, and show the last columns', small, {width: 400}, async page => {
  await page.run(() => document.querySelector('#rows a').focus());
  const name = await focused(page);
  await page.press('Enter', '.');
  assert.equal(await page.run(() => document.activeElement.id), 'details');
  await page.press('.');
  assert.equal(await focused(page), name);
  await page.press('ArrowRight');
  await page.tab.waitForFunction(() => document.getElementById('table').scrollLeft > 0, {polling: 50});
});

const spaced = program('alone.s', {output: "Bob's game $HOME",
  text: 'main .proc\nonly .ztemp 1\n sta only\n adc only\n .endproc\n'});

pageTest('a suggested command runs', spaced, {fragment: '#temporary/main.only'}, async (page, map, cwd) => {
  const [command] = await page.texts('#details code');
  assert.match(execSync(command, {cwd, encoding: 'utf8'}), /^The temporary main.only/);
});
