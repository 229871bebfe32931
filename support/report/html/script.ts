/** Runs in the browser. It is the same for every report, holds none of a run's data, and writes only plain text. */
export const SCRIPT = `
const one = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const cards = all('.card');
const features = all('.feature');
const spreadOut = features.some(({ open }) => open);
const chips = all('.chip');
const isPressed = (chip) => chip.getAttribute('aria-pressed') === 'true';
const words = new Map(cards.map((card) => [card, (card.dataset.feature + ' ' + card.textContent).toLowerCase()]));

function filter() {
  const categories = chips.filter(isPressed).map((chip) => chip.value);
  const terms = one('search').value.toLowerCase().split(/\\s+/);
  const kind = one('kind').value;
  const tag = one('tag').value;
  for (const card of cards) {
    card.hidden = !(
      (categories.length === 0 || card.dataset.categories.split(' ').some((each) => categories.includes(each))) &&
      (kind === '' || card.dataset.kind === kind) &&
      (tag === '' || card.dataset.tags.split(' ').includes(tag)) &&
      terms.every((term) => words.get(card).includes(term))
    );
  }
  for (const link of all('.cell, .squares a')) link.classList.toggle('faded', one(link.hash.slice(1)).hidden);
  for (const grid of all('.grid')) grid.hidden = !grid.querySelector('.cell:not(.faded)');
  for (const section of all('section, .feature')) section.hidden = !section.querySelector(':is(.card, .grid):not([hidden])');
  const shown = cards.filter((card) => !card.hidden).length;
  for (const feature of features) feature.open = spreadOut || shown < cards.length;
  one('shown').textContent = shown + ' of ' + cards.length + ' shown';
  one('nothing').hidden = shown > 0 || cards.length === 0;
}

function reveal(hash) {
  const card = cards.find(({ id }) => '#' + id === hash);
  if (!card) return;
  if (card.hidden) {
    for (const id of ['search', 'kind', 'tag']) one(id).value = '';
    for (const chip of chips) chip.setAttribute('aria-pressed', 'false');
    filter();
  }
  for (const part of [card, card.closest('.feature') ?? card]) part.open = true;
  card.scrollIntoView();
  card.querySelector('summary').focus({ preventScroll: true });
}

async function copy(button) {
  const command = button.previousElementSibling;
  try {
    await navigator.clipboard.writeText(command.textContent);
    button.textContent = 'Copied';
  } catch {
    getSelection().selectAllChildren(command);
    button.textContent = 'Selected';
  }
  setTimeout(() => (button.textContent = 'Copy'), 1500);
}

one('filters').hidden = false;
one('filters').addEventListener('input', filter);
for (const chip of chips) {
  chip.addEventListener('click', () => {
    chip.setAttribute('aria-pressed', String(!isPressed(chip)));
    filter();
  });
}
for (const button of all('.command button')) {
  button.hidden = false;
  button.addEventListener('click', () => copy(button));
}
for (const link of all('.cell, .squares a')) link.addEventListener('click', () => setTimeout(reveal, 0, link.hash));
one('expand').addEventListener('click', ({ target }) => {
  const open = target.textContent === 'Open all';
  for (const card of cards) card.open = open;
  for (const feature of features) feature.open = open || spreadOut;
  target.textContent = open ? 'Close all' : 'Open all';
});
one('theme').addEventListener('click', () => {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = isDark ? 'light' : 'dark';
});
addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target === one('search') || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  one('search').focus();
});
addEventListener('hashchange', () => reveal(location.hash));
filter();
reveal(location.hash);
`;
