// Which text is another version of which: before an edit, after one, or as wikitext renders it.
'use strict';

const { best } = require( './lists.js' );

const WORD = /\d+(?:[,.]\d+)*|[^\s\d!-/:-@[-`{-~–—“”‘’]+/g;

const tidy = ( text ) => text.replace( /\ufeff/g, '' ).replace( /\s+/g, ' ' ).trim();
const words = ( text ) => Array.from( new Set( text.toLowerCase().replace( /(\d),(?=\d)/g, '$1' ).match( WORD ) ) );

/**
 * @param {string} part
 * @param {string} whole
 * @return {number} The share of the part's words that the whole has too
 */
function share( part, whole ) {
	const [ wanted, present ] = [ words( part ), new Set( words( whole ) ) ];
	return wanted.filter( ( word ) => present.has( word ) ).length / ( wanted.length || 1 );
}

/**
 * @param {string} one
 * @param {string} other
 * @return {number} From 0, with no word in common, to 1
 */
function likeness( one, other ) {
	const [ there, back ] = [ share( one, other ), share( other, one ) ];
	return there && 2 * there * back / ( there + back );
}

/**
 * @param {Object} item One of `own`
 * @param {Object[]} own Each has a `text`. A `key`, such as a field's label, outlasts an edit.
 * @param {Object[]} others Another version of them
 * @param {number} least How alike the two must be
 * @return {Object|undefined} What the item is among the others. What both versions have is never
 *  taken for a change of something else.
 */
function counterpart( item, own, others, least ) {
	const texts = ( all ) => new Set( all.map( ( each ) => each.text ) );
	const [ ours, theirs ] = [ texts( own ), texts( others ) ];
	if ( theirs.has( item.text ) ) {
		return others.find( ( each ) => each.text === item.text );
	}
	const closest = ( one, all, kept ) => best(
		all.filter( ( each ) => !kept.has( each.text ) && !each.key === !one.key ),
		( each ) => likeness( one.gist || one.text, each.gist || each.text ) +
			( one.key && one.key === each.key ? 1 : 0 ),
		least
	);
	const found = closest( item, others, ours );
	return found && closest( found, own, theirs ).text === item.text ? found : undefined;
}

function lines( wikitext ) {
	let start = 0;
	return wikitext.split( '\n' ).map( ( text ) => {
		const field = /^\s*\|([^=|[{]+)=/.exec( text );
		start += text.length + 1;
		return { text, start: start - text.length - 1, key: field && field[ 1 ].trim() };
	} );
}

// How many items at the start of two sequences are the same, and how many more at the end.
function sameEnds( one, other ) {
	const most = Math.min( one.length, other.length );
	let [ head, tail ] = [ 0, 0 ];
	while ( head < most && one[ head ] === other[ head ] ) {
		head++;
	}
	const fromEnd = ( items ) => items[ items.length - 1 - tail ];
	while ( head + tail < most && fromEnd( one ) === fromEnd( other ) ) {
		tail++;
	}
	return [ head, tail ];
}

// An offset in another version of a text. It is undefined within the part that has `changed`.
function shifted( at, text, other ) {
	const [ head, tail ] = sameEnds( text, other );
	const moved = at >= text.length - tail ? at + other.length - text.length : undefined;
	return { offset: at < head ? at : moved, changed: [ head, other.length - tail ] };
}

/**
 * @param {Object} selected Wikitext as `text`, with the `start` and `end` of a part
 * @param {string} other Another version of it
 * @return {Object} The same part of the other version, which takes in a change that it touches
 */
function follow( selected, other ) {
	const { text, start, end } = selected;
	const [ own, others ] = [ lines( text ), lines( other ) ];
	const [ from, to ] = [ start, end - 1 ].map( ( at, side ) => {
		const line = own.filter( ( each ) => each.start <= at ).pop() || own[ 0 ];
		const whole = shifted( at, text, other );
		// An edit may have changed many lines, or moved this one.
		const twin = whole.offset === undefined && counterpart( line, own, others, 0.3 );
		const found = twin ? shifted( at - line.start, line.text, twin.text ) : whole;
		return ( twin ? twin.start : 0 ) +
			( found.offset === undefined ? found.changed[ side ] : found.offset + side );
	} );
	return { text: other, start: from, end: Math.max( from, to ) };
}

module.exports = { tidy, words, share, likeness, counterpart, follow };
