// Turns the facts of facts.c into things that refer to one another. A thing is whatever can be
// selected: a unit, a part of loose code, an area, a module, the stack, or a span of bytes.
// A proc is one thing, both a unit and a routine.

const ZERO_PAGE_END = 0x100;
const ADDRESS_SPACE = 0x10000;

const endOf = thing => thing.address + thing.size;
const overlap = (a, b) => Math.max(a.address, b.address) < Math.min(endOf(a), endOf(b));
const byAddress = (a, b) => a.address - b.address || b.size - a.size;
const largestFirst = things => [...things].sort((a, b) => b.size - a.size);
const totalSize = things => things.reduce((sum, thing) => sum + thing.size, 0);
const goesBy = (thing, name) => thing.name === name || !!thing.labels?.some(label => label.name === name);
const hex = (value, digits = 4) => '$' + value.toString(16).toUpperCase().padStart(digits, '0');

function spellRange({address, size}, digits) {
  return hex(address, digits) + (size > 1 ? '–' + hex(address + size - 1, digits) : '');
}

// The routines in the order in which a depth-first walk along `next` leaves them. It keeps a stack
// of its own, as a chain of calls can be longer than the browser's.
function postorder(starts, next, seen = new Set()) {
  const order = [];
  const path = [{rest: starts.values()}];
  while (path.length) {
    const routine = path.at(-1).rest.next().value;
    if (!routine) {
      order.push(path.pop().routine);
    } else if (!seen.has(routine)) {
      seen.add(routine);
      path.push({routine, rest: next(routine)});
    }
  }
  return order.slice(0, -1);
}

// Kosaraju's strongly connected components. A circle of mere jumps is a loop, not recursion.
function markRecursion(routines) {
  const seen = new Set();
  for (const start of postorder(routines, routine => routine.callees.keys()).reverse()) {
    const circle = new Set(postorder([start], routine => routine.callers.keys(), seen));
    const callsWithin = routine =>
      [...routine.callees].some(([callee, edge]) => circle.has(callee) && !edge.jump);
    if ([...circle].some(callsWithin)) circle.forEach(routine => (routine.recursive = true));
  }
}

