// From a selection in any view to its passages, each with the saved text that it `replaces`.
'use strict';

const { INSERTED, REMOVED, covered } = require( './blocks.js' );
const Failure = require( './failure.js' );
const { tidy, counterpart, follow } = require( './likeness.js' );
const { best } = require( './lists.js' );
const page = require( './page.js' );
const { allSentences, allPassages, selectedSentences, selectedPassages } = require( './passages.js' );
const { $box, boxText, shownText, unsavedText, diffText } = require( './revision.js' );
const wiki = require( './wiki.js' );
const { readWikitext } = require( './wikitext.js' );

const OLD_SIDE = '.diff-side-deleted, .mw-diff-inline-deleted';
const OLD_LINES = OLD_SIDE + ', .mw-diff-inline-changed, .mw-diff-inline-context';
const NEW_LINES = '.diff-side-added, .mw-diff-inline-added, .mw-diff-inline-changed, .mw-diff-inline-context';
const PREVIEW = '#wikiPreview .mw-parser-output, .ext-WikiEditor-realtimepreview-preview .mw-parser-output';
// Less would pair a new sentence with any that the same edit removed.
const LEAST_LIKE_SAVED = 0.5;
// The editor is known to have been working on the sentence.
const LEAST_LIKE_CORRECTED = 0.2;

const whole = ( passage ) => passage.text + ( passage.tail || '' );

function withReplaced( { passages, all }, saved ) {
	return passages.map( ( passage ) => {
		const old = counterpart( passage, all, saved, LEAST_LIKE_SAVED );
		const replaces = old && old.text !== passage.text ? whole( old ) : undefined;
		return Object.assign( {}, passage, { replaces } );
	} );
}

async function wikitextPassages( selected, savedText ) {
	const [ now, saved ] = await Promise.all( [ readWikitext( selected ), savedText ] );
	const isEdited = now.passages.length && saved && saved.trim() !== selected.text.trim();
	const old = isEdited && follow( selected, saved );
	// Only what is near the selection was rendered, so a wider part would hold false counterparts.
	const isNear = old && old.end - old.start < selected.end - selected.start + 5000;
	return withReplaced( now, isNear ? ( await readWikitext( old ) ).passages : [] );
}

// Follows the selection through whatever is typed after it was made.
function fromEditor( selected, currentText ) {
	return {
		isEditable: true,
		revision: unsavedText,
		read: () => wikitextPassages( follow( selected, currentText() ), wiki.savedText() )
	};
}

function fromTextBox() {
	const [ start, end ] = $box().textSelection( 'getCaretPosition', { startAndEnd: true } );
	return fromEditor( { text: boxText(), start, end }, boxText );
}

function readLines( lines, otherSide ) {
	const pieces = [];
	let text = '';
	for ( const line of lines ) {
		const walker = document.createTreeWalker( line, NodeFilter.SHOW_TEXT );
		while ( walker.nextNode() ) {
			const node = walker.currentNode;
			if ( !( otherSide && node.parentNode.closest( otherSide ) ) ) {
				pieces.push( { node, start: text.length } );
				text += node.data;
			}
		}
		text += '\n';
	}
	return { text, pieces };
}

function selectedLines( { text, pieces }, range ) {
	return Object.assign( { text, start: 0, end: 0 }, covered( pieces, range ) );
}

function fromSourceMode( surface, range ) {
	const current = () => readLines( surface.children );
	return fromEditor( selectedLines( current(), range ), () => current().text );
}

/**
 * A diff shows too few lines to tell an infobox from a citation, or to give a sentence its context.
 *
 * @param {Object} shown The diff's lines as `text`, with the `start` and `end` of the selection
 * @param {string} text The whole revision
 * @return {Object} The selection in that
 */
