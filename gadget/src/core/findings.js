// The bot's findings, set against the page as it is now and against fresh results.
'use strict';

const { words, share, likeness } = require( './likeness.js' );
const { gather, distinct, best } = require( './lists.js' );
const page = require( './page.js' );
const { cellPlaces } = require( './passages.js' );
const { locate } = require( './sentences.js' );

// The bot reads wikitext, so a conversion or a label may be spelt otherwise on the page.
const LEAST_LIKE = 0.5;
// Two short sentences may share half of their words in "the", "in" and a year.
const LEAST_LIKE_SENTENCE = 0.65;

const differing = ( evidence, side ) => evidence ?
	evidence.differences.map( ( each ) => each[ side ] ).join( ' ' ) : '';

// Units are spelt in many ways, so where there are figures, they alone tell.
function telling( phrase ) {
	const figures = words( phrase ).filter( ( word ) => /\d/.test( word ) );
	return figures.length ? figures : words( phrase );
}

function stillDiffers( text, { claim, evidence: [ evidence ] } ) {
	const [ now, then ] = [ words( text ), words( claim.text ) ];
	const theirs = telling( differing( evidence, 'evidence' ) ).filter( ( word ) => !then.includes( word ) );
	return telling( differing( evidence, 'claim' ) ).every( ( word ) => now.includes( word ) ) &&
		!( theirs.length && theirs.every( ( word ) => now.includes( word ) ) );
}

function sentencePlaces( finding, passages ) {
	const sentences = passages.filter( ( each ) => each.block );
	for ( const block of distinct( sentences.map( ( each ) => each.block ) ) ) {
		const span = locate( finding.claim.text, block.text );
		if ( span ) {
			return [ Object.assign( { block }, span ) ];
		}
	}
	// The closest first, or a corrected sentence would give way to another with the old figure.
	const closest = best( sentences, ( each ) => likeness( finding.claim.text, each.text ) +
		share( finding.claim.text, each.text ), 2 * LEAST_LIKE_SENTENCE );
	return closest && stillDiffers( closest.text, finding ) ? [ closest ] : [];
}

/**
 * @param {Object} statement A field
 * @param {Object[]} passages
 * @return {Object|undefined} The cell that is most like it
 */
function closestCell( statement, passages ) {
	const { text, kind, field, subject } = statement;
	const rows = passages.filter( ( row ) => row.cells && !row.isInfobox === ( kind === 'table' ) );
	const cells = gather( rows, ( row ) => row.cells.map( ( cell ) => ( { row, cell } ) ) );
	const ofRow = ( row ) => share( row.key, `${ subject } ${ text }` ) + share( subject, row.gist );
	const found = best( cells, ( { row, cell } ) => (
		share( cell.text, text ) + likeness( field, cell.label ) +
			( row.isInfobox ? 0 : ofRow( row ) )
	), LEAST_LIKE );
	return found && found.cell;
}

function fieldPlaces( finding, passages ) {
	const cell = closestCell( finding.claim, passages );
	return cell && stillDiffers( cell.text, finding ) ? cellPlaces( cell ) : [];
}

/**
 * The bot takes a while to notice a correction.
 *
 * @param {Object[]} findings
 * @param {Object[]} passages All of the page's
 * @return {Object[]} The findings that the page may still bear out, with their `places`
 */
function uncorrected( findings, passages ) {
	return findings.map( ( finding ) => {
		const { text, kind } = finding.claim;
		const places = text ? ( kind ? fieldPlaces : sentencePlaces )( finding, passages ) : [];
		return Object.assign( {}, finding, { places } );
	} ).filter( ( { places, claim, revision } ) => (
		places.length || !claim.text || revision === mw.config.get( 'wgRevisionId' )
	) );
}

function isAbout( finding, statement, phrase ) {
	const said = ( text ) => telling( text ).sort().join();
	return finding.talkUrl && likeness( finding.claim.text, statement.text ) >= LEAST_LIKE &&
		said( differing( finding.evidence[ 0 ], 'claim' ) ) === said( phrase );
}

/**
 * @param {Object} result A disagreement
 * @param {Function} findingsOf Gives a promise of the findings on a title
 * @return {Promise<string>} The bot's talk section about it, on either article, or else nothing
 */
async function threadOf( result, findingsOf ) {
	const { claim, evidence: [ evidence ] } = result;
	const title = page.title();
	if ( !title ) {
		return '';
	}
	const [ ours, theirs ] = await Promise.all( [ title, evidence.title ].map( findingsOf ) );
	const found = ours.find( ( each ) => isAbout( each, claim, differing( evidence, 'claim' ) ) ) ||
		theirs.find( ( each ) => isAbout( each, evidence, differing( evidence, 'evidence' ) ) &&
			each.evidence.some( ( other ) => other.title === title ) );
	return found ? found.talkUrl : '';
}

module.exports = { closestCell, uncorrected, threadOf };
