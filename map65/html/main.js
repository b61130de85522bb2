// Draws the page, and keeps all its parts in step with the selection, which is the URL's fragment.

const CHARTS = ['flames', 'frame-bars', 'address-space', 'areas', 'phase-chart', 'bytes', 'sharing',
  'nodes', 'rows'].map(byId);

const selectedKey = () => location.hash.replace(/^#\/?/, '');
const selectionIn = program => program.things.get(selectedKey());

function highlight(program, charts) {
  const selected = selectionIn(program);
  const relatives = selected ? program.relativesOf(selected) : new Set();
  for (const chart of charts) {
    for (const anchor of linksIn(chart)) {
      const {thing} = anchor;
      const users = thing.kind === 'bytes' ? thing.users : [];
      anchor.classList.toggle('selected', thing === selected || users.includes(selected));
      anchor.classList.toggle('related', [thing, ...users].some(each => relatives.has(each)));
      anchor.ariaCurrent = thing === selected ? 'true' : null;
    }
    setTabStop(chart, chart.querySelector('a:focus') ?? chart.querySelector('.selected'));
  }
}

function revealSharing() {
  const chart = byId('sharing');
  const target = chart.querySelector('.box.selected') ?? chart.querySelector('.box.related');
  reveal(chart, target, {left: SHARING.labelWidth});
}

function enableKeys() {
  for (const chart of CHARTS) enableArrows(chart, ['nodes', 'rows'].includes(chart.id));
  byId('find').onclick = () => {
    byId('index').scrollIntoView();
    byId('search').focus();
    byId('search').select();
  };
  byId('to-details').onclick = toggleDetailsFocus();
  document.addEventListener('focusin', ({target}) => keepInSight(target));
  document.addEventListener('keydown', event => {
    if (event.target === byId('search') || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === '.') byId('to-details').click();
    if (event.key === 'Escape' && location.hash) location.hash = '/'; // an empty one would scroll
    if (event.key !== '/') return;
    event.preventDefault();
    byId('find').click();
  });
}

function start() {
  const program = new Program(JSON.parse(byId('facts').textContent));
  drawSummary(program);
  const profile = program.profile &&= new Profile(program);
  drawMemory(program);
  drawPhases(program);
  drawZeroPage(program);
  const graph = new CallGraph(program);
  const index = new Index(program, () => highlight(program, [byId('rows')]));
  const showSelection = () => {
    const thing = selectionIn(program);
    drawDetails(program, selectedKey(), thing);
    profile?.show(thing);
    graph.show(thing);
    index.show(thing);
    highlight(program, CHARTS);
    revealSharing();
    keepInSight(document.activeElement);
  };
  window.onhashchange = byId('scope').onchange = showSelection;
  enableKeys();
  showSelection();
}

start();
