// A selection in wikitext. The wiki renders its paragraph, as for a preview, with a marker at each
// end of the selection. So templates, links and footnotes come out as they do for a reader.
// A marker would break an infobox's arithmetic, so its fields go to the service as they are.
'use strict';

const { readBlocks } = require( './blocks.js' );
const Failure = require( './failure.js' );
const { gather } = require( './lists.js' );
const { allPassages, selectedPassages } = require( './passages.js' );
const { matches } = require( './sentences.js' );
const { render } = require( './wiki.js' );

// Private-use characters, which the parser passes through.
const MARKERS = [ '\uf8f0', '\uf8f1' ];
const MAX_LENGTH = 50000;

const SEALED = /<!--[^]*?-->|<(ref|nowiki|math|chem|pre|gallery|syntaxhighlight|score)\b(?:[^<>]*[^<>/])?>[^]*?<\/\1\s*>/gi;
const INLINE = /<\/?[a-z][^<>\n]*>|&#?\w+;|'{2,}|__[A-Z]+__|\[?(?:[a-z]{3,6}:)?\/\/[^\s\]]*/gi;
const BRACKETS = /\{\{|\}\}|\[\[|\]\]/g;
// Headings, bullets, rules and the frame of a table.
const LINE_MARKUP = /^(?:=.*=[ \t]*$|[*#:;]+|----+|\{\|.*|\|[-}].*|[|!])/gm;
const TABLE_EDGE = /^:*\{\||^\|\}/gm;
const CELL_ATTRIBUTES = /(?:^[|!]|\|\||!!)(?:[^|\n[{]*=[^|\n[{]*\|(?!\|))?/gm;

const spansOf = ( pattern, text ) => matches( pattern, text ).map(
	( match ) => ( { start: match.index, end: match.index + match[ 0 ].length } )
);

const unsealed = ( text ) => text.replace( SEALED, ( sealed ) => 'x'.repeat( sealed.length ) );

// Templates and links. A bracket that is never closed is text.
function bracketed( text ) {
	const open = [];
	const spans = [];
	for ( const { 0: bracket, index } of matches( BRACKETS, text ) ) {
		const opener = { '}}': '{{', ']]': '[[' }[ bracket ];
		const depth = open.map( ( each ) => each.bracket ).lastIndexOf( opener );
		if ( !opener ) {
			open.push( { bracket, index } );
		} else if ( depth >= 0 ) {
			spans.push( { start: open.splice( depth )[ 0 ].index, end: index + 2 } );
		}
	}
	return spans;
}

function tables( text ) {
	const open = [];
	const spans = [];
	for ( const { 0: edge, index } of matches( TABLE_EDGE, text ) ) {
		if ( edge === '|}' ) {
			spans.push( { start: open.length ? open.pop() : index, end: index + 2 } );
		} else {
			open.push( index );
		}
	}
	return spans;
}

/**
 * @param {string} wikitext
 * @return {Object} `inline` spans are part of a sentence, and `structure` is no part of any.
 *  A marker would break either. `boxes` are templates that stand on lines of their own.
 */
function markup( wikitext ) {
	const open = unsealed( wikitext );
	const brackets = bracketed( open );
	const isBox = ( { start, end } ) => open[ start ] === '{' &&
		( !start || open[ start - 1 ] === '\n' ) && open.slice( start, end ).includes( '\n' );
	const boxes = brackets.filter( isBox );
	return {
		inline: spansOf( SEALED, wikitext ).concat( brackets, spansOf( INLINE, open ) ),
		structure: boxes.concat( spansOf( LINE_MARKUP, open ), spansOf( CELL_ATTRIBUTES, open ) ),
		tables: tables( open ),
		boxes
	};
}

/**
 * @param {string} wikitext
 * @param {Object} box A template's span
 * @return {Object[]} Its named fields as passages. Each comes with the box's name and with the
 *  fields that may qualify it, as `population_as_of` and `office2` do their like.
 */
function boxFields( wikitext, box ) {
	const start = box.start + 2;
	const inside = unsealed( wikitext.slice( start, box.end - 2 ) );
	const nested = bracketed( inside );
	const bars = matches( /\|/g, inside ).map( ( bar ) => bar.index )
		.filter( ( at ) => !nested.some( ( span ) => span.start < at && at < span.end ) );
	const fields = bars.map( ( at, number ) => {
		const next = bars[ number + 1 ] || inside.length;
		const span = { start: start + at + 1, end: start + next };
		const written = wikitext.slice( span.start, span.end );
		const [ , key, gist ] = /^\s*([^=]+?)\s*=([^]*)$/.exec( written ) || [];
		return Object.assign( span, { key, gist, text: `| ${ written.trim() }` } );
	} ).filter( ( field ) => field.key && field.gist.trim() );
	const head = wikitext.slice( box.start, start + bars[ 0 ] ).trim();
	const kin = ( key ) => ( /\d+$/.exec( key ) || /^[^\s_]*/.exec( key ) )[ 0 ];
	return fields.map( ( field ) => {
		const others = fields.filter( ( each ) => each !== field &&
			( each.key === 'name' || kin( each.key ) === kin( field.key ) ) );
		return Object.assign( {}, field, {
			format: 'wikitext',
			text: `${ head }\n${ field.text }`,
			gist: field.gist.replace( SEALED, '' ),
			tail: [ '', ...others.map( ( each ) => each.text ), '}}' ].join( '\n' )
		} );
	} );
}

// Moves each end of a selection off the markup: past structure inwards, around the rest outwards.
function snap( wikitext, start, end, { inline, structure } ) {
	const isSkipped = ( at ) => /\s/.test( wikitext[ at ] ) ||
		structure.some( ( span ) => span.start <= at && at < span.end );
	while ( start < end && isSkipped( start ) ) {
		start++;
	}
	while ( start < end && isSkipped( end - 1 ) ) {
		end--;
	}
	const around = ( at ) => inline.filter( ( span ) => span.start < at && at < span.end );
	return start < end && [
		Math.min( start, ...around( start ).map( ( span ) => span.start ) ),
		Math.max( end, ...around( end ).map( ( span ) => span.end ) )
	];
}

/**
 * @param {string} wikitext
 * @param {number} from
 * @param {number} to
 * @param {Object} spans Its markup
 * @return {string} The selected paragraphs with their markers, after the paragraph before.
 *  Empty if only markup is selected.
 */
function excerpt( wikitext, from, to, spans ) {
	const snapped = snap( wikitext, from, to, spans );
	if ( !snapped ) {
		return '';
	}
	const [ start, end ] = snapped;
	const unbroken = spans.inline.concat( spans.tables );
	const breaks = spansOf( /\n\s*\n/g, wikitext ).map( ( span ) => span.end ).filter(
		( at ) => !unbroken.some( ( span ) => span.start < at && at < span.end )
	);
	const first = [ 0, 0 ].concat( breaks.filter( ( at ) => at <= start ) ).slice( -2 )[ 0 ];
	return wikitext.slice( first, start ) + MARKERS[ 0 ] + wikitext.slice( start, end ) +
		MARKERS[ 1 ] + wikitext.slice( end, breaks.find( ( at ) => at > end ) );
}

// Takes the markers out, and gives the range that was between them.
function markedRange( body ) {
	const nodes = gather( readBlocks( body ), ( block ) => block.pieces )
		.map( ( piece ) => piece.node );
	const [ start, end ] = MARKERS.map( ( marker ) => {
		const node = nodes.find( ( each ) => each.data.includes( marker ) );
		const offset = node && node.data.indexOf( marker );
		return node && ( node.deleteData( offset, 1 ) || [ node, offset ] );
	} );
	if ( !start || !end ) {
		return null;
	}
	const range = body.ownerDocument.createRange();
	range.setStart( ...start );
	range.setEnd( ...end );
	return range;
}

/**
 * @param {Object} selected Wikitext as `text`, with the `start` and `end` of a part
 * @return {Promise<Object>} The `passages` that the part touches, and `all` that stand near it
 */
async function readWikitext( selected ) {
	const { text, start, end } = selected;
	if ( end - start > MAX_LENGTH ) {
		throw new Failure( 'too-long' );
	}
	const isTouched = ( span ) => span.start < end && start < span.end;
	const spans = markup( text );
	const fields = gather( spans.boxes.filter( isTouched ), ( box ) => boxFields( text, box ) );
	const marked = excerpt( text, start, end, spans );
	const body = marked && await render( marked );
	const range = body && markedRange( body );
	// An infobox between the markers is there twice: as its fields, and as the wiki shows it.
	const unboxed = ( read ) => range ?
		read( body, range ).filter( ( each ) => !( each.isInfobox && fields.length ) ) : [];
	return {
		passages: fields.filter( isTouched ).concat( unboxed( selectedPassages ) ),
		all: fields.concat( unboxed( allPassages ) )
	};
}

module.exports = { readWikitext };
