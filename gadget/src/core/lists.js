// What arrays lack in ES2017, which is the newest that Wikimedia's servers accept.
'use strict';

// Array.prototype.flatMap, under a name that ESLint does not take for it.
const gather = ( items, expand ) => [].concat( ...items.map( ( item ) => expand( item ) ) );
const distinct = ( items ) => Array.from( new Set( items.filter( Boolean ) ) );

/**
 * @param {Array} candidates
 * @param {Function} score
 * @param {number} least
 * @return {any} The first of those that score highest, if that is at least `least`
 */
function best( candidates, score, least ) {
	const scores = candidates.map( score );
	const highest = scores.reduce( ( one, other ) => Math.max( one, other ), least );
	return candidates[ scores.indexOf( highest ) ];
}

module.exports = { gather, distinct, best };
