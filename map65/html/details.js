// The panel that tells all that is known of the selection, or else where to begin.

// Takes pairs of a term and its value, and leaves out those that have none.
function properties(...pairs) {
  return make('dl', pairs.filter(([, value]) => value !== undefined && value !== false)
    .map(([term, value]) => [make('dt', term), make('dd', value)]));
}

function placeProperties(thing) {
  const {area, loadArea, size} = thing;
  return [
    ['Source', thing.source],
    ['Address', thing.address !== undefined &&
      [spellRange(thing), area && [' in ', link(area)], !!thing.pinned && ', pinned']],
    ['Stored at', loadArea && [hex(thing.loadAddress), ' in ', link(loadArea)]],
    ['Size', size !== undefined && spellBytes(size)],
    ['Unpacked', thing.unpacked && spellBytes(thing.unpacked)],
    ['Segment', thing.segment],
    ['Phases', thing.inPhases && [thing.inPhases, !!thing.transient && '; transient']],
    ['Resident', thing.resident && `as ${thing.resident}`],
    ['Part of', (thing.unit ?? thing.owner) && link(thing.unit ?? thing.owner)],
    ['With -O', thing.promotion && (thing.inferred ? 'inferred; ' : '') + thing.promotion],
    ['Interrupt', thing.interrupt],
    ['Library', (thing.unit ?? thing).member],
    ['Specs', thing.specs],
  ];
}

function costProperties(routine) {
  if (!routine.hasCode) return [];
  return [
    ['Reads', routine.reads],
    ['Returns', routine.returns],
    ['Destroys', routine.destroys],
    ['Changes', routine.changes ?? 'no register'],
    ['Flags', routine.flags ?? 'none'],
    ['Stack', routine.stack === undefined ? 'unbounded' : spellBytes(routine.stack)],
    ['Cycles', spellCycles(routine) ?? `no bound: ${routine.untimed}`],
  ];
}

function kindProperties(thing) {
  if (thing.kind === 'area')
    return [['Used', spellBytes(thing.used)], ['Free', spellBytes(thing.free)],
      ['Largest gap', thing.gap > 0 && `${spellBytes(thing.gap)} at ${hex(thing.gapStart)}`],
      ['Too small by', thing.excess > 0 && spellBytes(thing.excess)]];
  if (thing.kind === 'module')
    return [['Name', thing.title], ['Copyright', thing.copyright], ['Version', thing.version],
      ['Exports', thing.exports], ['Code', thing.code], ['Link', thing.link]];
  return costProperties(thing);
}

function remarkParagraphs(program, thing) {
  const isAlone = thing.kind === 'temporary' && !thing.dropped && !program.sharersOf(thing).length;
  return [
    !!thing.misfit && make('p.alarm', 'It does not fit.'),
    !!thing.dropped &&
      make('p', `It was dropped${thing.unreached ? ' by -O' : ''}: nothing that is kept refers to it.`),
    !!thing.obstacle && make('p', `-O did not make it a temporary: ${thing.obstacle}`,
      thing.obstacleAt ? ` (${thing.obstacleAt}).` : '.'),
    isAlone && make('p', thing.unshared ? `It shares with nothing: ${thing.unshared}.`
      : ['It shares with nothing; ', make('code', program.command('--why', thing.name)), ' tells why.']),
    !!thing.held && make('p', thing.kind === 'temporary'
      ? `It shares less than it might: ${thing.held}.`
      : `It is tied to its neighbours: ${thing.held}.`),
    !!thing.opaque && make('p', "It comes from an object of cc65's, so its own calls and costs are unknown."),
    thing.kind === 'outside' && make('p', 'Its code is not in this link, or cannot be followed.'),
    thing.kind === 'indirect' &&
      make('p', thing.name === '(indirect)'
        ? 'A jump without .calls may lead to any code whose address is taken.'
        : 'It stands for the targets of a .calls that many routines share.'),
  ];
}

function keepingStep(piece) {
  const subject = piece.keeper ?? piece;
  return remarked([link(subject.thing, subject.name), ` ${piece.phrase}`], piece.place);
}

function callStep([routine, {jump, count, source}]) {
  return remarked([link(routine), jump && ' (jump)', count > 1 && ` ×${count}`], source);
}

function farCallStep({unit, name, area, kind, cycles, isLeast, source}) {
  return remarked([link(unit), ` → ${name}`, area && [' in ', link(area)]],
    [kind, `${isLeast ? 'at least ' : ''}+${cycles} cycles`, source].filter(Boolean).join(', '));
}

// From each routine on to the callee that needs the most stack.
function deepestCallees(routine) {
  const need = ([callee, {jump}]) => (unbounded(callee, callee.stack) ?? 0) + (jump ? 0 : 2);
  const chain = new Set();
  while (routine && !chain.has(routine)) {
    chain.add(routine);
    const calls = [...routine.callees];
    routine = calls.reduce((a, b) => (need(b) > need(a) ? b : a), calls[0])?.[0];
  }
  return chain.size > 1 ? [...chain] : [];
}

function withStack(routine) {
  return remarked(link(routine), routine.hasCode && `stack ${spellStack(routine)}`);
}

const withRange = thing => remarked(link(thing), !thing.dropped ? spellRange(thing) : 'dropped');

