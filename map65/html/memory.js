// The address space to scale, with banks stacked; then each area as a strip of what it holds.

const LANE_HEIGHT = 22;
const PIECES_PER_LINE = 24;
const MOST_LINES = 16;
const WIDEST_GAP = 0.22; // of the bytes in use, or a small program would be lost in free space
const FULL_ENOUGH = 0.5; // of its size; such an area's strip is true to scale

function drawAddressSpace(program) {
  // Those of the 65816 are stacked too, by the low 16 bits of their addresses.
  const areas = program.areas.filter(area => !area.fileOnly && area.size)
    .map(area => ({area, address: area.address % ADDRESS_SPACE, size: area.size})).sort(byAddress);
  const lanes = assignLanes(areas);
  const boxes = areas.map(({area, address}, index) =>
    styled(box(area, [gauge(area.used, area.size), make('span', area.name)]), {
      left: percent(address / ADDRESS_SPACE),
      width: percent(Math.min(area.size, ADDRESS_SPACE - address) / ADDRESS_SPACE),
      top: `${lanes[index] * LANE_HEIGHT}px`,
    }));
  const ticks = Array.from({length: 8}, (_, index) => make('span', hex(index * 0x2000)));
  fill(byId('address-space'), areas.length > 0 && [
    make('div.ticks', ticks),
    styled(make('div.lanes', boxes), {height: `${(greatest(lanes) + 1) * LANE_HEIGHT}px`}),
  ]);
}

// Loose code is cut into its parts.
function cutIntoParts({thing: unit, address, size}) {
  const {parts} = unit;
  const pieces = [];
  let done = 0;
  const cut = (thing, end) => {
    if (end > done) pieces.push({thing, address: address + done, size: end - done});
    done = Math.max(done, end);
  };
  parts.forEach((part, index) => {
    cut(unit, part.offset);
    cut(part, parts[index + 1]?.offset ?? size);
  });
  cut(unit, size);
  return pieces;
}

// Units that overlap become one piece.
function usedPieces(program, area) {
  const places = area.users.map(unit =>
    ({thing: unit, address: unit.area === area ? unit.address : unit.loadAddress, size: unit.size}));
  const groups = [];
  for (const place of places.sort(byAddress)) {
    if (!groups.length || !overlap(groups.at(-1), place)) groups.push({...place, users: []});
    const group = groups.at(-1);
    group.size = Math.max(group.size, endOf(place) - group.address);
    group.users.push(place.thing);
  }
  return groups.flatMap(group => (group.users.length > 1
    ? {...group, thing: program.span(group, group.users, area)} : cutIntoParts(group)));
}

// Adds the gaps, as pieces with no thing, and gives each piece its `length` in the strip.
function withGaps(pieces, area) {
  const used = totalSize(pieces);
  const widest = used && used < FULL_ENOUGH * area.size ? used * WIDEST_GAP : Infinity;
  const all = [];
  let address = area.address;
  for (const piece of [...pieces, {address: endOf(area), size: 0}]) {
    const size = piece.address - address;
    if (size > 0) all.push({address, size, length: Math.min(size, widest)});
    if (piece.size) all.push({...piece, length: piece.size});
    address = endOf(piece);
  }
  return all;
}

const isShortened = piece => piece.length < piece.size;

// A gap that goes on in the next line gives its size only once, or it would seem to be several.
function pieceElement(piece, area, isFirst) {
  const {thing} = piece;
  if (!thing) {
    const gap = make('span.box.free', isFirst && make('span', `${spellNumber(piece.size)} free`));
    gap.classList.toggle('shortened', isShortened(piece));
    gap.title = `${spellRange(piece)}, ${spellBytes(piece.size)} free${isShortened(piece) ? ', shortened' : ''}`;
    return gap;
  }
  const element = thing.users
    ? box(thing, make('span', `×${thing.users.length}`), thing.users[0].kind)
    : box(thing, make('span', thing.name));
  element.classList.toggle('misfit', endOf(piece) > endOf(area));
  return element;
}

// The strip wraps like text, and a piece may go on in the next line.
function stripLines(pieces, area) {
  const count = Math.min(Math.ceil(pieces.length / PIECES_PER_LINE), MOST_LINES);
  const lineLength = pieces.reduce((sum, piece) => sum + piece.length, 0) / count;
  const lines = Array.from({length: count}, () => make('div.line'));
  let start = 0; // in lines
  for (const piece of pieces) {
    const end = Math.min(start + piece.length / lineLength, count);
    let shown = 0;
    for (let line = Math.floor(start); line < end; line++) {
      const left = Math.max(start - line, 0), width = Math.min(end - line, 1) - left;
      const place = {left: percent(left), width: percent(width)};
      if (width > 1e-9) lines[line].append(styled(pieceElement(piece, area, !shown++), place));
    }
    start = end;
  }
  return lines;
}

function areaRow(program, area) {
  const pieces = withGaps(usedPieces(program, area), area);
  const remarks = [area.gap > 0 && `Largest gap: ${spellBytes(area.gap)} at ${hex(area.gapStart)}`,
    pieces.some(isShortened) && 'Not to scale: long gaps are shortened'];
  return make('div.area-row',
    make('div.area-name', link(area),
      make('span.note', area.fileOnly ? 'file only' : spellRange(area))),
    make('div.strip', stripLines(pieces, area),
      make('p.note', remarks.filter(Boolean).map(remark => make('span', remark)))),
    make('div.area-use', area.excess
      ? make('span.alarm', `${spellNumber(area.excess)} too many`)
      : make('span.note', `${spellNumber(area.used)} / ${spellNumber(area.size)}`),
    gauge(area.excess ? area.size + area.excess : area.used, area.size)));
}

function drawMemory(program) {
  byId('memory').hidden = !program.areas.length;
  drawAddressSpace(program);
  fill(byId('areas'), program.areas.map(area => areaRow(program, area)));
}
