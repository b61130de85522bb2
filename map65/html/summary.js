// The totals at the top, and why a link failed.

function card(heading, figure, unit, bar, note) {
  return make('div.card', make('h2', heading),
    make('p', make('strong', figure), ' ', make('span.note', unit)), bar, make('p.note', note));
}

function usageCard(heading, used, size, note) {
  const unit = size ? `of ${spellBytes(size)}` : 'bytes';
  return card(heading, spellNumber(used), unit, size > 0 && gauge(used, size), note);
}

function zeroPageCard({zeroPageUsed, zeroPageSize, temporariesDeclared, temporariesUsed, lowerBound}) {
  return usageCard('Zero page', zeroPageUsed, zeroPageSize, temporariesDeclared
    ? `${spellBytes(temporariesDeclared)} of temporaries packed into ${temporariesUsed}; ` +
      `lower bound ${lowerBound}`
    : 'No temporaries');
}

function memoryCard(program) {
  const dropped = program.units.filter(unit => unit.dropped);
  return usageCard('Memory', program.memoryUsed, program.memorySize, dropped.length
    ? `Dropped ${spellCount(dropped.length, 'unused unit')}, ${spellBytes(totalSize(dropped))}`
    : 'Nothing was dropped');
}

// The main program's share of the depth, and then that of each interrupt on top of it.
function stackLayers(steps) {
  const layers = [{name: 'Start-up and main program', start: 0, depth: 0}];
  for (const {isInterrupt, thing, name, depth} of steps) {
    if (isInterrupt) layers.push({name: thing ? link(thing, name) : name, start: layers.at(-1).depth});
    layers.at(-1).depth = depth;
  }
  return layers.map(({name, start, depth}, index) => [index > 0 && ' + ', name, ` ${depth - start}`]);
}

function stackCard({stack, stackSteps, stackObstacle, firstFormat, deepest, routines}) {
  if (stack === undefined) {
    const culprit = routines.find(routine => routine.recursive);
    return card('Stack', 'Unbounded', '', undefined,
      stackObstacle ? stackObstacle[0].toUpperCase() + stackObstacle.slice(1)
        : culprit ? [link(culprit), ' is recursive'] : 'See the routines marked ∞');
  }
  return usageCard('Stack', stack, 0x100, stackSteps.length
    ? [stackLayers(stackSteps), '. ', link(deepest, 'Show the chain')]
    : `At its deepest, with interrupts, ${firstFormat ? 'but without' : 'and with'} the start-up code`);
}

function overflowReport(area) {
  return make('div.overflow',
    make('p', link(area), ` is too small by ${spellBytes(area.excess)}.`),
    titledList('What did not fit', area.misfits, withSize),
    titledList('Its largest users', largestFirst(area.users), withSize));
}

function drawSummary(program) {
  document.title = `${program.title} – map65`;
  fill(byId('title'), program.title);
  fill(byId('summary'), zeroPageCard(program), memoryCard(program), stackCard(program));
  if (!program.failed) return;
  fill(byId('failure'), make('h2', 'The link failed, and no program was written'),
    program.areas.filter(area => area.excess).map(overflowReport)).hidden = false;
}
