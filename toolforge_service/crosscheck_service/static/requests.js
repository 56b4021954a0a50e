// From what the form holds to the service's answers.

const OFFLINE = { code: 'offline', message: 'The service could not be reached.', passing: true };
// Few enough claims that a live wiki answers in time, and that the progress moves.
const BATCH = 5;
const BUSY_RETRIES = 5;
const BUSY_MILLISECONDS = 2000;
const ADDRESS = /^(?:https?:\/\/|[\w.-]+\/w(?:iki)?\/)\S+$/i;
const DIFF = /[?&]diff=|Special(?::|%3A)(?:Mobile)?Diff\//i;
// Up to ten words with no full stop may be a title. If no article has it, they are a claim.
const TITLE = /^(?:\S+ ){0,9}\S*[^\s.!?]$/;

async function post(route, fields, signal) {
  try {
    const response = await fetch(`v1/${route}`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(fields),
      credentials: 'omit',
      signal,
    });
    // A proxy's refusal is not JSON.
    const reply = await response.json().catch(() => null);
    if (response.ok && Array.isArray(reply?.results)) {
      return reply;
    }
    return { error: reply?.error ? { ...reply.error, passing: response.status >= 500 } : OFFLINE };
  } catch {
    return { error: OFFLINE };
  }
}

export async function firstReply(text, page, signal) {
  const named = text.trim() || page.trim();
  const isAddress = ADDRESS.test(named);
  if (isAddress && DIFF.test(named)) {
    return post('check-edit', { diff: named, limit: BATCH }, signal);
  }
  const isArticle = isAddress || (named && !text.trim());
  if (isArticle || (named.length <= 255 && TITLE.test(named))) {
    const reply = await post('check-page', { page: named, limit: BATCH }, signal);
    if (isArticle || !reply.error || reply.error.passing) {
      return reply;
    }
  }
  return post('check-text', { text, page }, signal);
}

// A long run outlasts a busy moment, so that nobody has to watch it.
export async function replyAfter(last, signal, retries = BUSY_RETRIES) {
  const some = { start: last.next, limit: BATCH };
  const reply = await ('old_revision' in last
    ? post('check-edit', { new_revision: last.revision, old_revision: last.old_revision, ...some }, signal)
    : post('check-page', { page: last.page, ...some }, signal));
  if (reply.error?.code === 'busy' && retries) {
    await new Promise((resolve) => { setTimeout(resolve, BUSY_MILLISECONDS); });
    return replyAfter(last, signal, retries - 1);
  }
  return reply;
}
