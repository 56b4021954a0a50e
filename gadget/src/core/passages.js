// What is sent to be checked: whole sentences, each with the sentence before it, and whole rows.
'use strict';

const { readBlocks, covered } = require( './blocks.js' );
const { tidy, share } = require( './likeness.js' );
const { gather } = require( './lists.js' );
const { allRows, cellFor } = require( './rows.js' );
const { split, locate } = require( './sentences.js' );

const MAX_CONTEXT_LENGTH = 2000;
const ASIDE = 'table, figure, pre, .thumb, .gallery, .hatnote, .navbox, .sidebar, .metadata';
// Quoted opinions and titles of books are nothing for other articles to agree with.
const NOT_STATED = 'blockquote, .refbegin';
const ENDED = /[.!?]["'”’)\]]*$/;

/**
 * @param {Element} root
 * @param {string} [otherSide] As for readBlocks
 * @return {Object[]} Passages. `wanted` is the part of their `text` whose results are shown.
 */
function allSentences( root, otherSide ) {
	const passages = [];
	let before = null;
	for ( const block of readBlocks( root, otherSide ) ) {
		const aside = block.element.closest( ASIDE );
		const isAside = !!aside && root.contains( aside );
		for ( const { start, end } of split( block.text ) ) {
			const text = tidy( block.text.slice( start, end ) );
			const follows = before && before.text.length <= MAX_CONTEXT_LENGTH &&
				!isAside && before.block.section === block.section;
			const context = follows ? before.text : null;
			const wanted = { start: 0, end: end - start };
			const passage = { format: 'plain', block, start, end, text, context, isAside, wanted };
			// A table's cell or a caption is a sentence only if it looks like one.
			if ( /\w\S* \S/.test( text ) && ( !isAside || ENDED.test( text ) && text.split( ' ' ).length > 3 ) ) {
				passages.push( passage );
				before = isAside ? before : passage;
			}
		}
	}
	return passages;
}

const allPassages = ( root ) => allSentences( root ).concat( allRows( root ) );

function selectedSentences( root, range, otherSide ) {
	return allSentences( root, otherSide ).filter( ( passage ) => {
		const span = covered( passage.block.pieces, range );
		if ( !span ) {
			return false;
		}
		const start = Math.max( span.start, passage.start );
		const end = Math.min( span.end, passage.end );
		passage.wanted = { start: start - passage.start, end: end - passage.start };
		return passage.block.text.slice( start, end ).trim();
	} );
}

function selectedRows( root, range, sentences ) {
	const isTouched = ( blocks ) => blocks.some( ( block ) => {
		const span = covered( block.pieces, range );
		return span && block.text.slice( span.start, span.end ).trim();
	} );
	const isProse = ( { element } ) => sentences.some(
		( { block } ) => element.contains( block.element )
	);
	return allRows( root, range ).filter( ( row ) => {
		const touched = row.cells.filter( ( cell ) => (
			isTouched( cell.blocks ) || cell.heading && isTouched( readBlocks( cell.heading ) )
		) && !isProse( cell ) );
		// A row's name states nothing, and stands for the whole row.
		if ( touched.length !== 1 || touched[ 0 ] !== row.cells[ 0 ] ) {
			row.wanted = touched.map( ( cell ) => cell.column );
		}
		return touched.length;
	} );
}

function inOrder( passages ) {
	const nodeOf = ( { block, cells } ) => block ? block.pieces[ 0 ].node : cells[ 0 ].element;
	const precedes = ( a, b ) => (
		// eslint-disable-next-line no-bitwise
		a.compareDocumentPosition( b ) & Node.DOCUMENT_POSITION_FOLLOWING
	);
	return passages.sort( ( a, b ) => {
		const [ one, other ] = [ nodeOf( a ), nodeOf( b ) ];
		return one === other ? a.start - b.start || 0 : precedes( one, other ) ? -1 : 1;
	} );
}

function selectedPassages( root, range ) {
	const sentences = selectedSentences( root, range );
	return inOrder( sentences.concat( selectedRows( root, range, sentences ) ) );
}

// Tables come last, since one may hold more than all the rest.
function articlePassages( root ) {
	const rows = allRows( root );
	const sentences = allSentences( root ).filter( ( { block, text, isAside } ) => (
		!isAside && ENDED.test( text ) && !block.element.closest( NOT_STATED ) &&
			!block.element.querySelector( 'cite.citation' )
	) );
	return inOrder( sentences.concat( rows.filter( ( row ) => row.isInfobox ) ) )
		.concat( rows.filter( ( row ) => !row.isInfobox ) );
}

const cellPlaces = ( cell ) => cell.blocks.map(
	( block ) => ( { block, start: 0, end: block.text.length } )
);

/**
 * @param {Object} passage
 * @return {Object[]} Where its wanted part stands: the `start` and `end` of parts of `block`s
 */
function placesOf( passage ) {
	const { block, start, end, cells = [], wanted } = passage;
	return block ? [ { block, start, end } ] :
		gather( cells.filter( ( cell ) => wanted.includes( cell.column ) ), cellPlaces );
}

// As the service has it: a citation covers its paragraph back to a tag that asks for one.
function isCited( { block, start, end } ) {
	const later = block.notes.filter( ( each ) => each.offset > start );
	const note = later.filter( ( each ) => each.offset <= end ).pop() || later[ 0 ];
	return !!note && note.isCitation;
}

function sentenceResults( { block, start, wanted }, results ) {
	let from = start;
	return results.filter( ( result ) => {
		const span = locate( result.claim.text, block.text, from );
		if ( span ) {
			from = span.end;
			result.places = [ Object.assign( { block }, span ) ];
			result.claim.cited = isCited( result.places[ 0 ] );
		}
		return !span || span.start < start + wanted.end && span.end > start + wanted.start;
	} );
}

function rowResults( { cells, wanted }, results ) {
	let left = cells;
	return results.filter( ( result ) => {
		const cell = cellFor( left, result.claim ) || cellFor( cells, result.claim );
		left = left.filter( ( each ) => each !== cell );
		result.places = cell ? cellPlaces( cell ) : [];
		return !cell || wanted.includes( cell.column );
	} );
}

/**
 * A passage may hold several statements, of which not all were selected.
 *
 * @param {Object} passage
 * @param {Object[]} results All of its results
 * @return {Object[]} The wanted ones, each with its `places`
 */
function wantedResults( passage, results ) {
	if ( passage.block || passage.cells ) {
		return ( passage.block ? sentenceResults : rowResults )( passage, results );
	}
	return results.filter( ( { claim } ) => share( passage.gist, claim.text ) );
}

module.exports = {
	allSentences, allPassages, selectedSentences, selectedPassages, articlePassages,
	cellPlaces, placesOf, wantedResults
};
