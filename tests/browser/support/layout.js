// Finds what is wrong with the layout of whatever a page shows.

/** Width, height, and whether there is a touch screen. */
export const SIZES = [
  [360, 640, true],
  [640, 360, true],
  [640, 280, true],
  [1366, 768, false],
  [1920, 1080, false],
];

/**
 * Runs in the page.
 * @param {boolean} isTouch
 * @returns {string[]}
 */
export function layoutFaults(isTouch) {
  const FINGER = 44;
  const SMALLEST_TEXT = 9;
  const URGENT = '#ready, #again, #warm-up button, #pad button'; // in sight without scrolling
  const root = document.querySelector('dialog[open]') ?? document.body;
  const faults = [];
  const report = (element, fault) =>
    faults.push(`${element.id || element.ariaLabel || element.textContent.slice(0, 30)} ${fault}`);
  const isShown = (it) =>
    it.checkVisibility({ visibilityProperty: true }) && !it.closest('.unseen');
  const ancestors = (it) =>
    it.parentElement ? [it.parentElement, ...ancestors(it.parentElement)] : [];
  const scrolls = (it) =>
    it === document.documentElement || /auto/.test(getComputedStyle(it).overflow);

  /** As a person could: a box that hides its overflow stays as it is. */
  const reach = (element) => {
    const fixed = ancestors(element)
      .filter((it) => !scrolls(it))
      .map((it) => [it, it.scrollLeft, it.scrollTop]);
    element.scrollIntoView({ block: 'center', inline: 'center' });
    for (const [it, left, top] of fixed) it.scrollTo(left, top);
  };

  for (const control of root.querySelectorAll('button, a, input, select, textarea, summary')) {
    if (!isShown(control) || control.matches(':disabled')) continue;
    const target = control.matches('[role=switch]') ? control.closest('label') : control;
    if (!control.matches(URGENT)) reach(target);
    else for (const it of ancestors(control)) it.scrollTo(0, 0);
    const { x, y, width, height } = target.getBoundingClientRect();
    if (isTouch && Math.min(width, height) < FINGER - 0.5) report(control, `is ${width}x${height}`);
    const points = [
      [x + 3, y + height / 2],
      [x + width - 3, y + height / 2],
      [x + width / 2, y + 3],
      [x + width / 2, y + height - 3],
    ];
    const cover = points
      .map((at) => document.elementFromPoint(...at))
      .find((it) => !target.contains(it));
    if (cover !== undefined)
      report(control, cover ? `is under ${cover.closest('[id]')?.id}` : 'is clipped');
  }

  /** Whether a box cuts it off, with no scrolling that would bring it in. */
  const isCut = (element, box) => {
    for (const it of [element, ...ancestors(element)]) {
      const { overflow, position } = getComputedStyle(it);
      const frame = it.getBoundingClientRect();
      if (scrolls(it)) return false;
      const spills =
        box.left < frame.left - 1 ||
        box.right > frame.right + 1 ||
        box.top < frame.top - 4 ||
        box.bottom > frame.bottom + 4;
      if (spills && (overflow !== 'visible' || position === 'fixed' || it.matches('button')))
        return true;
      if (position === 'fixed') return false;
    }
    return false;
  };
  // A cut name is spelt out at a press. A projector's lists show as much as they have room for.
  const exempt =
    'option, textarea, .name > :first-child, .projector :is(#event-matches, #up-next) *, #up-next';
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode());) {
    const element = text.parentElement;
    if (!text.data.trim() || !isShown(element) || element.matches(exempt)) continue;
    const range = document.createRange();
    range.selectNode(text);
    const box = range.getBoundingClientRect();
    if (isCut(element, box)) report(element, 'is cut');
    if (box.height < SMALLEST_TEXT) report(element, 'is too small to read');
  }

  for (const table of root.querySelectorAll('#standings-body, #progress-body'))
    if (table.scrollWidth > table.clientWidth) report(table, 'scrolls sideways');
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth)
    faults.push('the page scrolls sideways');
  for (const it of document.querySelectorAll('*')) if (it.id !== 'chart') it.scrollTo(0, 0);
  return [...new Set(faults)];
}
