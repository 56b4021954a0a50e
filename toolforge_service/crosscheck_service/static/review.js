// Keys, and the history of a value. All else on the review page is links and forms.

const all = (selector) => [...document.querySelectorAll(selector)];
let isLeaving = false;

async function showHistory(link) {
  const line = link.parentElement;
  line.textContent = 'Searching the history…';
  const text = await fetch(link.href).then((response) => response.text()).catch(() => '');
  const answer = new DOMParser().parseFromString(text, 'text/html');
  const entry = answer.getElementById('entry');
  if (entry) {
    line.replaceChildren(...entry.childNodes);
  } else {
    link.textContent = 'Try again';
    line.replaceChildren('The history could not be searched. ', link);
  }
}

async function showHistories() {
  // In turn, since the wiki takes one request at a time.
  for (const link of all('.history > a:not([target])').filter((each) => !each.closest('details:not([open])'))) {
    await showHistory(link);
  }
}

function press(event) {
  const isTyping = event.target.matches('input, select, textarea');
  if (isTyping && event.key === 'Escape') event.target.blur();
  // A key that is held down must not decide on findings that nobody has seen.
  if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey || isLeaving) return;
  const key = event.key.toLowerCase();
  const control = all('[data-key]').find((each) => each.dataset.key === key);
  if (key === 'w') showHistories();
  if (!control) return;
  event.preventDefault();
  if (control.matches('input')) control.select();
  else control.click();
}

function click(event) {
  const history = event.target.closest('.history > a:not([target])');
  if (history) {
    event.preventDefault();
    showHistory(history);
  }
  event.target.closest('.more')?.closest('.side').classList.add('whole');
}

function submit(event) {
  if (isLeaving) event.preventDefault();
  setLeaving(true);
}

function setLeaving(value) {
  isLeaving = value;
  document.body.classList.toggle('leaving', value);
}

const filters = document.querySelector('.filters');
filters.elements.kind.addEventListener('change', () => filters.requestSubmit());
filters.addEventListener('formdata', ({ formData }) => {
  [...formData].filter(([, value]) => !value).forEach(([name]) => formData.delete(name));
});
document.addEventListener('keydown', press);
document.addEventListener('click', click);
document.addEventListener('submit', submit);
window.addEventListener('pageshow', () => setLeaving(false));

// An address that is copied should lead to this finding, and offer nobody an undo.
const address = new URL(window.location);
const { token } = document.getElementById('finding')?.dataset ?? {};
address.searchParams.delete('done');
address.searchParams.delete('page');
if (token) address.searchParams.set('finding', token);
window.history.replaceState(null, '', address);

const list = document.querySelector('#queue ol');
const current = list.querySelector('[aria-current]');
if (current) list.scrollTop = current.offsetTop - list.clientHeight / 2;
