// A chart may have thousands of links, so Tab stops at only one of them, and arrows do the rest.

const linksIn = chart => [...chart.querySelectorAll('a')];

function setTabStop(chart, stop) {
  const links = linksIn(chart);
  stop ??= links[0];
  for (const anchor of links) anchor.tabIndex = anchor === stop ? 0 : -1;
}

// The closest link that lies wholly beyond the given one, in the direction of (dx, dy).
function nearestLink(links, from, dx, dy) {
  const origin = from.getBoundingClientRect();
  let best, least = Infinity;
  for (const anchor of links) {
    const {left, right, top, bottom} = anchor.getBoundingClientRect();
    const gapX = dx > 0 ? left - origin.right : origin.left - right;
    const gapY = dy > 0 ? top - origin.bottom : origin.top - bottom;
    const ahead = dx ? gapX : gapY;
    const aside = Math.abs(dx ? top - origin.top : left - origin.left);
    if (ahead > -1 && anchor !== from && 8 * ahead + aside < least)
      [best, least] = [anchor, 8 * ahead + aside];
  }
  return best;
}

// Along one axis the arrows follow the document, so that they reach every link.
function enableArrows(chart, readsDownwards = false) {
  chart.addEventListener('keydown', event => {
    const links = linksIn(chart), index = links.indexOf(event.target);
    const step = (dx, dy) => ((readsDownwards ? dy : dx)
      ? links[index + dx + dy] : nearestLink(links, event.target, dx, dy));
    const move = {
      ArrowLeft: () => step(-1, 0), ArrowRight: () => step(1, 0),
      ArrowUp: () => step(0, -1), ArrowDown: () => step(0, 1),
      Home: () => links[0], End: () => links.at(-1),
    }[event.key];
    if (!move || index < 0 || event.altKey || event.ctrlKey || event.metaKey) return;
    const target = move() ?? event.target;
    // Rows have one link each, so there the browser's own left and right show the other columns.
    if (chart.id === 'rows' && /Left|Right/.test(event.key)) return;
    event.preventDefault();
    setTabStop(chart, target);
    target.focus();
  });
}

// A browser scrolls only to what is wholly hidden, and knows nothing of what a selection brings up.
function keepInSight(element) {
  if (element.matches('main :focus-visible')) element.scrollIntoView({block: 'nearest', inline: 'nearest'});
}

// The details come last for Tab, so this gives an action that goes there, and the next time back.
function toggleDetailsFocus() {
  let origin;
  return () => {
    const panel = byId('details');
    if (panel.contains(document.activeElement)) return (origin?.isConnected ? origin : byId('to-details')).focus();
    origin = document.activeElement;
    panel.focus();
  };
}
