// The address of a new talk section that shows both sides. The editor saves it, or does not.
// Its wording is not a message: a talk page is in the wiki's language, whatever the editor's is.
'use strict';

const { parts } = require( './differences.js' );
const { inert } = require( './escape.js' );
const page = require( './page.js' );
const { isWikidata, rivals } = require( './sides.js' );

// Web servers refuse a request line of more than 8 KB.
const MAX_URL_LENGTH = 7500;
const MAX_QUOTATION_LENGTH = 1024;
// Spelt so, or saving this very script would sign it.
const SIGNATURE = '~'.repeat( 4 );

function emphasized( text, phrases, limit ) {
	// Half of a surrogate pair cannot be put in an address.
	const letters = Array.from( text ).filter( ( each ) => !/^[\ud800-\udfff]$/.test( each ) );
	const shown = letters.slice( 0, limit ).join( '' ) + ( letters.length > limit ? '…' : '' );
	const bold = '\'\'\'';
	return parts( shown, phrases ).map( inert ).join( bold ).split( bold + bold ).join( '' );
}

// A field is no sentence of the article's, so it gets no quotation marks.
function side( { text, kind, field, subject }, title, phrases, limit ) {
	const words = emphasized( text, phrases, limit );
	if ( !kind ) {
		return `<q>${ words }</q>`;
	}
	if ( kind === 'wikidata' ) {
		return words;
	}
	const about = subject && subject !== title ? inert( subject.slice( 0, 255 ) ) + ', ' : '';
	return field ? `${ kind === 'table' ? 'Table' : 'Infobox' }, ${ about }${ words }` :
		`from the infobox, ${ words }`;
}

function pageLink( name ) {
	const title = mw.Title.newFromText( name );
	if ( !title || title.getFragment() !== null ) {
		return inert( name.slice( 0, 255 ) );
	}
	const text = title.getPrefixedText();
	// The colon keeps a category or a file from acting as one.
	return text.includes( '\'\'' ) ? `[[:${ text }|${ inert( text ) }]]` : `[[:${ text }]]`;
}

// The end of the heading, the opening words, and the name of the other side.
function wording( { within }, other ) {
	const { title, revision, url, cited, section: heading } = other;
	if ( within.includes( other ) ) {
		const place = heading ? ` (§ ${ inert( heading.slice( 0, 255 ) ) })` : '';
		return [ 'within this article', 'Two places in this article', 'Elsewhere in it' + place ];
	}
	if ( isWikidata( other ) ) {
		const address = url.slice( 0, 500 ).replace( /[^\w:/?&=#%.$-]/g, '' );
		const remarks = [
			address && `[${ address } statement]`,
			cited !== null && ( cited ? 'with a reference' : 'with no reference' )
		].filter( Boolean ).join( ', ' );
		return [ 'with Wikidata', 'This article and Wikidata', 'Wikidata says' + ( remarks && ` (${ remarks })` ) ];
	}
	const permalink = revision ?
		` ([[Special:PermanentLink/${ revision }|as of this revision]])` : '';
	return [ 'with ' + pageLink( title ), 'This article and another', pageLink( title ) + permalink ];
}

function section( result, evidence, limit ) {
	const [ { claim }, { title, differences } ] = [ result, evidence ];
	const [ , both, name ] = wording( result, evidence );
	return [
		both + ' seem to disagree. Either may be wrong.',
		'* This article: ' + side( claim, page.title(), differences.map( ( each ) => each.claim ), limit ),
		`* ${ name }: ` + side( evidence, title, differences.map( ( each ) => each.evidence ), limit ),
		'What do the sources say? ' + SIGNATURE
	].join( '\n' );
}

/**
 * @param {Object} result
 * @param {string} prefix Where the gadget is installed. Its preload page holds only "$1".
 * @return {string}
 */
function discussUrl( result, prefix ) {
	const [ evidence ] = rivals( result );
	const talk = mw.Title.newFromText( mw.config.get( 'wgPageName' ) ).getTalkPage();
	let url;
	let limit = MAX_QUOTATION_LENGTH;
	do {
		url = talk.getUrl( {
			action: 'edit',
			section: 'new',
			preloadtitle: 'Possible disagreement ' + wording( result, evidence )[ 0 ],
			preload: prefix + '-preload.js',
			preloadparams: [ section( result, evidence, limit ) ]
		} );
		limit /= 2;
	} while ( url.length > MAX_URL_LENGTH && limit >= 1 );
	return url;
}

module.exports = { discussUrl };