function inRevision( shown, text ) {
	const [ some, all ] = [ shown.text, text ].map( ( each ) => each.split( '\n' ) );
	const [ tidySome, tidyAll ] = [ some.map( tidy ), all.map( tidy ) ];
	const [ start, end ] = [ shown.start, shown.end ].map( ( at ) => {
		const before = shown.text.slice( 0, at ).split( '\n' );
		const line = before.length - 1;
		const numbers = Array.from( all.keys() )
			.filter( ( n ) => tidyAll[ n ] === tidySome[ line ] );
		// Of equal lines, the one among the same neighbours.
		const found = best( numbers, ( n ) => tidySome.filter(
			( each, other ) => each === tidyAll[ n - line + other ]
		).length, 0 );
		return found === undefined ? NaN : all.slice( 0, found ).concat( before[ line ] ).join( '\n' ).length;
	} );
	return start < end ? { text, start, end } : { text, start: 0, end: 0 };
}

// A selection over several rows takes in both columns, but means the one where it began.
function fromDiff( diff, range ) {
	const isOld = $( range.startContainer ).closest( OLD_SIDE + ', del' ).length;
	const $lines = $( diff ).find( isOld ? OLD_LINES : NEW_LINES ).not( '.diff-empty' );
	const shown = selectedLines( readLines( $lines, isOld ? 'ins' : 'del' ), range );
	// Without ids, it shows the changes in the editor below it.
	const edit = page.edit();
	const typed = !edit && $box().length && boxText();
	return { revision: () => diffText( isOld ), read: async () => {
		const [ before, after ] = await Promise.all( edit ?
			[ wiki.revisionText( edit.before ), wiki.revisionText( edit.after ) ] : [ wiki.savedText(), typed || '' ]
		);
		return wikitextPassages( inRevision( shown, isOld ? before : after ), !isOld && before );
	} };
}

function fromVisualDiff( root, range ) {
	const isOld = $( range.startContainer ).closest( REMOVED ).length;
	const passages = isOld ?
		selectedSentences( root, range, INSERTED ) :
		withReplaced(
			{ passages: selectedPassages( root, range ), all: allPassages( root ) },
			allSentences( root, INSERTED )
		);
	return { revision: () => diffText( isOld ), read: async () => passages };
}

// VisualEditor and the previews, whose text may change after it was selected.
function fromUnsaved( root, range, currentRoot ) {
	const [ selected, then ] = [ selectedPassages( root, range ), allPassages( root ) ];
	return { isEditable: true, revision: unsavedText, read: async () => {
		const saved = selected.length ? allPassages( await wiki.renderSaved() ) : [];
		const all = allPassages( currentRoot() || root );
		const passages = selected.map( ( passage ) => {
			const now = counterpart( passage, then, all, LEAST_LIKE_CORRECTED );
			return now && ( now.cells || now.text === passage.text ) ?
				Object.assign( {}, now, { wanted: passage.wanted } ) : now;
		} );
		return withReplaced( { passages: passages.filter( Boolean ), all }, saved );
	} };
}

function fromArticle( root, range ) {
	const passages = selectedPassages( root, range );
	return { revision: shownText, read: async () => passages };
}

function fromRange( range ) {
	const shown = ( selector ) => Array.from( document.querySelectorAll( selector ) )
		.filter( ( element ) => element.getClientRects().length );
	const views = {
		'.ve-ui-surface-source .ve-ce-documentNode': fromSourceMode,
		'.ve-ce-documentNode': ( root ) => fromUnsaved( root, range, () => root ),
		'#editform .cm-content': fromTextBox,
		'.ve-ui-diffElement-document': fromVisualDiff,
		'table.diff': fromDiff,
		[ PREVIEW ]: ( root ) => fromUnsaved( root, range, () => shown( PREVIEW )[ 0 ] ),
		'#mw-content-text .mw-parser-output': fromArticle
	};
	for ( const [ selector, from ] of Object.entries( views ) ) {
		const root = shown( selector ).find( ( element ) => range.intersectsNode( element ) );
		if ( root ) {
			return from( root, range );
		}
	}
	return null;
}

/**
 * Takes the selection at once, before the panel takes the focus.
 *
 * @param {Range|HTMLTextAreaElement|null} selected
 * @return {Object} `read` gives a promise of the passages as they are by then, and `revision` one
 *  of the page's wikitext. They can change only if it `isEditable`.
 */
function readSelection( selected ) {
	const found = selected instanceof Range ?
		!selected.collapsed && fromRange( selected ) : selected && fromTextBox();
	return found || { read: () => Promise.reject( new Failure( 'unselected' ) ) };
}

module.exports = { readSelection, whole };
