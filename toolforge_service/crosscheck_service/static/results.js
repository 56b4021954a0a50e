// Results as elements. Claims and articles only ever become text nodes.

const STATES = {
  within: { icon: '≠', meaning: 'The article disagrees with itself', counted: ['disagrees with its own article', 'disagree with their own article'] },
  alarm: { icon: '≠', meaning: 'Another article disagrees', counted: ['disagrees', 'disagree'] },
  possible: { icon: '?', meaning: 'Another article may disagree', counted: ['may disagree', 'may disagree'] },
  agrees: { icon: '=', meaning: 'Another article agrees', counted: ['agrees', 'agree'] },
  own: { icon: '!', meaning: 'An article has this very sentence', counted: ['was found word for word', 'were found word for word'] },
  silent: { icon: '–', meaning: 'No other article settles this', counted: ['is not settled', 'are not settled'] },
};

const CITED = new Map([[true, ' · cited'], [false, ' · no citation']]);
const REFERENCED = new Map([[true, 'has a reference'], [false, 'has no reference of its own']]);
const CLAIM_CITED = new Map([[true, ' · the claim is cited'], [false, ' · the claim has no citation']]);

export function fromTemplate(id) {
  return document.getElementById(id).content.firstElementChild.cloneNode(true);
}

const isWikidata = (evidence) => evidence?.kind === 'wikidata';
const stateOf = (result) => (result.within?.length ? 'within' : stateElsewhere(result));
export const disagrees = (result) => result.verdict === 'REFUTES' || stateOf(result) === 'within';

// What other pages say.
function stateElsewhere(result) {
  if (result.verdict === 'REFUTES') {
    return result.alarm ? 'alarm' : 'possible';
  }
  if (result.verdict !== 'SUPPORTS') {
    return 'silent';
  }
  return isOwn(result, result.evidence[0]) ? 'own' : 'agrees';
}

// Whether evidence is from the article that holds the claim word for word, and so from no other article.
function isOwn(result, evidence) {
  return result.notices.some(({ code, title }) => code === 'own_sentence' && title === evidence?.title);
}

// A field or a cell says what it is, since it is no sentence of the article `title`.
function labelled({ kind, field, subject }, title, words) {
  if (kind !== 'infobox' && kind !== 'table') {
    return words;
  }
  const names = [kind === 'table' ? 'Table' : 'Infobox', ...(subject && subject !== title ? [subject] : [])];
  // An old index holds only a model's wording.
  const textContent = field === null ? `From the ${kind}: ` : `${names.join(', ')}, `;
  return [Object.assign(document.createElement('span'), { className: 'kind', textContent }), ...words];
}

function placeOf({ kind, section }) {
  return { infobox: 'the infobox', table: 'a table' }[kind] ?? (section ? `the section “${section}”` : 'the lead');
}

const capitalized = (words) => words[0].toUpperCase() + words.slice(1);

// "This edit says 1913; the infobox still says 1931."
function inShort({ within: [other], replaces }, isEdit) {
  const difference = other.differences.find((each) => each.claim && each.evidence);
  const says = replaces?.includes(difference?.evidence) ? 'still says' : 'says';
  return difference ? `${isEdit ? 'This edit' : 'This'} says ${difference.claim}; ${placeOf(other)} ${says} ${difference.evidence}.` : '';
}

// Each of two statements disagrees with the other, and one card is enough for both.
export function isRepeated(result, earlier) {
  const sides = ({ claim, within }) => (within ?? []).map(({ text, differences: [first] }) => (
    [`${claim}\n${first?.claim}`, `${text}\n${first?.evidence}`]
  ));
  const shown = new Set(earlier.flatMap(sides).flat());
  return result.verdict !== 'REFUTES' && stateOf(result) === 'within'
    && sides(result).every((pair) => pair.some((side) => shown.has(side)));
}

export function linkTo(link, url, words) {
  link.textContent = words;
  link.removeAttribute('href');
  if (/^https?:\/\//i.test(url)) {
    link.href = url;
  }
}

// `total` is known for an article or an edit, whose results arrive a few at a time.
export function summary(results, total) {
  const counts = Object.entries(STATES).flatMap(([state, { counted }]) => {
    const count = results.filter((result) => stateOf(result) === state).length;
    return count ? [`${count}\u00a0${counted[count === 1 ? 0 : 1]}`] : [];
  });
  const noun = total === undefined ? 'sentence' : 'statement';
  if (total === 0) {
    return 'It has no statements to check.';
  }
  if ((total ?? results.length) === 1) {
    return `1 ${noun} checked: it ${counts[0].slice(2)}.`;
  }
  const done = results.length < total ? `${results.length} of ${total}` : results.length;
  return `${done} ${noun}s checked: ${counts.join(', ')}.`;
}

