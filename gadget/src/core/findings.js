// The bot's findings, set against the page as it is now and against fresh results.
'use strict';

const { words, share, likeness } = require( './likeness.js' );
const { gather, distinct, best } = require( './lists.js' );
const page = require( './page.js' );
const { cellPlaces } = require( './passages.js' );
const { locate } = require( './sentences.js' );
const { isWikidata, rivals, reversed } = require( './sides.js' );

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

function stillDiffers( text, finding ) {
	const [ evidence ] = rivals( finding );
	const [ now, then ] = [ words( text ), words( finding.claim.text ) ];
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

function placesOn( finding, passages ) {
	const { text, kind } = finding.claim;
	return text ? ( kind ? fieldPlaces : sentencePlaces )( finding, passages ) : [];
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
		const sides = finding.within.length ? [ finding, reversed( finding ) ] : [ finding ];
		const found = sides.map( ( side ) => placesOn( side, passages ) );
		const isAsFound = !finding.claim.text || finding.revision === mw.config.get( 'wgRevisionId' );
		const [ isHere, isWithin ] = found.map( ( places ) => places.length || isAsFound );
		return isHere && ( isWithin || finding.elsewhere ) && Object.assign(
			{}, finding, { places: [].concat( ...found ), within: isWithin ? finding.within : [] }
		);
	} ).filter( Boolean );
}

/**
 * A finding about a living person has no text, but tells where its two sides stand.
 *
 * @param {Object} finding
 * @param {Object} result
 * @return {boolean} Whether the result gives the words that the finding leaves out
 */
function spellsOut( finding, result ) {
	const { claim, within, evidence } = finding;
	const kinds = ( ...sides ) => sides.map( ( side ) => side.kind ).sort().join();
	const isWithin = ( other ) => within.length &&
		kinds( claim, within[ 0 ] ) === kinds( result.claim, other );
	const isElsewhere = ( other ) => other.differences.length && claim.kind === result.claim.kind &&
		evidence.some( ( each ) => each.title === other.title && each.kind === other.kind );
	return !claim.text && result.standing === 'alarm' &&
		( result.within.some( isWithin ) || result.evidence.some( isElsewhere ) );
}

/**
 * Each of two statements of a page disagrees with the other, and that is one disagreement.
 *
 * @param {Object} result
 * @param {Object} earlier
 * @return {boolean} Whether it has nothing to add
 */
function mirrors( result, earlier ) {
	const values = ( other ) => [ 'claim', 'evidence' ]
		.map( ( side ) => telling( differing( other, side ) ).join() ).sort().join( ' ' );
	const texts = ( { claim, within } ) => [ claim, ...within ].map( ( each ) => each.text );
	const sharesASide = texts( result ).some( ( text ) => texts( earlier ).includes( text ) );
	return sharesASide && result.within.length > 0 && rivals( result ).length === 1 &&
		result.within.every( ( one ) => earlier.within.map( values ).includes( values( one ) ) );
}

function isAbout( finding, statement, phrase ) {
	const said = ( text ) => telling( text ).sort().join();
	return finding.talkUrl && likeness( finding.claim.text, statement.text ) >= LEAST_LIKE &&
		said( differing( rivals( finding )[ 0 ], 'claim' ) ) === said( phrase );
}

/**
 * @param {Object} result A disagreement
 * @param {Function} findingsOf Gives a promise of the findings on a title
 * @return {Promise<string>} The bot's talk section about it, on either article, or else nothing
 */
async function threadOf( result, findingsOf ) {
	const title = page.title();
	if ( !title ) {
		return '';
	}
	const threads = await Promise.all( rivals( result ).map( async ( other ) => {
		const [ ours, theirs ] = await Promise.all( [
			findingsOf( title ), isWikidata( other ) ? [] : findingsOf( other.title )
		] );
		return ours.find( ( each ) => isAbout( each, result.claim, differing( other, 'claim' ) ) ) ||
			theirs.find( ( each ) => isAbout( each, other, differing( other, 'evidence' ) ) &&
				each.evidence.concat( each.within ).some( ( side ) => side.title === title ) );
	} ) );
	const found = threads.find( Boolean );
	return found ? found.talkUrl : '';
}

module.exports = { closestCell, uncorrected, spellsOut, mirrors, threadOf };
