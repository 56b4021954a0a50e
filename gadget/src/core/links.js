// Addresses that land on a statement. The browser scrolls to a text fragment and highlights it, or
// else goes to the section.
'use strict';

const { closestCell } = require( './findings.js' );
const { tidy } = require( './likeness.js' );
const { allRows, valueOf } = require( './rows.js' );
const wiki = require( './wiki.js' );

const FIRST_WORDS = 5;
const LAST_WORDS = 3;

const split = ( text ) => tidy( text.replace( /[\ud800-\udfff]/g, ' ' ) ).split( ' ' );
const encode = ( words ) => encodeURIComponent( words.join( ' ' ) ).replace( /-/g, '%2D' );
const first = ( text ) => encode( split( text ).slice( 0, FIRST_WORDS ) );
const last = ( text ) => encode( split( text ).slice( -LAST_WORDS ) );
const withFragments = ( url, fragments ) => `${ url }${ url.includes( '#' ) ? '' : '#' }:~:` +
	fragments.filter( Boolean ).map( ( each ) => 'text=' + each ).join( '&' );

function statementUrl( { url, text, kind, field } ) {
	if ( !url || !text || kind && !field || kind === 'wikidata' ) {
		return url;
	}
	if ( kind ) {
		const value = first( valueOf( { text, field } ).split( ';' )[ 0 ] );
		return value ? withFragments( url, [ kind === 'infobox' ? `${ last( field ) }-,${ value }` : value ] ) : url;
	}
	// Only the ends are named, since on the page a footnote mark or a conversion may stand between.
	const rest = split( text ).slice( FIRST_WORDS ).join( ' ' );
	return withFragments( url, [ rest && `${ first( text ) },${ last( rest ) }`, first( text ) ] );
}

// A browser searches all that is visible, footnote marks included, and a line at a time.
function lineBefore( cell ) {
	const { body } = cell.ownerDocument;
	const walker = document.createTreeWalker( body, NodeFilter.SHOW_TEXT );
	walker.currentNode = cell;
	let [ text, line ] = [ '', null ];
	while ( walker.previousNode() ) {
		const { data, parentNode, previousSibling } = walker.currentNode;
		const block = parentNode.closest( 'td, th, caption, div, li, p' );
		if ( !parentNode.closest( 'style, [style*="display:none"], [style*="display: none"]' ) ) {
			if ( text.trim() && block !== line ) {
				break;
			}
			[ text, line ] = [ data + text, block ];
			if ( text.trim() && previousSibling && previousSibling.nodeName === 'BR' ) {
				break;
			}
		}
	}
	return text;
}

/**
 * A value stands in many places, and a template may label or spell it otherwise than its wikitext
 * does. Only the other article as it is rendered tells which words lead to the cell.
 *
 * @param {Object} evidence A field
 * @return {Promise<string>} Nothing if it is on another wiki, or cannot be found
 */
async function cellUrl( evidence ) {
	const { url, revision } = evidence;
	const isHere = revision && url.replace( /^https?:/, '' ).startsWith( `//${ location.host }/` );
	const body = isHere && await wiki.renderRevision( revision ).catch( () => null );
	const cell = body && closestCell( evidence, allRows( body ) );
	if ( !cell || !cell.blocks.length ) {
		return '';
	}
	const [ { text, pieces } ] = cell.blocks;
	const start = pieces.find( ( piece ) => piece.node.data.trim() ).node.data;
	const before = last( lineBefore( cell.element ) );
	// The first word or so is there for a value that a line break or a footnote mark interrupts.
	const values = new Set( [ first( text ), first( start ) ] );
	return withFragments( url, Array.from( values, ( value ) => before ? `${ before }-,${ value }` : value ) );
}

module.exports = { statementUrl, cellUrl };