function withPromotion(temporary) {
  if (!temporary.promotion) return withRange(temporary);
  return remarked(link(temporary), `${spellRange(temporary)}, ${temporary.promotion}`);
}

const partsOf = (thing, kind) => largestFirst(thing.parts?.filter(part => part.kind === kind) ?? []);
const routinesIn = thing => [...new Set([...thing.inner ?? [], ...partsOf(thing, 'routine')])].sort(byAddress);

function stackStep({thing, name, verb, source, depth}) {
  return remarked([thing ? link(thing, name) : name, ` ${verb}`],
    [source, spellBytes(depth)].filter(Boolean).join(', '));
}

function relationLists(program, thing) {
  return [
    titledList('At its deepest', thing.steps, stackStep, Infinity),
    titledList('Busy cycles', thing.shares, withShare, Infinity),
    titledList('Kept because', program.keepersOf(thing), keepingStep),
    titledList('Shares bytes with', program.sharersOf(thing), withRange),
    titledList('Called by', [...thing.callers ?? []], callStep),
    titledList('Calls', [...thing.callees ?? []], callStep),
    titledList(thing.kind === 'area' ? 'Far calls into it' : 'Far calls', thing.farCalls, farCallStep),
    titledList('Deepest callees', thing.callees && deepestCallees(thing), withStack),
    titledList('Temporaries', thing.temporaries, withPromotion),
    titledList('Routines', routinesIn(thing), withRange),
    titledList('Data', partsOf(thing, 'data'), withSize),
    titledList('Variables', partsOf(thing, 'variable'), withSize),
    titledList('Keeps', largestFirst(thing.keeps ?? []).filter(kept => kept.owner !== thing), withSize),
    titledList('Labels', thing.labels, label => remarked(label.name, hex(label.address))),
    titledList('What did not fit', thing.misfits, withSize),
    titledList('Users, the largest first', largestFirst(thing.users ?? []), withSize, 20),
    titledList('Calls of its exports', thing.uses, use =>
      remarked([use.unit && [link(use.unit), ' → '], `${use.name} (${use.link})`], use.source)),
  ];
}

const closeLink = () => Object.assign(make('a.close', '×'), {href: '#/', title: 'Clear the selection (Esc)'});

function describe(program, thing) {
  const traits = [thing.kind, thing.handler && 'interrupt handler', thing.recursive && 'recursive',
    thing.late && 'late'];
  return [
    make('header', make('h2', thing.name), closeLink()),
    make('p.note', traits.filter(Boolean).join(', ')),
    properties(...placeProperties(thing), ...kindProperties(thing), ...profileProperties(thing)),
    remarkParagraphs(program, thing),
    relationLists(program, thing),
  ];
}

function savingsParagraph({code, variables, zeroPage, memory}) {
  return make('p', `-O ${code < 0 ? 'added' : 'saved'} ${spellBytes(Math.abs(code))} of code`, variables
    ? `, and packed ${spellBytes(variables)} of variables into ${zeroPage + memory} (${zeroPage} in zero page).`
    : '.');
}

function overview(program) {
  const inMemory = program.units.filter(unit => !unit.dropped && !unit.zeroPage && unit.size);
  const timed = program.routines.filter(routine => routine.mostCycles !== undefined);
  return [
    make('h2', 'At a glance'),
    make('p.note', 'Select anything to see why it is there, and what it costs.'),
    !!program.savings && savingsParagraph(program.savings),
    program.profile?.overview(),
    titledList('Largest in zero page', largestFirst(program.zeroPage), withSize, 5),
    titledList('Largest in memory', largestFirst(inMemory), withSize, 5),
    titledList('Deepest stack', program.stackSteps, stackStep) ??
      titledList('Deepest callees', deepestCallees(program.firstRoutine), withStack),
    titledList('Interrupt handlers', program.routines.filter(routine => routine.handler), withStack),
    titledList('Most cycles, of those with a bound', timed.sort((a, b) => b.mostCycles - a.mostCycles),
      routine => remarked(link(routine), spellCycles(routine)), 5),
    titledList('Far calls', program.farCalls, farCallStep, 5),
    titledList('Modules', program.modules, module => remarked(link(module), module.code)),
  ];
}

// A bookmark may be older than the program. What it names may be gone, or of another kind now.
function absenceNote(program, key) {
  let name = key.split('/')[1] ?? key;
  try {
    name = decodeURIComponent(name);
  } catch {
    // It is shown as it was written.
  }
  const namesakes = program.listed.filter(thing => goesBy(thing, name));
  return [
    make('header', make('h2', 'Not found'), closeLink()),
    Object.assign(make('p.alarm', namesakes.length ? `“${name}” is something else in this program.`
      : `There is no “${name}” in this program. It may have been renamed or removed.`), {role: 'alert'}),
    titledList('With that name', namesakes, thing => remarked(link(thing), thing.kind)),
  ];
}

// `key` is what the URL asks for, and `thing` what has that key.
function drawDetails(program, key, thing) {
  const panel = byId('details'), hadFocus = panel.contains(document.activeElement);
  fill(panel, thing ? describe(program, thing) : key ? absenceNote(program, key) : overview(program));
  document.body.classList.toggle('has-selection', !!key);
  panel.scrollTop = 0;
  if (hadFocus) panel.focus({preventScroll: true});
}