export function resultElement(result, isEdit) {
  const state = stateElsewhere(result);
  const within = result.within ?? [];
  const element = fromTemplate('result');
  const part = (name) => element.querySelector(name);
  const isDecisive = (evidence, place) => state !== 'silent' && (
    place === 0 || (evidence.label === result.verdict && !isOwn(result, evidence))
    || (isWikidata(evidence) && evidence.differences.length > 0)
  );
  const decisive = result.evidence.filter(isDecisive);
  const related = result.evidence.filter((evidence) => !decisive.includes(evidence));
  const differences = [...within, ...decisive].flatMap((evidence) => evidence.differences);

  element.dataset.state = stateOf(result);
  if (within.length) {
    const own = fromTemplate('within');
    own.querySelector('.icon').textContent = STATES.within.icon;
    own.querySelector('.meaning').textContent = STATES.within.meaning;
    own.querySelector('.short').textContent = inShort(result, isEdit);
    own.querySelector('ul').append(...within.map((each) => evidenceElement(each, capitalized(placeOf(each)))));
    part('.elsewhere').before(own);
  }
  part('.elsewhere').dataset.state = state;
  part('.claim').append(...labelled(result, result.page, marked(result.claim, differences.map((each) => each.claim))));
  part('.replaces').textContent = `It replaces: ${result.replaces}`;
  part('.replaces').hidden = !result.replaces;
  part('.elsewhere .icon').textContent = STATES[state].icon;
  const { meaning } = STATES[state];
  part('.elsewhere .meaning').textContent = isWikidata(decisive[0]) ? meaning.replace('Another article', 'Wikidata') : meaning;
  // A model is never certain, so rounding must not say so.
  const confidence = Math.min(99, Math.round(result.confidence * 100));
  part('.figures').textContent = `${result.verdict} · ${confidence}% confidence${CLAIM_CITED.get(result.cited) ?? ''}`;
  part('.figures').hidden = state === 'own';
  part('.decisive').append(...decisive.map((each) => evidenceElement(each)));
  part('.related').append(...related.map((each) => evidenceElement(each)));
  part('summary').textContent = `${decisive.length ? 'Other related' : 'Nearest'} sentences (${related.length})`;
  part('.decisive').hidden = !decisive.length;
  part('details').hidden = !related.length;
  return element;
}

// `place` names a statement of the claim's own article.
function evidenceElement(evidence, place) {
  const element = fromTemplate('evidence');
  const words = evidence.differences.map((each) => each.evidence);
  element.querySelector('blockquote').append(...labelled(evidence, evidence.title, marked(evidence.text, words)));
  const [link, remark] = [element.querySelector('a'), element.querySelector('.subtle')];
  if (evidence.part && evidence.label === 'SUPPORTS') {
    element.prepend(Object.assign(document.createElement('p'), { className: 'help', textContent: `Agrees with “${evidence.part}”` }));
  }
  if (isWikidata(evidence)) {
    element.querySelector('blockquote').prepend(Object.assign(document.createElement('span'), { className: 'kind', textContent: 'Wikidata says: ' }));
    linkTo(link, evidence.url, `The statement in ${evidence.title}`);
    remark.textContent = REFERENCED.get(evidence.cited) ?? '';
  } else {
    linkTo(link, evidence.url, place ?? (evidence.section ? `${evidence.title} § ${evidence.section}` : evidence.title));
    remark.textContent = `revision ${evidence.revision}${CITED.get(evidence.cited) ?? ''}`;
  }
  return element;
}

// The sentence as text and <mark> elements. A phrase is marked where it stands as whole words, if it does.
function marked(sentence, phrases) {
  const patterns = [...new Set(phrases)].filter(Boolean).sort((a, b) => b.length - a.length).map((phrase) => {
    const literal = phrase.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
    const whole = `(?<![\\p{L}\\p{N}])${literal}(?![\\p{L}\\p{N}])`;
    return new RegExp(whole, 'u').test(sentence) ? whole : literal;
  });
  if (!patterns.length) {
    return [sentence];
  }
  return sentence.split(new RegExp(`(${patterns.join('|')})`, 'u')).map((text, place) => (
    place % 2 ? Object.assign(document.createElement('mark'), { textContent: text }) : text
  ));
}
