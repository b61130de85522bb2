// The index of units, their parts, and modules: searched, sorted, and shown a page at a time.

const PAGE_ROWS = 100;

const unbounded = (thing, value) => (thing.hasCode ? value ?? Infinity : undefined);

function remarksOn(thing) {
  return [
    thing.misfit && 'does not fit', thing.dropped && 'dropped', thing.pinned && 'pinned',
    thing.handler && 'handler', thing.recursive && 'recursive', thing.unshared && 'cannot share',
    thing.specs, thing.title, thing.copyright,
  ].filter(Boolean).join('; ');
}

// `value` is what a column sorts by, and `spell` how it shows that, if not as it is.
const COLUMNS = [
  {heading: 'Name', value: thing => thing.name, spell: thing => link(thing)},
  {heading: 'Kind', value: thing => thing.kind},
  {heading: 'Address', value: thing => thing.address, spell: thing => hex(thing.address)},
  {heading: 'Size', value: thing => thing.size, spell: ({size}) => spellNumber(size),
    isAmount: true},
  {heading: 'Area', value: thing => thing.area?.name},
  {heading: 'Stack', value: thing => unbounded(thing, thing.stack), spell: spellStack, isAmount: true},
  {heading: 'Cycles', value: thing => thing.mostCycles, spell: spellCycles, isAmount: true},
  {heading: 'Source', value: thing => thing.source},
  {heading: 'Remarks', value: thing => remarksOn(thing) || undefined},
];

function searchText(thing) {
  const labels = thing.labels?.map(label => label.name) ?? [];
  return [thing.name, thing.kind, thing.source, thing.segment, thing.area?.name, remarksOn(thing)]
    .concat(labels).join('\n').toLowerCase();
}

// A word like $C012 also finds whatever has that byte.
function matchesWord(thing, word) {
  thing.searchText ??= searchText(thing);
  const address = /^(\$|0x)[0-9a-f]+$/.test(word) ? Number(word.replace('$', '0x')) : NaN;
  return thing.searchText.includes(word) || address === thing.address ||
    overlap(thing, {address, size: 1});
}

// Those without a value come last either way.
function comparison({value}, direction) {
  return (first, second) => {
    const a = value(first), b = value(second);
    if (a === undefined || b === undefined) return (a === undefined) - (b === undefined);
    return direction * ((a > b) - (a < b));
  };
}

function tableRow(thing) {
  const row = make('tr', COLUMNS.map(({value, spell = value, isAmount}) =>
    make(isAmount ? 'td.amount' : 'td', value(thing) !== undefined && spell(thing))));
  row.classList.toggle('dropped', !!thing.dropped);
  row.classList.toggle('alarm', !!thing.misfit);
  row.onclick = event => {
    if (!event.target.closest('a') && getSelection().isCollapsed) location.hash = thing.key;
  };
  return row;
}

class Index {
  // `onChange` is called when the user has brought other rows into view.
  constructor(program, onChange) {
    Object.assign(this, {program, onChange, column: COLUMNS[2], direction: 1});
    const kinds = new Set(program.listed.map(thing => thing.kind));
    if (program.units.some(unit => unit.dropped)) kinds.add('dropped');
    byId('kind').append(...[...kinds].sort().map(kind => make('option', kind)));
    byId('table').style.setProperty('--rows', program.listed.length); // a search keeps its height
    fill(byId('columns'), COLUMNS.map(column => this.heading(column)));
    byId('search').oninput = byId('kind').onchange = () => this.refresh();
    byId('search').onkeydown = event => {
      if (event.key === 'Enter' && this.found.length) location.hash = this.bestMatch().key;
    };
    byId('previous').onclick = () => this.turnBy(-1, byId('previous'), byId('next'));
    byId('next').onclick = () => this.turnBy(1, byId('next'), byId('previous'));
    this.refresh();
  }

  heading(column) {
    const button = make('button', column.heading);
    button.onclick = () => {
      this.direction = column === this.column ? -this.direction : column.isAmount ? -1 : 1;
      this.column = column;
      this.refresh();
    };
    return make(column.isAmount ? 'th.amount' : 'th', button);
  }

  // A full name wins over the longer ones that hold it, even as a label, as C spells it, or in
  // another case. Of namesakes, one that is in the program wins.
  bestMatch() {
    const text = byId('search').value.trim(), lower = text.toLowerCase();
    const found = [...this.found].sort((a, b) => !!a.dropped - !!b.dropped);
    const tests = [
      thing => thing.name === text, thing => goesBy(thing, text), thing => goesBy(thing, `_${text}`),
      thing => thing.name === `__c_${text}`, thing => thing.name.toLowerCase() === lower,
      thing => thing.name.toLowerCase().endsWith(`.${lower}`),
      thing => !thing.parts?.length, // an address means the part, not the loose code around it
    ];
    return tests.reduce((best, test) => best ?? found.find(test), undefined) ?? found[0];
  }

  refresh() {
    const words = byId('search').value.toLowerCase().split(/\s+/), kind = byId('kind').value;
    this.found = this.program.listed
      .filter(thing => !kind || thing.kind === kind || (kind === 'dropped' && thing.dropped))
      .filter(thing => words.every(word => matchesWord(thing, word)))
      .sort(comparison(this.column, this.direction));
    const order = this.direction > 0 ? 'ascending' : 'descending';
    COLUMNS.forEach((column, index) => byId('columns').children[index]
      .setAttribute('aria-sort', column === this.column ? order : 'none'));
    this.turnTo(0);
  }

  // A button that is disabled loses the focus, so at the last page it passes to the other.
  turnBy(step, button, other) {
    this.turnTo(this.page + step);
    if (button.disabled) other.focus();
  }

  turnTo(page) {
    const {length} = this.found;
    const start = page * PAGE_ROWS, end = Math.min(start + PAGE_ROWS, length);
    this.page = page;
    fill(byId('rows'), this.found.slice(start, end).map(tableRow));
    fill(byId('matches'), length > PAGE_ROWS
      ? `${start + 1}–${end} of ${spellNumber(length)}` : `${length} found`);
    Object.assign(byId('previous'), {hidden: length <= PAGE_ROWS, disabled: page === 0});
    Object.assign(byId('next'), {hidden: length <= PAGE_ROWS, disabled: end === length});
    byId('table').scrollTop = 0;
    this.onChange();
  }

  show(thing) {
    const index = this.found.indexOf(thing), page = Math.floor(index / PAGE_ROWS);
    if (index < 0) return;
    if (page !== this.page) this.turnTo(page);
    reveal(byId('table'), byId('rows').children[index % PAGE_ROWS].firstChild,
      {top: byId('columns').offsetHeight});
  }
}
