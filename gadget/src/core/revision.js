// The wikitext of the whole page, which the service compares a statement with.
/* global ve */
'use strict';

const page = require( './page.js' );
const wiki = require( './wiki.js' );

// The service takes a megabyte, in which the passage must fit too.
const MAX_BYTES = 950000;

// By way of textSelection, which also speaks for a syntax highlighter that replaces the box.
const $box = () => $( document.getElementById( 'wpTextbox1' ) );
const boxText = () => $box().textSelection( 'getContents' );

const shownText = () => wiki.revisionText( mw.config.get( 'wgRevisionId' ) );

// An editor may hold only a section. The rest is as it is saved.
async function unsavedText() {
	const surface = page.isEditing() && ve.init.target.getSurface();
	if ( surface && surface.getMode() === 'visual' ) {
		return ve.init.target.getWikitextFragment( surface.getModel().getDocument() );
	}
	const typed = surface ? surface.getDom() : boxText();
	if ( !page.section() ) {
		return typed;
	}
	const [ whole, part ] = await Promise.all( [
		wiki.revisionText( mw.config.get( 'wgCurRevisionId' ) ), wiki.savedText()
	] );
	return page.section() === 'new' ? `${ whole }\n\n${ typed }` :
		whole.replace( part, () => typed + '\n' );
}

/**
 * @param {boolean} isOld Whether the side before the edit is meant
 * @return {Promise<string>} A diff without ids shows the changes in an editor
 */
function diffText( isOld ) {
	const edit = page.edit();
	if ( edit ) {
		return wiki.revisionText( isOld ? edit.before : edit.after );
	}
	return isOld ? wiki.revisionText( mw.config.get( 'wgCurRevisionId' ) ) : unsavedText();
}

/**
 * Without the wikitext, a statement is still compared with other pages.
 *
 * @param {Function} read Gives a promise of it
 * @return {Promise<Object>} Its `wikitext`, or else that it `isUnread`. The service adds an `id`.
 */
async function readRevision( read ) {
	try {
		const wikitext = await read() || undefined;
		const size = new Blob( [ JSON.stringify( wikitext ) ] ).size;
		return size > MAX_BYTES ? { isUnread: true } : { wikitext };
	} catch ( error ) {
		return { isUnread: true };
	}
}

module.exports = { $box, boxText, shownText, unsavedText, diffText, readRevision };