// A word as a POSIX shell must be given it.
const shellWord = text => (/^[\w@%+:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

class Program {
  constructor(facts) {
    Object.assign(this, facts);
    this.entry = this.units[facts.entry];
    this.things = new Map(); // by key
    this.namesakes = new Map();
    this.linkUnits();
    this.linkPieces();
    this.linkRoutines();
    this.linkCalls();
    this.linkFarCalls();
    this.linkVerdicts();
    this.linkParts();
    this.linkLabels();
    this.linkOwners();
    this.linkModules();
    this.linkPhases();
    markRecursion(this.routines);
    for (const step of this.stackSteps) step.thing = this.pieces[step.piece]?.thing;
    const contents = this.units.flatMap(unit => (unit.parts.length ? unit.parts : unit));
    this.listed = [...new Set([...this.units, ...contents, ...this.routines, ...this.modules])];
    for (const thing of this.listed) this.register(thing, thing.kind);
    for (const area of this.areas) this.register(area, 'area');
    this.deepest = this.register({name: 'Stack', steps: this.stackSteps}, 'stack');
    this.areas = this.areas.filter(area => !area.hidden);
    this.zeroPage = contents.filter(thing => thing.zeroPage && thing.size).sort(byAddress);
  }

  // Keys are made of names, so that a bookmark outlives a rebuild.
  register(thing, kind) {
    const key = `${kind}/${encodeURIComponent(thing.name)}`;
    const count = (this.namesakes.get(key) ?? 0) + 1;
    this.namesakes.set(key, count);
    Object.assign(thing, {kind, key: count > 1 ? `${key}/${count}` : key});
    this.things.set(thing.key, thing);
    return thing;
  }

  // `users` are the units that have a byte of it.
  span(range, users, area) {
    const name = area ? `${spellRange(range)} in ${area.name}` : spellRange(range, 2);
    const known = this.things.get(`bytes/${encodeURIComponent(name)}`);
    if (known && known.area === area) return known;
    return this.register({name, address: range.address, size: range.size, users, area}, 'bytes');
  }

  linkUnits() {
    for (const unit of this.units)
      Object.assign(unit, {keeps: [], pieces: [], inner: [], parts: [], temporaries: [], verdicts: new Map()});
    for (const area of this.areas) {
      area.users = [];
      area.misfits = area.misfits.map(index => this.units[index]);
      for (const unit of area.misfits) unit.misfit = true;
    }
    for (const unit of this.units) {
      unit.area = this.areas[unit.area];
      unit.loadArea = this.areas[unit.loadArea];
      unit.keeper = this.units[unit.keeper];
      unit.keeper?.keeps.push(unit);
      if (unit.size) for (const area of [unit.area, unit.loadArea]) area?.users.push(unit);
    }
  }

  // A piece is a unit, or a routine or a variable of loose code, with the reason why it is linked.
  linkPieces() {
    for (const piece of this.pieces) {
      Object.assign(piece, {unit: this.units[piece.unit], keeper: this.pieces[piece.keeper]});
      piece.unit.pieces.push(piece);
    }
  }

  linkRoutines() {
    this.routines = this.routines.map(record => {
      const unit = this.units[record.unit];
      const routine = {...record, unit, hasCode: !!unit, callers: new Map(), callees: new Map()};
      if (record.kind === 'label') routine.kind = 'routine';
      if (record.beginsUnit) return Object.assign(unit, {...routine, ...unit, unit: undefined});
      unit?.inner.push(routine);
      return Object.assign(routine, {area: unit?.area, segment: unit?.segment, temporaries: []});
    });
  }

  // All the calls from one routine to another make one edge.
  linkCalls() {
    for (const call of this.calls) {
      const from = this.routines[call.from], to = this.routines[call.to];
      const edge = from.callees.get(to) ?? {jump: true, source: call.source, count: 0};
      edge.jump &&= !!call.jump;
      edge.count++;
      from.callees.set(to, edge);
      to.callers.set(from, edge);
    }
  }

  // A far call is listed with the unit that makes it, and with the bank that it leads to.
  linkFarCalls() {
    for (const call of this.farCalls) {
      Object.assign(call, {unit: this.units[call.unit], area: this.areas[call.area]});
      for (const thing of [call.unit, call.area]) if (thing) (thing.farCalls ??= []).push(call);
    }
  }

  // What -O made of a temporary, or why it left a variable.
  linkVerdicts() {
    for (const {unit: index, address, inferred, promotion, owner, ...left} of this.verdicts) {
      const unit = this.units[index];
      if (promotion) Object.assign(unit, {inferred, promotion, owner: this.routines[owner]});
      else unit.verdicts.set(address, left);
    }
  }

  // Gives each piece its thing. One of loose code may have a routine of the call graph already: the
  // one that begins there, or for code from an object of cc65's, what stands for it as a callee.
  linkParts() {
    const exported = new Map(this.labels.filter(label => label.exported).map(({name, piece}) => [name, piece]));
    for (const routine of this.routines.filter(({kind}) => kind === 'outside')) {
      const piece = this.pieces[exported.get(routine.name)];
      if (piece?.kind === 'routine') piece.thing ??= Object.assign(routine, {kind: 'routine', opaque: true});
    }
    for (const unit of this.units) {
      const {area, segment, zeroPage} = unit;
      const routines = new Map(unit.inner.map(routine => [routine.offset, routine]).reverse());
      for (const piece of unit.pieces) {
        const {name, offset, source = unit.source, size = unit.pieces[1]?.offset} = piece;
        const kind = piece.kind ?? (zeroPage && size ? 'variable' : undefined);
        if (!kind) {
          piece.thing = unit;
          continue;
        }
        const address = unit.address + offset;
        const part = piece.thing ??= routines.get(offset) ?? {kind, name, ...unit.verdicts.get(address)};
        Object.assign(part, {unit, area, segment, zeroPage, offset, size: part.size ?? size,
          address: part.address ?? address, source: part.source ?? source});
        if (size) unit.parts.push(part);
      }
    }
  }

  linkLabels() {
    for (const label of this.labels) {
      const {thing} = this.pieces[label.piece];
      if (label.name !== thing.name) (thing.labels ??= []).push(label);
    }
  }

  // The temporary `draw.row` belongs to the routine `draw` of the same file.
  linkOwners() {
    const place = (thing, name) => `${thing.source?.replace(/:\d+$/, '')}\n${name}`;
    const routines = new Map(this.routines.map(routine => [place(routine, routine.name), routine]));
    for (const unit of this.units.filter(unit => unit.kind === 'temporary')) {
      unit.owner ??= routines.get(place(unit, unit.name.replace(/(\.|::)[^.:]*$/, '')));
      if (unit.owner) (unit.owner.temporaries ??= []).push(unit);
    }
  }

  linkModules() {
    for (const module of this.modules) Object.assign(module, {kind: 'module', uses: []});
    for (const call of this.moduleCalls)
      this.modules[call.module].uses.push({...call, unit: this.units[call.unit]});
  }

  linkPhases() {
    for (const phase of this.phases) {
      Object.assign(phase, {entry: this.units[phase.entry], units: phase.units.map(index => this.units[index])});
      for (const unit of phase.units) unit.broughtIn = true;
    }
  }

  sharersOf(thing) {
    if (thing.kind !== 'temporary' || thing.dropped) return [];
    return this.units.filter(other => other !== thing && other.kind === 'temporary' &&
      other.area === thing.area && overlap(other, thing));
  }

  // What lights up, more faintly, when a thing is selected.
  relativesOf(thing) {
    return new Set([
      this.sharersOf(thing), thing.users, thing.inner, thing.parts, thing.temporaries,
      thing.steps?.map(step => step.thing), thing.unit, thing.owner, thing.area, thing.uses?.map(use => use.unit),
      [...thing.callers?.keys() ?? []], [...thing.callees?.keys() ?? []],
    ].flat().filter(Boolean));
  }

  // The thing's piece, its keeper, and so on to a root.
  keepersOf(thing) {
    const chain = [];
    let piece = thing.unit?.pieces.findLast(({offset}) => offset <= thing.offset) ?? this.pieces[thing.piece];
    for (; piece; piece = piece.keeper) chain.push(piece);
    return chain;
  }

  // The command that shows a view of this program's file, in that file's folder.
  command(...words) {
    return ['map65', ...words, this.title.replace(/^-/, './-')].map(shellWord).join(' ');
  }

  // The routine that stands for a thing in the call graph, if any does.
  routineFor(thing) {
    if (thing.callees || thing.owner) return thing.owner ?? thing;
    return this.keepersOf(thing).map(piece => piece.thing)
      .map(keeper => (keeper.callees ? keeper : keeper.inner?.[0])).find(Boolean);
  }

  get firstRoutine() {
    return (this.entry && this.routineFor(this.entry)) ??
      this.routines.find(routine => !routine.callers.size) ?? this.routines[0];
  }
}
