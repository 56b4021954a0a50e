// The address is the page's state. It is kept after the #, which no server or proxy sees.

import { firstReply, replyAfter } from './requests.js';
import { disagrees, fromTemplate, isRepeated, linkTo, resultElement, summary } from './results.js';

const FEW = 5;
const HEADINGS = {
  busy: 'Not checked yet.',
  offline: 'No connection.',
  empty_claim: 'Nothing to check.',
  claim_too_long: 'Too long.',
  text_too_long: 'Too long.',
  too_many_sentences: 'Too long.',
  body_too_large: 'Too long.',
};
const OFFERS = { own_sentence: 'Check against the other articles', unknown_page: 'Use that article' };

const [form, text, page, examples, outcome, subject, status, stop, progress, failure, notices, results, rest] = [
  'form', 'text', 'page', 'examples', 'outcome', 'subject', 'status', 'stop', 'progress', 'failure', 'notices', 'results', 'rest',
].map((id) => document.getElementById(id));
let running = new AbortController();
// The replies so far. An article or an edit takes several.
let replies = [];

function halt() {
  running.abort();
  running = new AbortController();
  progress.hidden = true;
  stop.hidden = true;
  failure.replaceChildren();
}

function reset() {
  halt();
  replies = [];
  subject.hidden = true;
  rest.hidden = true;
  progress.removeAttribute('value');
  text.removeAttribute('aria-invalid');
  for (const element of [status, notices, results, rest.lastElementChild]) {
    element.replaceChildren();
  }
}

function check() {
  reset();
  status.textContent = 'Checking…';
  goOn();
}

async function goOn() {
  halt();
  const { signal } = running;
  progress.hidden = false;
  progress.scrollIntoView({ block: 'nearest' });
  let reply;
  do {
    const last = replies.at(-1);
    stop.hidden = !last;
    reply = await (last ? replyAfter(last, signal) : firstReply(text.value, page.value, signal));
    if (signal.aborted) {
      return;
    }
    if (reply.error) {
      showFailure(reply.error);
    } else if (last && last.revision !== reply.revision) {
      const changed = notice('Not finished.', 'The article was edited meanwhile.', 'Check it again', check);
      failure.append(changed);
      break;
    } else {
      show(reply);
    }
    // On a phone the answer would otherwise arrive below the screen.
    if (!last && outcome.getBoundingClientRect().top > window.innerHeight - 160) {
      outcome.scrollIntoView();
    }
  } while (reply.next);
  progress.hidden = true;
  stop.hidden = true;
}

function show(reply) {
  replies.push(reply);
  const all = replies.flatMap((each) => each.results);
  status.textContent = summary(all, reply.total);
  const isEdit = 'old_revision' in reply;
  if (reply.total === undefined) {
    showNotices(all);
    notices.append(...(reply.unread ?? []).map((each) => notice('Not checked, since its markup cannot be read:', each)));
  } else {
    linkTo(subject.firstElementChild, reply.url, isEdit ? `An edit to ${reply.page}` : reply.page);
    subject.lastElementChild.textContent = `revision ${reply.revision}`;
    subject.hidden = false;
    progress.value = all.length / (reply.total || 1);
  }
  // Among an article's many results, the few disagreements must not be lost.
  const others = rest.lastElementChild;
  for (const result of reply.results) {
    if (isEdit || !isRepeated(result, all.slice(0, all.indexOf(result)))) {
      (reply.total > FEW && !disagrees(result) ? others : results).append(resultElement(result, isEdit));
    }
  }
  rest.firstElementChild.textContent = `No disagreement found (${others.childElementCount})`;
  rest.hidden = !others.childElementCount;
}

function notice(heading, message, offer, action) {
  const element = fromTemplate('notice');
  const button = element.querySelector('button');
  element.querySelector('strong').textContent = heading;
  element.querySelector('span').textContent = message;
  button.textContent = offer ?? '';
  button.hidden = !offer;
  button.addEventListener('click', () => {
    form.querySelector('button').focus({ preventScroll: true }); // this button is about to go
    action();
  });
  return element;
}

// Every sentence brings the same notices about its page, so each is shown once.
function showNotices(all) {
  const distinct = new Map(all.flatMap((result) => result.notices).map((each) => [each.message, each]));
  for (const { code, message, title } of distinct.values()) {
    notices.append(notice('', message, title && OFFERS[code], () => {
      page.value = title;
      form.requestSubmit();
    }));
  }
}

function showFailure({ code, message, passing }) {
  const heading = replies.length ? 'Not finished.' : HEADINGS[code] ?? 'Not checked.';
  const element = notice(heading, message, passing ? 'Try again' : null, replies.length ? goOn : check);
  element.classList.toggle('passing', passing);
  text.setAttribute('aria-invalid', String(!passing));
  if (!replies.length) {
    status.replaceChildren();
  }
  failure.append(element);
}

function fitText() {
  text.rows = 3;
  while (text.rows < 10 && text.scrollHeight > text.clientHeight) {
    text.rows += 1;
  }
}

function followAddress() {
  const asked = new URLSearchParams(window.location.hash.slice(1));
  text.value = asked.get('text') ?? '';
  page.value = asked.get('page') ?? '';
  fitText();
  if (text.value || page.value) {
    check();
  } else {
    reset();
  }
}

form.addEventListener('submit', (event) => {
  event.preventDefault();
  const asked = new URLSearchParams({ text: text.value, ...(page.value && { page: page.value }) });
  if ((text.value + page.value).trim() && window.location.hash !== `#${asked}`) {
    window.history.pushState(null, '', `#${asked}`);
  }
  check();
});
text.addEventListener('keydown', (event) => {
  if (event.key === 'Enter' && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    form.requestSubmit();
  }
});
stop.addEventListener('click', () => {
  halt();
  failure.append(notice('Stopped.', 'The rest is not checked.', 'Go on', goOn));
  failure.querySelector('button').focus();
});
text.addEventListener('input', fitText);
examples.addEventListener('click', (event) => {
  // A link to the present address changes nothing, though the form may have been edited since.
  if (event.target.href === window.location.href) {
    followAddress();
  }
});
window.addEventListener('hashchange', followAddress);
if ('pending' in examples.dataset) {
  // The server has escaped this fragment, as it does the page. The form works without it.
  fetch('examples').then(async (response) => {
    examples.innerHTML = response.ok ? await response.text() : '';
  }).catch(() => {});
}
if (window.location.hash) {
  followAddress();
}
